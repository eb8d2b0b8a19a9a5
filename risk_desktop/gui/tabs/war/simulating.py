"""Simulate and Fight one war: the dice of the War tab."""

from risk_desktop.engine.exact.war import War
from risk_desktop.engine.simulate.wars import Trace, WarSimulation, simulate_wars, trace_war
from risk_desktop.gui.tabs.war.outcome_view import OutcomeView
from risk_desktop.gui.widgets.messages import MessageSlot
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.gui.worker import Worker
from risk_desktop.report import war_words, words


class SimulatedWars:
    def __init__(
        self, view: OutcomeView, messages: MessageSlot, bar: SimulateBar, dice: Worker, replays: Worker
    ) -> None:
        """Single wars have a worker of their own, so that choosing one does not end a running simulation."""
        self._view, self._messages, self._bar = view, messages, bar
        self._dice, self._replays = dice, replays
        self._cancelled = False
        view.wars_list.chosen.connect(self._replay)

    def simulate(self, war: War) -> None:
        times, seed = self._bar.times.value(), self._bar.seed
        self._cancelled = False
        self._view.show_simulation(None)
        self._show_trace(None)
        self._dice.start(simulate_wars(war, times, seed), self._show_simulation, cancelled=self._cancel)

    def fight(self, war: War) -> None:
        """Beside a list of simulated wars it shows the next of those, so that a number never stands for two wars."""
        view = self._view
        if view.simulation:
            row = view.wars_list.row
            following = 0 if row is None else (row + 1) % len(view.simulation.listed)
            view.wars_list.view.clearSelection()
            view.wars_list.view.selectRow(following)
        else:
            self._cancelled = False
            self._replays.start(trace_war(war, self._bar.seed), self._show_trace)

    def _replay(self, index: int) -> None:
        if run := self._view.simulation:
            self._replays.start(trace_war(run.war, run.seed, index), self._show_trace)

    def _show_simulation(self, simulation: WarSimulation) -> None:
        if self._view.simulation is None:  # a war that was fought meanwhile is not one of these
            self._show_trace(None)
        self._view.show_simulation(simulation)
        self._say()

    def _show_trace(self, trace: Trace | None) -> None:
        self._replays.stop()
        if trace is not self._view.trace:
            self._view.show_trace(trace)
        self._say()

    def _cancel(self) -> None:
        self._cancelled = True
        self._say()

    def _say(self) -> None:
        run, trace = self._view.simulation, self._view.trace
        if thrown := run or trace:
            self._bar.show_seed(thrown.seed)
        fought = "" if trace is None else words.rolls_taken(trace) if run else war_words.single_war(trace)
        self._messages.set_note("\n".join(filter(None, (words.simulated(run, self._cancelled), fought))))
