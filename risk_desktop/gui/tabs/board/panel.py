"""The column beside the map: the question, the answer, the plan as a list, and Fight it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from risk_desktop.engine.planner.hold import Hold
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import REINFORCEMENTS, Goal, Role
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Stance
from risk_desktop.gui.tabs.board.calculator import Calculator
from risk_desktop.gui.tabs.board.plan_list import PlanList
from risk_desktop.gui.theme import Space, Text, em
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.buttons import Button, Fill, Symbol, SymbolButton
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import label, without_mnemonic
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.report import attack_rows, attack_words, board_marks, words

_FIGHT_HINT = "Take the next move to the Table (Alt+F)"


class Panel(QWidget):
    fight_chosen = Signal(object)  # (from, to), or None for the plan's next move

    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking = marking
        self.stance = Switch("Attack or hold", {Stance.ATTACK: "Attack", Stance.HOLD: "Hold"})
        self.goal = Switch("Take all that is wanted, or any one", {Goal.ALL: "All", Goal.ANY: "Any one"})
        self.goal.setToolTip("Take all that is wanted, or any one of them")
        self.reinforcements = CountBox(REINFORCEMENTS, 0, digits=2, size=Text.LARGE)
        self.reinforcements.setToolTip("Your reinforcements. The + key comes here.")
        self.enemy_reinforcements = CountBox(
            replace(REINFORCEMENTS, what="The enemy's reinforcements"), 0, digits=2, size=Text.LARGE
        )
        self._enemy_row = QWidget()
        self._enemy_row.setLayout(_row(label("Enemy places"), Stepper(self.enemy_reinforcements), stretching=1))
        self.count_button = Button("C&ount\u2026", hint="Count them from territories, continents and cards")
        self.answer, self.plan_list = Answer(lines=3), PlanList()
        self.fight_button = Button("&Fight it", partial(self.fight_chosen.emit, None), _FIGHT_HINT, Fill.PRIMARY)
        self.calculator: Calculator | None = None
        self.other_fights, self._fight_awaited = QMenu(self), False
        self._attacks: Sequence[tuple[int, int]] = ()
        self.other_button = SymbolButton(Symbol.MORE, "Fight another battle", self._offer_other_fights)
        self.other_button.setToolTip("Fight another battle")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(Space.NEAR)
        column.addLayout(_row(self.stance, QWidget(), self.goal, stretching=1))
        column.addLayout(_row(label("Place"), Stepper(self.reinforcements), self.count_button, stretching=1))
        column.addWidget(self._enemy_row)
        column.addWidget(self.answer)
        column.addWidget(self.plan_list, 1)
        column.addLayout(_row(self.fight_button, self.other_button, stretching=0))
        self.stance.changed.connect(lambda: marking.set_stance(self.stance.value))
        self.goal.changed.connect(lambda: marking.set_goal(self.goal.value))
        self.reinforcements.changed.connect(lambda: marking.set_reinforcements(self.reinforcements.value()))
        enemy = self.enemy_reinforcements
        enemy.changed.connect(lambda: marking.set_enemy_reinforcements(enemy.value()))

    def follow(self) -> None:
        turn = self._marking.turn
        self._fight_awaited = False
        self.stance.put(turn.stance)
        self.goal.put(turn.goal)
        self.goal.setVisible(turn.stance is Stance.ATTACK)
        self.answer.bar.roles = ("attacker", "defender") if turn.stance is Stance.ATTACK else ("defender", "attacker")
        self._enemy_row.setVisible(turn.stance is Stance.HOLD)
        for box, armies in (
            (self.reinforcements, turn.reinforcements),
            (self.enemy_reinforcements, turn.enemy_reinforcements),
        ):
            if box.value() != armies:
                box.put(armies)

    def show_prompt(self, headline: str, details: str) -> None:
        self.answer.say(headline, details)
        self.plan_list.show_lines("How to mark", board_marks.HOW_TO_MARK)

    def show_plan(self, plan: Plan, *, searching: bool) -> None:
        now = words.sentences(attack_words.placement(plan) or "", attack_words.next_move(plan))
        self.answer.say(attack_words.headline(plan), now, plan.chance)
        steps = [step for _, step in board_marks.numbered_attacks(plan)]
        one_more = None if self._marking.turn.begun else attack_words.one_more(plan)
        lines = *steps, board_marks.worth_of_stop(plan.next), one_more
        self.plan_list.show_lines(board_marks.proof(plan.proven, searching), lines, attack_rows.course(plan))

    def show_hold(self, hold: Hold, *, searching: bool) -> None:
        advice = words.sentences(attack_words.placement(hold) or "", attack_words.weakest(hold) or "")
        self.answer.say(attack_words.hold_headline(hold), advice, 1 - hold.chance)
        lines = board_marks.WHAT_HOLDING_MEANS, None if hold.proven else attack_words.proof(hold)
        self.plan_list.show_lines(board_marks.proof(hold.proven, searching), lines, attack_rows.hold(hold))

    @property
    def answer_lines(self) -> list[str]:
        """All that it says of a plan or a placement, the headline first."""
        said = self.answer.headline, self.answer.details, self.plan_list.title
        return [*(each.text() for each in said), *self.plan_list.lines] if self.plan_list.sheet else []

    def count(self, edition: Edition) -> None:
        """Open the calculator, whose total becomes the reinforcements."""
        board = self._marking.turn.map
        if self.calculator and self.calculator.board != board:
            self.calculator.deleteLater()
            self.calculator = None
        if not self.calculator:
            self.calculator = Calculator(self, board, edition)
            self.calculator.counted.connect(self._marking.set_reinforcements)
        self.calculator.ask(edition, self._marking.turn.territories(Role.MINE))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low window the figure gives room to the list, and in a high one the next move gets another line."""
        headline = self.answer.headline
        self.answer.details.setMinimumHeight(em(self, 4.5) if self.height() > em(self, 31) else 0)
        headline.setMaximumHeight(max(self.height() // 9, headline.minimumSizeHint().height()))

    def sizeHint(self) -> QSize:
        """It gives up its spare room before the tab has to scroll."""
        return self.minimumSizeHint()

    def offer_fights(self, planned: bool, attacks: Sequence[tuple[int, int]]) -> None:
        self._attacks = attacks
        self.fight_button.setEnabled(planned)
        self.other_button.setEnabled(bool(attacks))
        if self._fight_awaited and self.reinforcements.hasFocus():
            self.focus_fight()

    def focus_fight(self) -> None:
        """Now, or as soon as there is a plan."""
        self._fight_awaited = not self.fight_button.isEnabled()
        self.fight_button.setFocus()

    def _offer_other_fights(self) -> None:
        self.other_fights.clear()
        for attack in self._attacks:
            title = without_mnemonic(board_marks.attack(self._marking.turn, *attack))
            self.other_fights.addAction(title, partial(self.fight_chosen.emit, attack))
        self.other_fights.popup(self.other_button.mapToGlobal(self.other_button.rect().bottomLeft()))


def _row(*parts: QWidget, stretching: int) -> QHBoxLayout:
    """The part at that index takes the spare width."""
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(Space.TIGHT)
    for index, part in enumerate(parts):
        row.addWidget(part, int(index == stretching))
    return row
