"""The map's colours. Owners stand out, and continents stay quiet."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from risk_desktop.gui.theme import DARK, Colours


@dataclass(frozen=True)
class Inks:
    theme: Colours
    hues: Sequence[int] = ()  # of the continents

    @property
    def _dark(self) -> bool:
        return self.theme is DARK

    @property
    def sea(self) -> QColor:
        return self.theme.named("sea")

    def land(self, continent: int) -> QColor:
        """Of a territory whose owner is unknown."""
        return self._tint(continent, *((0.07, 0.24) if self._dark else (0.22, 0.92)))

    def dot(self, continent: int) -> QColor:
        return self._tint(continent, 0.4, 0.5 if self._dark else 0.66)

    def region(self, continent: int) -> QColor:
        """Of a continent on a diagram, and behind its name. Ink can be read on it."""
        return self._tint(continent, *((0.3, 0.24) if self._dark else (0.55, 0.84)))

    def _tint(self, continent: int, saturation: float, lightness: float) -> QColor:
        return QColor.fromHslF(self.hues[continent] / 360, saturation, lightness)

    def owned(self, role: str | int) -> QColor:
        """A player's land is paler than the token on it."""
        return self.theme.tint(role, 0.42 if self._dark else 0.46)

    def faint(self, name: str, opacity: float) -> QColor:
        colour = self.theme.named(name)
        colour.setAlphaF(opacity)
        return colour


def centred(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
