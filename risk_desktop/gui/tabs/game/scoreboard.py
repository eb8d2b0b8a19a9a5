"""The battle, large: both sides with the dice between them, what stands on the board, and the chance."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from risk_desktop.gui.battle.actions import Actions
from risk_desktop.gui.battle.key_button import KeyButton
from risk_desktop.gui.battle.view import BattleView
from risk_desktop.gui.theme import TOUCH, Space, Text, em, packed, set_text
from risk_desktop.language import _
from risk_desktop.session.table import Option

_LINES_BESIDE_CHIPS = 31  # the height that the rest of the window needs
_LINES_FOR_LARGE_TEXT = 39


class Scoreboard(BattleView):
    def __init__(self, actions: Actions, edit_terms: Callable[[], object]) -> None:
        super().__init__(actions, edit_terms, keys=("O", "Home", "End"))
        self.swap_button = KeyButton(_("Swap"), "S", actions.swap_sides)
        for text in (self.prompt, self.instruction):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lay_out_sides()
        self._lay_out()

    def _lay_out_sides(self) -> None:
        """Minus and plus go beneath the number, which so gets the card's whole width."""
        for card, between in zip(self.sides, ((), (self.fewest, self.most)), strict=True):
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
        settings, middle, cards, odds = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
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
        column = packed(QVBoxLayout(self), Space.NEAR)
        column.addLayout(cards, 1)
        column.addWidget(self.instruction)
        column.addLayout(odds)

    def show_at_rest(self) -> None:
        super().show_at_rest()
        options = self._table.options
        self.swap_button.setEnabled(Option.CHOOSE_SIDES in options)
        for extreme in (self.fewest, self.most):
            extreme.setVisible(Option.MOVE_IN in options and len(self._table.battle.may_move_in) > 1)

    def show_terms(self, *, chips: bool = True) -> None:
        """The two counts stay of one size, though one side has more chips. Chips that would leave them small go."""
        height = max(card.chips.heightForWidth(card.width() - 2 * Space.APART) for card in self.sides)
        has_room = self.window().height() - height >= em(self, _LINES_BESIDE_CHIPS)
        super().show_terms(chips=chips and has_room)
        for card in self.sides:
            card.chips.setFixedHeight(max(height, 0))
            card.chips.setVisible(has_room and any(each.chips.chips for each in self.sides))

    def resizeEvent(self, event: QResizeEvent) -> None:
        set_text(self.instruction, 2.5 if self.window().height() >= em(self, _LINES_FOR_LARGE_TEXT) else 1.7, bold=True)
        self.show_terms()
