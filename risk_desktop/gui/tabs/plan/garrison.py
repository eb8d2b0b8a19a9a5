"""Plan: where to defend."""

from risk_desktop.engine import limits
from risk_desktop.engine.plans.garrison import Garrison, best_garrison
from risk_desktop.gui.charts import plan_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.page import Page
from risk_desktop.gui.widgets.inputs import AttackerBoxes, CountBox
from risk_desktop.report import words
from risk_desktop.report.numbers import count

_MOST_IN_HEADLINE = 12


class GarrisonPage(Page):
    key = "garrison"

    def __init__(self) -> None:
        super().__init__()
        self.attackers = self.add_attackers(AttackerBoxes(12, limits.PLAN_ARMIES))
        self.add_gap()
        self.armies = self.add_box(
            "&Your armies", CountBox(self.choice.rules.army_limit("Armies", plan=True), 10), "armies"
        )
        self.territories = self.add_box("&Territories", CountBox(limits.TERRITORIES, 3), "territories")
        self.split_chart, self.taken_chart = Chart("The hardest split to take"), Chart("How far the stack gets")
        self.place(self.split_chart, 0, 0)
        self.place(self.taken_chart, 1, 0)

    def ask(self) -> None:
        rules = self.choice.rules
        self.attackers.set_limit(rules.army_limit("Attackers", plan=True))
        self.armies.set_limit(rules.army_limit("Armies", plan=True))
        work = best_garrison(self.attackers.value(), self.armies.value(), self.territories.value(), rules)
        self.exact.start(work, self._show, cancelled=self.show_cancelled)

    def _show(self, garrison: Garrison) -> None:
        headline, details = words.garrison_headline(garrison), words.garrison_details(garrison)
        if len(garrison.defenders) > _MOST_IN_HEADLINE:
            headline, details = (
                f"A split over {count(len(garrison.defenders), 'territory', 'territories')}",
                f"{headline}. {details}",
            )
        self.answer.say(headline, details, garrison.odds.conquest)
        split, taken = plan_figures.garrison(garrison.odds)
        self.split_chart.draw(split)
        self.taken_chart.draw(taken)
