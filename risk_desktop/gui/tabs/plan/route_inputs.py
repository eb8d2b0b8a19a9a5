"""The attacker's side of a plan: the route as a line of text and as a chain, which follow each other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.plans.route import Route
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import StopKind
from risk_desktop.gui.tab import Handover
from risk_desktop.gui.tabs.plan.chain import Chain
from risk_desktop.gui.tabs.plan.draft import ARMIES, Draft
from risk_desktop.gui.tabs.plan.territory_editor import TerritoryEditor
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.inputs import TextBox
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.widgets.sides import AttackerCard
from risk_desktop.gui.widgets.stop_control import StopControl, stored_rule
from risk_desktop.language import N_, _, marks
from risk_desktop.report import grammar
from risk_desktop.report.route_grammar import RouteStep, route_text
from risk_desktop.store.settings import Stored, stored, stored_list, stored_within

_LONGEST_TEXT = 8_000


class RouteInputs(QWidget):
    changed = Signal()
    war_wanted = Signal(int)  # for the territory at this place

    def __init__(self, chain: Chain) -> None:
        super().__init__()
        self.draft, self.note, self._chain, self._edition = Draft(), "", chain, editions()[0]
        self._problem: InputError | None = None  # with the typed text
        self.line = TextBox(
            _("Defenders along the route"), _("Defenders, as in 3 1 4 or Brazil 3, Peru 2"), _LONGEST_TEXT
        )
        self.line.setToolTip(_("The defenders of each territory in turn, as in 3 1 4, 1x10 or Brazil 3, Peru 2"))
        self.stop = StopControl((StopKind.NEVER, StopKind.RETREAT))
        self.stack = AttackerCard(15, limits.PLAN_ARMIES)  # placed by the tab
        self.stack.box.from_versus = lambda text: self._two_sides(text)[0] + 1
        self.boxes = [self.stack.box, self.stop.box]
        self._editing = False  # whether the pop-up's row is still the territory that it was opened for
        self.editor = TerritoryEditor(self)
        self.line.setMinimumWidth(em(self, 9))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        row.addWidget(label(_("Route")))
        row.addWidget(self.line, 1)
        row.addWidget(self.stop)
        self.line.textEdited.connect(self._read)
        self.stack.box.lineEdit().textEdited.connect(self._read_two_sides)
        for part in (self.stack, self.stop):
            part.changed.connect(self.changed)
        chain.opened.connect(self._open)
        chain.removed.connect(self._remove)
        self.editor.changed.connect(self._take_edit)
        self.editor.moved.connect(self._move)
        self.editor.removed.connect(lambda: self._remove(self.editor.row))
        self.editor.war_wanted.connect(self._ask_for_war)

    @property
    def steps(self) -> list[RouteStep]:
        return self.draft.steps(self._edition)

    def set_edition(self, edition: Edition) -> None:
        """Without a signal. Text that was refused stays, as these rules may have the modifier that it names."""
        self._edition = edition
        self.stack.set_edition(edition)
        self.stack.set_limit(edition.rules.army_limit(N_("Attackers"), plan=True))
        self._end_edit()
        if self._problem:
            self._take_text(self.line.text())
        else:
            self._show_draft()

    def read(self) -> Route:
        """Raises InputError where the inputs make no route."""
        if self._problem:
            raise self._problem
        territories = tuple(step.territory(self._edition, self.stack.chips.names) for step in self.steps)
        return Route(self.stack.attackers, territories, self.stop.rule.retreat_at)

    def begin_with(self, war: Handover) -> None:
        """Without a signal. The later territories of the player's own route stay."""
        self._end_edit()
        first, *later = self.steps if self.draft.is_own else [RouteStep(1)]
        self.stack.put(war.attackers)
        self.stop.put(war.stop)
        self.draft.put([replace(first, defenders=war.defenders, modifiers=self._share_out(war.modifiers)), *later])
        self._show_draft()

    def state(self) -> Stored:
        return {
            "attackers": self.stack.attackers,
            "modifiers": self.stack.chips.names,
            "territories": self.draft.state(),
            "stop": self.stop.state(),
        }

    def restore(self, state: object) -> None:
        self.stack.put(stored_within(state, "attackers", ARMIES, self.stack.attackers))
        self.stop.put(stored_rule(stored(state, "stop", Stored())))
        self.draft.restore(state, self._share_out(stored_list(state, "modifiers", str)))
        self._show_draft()

    def _share_out(self, modifiers: Sequence[str]) -> tuple[str, ...]:
        """Give the stack those that are the attacker's, and return the rest, which belong to a territory."""
        self.stack.chips.put(modifiers)
        return tuple(name for name in modifiers if name not in self.stack.chips.names)

    def _two_sides(self, text: str) -> tuple[int, int]:
        attackers = self.stack.limit
        return grammar.versus(text, attackers, replace(attackers, what=N_("Defenders")), marks.group)

    def _read_two_sides(self, text: str) -> None:
        """Both sides in the stack's box, as in "10v5", are a route of one territory."""
        if "v" in text.casefold():
            with suppress(InputError):  # the box itself says what is wrong
                self._end_edit()
                self._put([RouteStep(self._two_sides(text)[1])])

    def _end_edit(self) -> None:
        """The route is changing by other means. A box of the pop-up may still report as it loses the focus."""
        self._editing = False
        self.editor.close()

    def _show_draft(self) -> None:
        self._problem, self.note = None, ""
        self.line.setText(route_text(self.steps))
        self.line.setCursorPosition(0)

    def _take_text(self, text: str) -> None:
        try:
            self._problem, self.note = None, self.draft.read(text, self._edition)
        except InputError as error:
            self._problem, self.note = error, ""

    def _read(self, text: str) -> None:
        self._end_edit()
        self._take_text(text)
        self.changed.emit()

    def _put(self, steps: Sequence[RouteStep]) -> None:
        self.draft.put(steps)
        self._show_draft()
        self.changed.emit()

    def _open(self, row: int) -> None:
        if row == limits.TERRITORIES.most:
            tell(self, _("A route has at most {most} territories.", most=row))
            return
        self._end_edit()
        if row == len(self.steps):
            self._put([*self.steps, RouteStep(1)])
        self.editor.edit(row, self.steps, self._edition)
        self._editing = True
        self.editor.open_at(self._chain.go_to(row))

    def _take_edit(self) -> None:
        if self._editing:
            steps = self.steps
            steps[self.editor.row] = self.editor.step
            self._put(steps)

    def _move(self, places: int) -> None:
        steps, row = self.steps, self.editor.row + places
        steps.insert(row, steps.pop(self.editor.row))
        self._put(steps)
        self._chain.go_to(row)
        self.editor.edit(row, self.steps, self._edition)

    def _remove(self, row: int) -> None:
        self._end_edit()
        if len(steps := self.steps) > 1:
            self._put([*steps[:row], *steps[row + 1 :]])
            self._chain.go_to(min(row, len(steps) - 2))

    def _ask_for_war(self) -> None:
        self.editor.close()
        self.war_wanted.emit(self.editor.row)
