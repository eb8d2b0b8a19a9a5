"""An axis with round ticks, in the locale's numbers, that never overlap."""

import math
from typing import Any

import pyqtgraph as pg
import PySide6  # noqa: F401 - pyqtgraph takes whichever Qt binding is loaded already
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetrics

from risk_desktop.gui.charts.figure import Axis
from risk_desktop.gui.theme import Colours


class RoundAxis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, orientation: str) -> None:
        self._axis, self._metrics = Axis("", 0, 1), QFontMetrics(QFont())
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False, hideOverlappingLabels=False, maxTickLevel=0, textFillLimits=[])

    def boundingRect(self) -> QRectF:
        """With room for the labels of the first and the last tick, which pyqtgraph would leave out."""
        reach = self._metrics.height()
        area: QRectF = super().boundingRect()
        return area.adjusted(-3 * reach, -reach, 3 * reach, reach)

    def restyle(self, palette: Colours, font: QFont) -> None:
        self._metrics = QFontMetrics(font)
        self.setPen(palette.named("grid"))
        self.setTextPen(palette.named("muted"))
        self.setTickFont(font)
        self.label.setFont(font)
        self.setLabel(self._axis.title, color=palette.muted)
        self._make_room()

    def follow(self, axis: Axis) -> None:
        retitled, self._axis = axis.title != self._axis.title, axis
        if retitled:
            self.setLabel(axis.title)
        self.picture = None
        self._make_room()
        self.update()

    def _widest(self, values: list[float]) -> int:
        return max((self._metrics.horizontalAdvance(self._axis.spell(value)) for value in values), default=0)

    def _make_room(self) -> None:
        line = self._metrics.height()
        title = line if self._axis.title else 0
        if self.orientation == "bottom":
            if self.fixedHeight != line + title + 5:
                self.setHeight(line + title + 5)
        elif self.fixedWidth != (width := self._widest(self._ticks(1 / 12)) + title + 10):
            self.setWidth(width)

    def _ticks(self, share: float) -> list[float]:
        """Round values at least this share of the axis apart."""
        axis = self._axis
        least = max((axis.high - axis.low) * share, 1 if axis.whole else 1e-8)
        magnitude = 10.0 ** math.floor(math.log10(least))
        step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= least * (1 - 1e-9))
        first, last = math.ceil(max(axis.low, axis.least) / step), math.floor(min(axis.high, axis.most) / step + 1e-9)
        return [count * step for count in range(first, last + 1)]

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        line, every = self._metrics.height(), self._ticks(1 / 12)
        if self._axis.named and sum(self._widest([tick]) + 4 for tick in every) < size:
            return [(1, every)]
        apart = self._widest(every) + line * 0.5 if self.orientation == "bottom" else line * 1.5
        return [(1, self._ticks(max(apart / max(size, 1), 1 / (32 if self.orientation == "bottom" else 12))))]

    def tickStrings(self, values: list[float], *_: Any) -> list[str]:
        return [self._axis.spell(value) for value in values]
