"""The route as a chain of territories, each with its defenders and its chance. Only those in view are painted."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QListView,
    QScroller,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from risk_desktop.gui.keys import DELETE_KEYS
from risk_desktop.gui.theme import Radius, Space, Text, colours, em, scaled
from risk_desktop.gui.widgets.buttons import Symbol, draw_panel
from risk_desktop.gui.widgets.inputs import ENTER_KEYS
from risk_desktop.gui.widgets.labels import draw_fitted, tip
from risk_desktop.language import _
from risk_desktop.report import plan_words
from risk_desktop.report.numbers import whole

_LEAST_WIDTH, _MOST_WIDTH, _HEIGHT, _ARROW, _ADD_WIDTH = 7.4, 16, 5.4, 1.1, 3  # in line heights
_LEAST_GARRISON_WIDTH = 10.5  # its chance has a word in front
_CENTRED = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Link:
    title: str
    defenders: int
    extras: str = ""  # its modifiers, and the armies left on it
    taken: float | None = None


class _LinkPainter(QStyledItemDelegate):
    def __init__(self, chain: "Chain") -> None:
        super().__init__(chain)
        self._chain = chain

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        chain = self._chain
        room, adding = chain.viewport().size(), em(chain, _ADD_WIDTH)
        if index.row() == len(chain.links):
            return QSize(adding, room.height())
        share = (room.width() - adding * chain.editable - 1) // len(chain.links)
        least = em(chain, _LEAST_WIDTH if chain.editable else _LEAST_GARRISON_WIDTH)
        return QSize(min(max(share, least), em(chain, _MOST_WIDTH)), room.height())

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        chain, palette, row = self._chain, colours(self._chain), index.row()
        box, focused = QRectF(option.rect), chain.hasFocus() and row == chain.currentIndex().row()
        pointed = chain.editable and bool(option.state & QStyle.StateFlag.State_MouseOver)
        edge = palette.named("accent" if focused else "outline" if pointed or row == len(chain.links) else "grid")
        painter.save()
        if row == len(chain.links):
            draw_panel(painter, box, Radius.CARD, palette.named("paper") if pointed else None, edge, 1 + focused)
            Symbol.PLUS.draw(painter, box.center(), em(chain, 0.5), palette.named("ink"))
        else:
            box.setRight(box.right() - em(chain, _ARROW))
            draw_panel(painter, box, Radius.CARD, palette.named("paper"), edge, 1 + focused)
            self._paint_link(painter, box.adjusted(Space.NEAR, Space.TIGHT, -Space.NEAR, -Space.NEAR), chain.links[row])
            if chain.editable:
                more = QPointF(box.right() - em(chain, 0.8), box.center().y() - em(chain, 0.3))
                Symbol.MORE.draw(painter, more, em(chain, 0.35), palette.named("muted"))
            if row + 1 < len(chain.links):
                arrow = QPointF(box.right() + em(chain, _ARROW) / 2, box.center().y())
                Symbol.RIGHT.draw(painter, arrow, em(chain, 0.5), palette.named("muted"))
        painter.restore()

    def _paint_link(self, painter: QPainter, box: QRectF, link: Link) -> None:
        palette = colours(self._chain)
        chance = plan_words.chance_on_link(link.taken or 0, theirs=not self._chain.editable)
        lines = [
            (link.title, "muted", Text.SMALL, 0.2),
            (
                whole(link.defenders),
                "defender",
                Text.TITLE * (1 if link.extras else 1.35),
                0.3 if link.extras else 0.47,
            ),
            (link.extras, "ink", Text.SMALL, 0.17 if link.extras else 0),
            ("" if link.taken is None else chance, "ink", Text.LARGE, 0.26),
        ]
        top, zoom = box.top(), max(1.0, min(box.height() / em(self._chain, 5.2), box.width() / em(self._chain, 8)))
        for text, role, size, share in lines:
            painter.setFont(scaled(self._chain.font(), size * zoom, bold=size > Text.USUAL))
            painter.setPen(palette.named(role))
            line = QRectF(box.left(), top, box.width(), share * box.height())
            draw_fitted(painter, line.toRect(), _CENTRED, text)
            top = line.bottom()
        bar = QRectF(box.left(), top, box.width(), box.bottom() - top)
        draw_panel(painter, bar, bar.height() / 2, palette.named("grid"), None)
        bar.setWidth(bar.width() * (link.taken or 0))
        draw_panel(painter, bar, bar.height() / 2, palette.named("attacker"), None)


class Chain(QListView):
    opened = Signal(int)  # a territory's place; one past the last for a new one
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.links: Sequence[Link] = ()
        self.editable = False
        self._items = QStandardItemModel(self)
        self.setModel(self._items)
        self.setItemDelegate(_LinkPainter(self))
        self.setAccessibleName(_("Territories of the route"))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.clicked.connect(self._open)

    def show_links(self, links: Sequence[Link], *, editable: bool) -> None:
        relaid = (len(links), editable) != (len(self.links), self.editable)
        self.links, self.editable = links, editable
        texts = [plan_words.link(link.title, link.defenders, link.extras, link.taken) for link in links]
        texts += [_("Add a territory")] * editable
        self._items.setRowCount(len(texts))
        for row, text in enumerate(texts):
            if self._items.index(row, 0).data() != text:
                item = QStandardItem(text)
                item.setToolTip(tip(text))
                self._items.setItem(row, item)
        if relaid:
            self.doItemsLayout()

    def go_to(self, row: int) -> QRect:
        """Bring a territory into view, and give its place on the screen."""
        self.setCurrentIndex(index := self._items.index(row, 0))
        self.scrollTo(index)
        box = self.visualRect(index)
        return QRect(self.viewport().mapToGlobal(box.topLeft()), box.size())

    def _open(self, index: QModelIndex) -> None:
        if self.editable and index.isValid():
            self.opened.emit(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if self.editable and event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._open(self.currentIndex())
        elif self.editable and event.key() in DELETE_KEYS and 0 <= row < len(self.links):
            self.removed.emit(row)
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(em(self, _LEAST_WIDTH), em(self, _HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()
