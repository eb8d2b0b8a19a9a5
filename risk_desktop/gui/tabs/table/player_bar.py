"""The players in a row: the attacker filled in, the defender ringed. A tap picks the defender."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from risk_desktop.game.players import UNNAMED, Colour, Names, Player
from risk_desktop.gui.theme import TOUCH, Space, Text, colours, em, set_text
from risk_desktop.gui.widgets.buttons import Button, draw_panel
from risk_desktop.gui.widgets.labels import tip

Role = str | int  # a colour of the theme, or the n-th player's


def role_of_colour(colour: Colour) -> int:
    return list(Colour).index(colour)


def role_of(name: str, players: Sequence[Player]) -> Role:
    """The colour of a name in the log: a player's, an unnamed side's, or grey for one who has left."""
    roles: dict[str, Role] = {UNNAMED[0]: "attacker", UNNAMED[1]: "defender"}
    roles |= {player.name: role_of_colour(player.colour) for player in players}
    return roles.get(name, "neutral")


class PlayerChip(Button):
    def __init__(self, player: Player, pressed: Callable[[], object]) -> None:
        super().__init__("", pressed, tip(player.name))
        self.player, self.role = player, role_of_colour(player.colour)
        self.side: int | None = None
        self.setAccessibleName(player.name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        set_text(self, Text.USUAL, bold=True)

    def show_side(self, side: int | None) -> None:
        if side != self.side:
            self.side = side
            self.setAccessibleDescription("" if side is None else UNNAMED[side])
            self.update()

    def sizeHint(self) -> QSize:
        name = self.fontMetrics().horizontalAdvance(self.player.name)
        return QSize(min(name + em(self, 1) + 2 * Space.APART, em(self, 9)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(TOUCH, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, box = colours(self), QRectF(self.rect())
        colour, radius = palette.named(self.role), box.height() / 2
        with QPainter(self) as painter:
            if self.side is None:
                self.draw_body(painter, box, radius)
            elif self.side:
                draw_panel(painter, box, radius, palette.tint(self.role, 0.14), colour, 3)
            else:
                draw_panel(painter, box, radius, colour, None)
            ink = palette.named("paper") if self.side == 0 else colour
            box.adjust(Space.TIGHT, 0, -Space.TIGHT, 0)
            if self.width() >= self.sizeHint().width():  # there is room for a counter in the player's colour
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawEllipse(QPointF(Space.APART + em(self, 0.3), radius), em(self, 0.3), em(self, 0.3))
                box.adjust(em(self, 1), 0, -Space.TIGHT, 0)
            name = self.fontMetrics().elidedText(self.player.name, Qt.TextElideMode.ElideRight, round(box.width()))
            painter.setPen(ink)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)


class PlayerBar(QWidget):
    def __init__(self, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.chips: list[PlayerChip] = []
        self._chosen, self._row = chosen, QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(Space.TIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_players(self, players: Sequence[Player], names: Names) -> None:
        if list(players) != [chip.player for chip in self.chips]:
            for chip in self.chips:
                chip.hide()
                chip.deleteLater()
            self.chips = [PlayerChip(player, partial(self._chosen, player.name)) for player in players]
            for chip in self.chips:
                self._row.addWidget(chip)
        self.setVisible(bool(players))
        for chip in self.chips:
            chip.show_side(names.index(chip.player.name) if chip.player.name in names else None)
