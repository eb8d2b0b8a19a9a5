"""The Plan tab's layout, and the questions that it asks: a route or a garrison, then the armies that it takes."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.plans.garrison import Garrison
from risk_desktop.engine.plans.needed import NeededWithCurve, needed_with_curve
from risk_desktop.engine.plans.route import Route, RouteOdds, solve_route
from risk_desktop.engine.simulate.routes import RouteSimulation, quick_times, simulate_route
from risk_desktop.gui.charts import plan_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.question_tab import QuestionTab, is_quick
from risk_desktop.gui.tab import Handover, Host, TabName
from risk_desktop.gui.tabs.plan.chain import Chain, Link
from risk_desktop.gui.tabs.plan.garrison_inputs import GarrisonInputs
from risk_desktop.gui.tabs.plan.needed_panel import NeededPanel
from risk_desktop.gui.tabs.plan.results import Results
from risk_desktop.gui.tabs.plan.route_inputs import RouteInputs
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.language import _, pgettext
from risk_desktop.report import plan_words, result_rows, words
from risk_desktop.report.route_grammar import RouteStep
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored, stored, stored_within


def _is_quick(route: Route) -> bool:
    armies = route.attackers + sum(territory.defenders for territory in route.territories)
    return all(is_quick(territory.rules, armies) for territory in route.territories)


class Viewpoint(StrEnum):
    ATTACK = "attack"
    DEFEND = "defend"


class PlanTab(QuestionTab):
    def __init__(self, host: Host) -> None:
        super().__init__(host, Answer(centred=True))
        self.odds: RouteOdds | None = None
        self.simulation: RouteSimulation | None = None
        self._steps: Sequence[RouteStep] = ()  # those that the chain shows
        self._war_is_ours = False  # the War tab was last opened from one of these territories
        self._offered: Handover | None = None
        self.offer = Button(
            _("Begin with the war"), self._take_offer, _("Make the War tab's numbers this route's first war")
        )
        self._needs = self.add_worker()
        self.chain, self.garrison, self.needed = Chain(), GarrisonInputs(), NeededPanel()
        self.route = RouteInputs(self.chain)
        self.viewpoint = Switch(
            _("Whose plan"),
            {Viewpoint.ATTACK: pgettext("verb", "Attack"), Viewpoint.DEFEND: pgettext("verb", "Defend")},
        )
        self.stack_chart, self.curve_chart = (
            Chart(_("Armies along the way")),
            Chart(_("The chance with more or fewer armies")),
        )
        # Translators: after the number to simulate, as in "100,000 routes".
        self.simulate_bar = SimulateBar(_("routes"), limits.ROUTES, 100_000, self.run)
        self.cards = [self.stack_chart, self.curve_chart]
        self._lay_out()
        for part in (self.route, self.garrison, self.simulate_bar):
            part.changed.connect(self.refresh)
        self.viewpoint.changed.connect(self._turn_round)
        self.needed.chance.changed.connect(self._ask_needed)
        self.route.war_wanted.connect(self._open_war)
        self._needs.failed.connect(self.needed.refuse)
        self._show_viewpoint()

    def _lay_out(self) -> None:
        route, garrison = self.route, self.garrison
        top, inputs, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        top.setSpacing(Space.APART)
        for part, stretch in ((route.stack, 3), (garrison.enemy, 3), (self.answer, 5), (self.needed, 3)):
            top.addWidget(part, stretch)
        inputs.addWidget(route, 1)
        inputs.addWidget(garrison, 1)
        inputs.addWidget(self.viewpoint)
        column.addLayout(top)
        column.addLayout(inputs)
        column.addWidget(garrison.chips)
        column.addWidget(Results(self.chain, self.stack_chart, self.curve_chart), 1)
        column.addLayout(self.bottom_row(self.offer, self.simulate_bar))
        self.offer.hide()
        self.fill_with(column)
        numbers = route.stack.box, garrison.enemy.box, route.line, garrison.armies, garrison.territories
        others = route.stop.kinds, route.stop.box, self.viewpoint, self.chain, self.needed.chance
        for earlier, later in pairwise((*numbers, *others)):
            QWidget.setTabOrder(earlier, later)

    @property
    def defending(self) -> bool:
        return self.viewpoint.value is Viewpoint.DEFEND

    def _show_viewpoint(self) -> None:
        attacking, defending = (self.route.stack, self.route), (self.garrison.enemy, self.garrison)
        for part in attacking if self.defending else defending:  # first, so that the row is never too wide
            part.hide()
        for part in defending if self.defending else attacking:
            part.show()
        self.garrison.chips.setVisible(self.defending and bool(self.garrison.chips.chips))
        self.boxes = [*(self.garrison if self.defending else self.route).boxes, self.simulate_bar.times]

    def _turn_round(self) -> None:
        self._show_viewpoint()
        self.refresh()

    def edition_changed(self) -> None:
        for inputs in (self.route, self.garrison):
            inputs.set_edition(self.host.edition)
        self._turn_round()

    def forget(self) -> None:
        self.odds = self.simulation = None
        self.needed.say("")
        self._steps = () if self.defending else self.route.steps
        self._show_chain()

    def ask(self) -> None:
        if self.defending:
            self.exact.start(self.garrison.search(), self._show_garrison, cancelled=self.show_cancelled)
        else:
            route = self.route.read()
            self.messages.set_note(self.route.note)
            self.exact.start(
                solve_route(route), self._show_route, cancelled=self.show_cancelled, quick=_is_quick(route)
            )

    @property
    def _names(self) -> list[str]:
        return [step.name for step in self._steps]

    def _show_route(self, odds: RouteOdds) -> None:
        self.answer.say(plan_words.route_headline(odds), plan_words.route_details(odds, self._names), odds.conquest)
        self._show_odds(odds)

    def _show_garrison(self, garrison: Garrison) -> None:
        self._steps = [RouteStep(armies) for armies in garrison.defenders]
        headline, details = plan_words.garrison_headline(garrison), plan_words.garrison_details(garrison)
        self.answer.say(headline, details, garrison.odds.conquest)
        self._show_odds(garrison.odds)

    def _show_odds(self, odds: RouteOdds) -> None:
        self.odds = odds
        self.messages.set_note(self.messages.note or plan_words.moving_in(odds))
        self._show_chain()
        self.stack_chart.draw(plan_figures.stack(odds, None, self._names))
        self.simulate_bar.suggest(quick_times(odds.route))
        self._ask_needed()

    def _show_chain(self) -> None:
        taken = self.odds.taken if self.odds else [None] * len(self._steps)
        names = self._names
        links = [
            Link(plan_words.place(index, names), step.defenders, plan_words.extras(step, self.host.edition), chance)
            for index, (step, chance) in enumerate(zip(self._steps, taken, strict=True))
        ]
        self.chain.show_links(links, editable=not self.defending)

    def _ask_needed(self) -> None:
        self._needs.stop()
        earlier = self.curve_chart.sheet
        self.needed.say(_("Working\u2026") if self.odds else "")
        if error := self.needed.chance.error:
            self.needed.refuse(error)
        elif self.odds:
            work = needed_with_curve(self.odds.route, self.needed.chance.value() / 100)
            quick = _is_quick(self.odds.route)
            self._needs.start(work, self._show_needed, cancelled=lambda: self.needed.say(_("Cancelled")), quick=quick)
        if self.curve_chart.sheet is earlier:
            self.curve_chart.clear()

    def _show_needed(self, found: NeededWithCurve) -> None:
        assert self.odds is not None
        attackers, theirs = self.odds.route.attackers, self.defending
        spare = plan_words.armies_to_spare(found.needed, attackers, theirs=theirs)
        self.needed.say(plan_words.armies_needed(found.needed, theirs=theirs), spare)
        if found.curve:
            self.curve_chart.draw(plan_figures.needed_curve(found.needed, found.curve, attackers))

    def _show_simulation(self, run: RouteSimulation) -> None:
        assert self.odds is not None
        self.simulation = run
        self.simulate_bar.show_seed(run.seed)
        self.stack_chart.draw(plan_figures.stack(self.odds, run, self._names))

    def _simulate(self) -> None:
        if self.odds:
            work = simulate_route(self.odds.route, self.simulate_bar.times.value(), self.simulate_bar.seed)
            self.simulation = None
            self.stack_chart.draw(plan_figures.stack(self.odds, None, self._names))
            self.simulate(work, self._show_simulation, words.simulated)
        elif self.exact.busy:
            self.messages.say(_("The exact answer is still being worked out: simulate once it shows."))
        else:
            self.refresh()

    def run(self) -> None:
        self.attempt(self._simulate)

    def sheet(self) -> Sheet | None:
        return result_rows.route(self.odds, self.simulation, self._names) if self.odds else None

    def _open_war(self, row: int) -> None:
        """With the stack that usually arrives there."""
        step, arriving = self._steps[row], self.odds.arriving[row] if self.odds else None
        if arriving is None:
            self.messages.say(_("The stack never gets that far, so there is no war to show."))
            return
        modifiers = step.all_modifiers(self.host.edition, self.route.stack.chips.names)
        self._war_is_ours = True
        self.host.show_tab(TabName.WAR, Handover(arriving, step.defenders, self.route.stop.rule, modifiers))

    def take_over(self, war: Handover) -> None:
        """It becomes the route's first war: at once, or over a route of the player's own, if they ask for that."""
        if self._war_is_ours or max(war.attackers, war.defenders) > limits.PLAN_ARMIES:
            return
        self._offered = war
        if self.route.draft.is_own:
            self.offer.setText(plan_words.begin_with(war.attackers, war.defenders))
            self.offer.show()
        else:
            self._take_offer()

    def _take_offer(self) -> None:
        self.offer.hide()
        if self._offered:
            self.route.begin_with(self._offered)
            self.viewpoint.put(Viewpoint.ATTACK)
            self._turn_round()

    def state(self) -> Stored:
        return {
            "route": self.route.state() | self.simulate_bar.state(),
            "garrison": self.garrison.state(),
            "needed": {"chance": self.needed.chance.value()},
            "defending": self.defending,
        }

    def restore(self, state: object) -> None:
        route, garrison, needed = (stored(state, key, Stored()) for key in ("route", "garrison", "needed"))
        self.route.restore(route)
        self.simulate_bar.restore(route)
        self.garrison.restore(garrison)
        chance = self.needed.chance
        chance.put(stored_within(needed, "chance", chance.limit, chance.value()))
        self.viewpoint.put(Viewpoint.DEFEND if stored(state, "defending", False) else Viewpoint.ATTACK)
        self._turn_round()

    def showEvent(self, event: QShowEvent) -> None:
        self._war_is_ours = False
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.offer.hide()
