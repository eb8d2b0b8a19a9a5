"""The rows of buttons above and below the scoreboard. None of them ever moves, hides or changes its meaning."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from risk_desktop.game.table import Action
from risk_desktop.gui.tabs.table.actions import Actions
from risk_desktop.gui.tabs.table.key_button import KeyButton, OnceButton
from risk_desktop.gui.tabs.table.player_bar import PlayerBar
from risk_desktop.gui.theme import TOUCH, Space, Text, set_text
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.report import table_words

_HIGHEST_BUTTON = 64  # pixels
_WINDOW_TO_BUTTON = 10  # the tab's height, in the heights of a battle's buttons


class _WholeOrNothing(FittedLabel):
    """Cut short, "Alexandra's turn" would read as one more player."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fitted()[1]:
            super().paintEvent(event)


class TurnRow(QWidget):
    def __init__(self, actions: Actions, edit_players: Callable[[], object]) -> None:
        super().__init__()
        self._table = actions.table
        self.players = PlayerBar(partial(actions.choose_player, 1))
        self.players_button = KeyButton("Players\u2026", "P", edit_players, Fill.QUIET)
        self.turn = _WholeOrNothing(bold=True)
        self.turn.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.next_turn_button = OnceButton("Next turn", "T", actions.next_turn)
        self.dice = Switch("Whose dice", {False: "App dice", True: "Real dice"})
        self.dice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dice.setToolTip("Key: D")
        self.dice.changed.connect(lambda: actions.use_real_dice(self.dice.value))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        row.addWidget(self.players)
        row.addWidget(self.players_button)
        row.addWidget(self.turn, 1)
        row.addWidget(self.next_turn_button)
        row.addWidget(self.dice)

    def show_table(self) -> None:
        game = self._table.game
        self.players.show_players(game.players, game.battle.names)
        self.dice.put(game.real_dice)
        self.turn.setText(table_words.turn(game.battle))
        self.setEnabled(Action.SET_UP in self._table.legal)


class BattleRow(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._table = actions.table
        self.roll = KeyButton("Roll", "Space", actions.roll, Fill.PRIMARY)
        self.blitz, self.retreat = KeyButton("Blitz", "B", actions.blitz), KeyButton("Retreat", "R", actions.retreat)
        self.undo = KeyButton("Undo", "U", actions.undo)
        self.next_territory = KeyButton("Next territory", "N", partial(actions.next_territory, with_keypad=True))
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

    def fit(self, tab_height: int) -> None:
        self.setFixedHeight(max(TOUCH, min(tab_height // _WINDOW_TO_BUTTON, _HIGHEST_BUTTON)))

    def show_table(self) -> None:
        legal, real = self._table.legal, self._table.game.real_dice
        self.roll.key = "Enter" if real else "Space"
        self.roll.rename("Enter dice" if real else "Roll")
        self.roll.setEnabled(bool(legal & {Action.ROLL, Action.REAL_ROLL}))
        self.blitz.setEnabled(Action.BLITZ in legal)
        self.retreat.setEnabled(Action.RETREAT in legal)
        self.undo.setEnabled(Action.UNDO in legal or bool(self._entry.faces))
        self.next_territory.setEnabled(Action.NEXT_TERRITORY in legal or self._entry.could_move_in)
        likeliest = self.next_territory if Action.NEXT_TERRITORY in legal else self.roll
        for button in (self.roll, self.next_territory):
            button.fill = Fill.PRIMARY if button is likeliest else Fill.PLAIN
            button.update()
