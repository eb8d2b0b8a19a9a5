"""A plan played with thrown dice: how far it got, and the armies left along the way."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.charts import board_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.game.dialog import Dialog
from risk_desktop.gui.theme import Text
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.gui.widgets.labels import FittedLabel, label
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.gui.worker import Worker
from risk_desktop.language import _
from risk_desktop.report import attack_words
from risk_desktop.search.best_play.simulation import TURNS, AttackSimulation, quick_times, simulate_attack
from risk_desktop.search.plan import Plan

_USUAL_TURNS = 100_000


class SimulationDialog(Dialog):
    def __init__(self, parent: QWidget, plan: Plan) -> None:
        super().__init__(parent, _("Simulate"), _("Close"))
        self._plan, self._worker = plan, Worker(self)
        self.run: AttackSimulation | None = None
        self.verdict = FittedLabel(size=Text.LARGE)
        self.how_far, self.armies_left = Chart(_("How far it got")), Chart(_("Armies left along the way"))
        self.bar = SimulateBar(_("turns"), TURNS, _USUAL_TURNS, self._simulate, Fill.PLAIN)
        self.bar.suggest(quick_times(plan))
        charts = QHBoxLayout()
        for chart in (self.how_far, self.armies_left):
            charts.addWidget(chart, 1)
        self.body.addWidget(label(attack_words.headline(plan), size=Text.TITLE, bold=True))
        self.body.addWidget(self.verdict)
        self.body.addLayout(charts, 1)
        self.buttons.addWidget(self.bar)
        self.finish_layout()
        self.reject_button.hide()
        self._worker.failed.connect(self.messages.say)
        self.finished.connect(self._worker.shut_down)
        self.resize(parent.window().size() * 0.85)
        self._simulate()

    def _simulate(self) -> None:
        try:
            if self.bar.times.settle():
                self._worker.start(simulate_attack(self._plan, self.bar.times.value(), self.bar.seed), self._show)
        except InputError as error:
            self.messages.say(error)

    def _show(self, run: AttackSimulation) -> None:
        self.run = run
        self.verdict.setText(attack_words.simulated(run))
        self.how_far.draw(board_figures.how_far(run))
        self.armies_left.draw(board_figures.armies_left(run))
