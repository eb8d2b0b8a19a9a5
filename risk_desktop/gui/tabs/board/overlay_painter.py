"""Painting what `Overlay` has laid out."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen

from risk_desktop.engine.planner.position import Mark, Role
from risk_desktop.gui.map.artwork import arrowhead
from risk_desktop.gui.tabs.board.inks import Inks, centred, paint_token, token_corner
from risk_desktop.gui.tabs.board.overlay import Arrow, Overlay, placing_point
from risk_desktop.report import numbers

_CENTRE = Qt.AlignmentFlag.AlignCenter
_RING = 3  # pixels around the selected token
_STAR = "\u2605"


@dataclass(frozen=True)
class OverlayPainter:
    painter: QPainter
    overlay: Overlay
    inks: Inks

    def paint(self, selected: int | None) -> None:
        """From the least important thing to the most."""
        overlay = self.overlay
        ink, paper = self.inks.theme.named("ink"), self.inks.theme.named("paper")
        self._continents()
        self._names(marked=False)
        for arrow in reversed(overlay.arrows):
            self._arrow(arrow)
        self._names(marked=True)
        for mark in overlay.marks:
            self._mark(mark, selected=mark.territory == selected)
        for arrow in reversed(overlay.arrows):
            self._pill(arrow.label_point, arrow.label, overlay.small_font, *(ink, paper)[:: -1 if arrow.strong else 1])
        for territory, added in overlay.advice.placement.items():
            if token := overlay.tokens.get(territory):
                self._pill(placing_point(token), f"+{added}", overlay.token_font, self.inks.of(Role.MINE), paper)

    def _continents(self) -> None:
        painter, inks = self.painter, self.inks
        painter.setFont(self.overlay.small_font)
        for index, box in self.overlay.continents.items():
            painter.setPen(QPen(inks.coast(index), 1))
            painter.setBrush(inks.land(index))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(inks.theme.named("ink"))
            painter.drawText(box, _CENTRE, self.overlay.continent_title(index))

    def _names(self, *, marked: bool) -> None:
        """A name lies on a plate where an arrow or a picture may be under it."""
        painter, overlay = self.painter, self.overlay
        painter.setFont(overlay.name_font)
        ink, plate = self.inks.theme.named("ink"), self.inks.faint("paper", 0.85)
        for territory, box in overlay.names.items():
            if (territory in overlay.tokens) == marked:
                if marked or overlay.art.picture:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(plate)
                    painter.drawRoundedRect(box, 3, 3)
                painter.setPen(ink)
                painter.drawText(box, _CENTRE, overlay.name(territory))

    def _mark(self, mark: Mark, *, selected: bool) -> None:
        painter, theme, box = self.painter, self.inks.theme, self.overlay.tokens[mark.territory]
        if selected:
            corner = token_corner(mark.role, box) + _RING
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.named("ink"))
            painter.drawRoundedRect(box.adjusted(-_RING, -_RING, _RING, _RING), corner, corner)
        painter.setFont(self.overlay.token_font)
        paint_token(painter, self.inks, mark.role, box, numbers.whole(mark.armies))
        if mark.modifiers:
            self._pill(box.topLeft(), _STAR, self.overlay.small_font, theme.named("ink"), theme.named("warning"))

    def _pill(self, centre: QPointF, text: str, font: QFont, ink: QColor, fill: QColor) -> None:
        painter, metrics = self.painter, QFontMetricsF(font)
        height = 1.12 * metrics.height()
        box = centred(centre, max(height, metrics.horizontalAdvance(text) + height / 3), height)
        painter.setFont(font)
        painter.setPen(QPen(ink, 1.2))
        painter.setBrush(fill)
        painter.drawRoundedRect(box, height / 2, height / 2)
        painter.drawText(box, _CENTRE, text)

    def _arrow(self, arrow: Arrow) -> None:
        """It stops short of its target's token, and has a pale edge so that it shows on any ground."""
        painter, theme, last = self.painter, self.inks.theme, QLineF(arrow.strokes[-1])
        width = arrow.reach * (0.33 if arrow.strong else 0.15)
        head_length = 2.2 * width + 0.3 * arrow.reach
        last.setLength(max(last.length() - arrow.reach, head_length))
        head = arrowhead(last.p2(), last.angle(), head_length)
        last.setLength(max(last.length() - 0.7 * head_length, 1))
        for colour, edge in ((theme.named("paper"), 3.0), (theme.named("ink" if arrow.strong else "muted"), 0.0)):
            painter.setPen(QPen(QBrush(colour), width + edge, c=Qt.PenCapStyle.FlatCap))
            painter.drawLines([*arrow.strokes[:-1], last])
            painter.setPen(QPen(QBrush(colour), edge + 0.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour)
            painter.drawPolygon(head)
