"""A chart on its card: a figure, or a hint of what would fill it."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEvent, QObject, QPoint, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolTip, QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.charts.figure import Figure
from risk_desktop.gui.charts.legend import Legend
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.theme import colours, em, scaled
from risk_desktop.gui.widgets.card import Card
from risk_desktop.gui.widgets.labels import label, tip
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.store.files import writing

if TYPE_CHECKING:
    from risk_desktop.gui.charts.plot import Plot

_PNG_SCALE = 2
_SMALL_TEXT = 0.9
_QUIET_MS = 300


class Chart(Card):
    clicked = Signal(float, float)

    def __init__(self, title: str, hint: str = "This chart comes with the answer.") -> None:
        super().__init__(title)
        self.figure: Figure | None = None
        self.plot: Plot | None = None  # made when first needed, as it is most of the cost of starting
        self.hint = label(hint, wrap=True, muted=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._legend, self._stack = Legend(), QStackedWidget()
        self._stack.addWidget(self.hint)
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.column.addWidget(self._legend)
        self.column.addWidget(self._stack, 1)
        self.menu.addAction("Save chart as &PNG\u2026", self.save_png)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _made_plot(self) -> "Plot":
        if self.plot is None:
            from risk_desktop.gui.charts.plot import Plot

            self.plot = Plot()
            self.plot.setAccessibleName(self.accessibleName())
            self.plot.viewport().installEventFilter(self)
            self._stack.addWidget(self.plot)
            self._restyle()
        return self.plot

    def draw(self, figure: Figure) -> None:
        if "pyqtgraph" in sys.modules:  # it is a third of the start, so the first answer does not wait for it
            self._made_plot().draw(figure, self.devicePixelRatioF())
            self._stack.setCurrentIndex(1)
        else:
            self.hint.hide()
        self.figure = figure
        self.set_sheet(figure.sheet)
        self._legend.name([*figure.marks, *figure.key])

    def clear(self) -> None:
        if self.figure:
            super().clear()
            self.figure = None
            self._legend.name(())
            self._stack.setCurrentIndex(0)
            self.hint.setVisible(True)

    def picture(self) -> QImage:
        image = QImage(self.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PNG_SCALE)
        image.fill(colours(self).named("paper"))
        if self.figure:
            self._made_plot().draw(self.figure, _PNG_SCALE)
        with QPainter(image) as painter:
            self.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
            painter.fillRect(self.menu_button.geometry(), colours(self).named("paper"))
        self._restyle()
        return image

    def save_png(self) -> None:
        if path := questions.save_path(self, f"{self.file_stem}.png"):
            encoded = QBuffer()
            self.picture().save(encoded, "PNG")  # type: ignore[call-overload]
            try:
                with writing(path) as file:
                    file.write(encoded.data().data())
            except InputError as error:
                tell(self, error)
            else:
                tell(self, f"Saved {path}")

    def _restyle(self) -> None:
        font = scaled(self.font(), _SMALL_TEXT)
        self._legend.setFont(font)
        if self.plot is not None:
            self.plot.restyle(colours(self), font)
        if self.figure:
            self.draw(self.figure)

    def _point(self, event: QMouseEvent) -> tuple[float, float] | None:
        if self.plot is None or self.figure is None:
            return None
        return self.plot.point_at(QPointF(self.plot.mapToScene(event.position().toPoint())))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self.figure:
            point = self._point(event)
            if event.type() == QEvent.Type.MouseMove:
                text = self.figure.describe(*point) if point else ""
                QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)
            elif (
                point and event.type() == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton
            ):
                self.clicked.emit(*point)
            return True
        return event.type() == QEvent.Type.Wheel

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.figure and self.plot is None:
            QTimer.singleShot(0, self, self._made_plot)

    def showEvent(self, event: QShowEvent) -> None:
        if self.plot is None:  # in a quiet moment, rather than while the dice keep every core busy
            QTimer.singleShot(_QUIET_MS, self, self._made_plot)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._restyle()

    def sizeHint(self) -> QSize:
        return QSize(em(self, 12), em(self, 7))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(self, 6), em(self, 4))
