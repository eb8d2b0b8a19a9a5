"""The War tab's inputs and answer, and the switch between its views."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.exact.war import War, WarOdds, attackers_for, solve_war
from risk_desktop.engine.rules.stop_rules import StopRule
from risk_desktop.engine.simulate.wars import defence_for, quick_times
from risk_desktop.engine.work import Run, part
from risk_desktop.gui.question_tab import QuestionTab, is_quick
from risk_desktop.gui.tab import Host
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.sides import AttackerCard, DefenderCard, Sides
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.gui.widgets.stop_control import StopControl, stored_rule
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.gui.worker import window_first
from risk_desktop.language import N_, _
from risk_desktop.report import war_words, words
from risk_desktop.store.settings import Stored, stored, stored_list, stored_within

if TYPE_CHECKING:
    from risk_desktop.gui.tabs.war.map_view import MapView
    from risk_desktop.gui.tabs.war.outcome_view import OutcomeView
    from risk_desktop.gui.tabs.war.simulating import SimulatedWars
    from risk_desktop.gui.tabs.war.view import WarView


class View(StrEnum):
    OUTCOME = "outcome"
    STOP = "stop"
    MAP = "map"


_TITLES = {View.OUTCOME: N_("Outcome"), View.STOP: N_("When to stop"), View.MAP: N_("Odds map")}


@dataclass(frozen=True)
class _Exact:
    odds: WarOdds
    headline: str
    advice: str  # the best answers of a defender who looks first
    needed: str = ""


def _exact_answer(war: War) -> Run[_Exact]:
    odds = yield from part(solve_war(war), 0, 0.4)
    defence = (yield from part(defence_for(war), 0.4, 0.4)) if odds.begins else None
    advice = words.best_answers(defence.answers(war.fighting.attackers, war.defenders)) if defence else ""
    answer = _Exact(odds, words.war_headline(odds.conquest), advice)
    yield answer
    return replace(answer, needed=war_words.armies_needed(war, (yield from part(attackers_for(war), 0.4, 1))))


class WarTab(QuestionTab):
    def __init__(self, host: Host) -> None:
        super().__init__(host, Answer(centred=True))
        self.odds: WarOdds | None = None
        self._map_size = 16
        self.view_work, self.replays = self.add_worker(), self.add_worker()
        self.attacker, self.defender = AttackerCard(15), DefenderCard(15)
        self.sides = Sides(self.attacker, self.answer, self.defender)
        self.sides.read_versus()
        self.switch, self.stop = Switch(_("View"), {view: _(title) for view, title in _TITLES.items()}), StopControl()
        self.views: dict[View, WarView] = {}  # each is imported and built when first shown
        self._shown: WarView | None = None
        self._stack = QStackedWidget()
        self.fight_button = Button(_("Fight one war"), lambda: self.attempt(self._fight))
        self.fight_button.add_key("Alt+O")
        # Translators: after the number to simulate, as in "100,000 wars".
        self.simulating = SimulateBar(_("wars"), limits.WARS, 100_000, self.run)
        self.boxes = [self.attacker.box, self.defender.box, self.stop.box, self.simulating.times]
        controls = QHBoxLayout()
        controls.addWidget(self.stop)
        controls.addStretch()
        controls.addWidget(self.switch)
        self.fill_with(column := QVBoxLayout())
        column.addWidget(self.sides)
        column.addLayout(controls)
        column.addWidget(self._stack, 1)
        column.addLayout(self.bottom_row(self.fight_button, self.simulating))
        for inputs in (self.sides, self.stop, self.simulating):
            inputs.changed.connect(self.refresh)
        self.switch.changed.connect(lambda: self.show_view(self.switch.value))
        self.replays.failed.connect(self.messages.say)
        self.view_work.failed.connect(lambda problem: self.view.show_hint(str(problem)))

    @property
    def war(self) -> War:
        """Raises InputError where the inputs do not go together."""
        rules = self.host.edition.rules_with(self.sides.modifiers)
        return War(self.attacker.attackers, self.defender.box.value(), rules, self.stop.rule)

    @property
    def view(self) -> "WarView":
        return self._built(self.switch.value)

    @property
    def outcome(self) -> "OutcomeView":
        return cast("OutcomeView", self._built(View.OUTCOME))

    @window_first()
    def show_view(self, name: View) -> "WarView":
        view = self._built(name)
        self.switch.put(name)
        self._stack.setCurrentWidget(view)
        if view is not self._shown:
            self._shown = view
            self.view_work.stop()
            if self.odds:
                view.show_odds(self.odds)
        return view

    def _built(self, name: View) -> "WarView":
        if name not in self.views:
            view = self.views[name] = self._build(name)
            self.cards += view.charts
            self._stack.addWidget(view)
            last: QWidget = self.switch  # or it would come after the buttons beneath it in the Tab order
            for widget in view.findChildren(QWidget):
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                    QWidget.setTabOrder(last, last := widget)
        return self.views[name]

    def _build(self, name: View) -> "WarView":
        match name:
            case View.OUTCOME:
                from risk_desktop.gui.tabs.war.outcome_view import OutcomeView

                return OutcomeView(self.view_work)
            case View.STOP:
                from risk_desktop.gui.tabs.war.stop_view import StopView

                stops = StopView(self.view_work)
                stops.rule_chosen.connect(self._set_stop)
                return stops
            case View.MAP:
                from risk_desktop.gui.tabs.war.map_view import MapView

                odds_map = MapView(self.view_work, self._map_size, self._rules_title)
                odds_map.war_chosen.connect(self._set_armies)
                odds_map.size_box.valueChanged.connect(lambda size: setattr(self, "_map_size", size))
                return odds_map

    @cached_property
    def _wars(self) -> "SimulatedWars":
        from risk_desktop.gui.tabs.war.simulating import SimulatedWars

        return SimulatedWars(self.outcome, self.messages, self.simulating, self.dice, self.replays)

    def _rules_title(self) -> str:
        edition = self.host.edition
        return ", ".join([edition.shown_title, *(edition.modifier(name).shown_title for name in self.sides.modifiers)])

    def _set_stop(self, rule: StopRule) -> None:
        self.stop.put(rule)
        self.refresh()

    def _set_armies(self, attackers: int, defenders: int) -> None:
        self.attacker.put(attackers)
        self.defender.box.put(defenders)
        self.refresh()

    def edition_changed(self) -> None:
        self.sides.set_edition(self.host.edition)
        self.refresh()

    def forget(self) -> None:
        self.odds = None
        for view in self.views.values():
            view.forget()
            view.show_hint("")

    def ask(self) -> None:
        rules = self.host.edition.rules_with(self.sides.modifiers)
        self.attacker.set_limit(rules.army_limit(N_("Attackers"), stop=self.stop.rule))
        self.defender.set_limit(rules.army_limit(N_("Defenders"), stop=self.stop.rule))
        self.switch.set_title(View.STOP, _("How many") if rules.balanced_blitz else _(_TITLES[View.STOP]))
        self.stop.set_rules(rules)
        war = self.war
        explained = words.sentences(self.stop.explanation, self.sides.explanations)
        self.messages.set_note(war_words.counts_attackers(war) if self.sides.typed_versus else explained)
        self.simulating.suggest(quick_times(war))
        quick = is_quick(rules, war.attackers + war.defenders)
        self.exact.start(_exact_answer(war), self._show_exact, cancelled=self._exact_cancelled, quick=quick)

    def _exact_cancelled(self) -> None:
        if self.odds is None:
            self.show_cancelled()

    def _show_exact(self, answer: _Exact) -> None:
        odds = answer.odds
        self.answer.say(answer.headline, f"{war_words.losses(odds)}\n{answer.needed}".strip(), odds.conquest)
        if odds is not self.odds:
            self.odds = odds
            if answer.advice and not self.dice.busy:
                self.messages.set_note(answer.advice)
            if self._shown:
                self._shown.show_odds(odds)

    def run(self) -> None:
        self.attempt(lambda: self._wars.simulate(self._war_to_throw()))

    def _fight(self) -> None:
        self._wars.fight(self._war_to_throw())

    def _war_to_throw(self) -> War:
        """Dice are drawn over the exact outcome, so bring that into view, and work it out if it was cancelled."""
        war = self.war
        self.show_view(View.OUTCOME)
        if self.odds is None and not self.exact.busy:
            self.ask()
        return war

    def file_stem(self) -> str:
        versus = f"{self.attacker.attackers}v{self.defender.box.value()}"
        return "-".join((versus, *dict.fromkeys(self.sides.modifiers)))

    def print_odds_map(self) -> None:
        cast("MapView", self.show_view(View.MAP)).print_out()

    def state(self) -> Stored:
        return self.simulating.state() | {
            "attackers": self.attacker.attackers,
            "defenders": self.defender.box.value(),
            "stop": self.stop.state(),
            "modifiers": self.sides.modifiers,
            "view": self.switch.value,
            "map_size": self._map_size,
        }

    def restore(self, state: object) -> None:
        armies = limits.Limit(N_("Armies"), 1, limits.ARMIES)
        self.simulating.restore(state)
        self._map_size = stored_within(state, "map_size", limits.MAP_SIZE, self._map_size)
        self.attacker.put(stored_within(state, "attackers", armies, self.attacker.attackers))
        self.defender.put(stored_within(state, "defenders", armies, self.defender.box.value()))
        self.stop.put(stored_rule(stored(state, "stop", Stored())))
        self.sides.put_modifiers(stored_list(state, "modifiers", str))
        self.refresh()
        self.switch.put(next((view for view in View if view == stored(state, "view", "")), View.OUTCOME))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shown:  # the first answer does not wait for what draws the charts
            QTimer.singleShot(1, self, lambda: self.show_view(self.switch.value))
