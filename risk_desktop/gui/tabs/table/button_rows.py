"""The rows of buttons above and below the scoreboard. None of them ever moves, hides or changes its meaning."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from risk_desktop.gui.battle.actions import Actions
from risk_desktop.gui.battle.key_button import KeyButton, OnceButton
from risk_desktop.gui.battle.keys import redo_button
from risk_desktop.gui.battle.view import dice_switch
from risk_desktop.gui.game.player_bar import Emphasis, PlayerBar
from risk_desktop.gui.keys import key_name
from risk_desktop.gui.theme import TOUCH, Space, Text, set_text
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.language import _, pgettext
from risk_desktop.session.table import Option

_HIGHEST_BUTTON = 64  # pixels
_WINDOW_TO_BUTTON = 10  # the tab's height, in the heights of a battle's buttons


class TurnRow(QWidget):
    def __init__(self, actions: Actions, edit_players: Callable[[], object]) -> None:
        super().__init__()
        self._table = actions.table
        self.players = PlayerBar(partial(actions.choose_player, 1))
        self.players_button = KeyButton(_("Players\u2026"), "P", edit_players, Fill.QUIET)
        self.next_turn_button = OnceButton(_("Next turn"), "T", actions.next_turn)
        self.dice = dice_switch(actions)
        self.dice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dice.setToolTip(_("Key: {key}", key="D"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        row.addWidget(self.players, 1)
        row.addWidget(self.players_button)
        row.addWidget(self.next_turn_button)
        row.addWidget(self.dice)

    def show_table(self) -> None:
        """The attacker is filled in, and the defender ringed."""
        game = self._table.game
        self.players.seat(game.board.players)
        marked = dict(zip(game.battle.players, (Emphasis.FILLED, Emphasis.RINGED), strict=True))
        for chip in self.players.chips:
            chip.put(marked.get(chip.player.id, Emphasis.NONE))
        self.dice.put(game.real_dice)
        self.setEnabled(Option.SET_UP in self._table.options)


class BattleRow(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._table = actions.table
        self.roll = KeyButton(pgettext("button", "Roll"), "Space", actions.roll, Fill.PRIMARY)
        self.blitz, self.retreat = (
            KeyButton(_("Blitz"), "B", actions.blitz),
            KeyButton(_("Retreat"), "R", actions.retreat),
        )
        self.undo = KeyButton(_("Undo"), "U", actions.undo)
        self.redo = redo_button(actions)
        self.redo.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.next_territory = KeyButton(_("Next territory"), "N", partial(actions.next_territory, with_keypad=True))
        self._entry, self._row = actions.entry, QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(Space.NEAR)
        for button, share in (
            (self.roll, 6),
            (self.blitz, 5),
            (self.retreat, 4),
            (self.undo, 4),
            (self.next_territory, 6),
        ):
            set_text(button, Text.LARGE, bold=button in (self.roll, self.blitz))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            self._row.addWidget(button, share)
        self._row.insertWidget(self._row.indexOf(self.next_territory), self.redo)

    def fit(self, tab_height: int) -> None:
        self.setFixedHeight(max(TOUCH, min(tab_height // _WINDOW_TO_BUTTON, _HIGHEST_BUTTON)))

    def show_table(self) -> None:
        options, real = self._table.options, self._table.game.real_dice
        self.roll.key = key_name("Enter" if real else "Space")
        self.roll.rename(_("Enter dice") if real else pgettext("button", "Roll"))
        self.roll.setEnabled(bool(options & {Option.ROLL, Option.REAL_ROLL}))
        self.blitz.setEnabled(Option.BLITZ in options)
        self.retreat.setEnabled(Option.RETREAT in options)
        self.undo.setEnabled(Option.UNDO in options or bool(self._entry.faces))
        self.redo.setEnabled(Option.REDO in options)
        self.next_territory.setEnabled(Option.NEXT_TERRITORY in options or self._entry.could_move_in)
        likeliest = self.next_territory if Option.NEXT_TERRITORY in options else self.roll
        for button in (self.roll, self.next_territory):
            button.fill = Fill.PRIMARY if button is likeliest else Fill.PLAIN
            button.update()
