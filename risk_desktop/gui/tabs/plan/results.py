"""The chain above the two charts. In a low window, where the charts could not be read, the chain has all the room."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.tabs.plan.chain import Chain
from risk_desktop.gui.theme import Space, em

_LEAST_CHART_HEIGHT = 8.5  # in line heights
_CHAIN_SHARE = 0.22  # of the height, where that is more than the chain needs


class Results(QWidget):
    def __init__(self, chain: Chain, left: Chart, right: Chart) -> None:
        super().__init__()
        self._chain, self._charts = chain, (left, right)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(Space.NEAR)
        grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        grid.addWidget(chain, 0, 0, 1, 2)
        for column, chart in enumerate(self._charts):
            grid.addWidget(chart, 1, column)
            grid.setColumnStretch(column, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return self._chain.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._chain.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        least = self._chain.sizeHint().height()
        roomy = self.height() >= least + em(self, _LEAST_CHART_HEIGHT)
        for chart in self._charts:
            chart.setVisible(roomy)
        self._chain.setFixedHeight(max(least, round(self.height() * _CHAIN_SHARE)) if roomy else self.height())
