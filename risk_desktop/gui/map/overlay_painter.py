"""Painting the board on the map: a token with the count of each territory, and what is pointed at or advised."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen

from risk_desktop.board.board import Board
from risk_desktop.gui.game.player_bar import Role, role_of_colour, shape_of
from risk_desktop.gui.map.artwork import arrowhead
from risk_desktop.gui.map.inks import Inks, centred
from risk_desktop.gui.map.overlay import Overlay
from risk_desktop.report import board_words

_CENTRE = Qt.AlignmentFlag.AlignCenter
_STAR = "\u2605"


@dataclass(frozen=True)
class Pointing:
    """What is drawn over the board."""

    selected: Collection[int] = ()
    wanted: Collection[int] = ()
    placement: Mapping[int, int] = field(default_factory=dict)
    arrows: Sequence[tuple[int, int]] = ()  # from, to; the first is drawn strongest
    lettered: bool = False  # the arrows are a plan's steps. They get letters, as numbers would be taken for armies
    threat: tuple[int, int] | None = None  # the enemy's likeliest way in


def roles_of(board: Board) -> list[Role | None]:
    """Each territory's owner's."""
    roles: dict[int | None, Role] = {player.id: role_of_colour(player.colour) for player in board.players}
    return [roles.get(holding.owner) for holding in board.holdings]


@dataclass(frozen=True)
class OverlayPainter:
    painter: QPainter
    overlay: Overlay
    inks: Inks

    def paint_names(self) -> None:
        """A name lies on a plate where a picture may be under it."""
        painter, overlay, theme = self.painter, self.overlay, self.inks.theme
        painter.setFont(overlay.small_font)
        for index, box in overlay.continents.items():
            painter.setPen(QPen(theme.named("outline"), 1))
            painter.setBrush(self.inks.region(index) if overlay.art.dots else self.inks.land(index))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(theme.named("ink"))
            painter.drawText(box, _CENTRE, overlay.continent_title(index))
        painter.setFont(overlay.name_font)
        for territory, box in overlay.names.items():
            if overlay.art.picture:
                painter.fillRect(box, self.inks.faint("paper", 0.85))
            painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, overlay.name(territory))

    def paint_board(self, board: Board, pointing: Pointing) -> None:
        """From the least important thing to the most."""
        overlay, theme = self.overlay, self.inks.theme
        ink, paper = theme.named("ink"), theme.named("paper")
        arrows = [
            (*pair, board_words.letter(step) if pointing.lettered else "") for step, pair in enumerate(pointing.arrows)
        ]
        arrows += [(*pointing.threat, "!")] if pointing.threat else []
        for step, (source, target, label) in reversed(list(enumerate(arrows))):
            self._arrow(overlay.strokes(source, target), strong=not step and label != "!", dashed=label == "!")
        self.painter.setFont(overlay.token_font)
        roles = roles_of(board)
        for territory in overlay.tokens:
            self._token(board, territory, roles[territory], pointing)
        for step, (source, target, label) in enumerate(arrows):
            if label:
                stroke = overlay.strokes(source, target)[0]
                aside = QLineF.fromPolar(0.42 * self._side, stroke.angle() + 90).p2() * (
                    stroke.length() < 2.2 * self._side
                )
                colours = (ink, theme.named("warning")) if label == "!" else (ink, paper) if step else (paper, ink)
                self._tag(stroke.center() + aside, label, overlay.small_font, *colours)
        for territory, added in pointing.placement.items():
            if token := overlay.tokens.get(territory):
                self._tag(
                    token.topRight() + QPointF(0.3, -0.1) * self._side, f"+{added}", overlay.token_font, paper, ink
                )

    @property
    def _side(self) -> float:
        return next(iter(self.overlay.tokens.values()), QRectF(0, 0, 20, 20)).height()

    def _token(self, board: Board, territory: int, role: Role | None, pointing: Pointing) -> None:
        """A count that is unknown is on a hollow token."""
        painter, theme, holding = self.painter, self.inks.theme, board.holdings[territory]
        is_ringed = territory in pointing.selected or territory in pointing.wanted
        if role is None and holding.armies is None and not is_ringed:
            return
        text, box = board_words.token(holding), self.overlay.tokens[territory]
        if len(text) > 1:
            wide = painter.fontMetrics().horizontalAdvance(text) + 0.22 * box.height()
            box = centred(box.center(), max(wide, box.width()), box.height())
        colour = "neutral" if role is None else role
        if is_ringed:
            style = Qt.PenStyle.SolidLine if territory in pointing.selected else Qt.PenStyle.DotLine
            painter.setPen(QPen(theme.named("ink"), 2.5, style))
            painter.setBrush(theme.named("paper"))
            painter.drawPath(shape_of(colour, box.adjusted(-3, -3, 3, 3)))
        hollow = holding.armies is None
        painter.setPen(QPen(theme.named(colour), 2.5) if hollow else QPen(theme.named("paper"), 1.3))
        painter.setBrush(theme.named("paper" if hollow else colour))
        painter.drawPath(shape_of(colour, box))
        painter.setPen(theme.named("ink") if hollow else theme.on(colour))
        painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, text)
        if holding.modifiers:
            self._tag(box.topLeft(), _STAR, self.overlay.name_font, theme.named("ink"), theme.named("warning"))
            painter.setFont(self.overlay.token_font)

    def _tag(self, centre: QPointF, text: str, font: QFont, ink: QColor, fill: QColor) -> None:
        painter, metrics = self.painter, QFontMetricsF(font)
        height = 1.05 * metrics.height()
        box = centred(centre, max(0.9 * height, metrics.horizontalAdvance(text) + height / 3), height)
        painter.setFont(font)
        painter.setPen(QPen(ink, 1))
        painter.setBrush(fill)
        painter.drawRoundedRect(box, 3, 3)
        painter.drawText(box, _CENTRE, text)

    def _arrow(self, strokes: list[QLineF], *, strong: bool, dashed: bool) -> None:
        """It stops short of its target's token, and has a pale edge so that it shows on any ground."""
        painter, theme, last, reach = self.painter, self.inks.theme, QLineF(strokes[-1]), 0.62 * self._side
        width = reach * (0.36 if strong else 0.17)
        head_length = 2 * width + 0.3 * reach
        last.setLength(max(last.length() - reach, head_length))
        head = arrowhead(last.p2(), last.angle(), head_length)
        last.setLength(max(last.length() - 0.7 * head_length, 1))
        for colour, edge in ((theme.named("paper"), 3.0), (theme.named("ink"), 0.0)):
            style = Qt.PenStyle.DotLine if dashed and not edge else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QBrush(colour), width + edge, style, Qt.PenCapStyle.FlatCap))
            painter.drawLines([*strokes[:-1], last])
            painter.setPen(QPen(QBrush(colour), edge + 0.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour)
            painter.drawPolygon(head)
