"""The map's colours, and the three tokens that tell marks apart by shape."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from risk_desktop.engine.planner.position import Role
from risk_desktop.gui.theme import DARK, Colours

_ROLE_COLOURS = {Role.MINE: "attacker", Role.WANTED: "defender", Role.IN_THE_WAY: "neutral"}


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

    @property
    def shadow(self) -> QColor:
        return self.sea.darker(170 if self._dark else 116)

    def land(self, continent: int, shade: int = 0) -> QColor:
        """Territories of one continent differ a little, by their `shade`."""
        saturation, lightness = (0.34, 0.29) if self._dark else (0.5, 0.8)
        return self._tint(continent, saturation, lightness + (shade * 2 % 5 - 2) * 0.013)

    def dot(self, continent: int) -> QColor:
        return self._tint(continent, 0.55, 0.52 if self._dark else 0.62)

    def coast(self, continent: int) -> QColor:
        return self._tint(continent, 0.32, 0.56 if self._dark else 0.42)

    def _tint(self, continent: int, saturation: float, lightness: float) -> QColor:
        return QColor.fromHslF(self.hues[continent] / 360, saturation, lightness)

    def of(self, role: Role) -> QColor:
        return self.theme.named(_ROLE_COLOURS[role])

    def marked_land(self, role: Role) -> QColor:
        hue, saturation = self.of(role).hslHueF(), self.of(role).hslSaturationF()
        return QColor.fromHslF(hue, 0.6 * saturation, 0.34) if self._dark else QColor.fromHslF(hue, saturation, 0.7)

    def faint(self, name: str, opacity: float) -> QColor:
        colour = self.theme.named(name)
        colour.setAlphaF(opacity)
        return colour


def token_corner(role: Role, box: QRectF) -> float:
    return box.height() * (0.5 if role is Role.MINE else 0.12)


def paint_token(painter: QPainter, inks: Inks, role: Role, box: QRectF, text: str = "") -> None:
    """Mine is a solid disc, wanted a solid square, and in the way a hollow, dashed square."""
    paper, hollow = inks.theme.named("paper"), role is Role.IN_THE_WAY
    corner = token_corner(role, box)
    painter.setPen(QPen(paper, box.height() / 14))
    painter.setBrush(paper if hollow else inks.of(role))
    painter.drawRoundedRect(box, corner, corner)
    if hollow:
        dashes = QPen(QBrush(inks.theme.named("ink")), max(box.height() / 16, 1.5), c=Qt.PenCapStyle.FlatCap)
        dashes.setDashPattern([2.2, 1.4])
        painter.setPen(dashes)
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), corner, corner)
    painter.setPen(inks.theme.named("ink") if hollow else paper)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def centred(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
