"""An axis with round ticks, in the locale's numbers, that never overlap.

It paints itself: pyqtgraph's general way, with a rich-text title, takes a third of a frame.
"""

import math
from itertools import pairwise

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from risk_desktop.gui.charts.figure import Axis
from risk_desktop.gui.theme import LIGHT, Colours, scaled
from risk_desktop.gui.widgets.labels import draw_fitted

RIGHT_MARGIN = 14  # into which the last label may reach
_GAP = 5
_CENTRED = Qt.AlignmentFlag.AlignCenter
_SMALLEST_NAMES = 0.75
_EVERYWHERE = QRectF(-20_000, -20_000, 40_000, 40_000)
_MOST_TICKS = 12  # upwards; labels side by side may be closer


class RoundAxis(pg.AxisItem):  # type: ignore[misc]
    """The left one also draws the grid."""

    def __init__(self, orientation: str) -> None:
        self._axis, self._palette, self._font = Axis("", 0, 1), LIGHT, QFont()
        self._metrics = QFontMetrics(self._font)
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)

    def restyle(self, palette: Colours, font: QFont) -> None:
        self._palette, self._font, self._metrics = palette, font, QFontMetrics(font)

    def follow(self, axis: Axis) -> None:
        self._axis, line = axis, self._metrics.height()
        title = line if axis.title else 0
        if self.orientation == "bottom":
            if self.fixedHeight != (height := axis.lines * line + title + _GAP):
                self.setHeight(height)
        elif self.fixedWidth != (width := self._widest(self._ticks(1 / _MOST_TICKS)) + title + 2 * _GAP):
            self.setWidth(width)
        self.update()

    def _widest(self, values: list[float]) -> int:
        lines = (line for value in values for line in self._axis.spell(value).split("\n"))
        return max(map(self._metrics.horizontalAdvance, lines), default=0)

    def _ticks(self, share: float) -> list[float]:
        """Round values at least this share of the axis apart."""
        axis = self._axis
        least = max((axis.high - axis.low) * share, 1 if axis.whole else 1e-8)
        magnitude = 10.0 ** math.floor(math.log10(least))
        step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= least * (1 - 1e-9))
        first, last = math.ceil(max(axis.low, axis.least) / step), math.floor(min(axis.high, axis.most) / step + 1e-9)
        return [count * step for count in range(first, last + 1)]

    def _name_scale(self, length: float) -> float:
        """How much smaller the ticks' names must be set for all of them to fit; 0 if they cannot, or are numbers."""
        axis = self._axis
        if not axis.named:
            return 0.0
        pairs = (self._widest([one]) + self._widest([other]) for one, other in pairwise(self._ticks(1 / _MOST_TICKS)))
        scale = length / (axis.high - axis.low) / (max(pairs, default=0) / 2 + 4)
        return min(scale, 1.0) if scale >= _SMALLEST_NAMES else 0.0

    def ticks(self, length: float) -> list[tuple[float, str]]:
        """How far along an axis of this length each tick stands, and its label."""
        axis, line, values = self._axis, self._metrics.height(), self._ticks(1 / _MOST_TICKS)
        if not self._name_scale(length):
            across = self.orientation == "bottom"
            apart = self._widest(values) + line * 0.5 if across else line * 1.5
            values = self._ticks(max(apart / max(length, 1), 1 / (32 if across else _MOST_TICKS)))
        return [(length * (value - axis.low) / (axis.high - axis.low), axis.spell(value)) for value in values]

    def boundingRect(self) -> QRectF:
        """The grid, and the labels of the first and the last tick, lie outside the axis's own place."""
        return _EVERYWHERE

    def paint(self, painter: QPainter, *_: object) -> None:
        metrics, title, width, height = self._metrics, self._axis.title, self.size().width(), self.size().height()
        line = metrics.height()
        grid, advance = QPen(self._palette.named("grid"), 0), metrics.horizontalAdvance
        painter.setFont(self._font)
        painter.setPen(grid)
        if self.orientation == "bottom":
            painter.drawLine(QLineF(0, 0, width, 0))
            painter.setPen(self._palette.named("muted"))
            if 0 < (scale := self._name_scale(width)) < 1:
                painter.setFont(font := scaled(self._font, scale))
                advance = QFontMetrics(font).horizontalAdvance
            for x, label in self.ticks(width):
                for row, text in enumerate(label.split("\n")):
                    painter.drawText(
                        QPointF(
                            min(x - advance(text) / 2, width + RIGHT_MARGIN - advance(text)),
                            2 + metrics.ascent() + row * line,
                        ),
                        text,
                    )
            painter.setFont(self._font)
            draw_fitted(painter, QRect(0, round(height) - line, round(width), line), _CENTRED, title)
        else:
            ticks, right = self.ticks(height), width + self.linkedView().width()
            painter.drawLines([QLineF(width, height - y, right, height - y) for y, _ in ticks])
            painter.setPen(self._palette.named("muted"))
            for y, text in ticks:
                painter.drawText(QPointF(width - _GAP - advance(text), height - y + metrics.capHeight() / 2), text)
            painter.rotate(-90)
            draw_fitted(painter, QRect(-round(height), 0, round(height), line), _CENTRED, title)
