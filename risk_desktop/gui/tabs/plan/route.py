"""Plan: the chance to take territories in a row."""

from PySide6.QtWidgets import QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.plans.route import Route, RouteOdds, solve_route
from risk_desktop.engine.simulate.routes import RouteSimulation, quick_times, simulate_route
from risk_desktop.gui.charts import plan_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.page import QUICK_ARMIES, Handover
from risk_desktop.gui.tabs.plan.draft import Draft, DraftPage
from risk_desktop.gui.tabs.plan.territory_list import Row, TerritoryList
from risk_desktop.gui.widgets.inputs import button
from risk_desktop.gui.widgets.simulation_inputs import SimulationInputs
from risk_desktop.report import words
from risk_desktop.report.grammar import Stop


class RoutePage(DraftPage):
    key = "route"

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.odds: RouteOdds | None = None
        self.simulation: RouteSimulation | None = None
        self.add_button = button("Add a &territory", lambda: self.attempt(self._add))
        self.form.addRow(self.add_button)
        self.simulating = SimulationInputs(self, "Routes", limits.ROUTES, 100_000, self._simulate)
        self.parts.append(draft)
        self.list, self.chart = TerritoryList(), Chart("The stack along the way")
        self.body.addWidget(self.list, 0, 0)
        self.place(self.chart, 1, 0)
        self._last_in_tab_order: QWidget = self.simulating.button
        self.list.row_made.connect(self._adopt)
        self.list.edited.connect(lambda: draft.set_stops(self.list.stops))
        self.list.opened.connect(lambda index: self.attempt(lambda: self._open(index)))
        self.list.removed.connect(self._remove)
        self.list.moved.connect(self._move)

    @property
    def route(self) -> Route:
        return Route(self.draft.attackers, self.territories())

    def forget(self) -> None:
        self.odds = self.simulation = None
        self.list.show_chances()

    def ask(self) -> None:
        self.list.setEnabled(self.list.isAncestorOf(self.focusWidget()))  # while the line cannot be read
        self.list.show_stops(self.draft.read(self.choice.edition), self.choice.edition)
        self.list.setEnabled(True)
        route = self.route
        self.simulating.suggest(quick_times(route))
        quick = route.attackers <= QUICK_ARMIES
        self.exact.start(solve_route(route), self._show_exact, cancelled=self.show_cancelled, quick=quick)

    def _adopt(self, row: Row) -> None:
        self.boxes += [row.defenders, row.leave]
        for widget in row.widgets:
            if widget not in (row.taken, row.simulated):
                QWidget.setTabOrder(self._last_in_tab_order, widget)
                self._last_in_tab_order = widget

    def _add(self) -> None:
        stops = self.draft.read(self.choice.edition)
        limits.TERRITORIES.check(len(stops) + 1)
        self.draft.set_stops([*stops, Stop(1)])
        self._focus(self.list.rows[len(stops)].defenders)
        self.list.rows[len(stops)].defenders.selectAll()

    def _remove(self, index: int) -> None:
        stops = self.list.stops
        del stops[index]
        self._focus(self.list.rows[min(index, len(stops) - 1)].remove if stops else self.line)
        self.draft.set_stops(stops)

    def _move(self, index: int, to: int) -> None:
        stops = self.list.stops
        stops.insert(to, stops.pop(index))
        self.draft.set_stops(stops)
        row = self.list.rows[to]
        self._focus(row.up if (to < index and row.up.isEnabled()) or not row.down.isEnabled() else row.down)

    def _focus(self, widget: QWidget) -> None:
        widget.setFocus()
        self.list.ensureWidgetVisible(widget)

    def _open(self, index: int) -> None:
        """With the stack that usually gets there, or the whole of it while that is not known."""
        route, stop = self.route, self.draft.stops[index]
        arriving = self.odds.arriving[index] or 1 if self.odds else route.attackers
        modifiers = stop.all_modifiers(self.choice.edition, self.choice.modifiers)
        self.handed_over.emit(Handover("war", arriving, stop.defenders, modifiers=modifiers))

    def _show_exact(self, odds: RouteOdds) -> None:
        self.odds = odds
        self.answer.say(words.route_headline(odds), words.route_details(odds), odds.conquest)
        self._draw()

    def _draw(self) -> None:
        self.list.show_chances(self.odds.taken if self.odds else (), self.simulation.taken if self.simulation else ())
        if self.odds:
            self.chart.draw(plan_figures.stack(self.odds, self.simulation, [stop.name for stop in self.draft.stops]))

    def _simulate(self) -> None:
        work = simulate_route(self.route, self.simulating.times.value(), self.simulating.seed)
        self.simulating.start(work, self._show_simulation, words.simulated)

    def _show_simulation(self, simulation: RouteSimulation) -> None:
        self.simulation = simulation
        self._draw()
