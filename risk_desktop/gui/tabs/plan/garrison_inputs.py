"""The defender's side of a plan: so many armies, to spread over so many territories in a row."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.plans.garrison import Garrison, best_garrison
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.work import Work
from risk_desktop.gui.tabs.plan.draft import ARMIES
from risk_desktop.gui.theme import Space, Text
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.sides import AttackerCard
from risk_desktop.language import N_, _
from risk_desktop.store.settings import Stored, stored_list, stored_within


class GarrisonInputs(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.armies = CountBox(Limit(N_("Your armies"), 1, limits.PLAN_ARMIES), 10, digits=3, size=Text.LARGE)
        self.territories = CountBox(limits.TERRITORIES, 3, digits=2, size=Text.LARGE)
        self.enemy = AttackerCard(12, limits.PLAN_ARMIES)  # this and the chips are placed by the tab
        self.enemy.title.setText(_("Enemy"))
        self.boxes = [self.enemy.box, self.armies, self.territories]
        self._edition = editions()[0]
        self.chips = ModifierChips("defender")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        for title, box in ((_("Armies"), self.armies), (_("Territories"), self.territories)):
            row.addSpacing(Space.TIGHT)
            row.addWidget(label(title))
            row.addWidget(Stepper(box))
            box.changed.connect(self.changed)
        row.addStretch()
        for part in (self.enemy, self.chips):
            part.changed.connect(self.changed)

    @property
    def _modifiers(self) -> tuple[str, ...]:
        return self.enemy.chips.names + self.chips.names

    def set_edition(self, edition: Edition) -> None:
        self._edition = edition
        self.enemy.set_edition(edition)
        self.enemy.set_limit(edition.rules.army_limit(N_("Attackers"), plan=True))
        self.chips.set_edition(edition)

    def search(self) -> Work[Garrison]:
        rules = self._edition.rules_with(self._modifiers)
        return best_garrison(self.enemy.attackers, self.armies.value(), self.territories.value(), rules)

    def state(self) -> Stored:
        return {
            "attackers": self.enemy.attackers,
            "armies": self.armies.value(),
            "territories": self.territories.value(),
            "modifiers": self._modifiers,
        }

    def restore(self, state: object) -> None:
        self.enemy.put(stored_within(state, "attackers", ARMIES, self.enemy.attackers))
        for key, box in (("armies", self.armies), ("territories", self.territories)):
            box.put(stored_within(state, key, box.limit, box.value()))
        for chips in (self.enemy.chips, self.chips):
            chips.put(stored_list(state, "modifiers", str))
