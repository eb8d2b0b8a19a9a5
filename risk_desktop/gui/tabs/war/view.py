"""What the War tab's views have in common."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.theme import Space, packed
from risk_desktop.gui.worker import Worker


class WarView(QWidget):
    """A row of cards. Only the one in view is given the odds, and it works the rest out with the tab's worker."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.odds: WarOdds | None = None
        self.row = packed(QHBoxLayout(self), Space.NEAR)

    @property
    def charts(self) -> list[Chart]:
        return self.findChildren(Chart)

    def show_odds(self, odds: WarOdds) -> None:
        self.odds = odds

    def forget(self) -> None:
        """The war has changed."""
        self.odds = None

    def show_hint(self, hint: str) -> None:
        """What the charts say while they have no figure."""
        for chart in self.charts:
            chart.hint.setText(hint)
