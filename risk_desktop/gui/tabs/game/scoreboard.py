"""The battle, large: both sides with the dice between them, what stands on the board, and the chance."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from risk_desktop.gui.battle.actions import Actions
from risk_desktop.gui.battle.key_button import KeyButton
from risk_desktop.gui.battle.view import BattleView
from risk_desktop.gui.theme import TOUCH, Space, Text, em, set_text
from risk_desktop.language import _
from risk_desktop.session.table import Option

_LINES_BESIDE_CHIPS = 31  # the height that the rest of the window needs


class Room(IntEnum):
    """How high the tab is. Each value is its least height, in lines of the usual text."""

    LOW = 0
    USUAL = 32
    HIGH = 36


_INSTRUCTION_TEXT = {Room.LOW: 1.4, Room.USUAL: 1.7, Room.HIGH: 2.5}  # times the usual text


class Scoreboard(BattleView):
    def __init__(self, actions: Actions, edit_terms: Callable[[], object]) -> None:
        super().__init__(actions, edit_terms, "O")
        self.swap_button = KeyButton(_("Swap"), "S", actions.swap_sides)
        self.extremes = [  # of the armies that may move in
            KeyButton(text, key, partial(actions.move_in_extreme, place))
            for text, key, place in ((_("Min"), "Home", 0), (_("Max"), "End", -1))
        ]
        for text in (self.prompt, self.instruction):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._verdict, self._odds = QVBoxLayout(), QHBoxLayout()
        self._lay_out_sides()
        self._lay_out()

    def _lay_out_sides(self) -> None:
        """Minus and plus go beneath the number, which so gets the card's whole width."""
        for card, between in zip(self.sides, ([], self.extremes), strict=True):
            set_text(card.title, Text.LARGE, bold=True)
            card.setMinimumWidth(4 * TOUCH + 3 * Space.TIGHT + 2 * Space.APART)
            steps = QHBoxLayout()
            steps.addWidget(card.stepper.minus)
            for extreme in between:
                extreme.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # or the card would widen
                steps.addWidget(extreme, 100)
            steps.addStretch(1)
            steps.addWidget(card.stepper.plus)
            card.column.insertLayout(card.column.indexOf(card.stepper) + 1, steps)

    def _lay_out(self) -> None:
        settings, middle, cards, odds = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(), self._odds
        settings.addWidget(self.swap_button)
        settings.addWidget(self.terms_button, 1)
        middle.setSpacing(Space.TIGHT)
        middle.addWidget(self.tray, 1)
        middle.addWidget(self.prompt)
        middle.addLayout(settings)
        cards.setSpacing(Space.APART)
        cards.addWidget(self.sides[0], 5)
        cards.addLayout(middle, 7)
        cards.addWidget(self.sides[1], 5)
        odds.setSpacing(Space.APART)
        odds.addWidget(self.chance, 5)
        odds.addWidget(self.bar, 12, Qt.AlignmentFlag.AlignVCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(Space.NEAR)
        column.addLayout(cards, 1)
        column.addLayout(self._verdict)
        self._verdict.addWidget(self.instruction)
        self._verdict.addLayout(odds)

    def show_at_rest(self) -> None:
        super().show_at_rest()
        options = self._table.options
        self._share_verdict_row()
        self.swap_button.setEnabled(Option.CHOOSE_SIDES in options)
        for extreme in self.extremes:
            extreme.setVisible(Option.MOVE_IN in options and len(self._table.battle.may_move_in) > 1)

    def _share_verdict_row(self) -> None:
        """Where the two stand side by side, the closing instruction needs the room that the chance had."""
        beside = self._verdict.direction() == QVBoxLayout.Direction.LeftToRight
        is_shown = not (beside and self._table.battle.ended)
        self._verdict.setStretch(1, 3 if beside and is_shown else 0)
        for part in (self.chance, self.bar):
            part.setVisible(is_shown)

    def fit(self, room: Room) -> None:
        """In a low window the chance stands beside the instruction."""
        low = room is Room.LOW
        set_text(self.instruction, _INSTRUCTION_TEXT[room], bold=True)
        self._verdict.setDirection(QVBoxLayout.Direction.LeftToRight if low else QVBoxLayout.Direction.TopToBottom)
        self._verdict.setStretch(0, 4 * low)
        self._share_verdict_row()
        self._odds.setStretch(1, 3 if low else 12)
        set_text(self.chance, Text.LARGE if low else Text.TITLE, bold=True)
        self.show_terms()

    def show_terms(self, *, chips: bool = True) -> None:
        """The two counts stay of one size, though one side has more chips. Chips that would leave them small go."""
        height = max(card.chips.heightForWidth(card.width() - 2 * Space.APART) for card in self.sides)
        has_room = self.window().height() - height >= em(self, _LINES_BESIDE_CHIPS)
        super().show_terms(chips=chips and has_room)
        for card in self.sides:
            card.chips.setFixedHeight(max(height, 0))
            card.chips.setVisible(has_room and any(each.chips.chips for each in self.sides))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_terms()
