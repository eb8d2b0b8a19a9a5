"""The War tab."""

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.exact.look_first import best_defence
from risk_desktop.engine.exact.war import War, WarOdds, attackers_for, solve_war
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.simulate.wars import Trace, WarSimulation, quick_times, simulate_wars, trace_war
from risk_desktop.engine.work import Run, part
from risk_desktop.gui.charts import war_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.charts.figure import thinned
from risk_desktop.gui.page import QUICK_ARMIES, Handover, Page
from risk_desktop.gui.widgets.inputs import AttackerBoxes, CountBox, button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.gui.widgets.simulation_inputs import SimulationInputs
from risk_desktop.gui.worker import Worker
from risk_desktop.report import result_rows, words

_Exact = tuple[WarOdds, str, str]  # the odds, the attackers for 80%, and the defender's best answers


def _exact_answer(war: War) -> Run[_Exact]:
    odds = yield from part(solve_war(war), 0, 0.4)
    advice = ""
    if war.rules.look_first and war.begins:
        table = yield from part(best_defence((yield from war.stop_points()), war.attackers, war.defenders), 0.4, 0.4)
        advice = words.best_answers(table.answers(war.attackers, war.defenders))
    yield odds, "", advice
    return odds, words.attackers_for(war, (yield from part(attackers_for(war), 0.4, 1))), advice


class WarTab(Page):
    key = "war"

    def __init__(self) -> None:
        super().__init__()
        self.odds: WarOdds | None = None
        self.simulation: WarSimulation | None = None
        self.trace: Trace | None = None
        self._cancelled = False
        self.replays = Worker(self)  # its own, so that choosing a row does not end a running simulation
        self.replays.failed.connect(lambda message: tell(self, message))
        self.attackers = self.add_attackers(AttackerBoxes(15))
        self.defenders = self.add_box(
            "&Defending", CountBox(self.choice.rules.army_limit("Defenders"), 15), "defenders"
        )
        self.retreat_at = self.add_box("&Retreat at", CountBox(limits.RETREAT, 0, zero="never"), "retreat_at")
        self.fight_button = button("Fight &one war", lambda: self.attempt(self._fight))
        self.form.addRow(self.fight_button)
        self.simulating = SimulationInputs(self, "Wars", limits.WARS, 100_000, self._simulate)
        self.add_gap()
        self.table_button = button("Take to the &table", lambda: self.attempt(self._to_the_table))
        self.form.addRow(self.table_button)
        self.advice = label(wrap=True)
        self.form.addRow(self.advice)
        self.endings_chart, self.attrition_chart = Chart("How it ends"), Chart("Armies left, roll by roll")
        self.wars_list, self.rolls_list = SheetList("Wars", shy=True), SheetList("Rolls", shy=True)
        self.wars_list.setToolTip("Choose a war to replay it.")
        self.place_beside(self.endings_chart, self.wars_list, 0)
        self.place_beside(self.attrition_chart, self.rolls_list, 1)
        self.wars_list.chosen.connect(self._replay)

    @property
    def war(self) -> War:
        stop = stop_rules.retreat_at(self.retreat_at.value())
        return War(self.attackers.value(), self.defenders.value(), self.choice.rules, stop)

    def take_over(self, war: Handover) -> None:
        self.attackers.put(war.attackers)
        self.defenders.put(war.defenders)
        self.retreat_at.put(war.retreat_at)
        self.refresh()

    def forget(self) -> None:
        self.replays.stop()
        self.odds = self.simulation = self.trace = None
        self.advice.setText("")

    def ask(self) -> None:
        rules = self.choice.rules
        self.attackers.set_limit(rules.army_limit("Attackers"))
        self.defenders.set_limit(rules.army_limit("Defenders"))
        hint = "Fight one war, or simulate many, to see the armies dwindle."
        self.attrition_chart.hint.setText("Balanced Blitz has no rolls to follow." if rules.balanced_blitz else hint)
        war = self.war
        self.simulating.suggest(quick_times(war))
        quick = war.attackers + war.defenders <= QUICK_ARMIES
        self.exact.start(_exact_answer(war), self._show_exact, cancelled=self._exact_cancelled, quick=quick)

    def cancel(self) -> None:
        self.replays.cancel()
        super().cancel()

    def _exact_cancelled(self) -> None:
        if self.odds is None:
            self.show_cancelled()

    def _show_exact(self, answer: _Exact) -> None:
        odds, needed, advice = answer
        details = words.sentences(words.war_details(odds), needed)
        self.answer.say(words.war_headline(odds.conquest), details, odds.conquest)
        self.advice.setText(advice)
        if odds is not self.odds:
            self.odds = odds
            self.endings_chart.draw(war_figures.endings(odds, self.simulation))

    def _clear_dice(self) -> None:
        self.replays.stop()
        self.dice.stop()
        self.simulation, self.trace, self._cancelled = None, None, False
        self.wars_list.clear()
        self.rolls_list.clear()
        if self.odds is None and not self.exact.busy:
            self.ask()
        self._show_dice()

    def _simulate(self) -> None:
        work = simulate_wars(self.war, self.simulating.times.value(), self.simulating.seed)
        self._clear_dice()
        self.dice.start(work, self._show_simulation, cancelled=self._simulation_cancelled)

    def _fight(self) -> None:
        self.replays.stop()
        self.wars_list.view.clearSelection()
        (self.replays if self.dice.busy else self.dice).start(
            trace_war(self.war, self.simulating.seed), self._show_trace
        )

    def _replay(self, index: int) -> None:
        if self.simulation:
            self.replays.start(trace_war(self.simulation.war, self.simulation.seed, index), self._show_trace)

    def _to_the_table(self) -> None:
        war = self.war
        self.handed_over.emit(Handover("table", war.attackers, war.defenders, war.retreat_at))

    def _show_simulation(self, simulation: WarSimulation) -> None:
        if self.simulation is None or len(simulation.listed) != len(self.simulation.listed):
            self.wars_list.set_sheet(result_rows.listed_wars(simulation.listed))
        self.simulation = simulation
        self._show_dice()

    def _simulation_cancelled(self) -> None:
        self._cancelled = True
        self._show_dice()

    def _show_trace(self, trace: Trace) -> None:
        self.trace = trace
        self.rolls_list.set_sheet(result_rows.rolls(trace))
        self._show_dice()

    def _show_dice(self) -> None:
        simulation, trace, course = self.simulation, self.trace, None
        lines = [words.simulated(simulation, cancelled=self._cancelled)] if simulation or self._cancelled else []
        if trace:
            lines.append(words.one_war(trace))
            shown = thinned(trace.rolls + 1)
            course = np.column_stack([shown, trace.armies[shown]])
        self.answer.footnote.setText("\n".join(lines))
        if self.odds:
            self.endings_chart.draw(war_figures.endings(self.odds, simulation))
        usual = simulation.attrition if simulation else None
        if usual or trace:
            self.attrition_chart.draw(war_figures.attrition(usual, course))
        else:
            self.attrition_chart.clear()
