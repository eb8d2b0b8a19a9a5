"""Plan: when to stop."""

from risk_desktop.engine import limits
from risk_desktop.engine.exact.war import War
from risk_desktop.engine.plans.stopping import Retreat, retreats
from risk_desktop.gui.charts import plan_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.charts.figure import nearest
from risk_desktop.gui.page import Handover, Page
from risk_desktop.gui.widgets.inputs import AttackerBoxes, CountBox, button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.report import result_rows, words

_SMALL_COST = 0.02  # the limit that is picked first gives up at most this share of the chance


class RetreatPage(Page):
    key = "when-to-stop"

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Retreat] = []
        self.attackers = self.add_attackers(AttackerBoxes(15, limits.PLAN_ARMIES))
        defenders = CountBox(self.choice.rules.army_limit("Defenders", plan=True), 15)
        self.defenders = self.add_box("&Defending", defenders, "defenders")
        self.add_gap()
        self.form.addRow(label("Pick a limit in a chart or in the list.", wrap=True, muted=True))
        self.use_button = button("Use it in the &War tab", self.run, "Enter")
        self.form.addRow(self.use_button)
        self.chance_chart, self.saved_chart = Chart("What it costs"), Chart("What it saves")
        self.list = SheetList("Retreat limits")
        self.place(self.chance_chart, 0, 0)
        self.place(self.saved_chart, 0, 1)
        self.place(self.list, 1, 0, 2)
        self.list.chosen.connect(self._pick)
        for chart in (self.chance_chart, self.saved_chart):
            chart.clicked.connect(lambda x, _: self.list.view.selectRow(nearest([row.limit for row in self.rows], x)))

    def forget(self) -> None:
        self.rows = []
        self.use_button.setEnabled(False)

    def ask(self) -> None:
        rules = self.choice.rules
        self.attackers.set_limit(rules.army_limit("Attackers", plan=True))
        self.defenders.set_limit(rules.army_limit("Defenders", plan=True))
        work = retreats(War(self.attackers.value(), self.defenders.value(), rules))
        self.exact.start(work, self._show, cancelled=self.show_cancelled)

    def run(self) -> None:
        self.attempt(self._use if self.rows else self.refresh)

    def _use(self) -> None:
        if self.rows:
            limit = self.rows[self.list.row or 0].limit
            self.handed_over.emit(Handover("war", self.attackers.value(), self.defenders.value(), limit))

    def _show(self, rows: list[Retreat]) -> None:
        self.rows = rows
        self.use_button.setEnabled(True)
        self.list.set_sheet(result_rows.retreats(rows))
        self.list.view.selectRow(sum(row.chance_lost <= _SMALL_COST * rows[0].conquest for row in rows) - 1)

    def _pick(self, index: int) -> None:
        row = self.rows[index]
        self.answer.say(words.retreat_headline(row), words.retreat_details(row), row.conquest)
        chance, saved = plan_figures.retreats(self.rows, index)
        self.chance_chart.draw(chance)
        self.saved_chart.draw(saved)
