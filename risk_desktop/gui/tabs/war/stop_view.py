"""When to stop this war. Under Balanced Blitz, which cannot stop, how many armies it takes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from risk_desktop.engine.exact.war import War, WarOdds
from risk_desktop.engine.plans.stopping import Retreat, Sendings, paying_retreat, retreats, sendings
from risk_desktop.engine.rules import stop_rules
from risk_desktop.gui.charts import stop_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.charts.figure import nearest
from risk_desktop.gui.tabs.war.view import WarView
from risk_desktop.gui.worker import Worker
from risk_desktop.language import _
from risk_desktop.report import war_words


class StopView(WarView):
    rule_chosen = Signal(object)  # a StopRule

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self._war: War | None = None  # the one that `_found` belongs to, fought to the end
        self._found: list[Retreat] | Sendings = []
        self.chance_chart = Chart(_("The chance, by where you stop"), choosable=True)
        self.armies_chart = Chart(_("Armies saved on average"), choosable=True)
        for chart in (self.chance_chart, self.armies_chart):
            self.row.addWidget(chart, 1)
            chart.clicked.connect(lambda armies, _height: self._choose(armies - 1))
            chart.stepped.connect(lambda across, _up: self._choose(self._chosen(), across))

    def show_odds(self, odds: WarOdds) -> None:
        super().show_odds(odds)
        war = replace(odds.war, stop=stop_rules.NEVER)
        self.show_hint(_("Working\u2026"))
        if war == self._war:
            self._draw()
        else:
            work = sendings(war) if war.rules.balanced_blitz else retreats(war)
            self.worker.start(work, partial(self._take, war), cancelled=partial(self.show_hint, _("Cancelled")))

    def _take(self, war: War, found: list[Retreat] | Sendings) -> None:
        self._war, self._found = war, found
        self._draw()

    def _chosen(self) -> int:
        """The attackers who are sent, or the retreat limit."""
        if self.odds is None:
            return 0
        war = self.odds.war
        return war.attackers - war.stop.kept if war.rules.balanced_blitz else war.retreat_at

    def _draw(self) -> None:
        if (odds := self.odds) is None:
            return
        found, readings = self._found, ("", "")
        if isinstance(found, Sendings):
            figures = stop_figures.sendings(found, self._chosen())
            readings = war_words.sure_win(found), war_words.sending_loses(max(self._chosen(), 0), odds.attacker_loses)
        else:
            figures = stop_figures.retreats(found, odds)
            if odds.war.stop != stop_rules.NEVER:
                readings = war_words.stopping(odds, found[0])
            elif len(found) > 1:
                readings = war_words.advice(paying_retreat(found))
        for chart, figure, reading in zip((self.chance_chart, self.armies_chart), figures, readings, strict=True):
            chart.draw(figure, reading)

    def _choose(self, near: float, steps: int = 0) -> None:
        if self.odds:
            found = self._found
            bars = [row.sent for row in found.rows] if isinstance(found, Sendings) else [row.limit for row in found]
            chosen = bars[min(max(nearest(bars, near) + steps, 0), len(bars) - 1)]
            held_back = stop_rules.keep(max(self.odds.war.attackers - chosen, 0))
            self.rule_chosen.emit(held_back if isinstance(found, Sendings) else stop_rules.retreat_at(chosen))
