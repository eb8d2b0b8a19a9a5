"""The Roll tab."""

from collections.abc import Sequence
from contextlib import suppress

from risk_desktop.engine import limits
from risk_desktop.engine.exact.roll import RollOdds, solve_roll
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.simulate.rolls import MatchUp, RollSimulation, quick_times, simulate_match_ups, simulate_rolls
from risk_desktop.gui.charts import roll_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.choice import Choice
from risk_desktop.gui.page import Page
from risk_desktop.gui.widgets.inputs import CountBox, button
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.gui.widgets.simulation_inputs import SimulationInputs
from risk_desktop.report import result_rows, words
from risk_desktop.report.spreadsheet import Sheet

_QUICK_DICE = 6


class RollTab(Page):
    key = "roll"

    def __init__(self) -> None:
        super().__init__()
        self.odds: RollOdds | None = None
        self.simulation: RollSimulation | None = None
        self.match_ups: Sequence[MatchUp] = ()
        self._full: tuple[int, int] | None = None  # the most dice under the rules before
        self.attack = self.add_box("&Attack dice", CountBox(limits.ATTACK_DICE, 3), "attack_dice")
        self.defence = self.add_box("&Defence dice", CountBox(limits.DEFENCE_DICE, 2), "defence_dice")
        self.simulating = SimulationInputs(self, "Rolls", limits.ROLLS, 1_000_000, self._simulate)
        self.match_ups_button = button("Six classic &match-ups", lambda: self.attempt(self._simulate_match_ups))
        self.form.addRow(self.match_ups_button)
        self.winners_chart, self.losses_chart = Chart("Who wins the roll"), Chart("Armies lost")
        self.settling_chart = Chart(
            "The estimate as rolls add up", "Simulate to see the dice settle on the exact odds."
        )
        self.match_ups_list = SheetList("The six classic match-ups", shy=True)
        self.place(self.winners_chart, 0, 0)
        self.place(self.losses_chart, 0, 1)
        self.place_beside(self.settling_chart, self.match_ups_list, 1, 2)

    def set_choice(self, choice: Choice) -> None:
        """Full dice stay full, so that a capital or a third defence die is not without effect here."""
        with suppress(InputError):  # modifiers that do not go together are explained by `ask`
            full = choice.rules.attack.dice, choice.rules.defence.dice
            if (self.attack.value(), self.defence.value()) == self._full:
                self.attack.put(full[0])
                self.defence.put(full[1])
            self._full = full
        super().set_choice(choice)

    def forget(self) -> None:
        self.odds, self.simulation, self.match_ups = None, None, ()
        self.settling_chart.show()

    def ask(self) -> None:
        dice, rules = (self.attack.value(), self.defence.value()), self.choice.rules
        self.simulating.suggest(quick_times(*dice, rules))
        quick = sum(dice) <= _QUICK_DICE and max(rules.attack.faces, rules.defence.faces) <= 8
        self.exact.start(solve_roll(*dice, rules), self._show_exact, cancelled=self.show_cancelled, quick=quick)

    def sheet(self) -> Sheet | None:
        return self.match_ups_list.sheet or self.losses_chart.sheet

    def _show_exact(self, odds: RollOdds) -> None:
        self.odds = odds
        details = words.sentences(words.roll_details(odds), words.rule_of_thumb(self.choice.rules))
        self.answer.say(words.roll_headline(odds), details, odds.attacker, odds.tie)
        self._draw()

    def _draw(self) -> None:
        if self.odds:
            self.winners_chart.draw(roll_figures.winners(self.odds, self.simulation))
            self.losses_chart.draw(roll_figures.losses(self.odds, self.simulation))
            if self.simulation:
                self.settling_chart.draw(roll_figures.settling(self.odds, self.simulation))

    def _simulate(self) -> None:
        asked = self.choice.rules, self.simulating.times.value(), self.simulating.seed
        work = simulate_rolls(self.attack.value(), self.defence.value(), *asked)
        self.simulating.start(work, self._show_simulation, words.simulated)

    def _show_simulation(self, simulation: RollSimulation) -> None:
        self.simulation = simulation
        self._draw()

    def _simulate_match_ups(self) -> None:
        work = simulate_match_ups(self.choice.rules, self.simulating.times.value(), self.simulating.seed)
        self.simulating.start(work, self._show_match_ups, words.match_ups)

    def _show_match_ups(self, match_ups: tuple[MatchUp, ...]) -> None:
        self.match_ups = match_ups
        self.settling_chart.hide()
        self.match_ups_list.set_sheet(result_rows.match_ups(match_ups))
