"""All the text that a window shows or would say, and any of it that is cut off.

Many widgets paint their own text, so the painting itself is watched.
"""

import html
import re

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QTextEdit,
    QWidget,
)

from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.tabs.game.pages.advice import AdvicePage
from risk_desktop.gui.tabs.game.pages.mission import PickingPage
from risk_desktop.gui.tabs.game.pages.territory import TerritoryPage
from risk_desktop.gui.widgets import labels
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.sheet_list import SheetList

_SLACK = 2  # pixels
_CONTROLS = (Button, QTabBar, QComboBox)


def _said_by(widget):
    yield from (widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle())
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        yield widget.text()
    if isinstance(widget, QTextEdit):
        yield from widget.toPlainText().splitlines()
    if isinstance(widget, QTabBar):
        yield from (text(index) for index in range(widget.count()) for text in (widget.tabText, widget.tabToolTip))
    if isinstance(widget, QAbstractItemView | QComboBox) and (model := widget.model()):
        cells = (model.index(row, column) for row in range(min(model.rowCount(), 30)) for column in range(8))
        roles = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
        yield from (str(cell.data(role) or "") for cell in cells if cell.isValid() for role in roles)
    if isinstance(widget, Chart) and (figure := widget.figure):
        yield from figure.sheet.thinned(5).tabbed().splitlines()
        yield from (figure.describe(x, figure.y.high) for x in (figure.x.low, figure.x.high))


def _is_covered(control):
    """A layout that has too little room lets its parts overlap."""
    others = control.parent().findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    beside = (each for each in others if each is not control and each.isVisible() and isinstance(each, _CONTROLS))
    return any(each.geometry().intersects(control.geometry()) for each in beside)


def _has_cut_cell(view):
    for row in range(max(view.rowAt(0), 0), view.model().rowCount()):
        if view.rowViewportPosition(row) > view.viewport().height():
            break
        for cell in (view.model().index(row, column) for column in range(view.model().columnCount())):
            if view.fontMetrics().horizontalAdvance(cell.data()) > view.visualRect(cell).width():
                return True
    return False


def _is_cut(widget):
    """For the text that Qt paints."""
    if isinstance(widget, _CONTROLS) and _is_covered(widget):
        return True
    if isinstance(widget, labels.FittedLabel | Button):
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    if isinstance(widget, QLabel | QAbstractButton) and widget.text():
        return widget.minimumSizeHint().width() > widget.width()
    if isinstance(widget, QScrollArea):
        page = widget.widget()  # the last of a list of goals, cards, steps or modifiers may have to be scrolled to
        is_list = isinstance(page, AdvicePage | PickingPage | QLabel) or (
            isinstance(page, TerritoryPage) and page.chips.isVisible()
        )
        return widget.horizontalScrollBar().maximum() > 0 or (widget.verticalScrollBar().maximum() > 0 and not is_list)
    view = widget.view if isinstance(widget, SheetList) else None
    return bool(view and (view.horizontalScrollBar().maximum() > 0 or _has_cut_cell(view)))


def _overflows(painter, place, *rest):
    """Whether text that is being painted runs out of its box, or else out of its widget."""
    metrics = QFontMetricsF(painter.font())
    if isinstance(place, QRect | QRectF):
        flags = rest[0] if len(rest) > 1 else 0
        needed = metrics.boundingRect(QRectF(place), int(getattr(flags, "value", flags)), rest[-1])
        lines = needed.height() > 1.5 * metrics.height()
        return needed.width() > place.width() + _SLACK or (lines and needed.height() > place.height() + _SLACK)
    start = place if isinstance(place, QPointF) else QPointF(place, rest[0])
    needed = painter.transform().mapRect(metrics.tightBoundingRect(rest[-1]).translated(start))
    return not QRectF(painter.window()).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(needed)


class Reader:
    def __init__(self, monkeypatch):
        self._texts, self._cut = set(), set()
        draw, elide = QPainter.drawText, QFontMetrics.elidedText

        def drawing(painter, *arguments):
            self._texts.add(text := arguments[-1])
            if text.strip() and _overflows(painter, *arguments):
                self._cut.add(text)
            return draw(painter, *arguments)

        def eliding(metrics, text, *arguments):
            if (shown := elide(metrics, text, *arguments)) != text:
                self._cut.add(text)
            return shown

        monkeypatch.setattr(labels, "cut_short", lambda _room, _font, text: self._cut.add(text) or "")
        monkeypatch.setattr(QPainter, "drawText", drawing)
        monkeypatch.setattr(QFontMetrics, "elidedText", eliding)

    def read(self, window):
        """Every text, and those in view that are cut off."""
        self._texts, self._cut = set(), set()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # a timer may just have changed a widget
        children = window.findChildren(QWidget)
        widgets = [window, *(each for each in children if not isinstance(each.parent(), QTabBar))]  # its unused arrows
        for widget in widgets:
            if widget.isWindow() and widget.isVisible():
                widget.grab()
            if widget.isVisible() and _is_cut(widget):
                self._cut.add(f"{type(widget).__name__}: {getattr(widget, 'text', widget.accessibleName)()}")
        actions = (
            text for widget in widgets for action in widget.actions() for text in (action.text(), action.toolTip())
        )
        texts = {*self._texts, *actions, *(text for widget in widgets for text in _said_by(widget))}
        return {html.unescape(re.sub("</?(qt|table|tr|td|div|b)( [^>]*)?>", "", text)) for text in texts}, set(
            self._cut
        )
