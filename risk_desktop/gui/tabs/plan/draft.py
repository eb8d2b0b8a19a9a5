"""The route as the player has it so far, which the Route and Armies needed pages share."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from risk_desktop.engine import limits
from risk_desktop.engine.plans.route import Territory, stack_limit
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.page import Page
from risk_desktop.gui.widgets.inputs import AttackerBoxes
from risk_desktop.gui.widgets.labels import label
from risk_desktop.report import grammar, numbers
from risk_desktop.report.grammar import Stop
from risk_desktop.store.settings import Stored, stored, stored_list

LONGEST_NAME = 40
_LONGEST_TEXT = 8_000


class Draft(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.attackers = 15
        self.stops = [Stop(3), Stop(1), Stop(4), Stop(2)]
        self.text = grammar.route_text(self.stops)
        self._extras = self.stops  # names and armies to leave, which outlive a half-typed line

    def set_attackers(self, attackers: int) -> None:
        self.attackers = attackers
        self.changed.emit()

    def set_stops(self, stops: Sequence[Stop]) -> None:
        self.stops = self._extras = list(stops)
        self.text = grammar.route_text(stops)
        self.changed.emit()

    def set_text(self, text: str) -> None:
        self.text = text
        self.changed.emit()

    def read(self, edition: Edition) -> list[Stop]:
        """Bring the list in line with the text. A territory keeps its name and its armies to leave."""
        read = grammar.route(self.text, edition, numbers.marks.group)
        old = self._extras
        same_end = 0  # so that adding or deleting a number in the middle moves the later names along
        while same_end < min(len(read), len(old)) and read[-1 - same_end].defenders == old[-1 - same_end].defenders:
            same_end += 1
        if all(new.defenders == was.defenders for new, was in zip(read, old, strict=False)):
            same_end = 0
        front = [*old[: len(old) - same_end], *[Stop(1)] * len(read)][: len(read) - same_end]
        extras = front + old[len(old) - same_end :]
        self.stops = [replace(new, name=was.name, leave=was.leave) for new, was in zip(read, extras, strict=True)]
        return self.stops

    def state(self) -> Stored:
        return {"attackers": self.attackers, "territories": [asdict(stop) for stop in self.stops]}

    def restore(self, state: object) -> None:
        def armies(values: object, key: str, default: int) -> int:
            return min(max(stored(values, key, default), 1), limits.PLAN_ARMIES)

        self.attackers = armies(state, "attackers", self.attackers)
        stops = [
            Stop(
                armies(stop, "defenders", 1),
                tuple(stored_list(stop, "modifiers", str)),
                armies(stop, "leave", 1),
                stored(stop, "name", "")[:LONGEST_NAME],
            )
            for stop in stored_list(state, "territories", dict)[: limits.TERRITORIES.most]
        ]
        self.set_stops(stops or self.stops)


class DraftPage(Page):
    """A page whose inputs begin with the attackers and the route as one line of text."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.attackers = AttackerBoxes(draft.attackers, limits.PLAN_ARMIES)
        for box in (self.attackers.fighting, self.attackers.on_territory):
            box.changed.connect(lambda: draft.set_attackers(self.attackers.value()))
        self.add_attackers(self.attackers, remember_as="", live=False)
        self.line = QLineEdit(draft.text, placeholderText="such as 3 1 4 2", maxLength=_LONGEST_TEXT)
        self.line.setAccessibleName("Defenders along the route")
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line.textEdited.connect(draft.set_text)
        title = label("&Defenders along the route")
        title.setBuddy(self.line)
        self.form.addRow(title)
        self.form.addRow(self.line)
        draft.changed.connect(self._follow)

    def territories(self) -> tuple[Territory, ...]:
        choice = self.choice
        self.attackers.set_limit(choice.rules.army_limit("Attackers", plan=True))
        territories = tuple(
            stop.territory(choice.edition, choice.modifiers) for stop in self.draft.read(choice.edition)
        )
        stack_limit(territories).check(self.draft.attackers)
        return territories

    def _follow(self) -> None:
        if self.line.text() != self.draft.text:
            self.line.setText(self.draft.text)
        if self.attackers.value() != self.draft.attackers:
            self.attackers.put(self.draft.attackers)
        self.refresh()
