"""The Board tab: marks go to the search, and its plan goes onto the map and on to the Table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from risk_desktop.engine.maps.map import Map, classic_map
from risk_desktop.engine.planner.hold import Hold, best_hold
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.simulate.attacks import TURNS, AttackSimulation, quick_times, simulate_attack
from risk_desktop.game.marks.guide import PlanGuide
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Stance, Turn
from risk_desktop.gui.question_tab import QuestionTab, is_quick
from risk_desktop.gui.tab import Host, TabName
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.tabs.board.keeper import TurnKeeper
from risk_desktop.gui.tabs.board.keys import go_on, take_key
from risk_desktop.gui.tabs.board.map_area import MapArea
from risk_desktop.gui.tabs.board.map_menu import MapMenu
from risk_desktop.gui.tabs.board.mark_bar import MarkBar
from risk_desktop.gui.tabs.board.overlay import Advice
from risk_desktop.gui.tabs.board.panel import Panel
from risk_desktop.gui.tabs.board.snapshot import snapshot
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.report import attack_words, board_marks
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored

_USUAL_TURNS = 100_000
_FEW_ARMIES = 60
_PANEL_SHARE = 0.27  # of the width


def _dropped_map(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


def _is_small(position: Position) -> bool:
    """Whether the search's steps are so short that the first may run on the window's thread."""
    plain = not any(mark.modifiers for mark in position.marks) and is_quick(position.edition.rules)
    return plain and position.reinforcements + sum(mark.armies for mark in position.marks) <= _FEW_ARMIES


_LOW_WINDOW = 35  # line heights


class BoardTab(QuestionTab):
    def __init__(self, host: Host) -> None:
        self.marking = marking = Marking(Turn(classic_map()))
        self.bar, self.area, self.panel = MarkBar(marking), MapArea(marking, host), Panel(marking)
        super().__init__(host, self.panel.answer)
        self.keeper, self._table = TurnKeeper(self, host.data_folder), TableKeeper.of(host)
        self.guide = PlanGuide(marking, self._table.table)
        self.view = self.area.view
        self.map_menu = MapMenu(marking, lambda: snapshot(self.view, [*self.panel.answer_lines, host.edition.title]))
        self.simulating = SimulateBar("turns", TURNS, _USUAL_TURNS, self._simulate, Fill.PLAIN)
        self.simulating.button.setToolTip("Play the plan with thrown dice (Alt+S)")
        self.simulation: AttackSimulation | None = None
        self.hold: Hold | None = None
        self.boxes = [self.bar.armies, self.panel.reinforcements, self.panel.enemy_reinforcements]
        self._asked: Turn | None = None
        self._lay_out()
        self.setAcceptDrops(True)
        for source in (self.view, self.bar.finder):
            source.territory_chosen.connect(self._pick)
            source.continent_chosen.connect(self._pick_continent)
        self.bar.finder.continent_chosen.connect(self.view.frame_marks)
        self.panel.reinforcements.changed.connect(self.area.close_in)
        self.bar.finder.given_up.connect(self.take_focus)
        self.map_menu.chosen.connect(self._use_map)
        self.panel.count_button.clicked.connect(lambda: self.panel.count(self.host.edition))
        self.panel.fight_chosen.connect(self._fight)
        self._table.changed.connect(self._advise)
        self.simulating.changed.connect(self.dice.stop)
        self.exact.changed.connect(self._search_changed)
        self.exact.failed.connect(self._refused)
        self.keeper.worker.failed.connect(self.messages.say)
        for box in self.boxes:
            box.changed.connect(self._check_typing)
        self._mistyped = False

    def _lay_out(self) -> None:
        self._grid = grid = QGridLayout()
        left, bottom = QVBoxLayout(), self.bottom_row(self.simulating)
        left.addLayout(self.bar.beneath)
        left.addWidget(self.area, 1)
        bottom.insertWidget(0, self.map_menu)
        grid.addWidget(self.bar, 0, 0, 1, 2)
        grid.addLayout(left, 1, 0)
        self._bottom = bottom
        self._low: bool | None = None
        self._place_panel()
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)
        self.fill_with(grid)

    def _place_panel(self) -> None:
        """In a low window the bottom row runs under the map alone, and the panel has that height too."""
        low = self.window().height() < em(self, _LOW_WINDOW)
        if low != self._low:
            self._low = low
            self._grid.removeWidget(self.panel)
            self._grid.removeItem(self._bottom)
            self._grid.addWidget(self.panel, 1, 1, 1 + low, 1)
            self._grid.addLayout(self._bottom, 2, 0, 1, 2 - low)

    def restore(self, state: object) -> None:
        self.simulating.restore(state)
        self.marking.watchers.append(self._follow)
        self.marking.reset(self.keeper.turn)
        self._table.table.attach(self.guide)
        self.messages.say(self.keeper.problem, lasting=True)

    def state(self) -> Stored:
        return self.simulating.state()

    # Marking

    def _pick(self, territory: int) -> None:
        self.attempt(partial(self.marking.pick, territory))
        self.take_focus()

    def _pick_continent(self, index: int) -> None:
        self.attempt(partial(self.marking.pick_continent, index))
        self.take_focus()

    def _use_map(self, board: Map) -> None:
        if board == self.marking.turn.map:  # it may have come with a picture this time
            self.area.redraw()
        else:
            had_marks = bool(self.marking.turn.marks)
            self.marking.clear(board)
            self.messages.say("Undo goes back to the other map, with its marks." if had_marks else "")

    def _follow(self) -> None:
        """Show the turn, and ask again if it is another question."""
        turn = self.marking.turn
        self.keeper.keep(turn)
        self.bar.follow()
        self.panel.follow()
        self.area.follow()
        if (question := replace(turn, fights=tuple(fight for fight in turn.fights if fight.outcome))) != self._asked:
            self._asked = question
            self.refresh()

    def _check_typing(self) -> None:
        """Text that is refused changes no mark, but its fix must take the answer's place."""
        mistyped = any(box.problem for box in self.boxes)
        if mistyped or self._mistyped:
            self._mistyped = mistyped
            self.refresh()

    # The answer

    @property
    def in_use(self) -> bool:
        """The Table needs the plan too."""
        return self.isVisible() or bool(self.marking.turn.fights)

    def forget(self) -> None:
        self.simulation = self.hold = None
        self.area.hide_simulation()
        self.panel.plan_list.clear()
        self.view.show_advice(Advice())
        self._take_plan(None)

    def ask(self) -> None:
        turn = self.marking.turn
        self.messages.set_note(attack_words.other_board(Position(turn.map, (), self.host.edition)) or "")
        if prompt := board_marks.prompt(turn):
            self.panel.show_prompt(*prompt)
            return
        position = turn.position(self.host.edition)
        if turn.stance is Stance.HOLD:
            self.exact.start(best_hold(position, turn.enemy_reinforcements), self._show_hold, cancelled=self._cancelled)
        else:
            search = best_attack(position, self.guide.in_hand if turn.begun else None)
            self.exact.start(search, self._show_plan, cancelled=self._cancelled, quick=_is_small(position))
            self._take_plan(self.guide.plan)

    def _take_plan(self, plan: Plan | None) -> None:
        self.guide.take(plan, searching=self.exact.busy)
        self.panel.offer_fights(bool(plan and plan.next), self.guide.attacks)
        self.simulating.button.setEnabled(bool(plan))
        self._advise()

    def _advise(self) -> None:
        table, guide = self._table.table, self.guide
        table.advise(board_marks.at_the_table(self.marking.turn, guide.plan, table.battle, searching=guide.searching))

    def _show_plan(self, plan: Plan) -> None:
        outdated = plan is not self.guide.plan and (self.simulation or self.dice.busy)
        self._take_plan(plan)
        self.simulating.suggest(quick_times(plan))
        self.panel.show_plan(plan, searching=self.exact.busy)
        self.view.show_advice(Advice.of_plan(plan))
        if outdated:  # the simulation is of a poorer plan
            self.dice.stop()
            self.simulation = None
            self.area.empty_charts()
            self._simulate()

    def _show_hold(self, hold: Hold) -> None:
        self.hold = hold
        self.panel.show_hold(hold, searching=self.exact.busy)
        self.view.show_advice(Advice.of_hold(hold))

    def _refused(self, problem: str) -> None:
        self._take_plan(None)
        if self.marking.turn.begun and self.marking.turn.stance is Stance.ATTACK:  # the dice did it, and not a slip
            self.answer.say("No further attack", problem)

    def _search_changed(self) -> None:
        """A search that ends, or is cancelled, may have nothing better than what is shown."""
        if self.exact.busy:
            return
        if self.guide.plan:
            self._show_plan(self.guide.plan)
        elif self.hold:
            self._show_hold(self.hold)

    def _cancelled(self) -> None:
        if not (self.guide.plan or self.hold):
            self._take_plan(None)
            self.show_cancelled()

    def _simulate(self) -> None:
        def start(plan: Plan) -> None:
            work = simulate_attack(plan, self.simulating.times.value(), self.simulating.seed)
            self.simulate(work, self._show_simulation, attack_words.simulated)

        if (plan := self.guide.plan) and self.simulating.times.settle():
            self.attempt(partial(start, plan))

    def _show_simulation(self, run: AttackSimulation) -> None:
        self.simulation = run
        self.area.show_simulation(run)

    def _fight(self, attack: tuple[int, int] | None) -> None:
        def go_to_the_table() -> None:
            if self.guide.plan and (setup := self.guide.set_up(self.guide.plan, attack)):
                self._table.fight(setup)
                self.host.show_tab(TabName.TABLE)

        self.attempt(go_to_the_table)

    # The window's calls

    def edition_changed(self) -> None:
        self.bar.set_edition(self.host.edition)
        self.area.follow()
        self.refresh()

    def take_focus(self) -> None:
        self.bar.take_focus()

    def take_key(self, event: QKeyEvent) -> bool:
        return take_key(event, self.marking, self.bar, self.panel.reinforcements)

    def run(self) -> None:
        if not (self.guide.plan or self.hold or self.exact.busy):  # it may have been cancelled
            super().run()
        if not go_on(self.marking, self.bar, self.panel):
            self._simulate()

    def sheet(self) -> Sheet | None:
        return self.panel.plan_list.sheet

    def may_close(self) -> bool:
        self.keeper.finish()
        return self.map_menu.saver.wait()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.view.frame_marks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_panel()
        self._grid.setColumnMinimumWidth(1, min(round(_PANEL_SHARE * self.width()), em(self, 26)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped_map(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.map_menu.open_file(_dropped_map(event.mimeData()))
