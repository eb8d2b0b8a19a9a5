"""Plan: the fewest attackers for a chosen chance."""

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.plans.route import Needed, Territory, attackers_needed, chance_curve, stack_limit
from risk_desktop.engine.work import Run, part
from risk_desktop.gui.charts import plan_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.tabs.plan.draft import Draft, DraftPage
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.report import words

_Answer = tuple[Needed, tuple[Ints, Floats] | None]


def _answer(territories: tuple[Territory, ...], chance: float) -> Run[_Answer]:
    needed = yield from part(attackers_needed(territories, chance), 0, 0.6)
    yield needed, None
    if needed.attackers is None:
        return needed, None
    most = min(needed.attackers * 3 // 2 + 8, stack_limit(territories).most)
    return needed, (yield from part(chance_curve(territories, most), 0.6, 1))


class NeededPage(DraftPage):
    key = "needed"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.needed: Needed | None = None
        self.add_gap()
        self.chance = self.add_box("&Chance, in %", CountBox(Limit("The chance in percent", 1, 100), 80), "chance")
        hint = "A curve appears once some stack can reach the chance."
        self.curve_chart, self.gains_chart = (
            Chart("Chance by attackers", hint),
            Chart("What each further army buys", hint),
        )
        self.place(self.curve_chart, 0, 0)
        self.place(self.gains_chart, 1, 0)

    def forget(self) -> None:
        self.needed = None

    def ask(self) -> None:
        work = _answer(self.territories(), self.chance.value() / 100)
        self.exact.start(work, self._show, cancelled=lambda: None if self.needed else self.show_cancelled())

    def _show(self, answer: _Answer) -> None:
        self.needed, curve = answer
        needed, have = self.needed, self.draft.attackers
        self.answer.say(words.needed_headline(needed), words.needed_details(needed, have), needed.odds.conquest)
        if curve:
            figure = plan_figures.needed_curve(needed, curve, have)
            self.curve_chart.draw(figure)
            self.gains_chart.draw(plan_figures.gains(curve, figure.x))
