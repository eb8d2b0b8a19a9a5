"""The Board tab: marks go to the search, and its plan goes onto the map and on to the Table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from risk_desktop.engine.board.hold import Hold, best_hold
from risk_desktop.engine.board.maps import Map, classic_map
from risk_desktop.engine.board.plan import Plan
from risk_desktop.engine.board.position import Position
from risk_desktop.engine.board.search import best_attack
from risk_desktop.engine.simulate.attacks import TURNS, AttackSimulation, quick_times, simulate_attack
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.png import write_png
from risk_desktop.gui.question_tab import QuestionTab
from risk_desktop.gui.tab import Host, TabName
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.tabs.board.keeper import TurnKeeper
from risk_desktop.gui.tabs.board.keys import take_key
from risk_desktop.gui.tabs.board.map_area import MapArea
from risk_desktop.gui.tabs.board.map_menu import MapMenu
from risk_desktop.gui.tabs.board.mark_bar import MarkBar
from risk_desktop.gui.tabs.board.overlay import Advice
from risk_desktop.gui.tabs.board.panel import Panel
from risk_desktop.gui.tabs.board.snapshot import snapshot
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.gui.widgets.labels import without_mnemonic
from risk_desktop.gui.widgets.simulate_bar import SimulateBar
from risk_desktop.gui.worker import Worker
from risk_desktop.report import board_marks, board_words
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored
from risk_desktop.table.board.guide import PlanGuide
from risk_desktop.table.board.marking import Marking
from risk_desktop.table.board.turn import Stance, Turn

_USUAL_TURNS = 100_000


def _dropped_map(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class BoardTab(QuestionTab):
    def __init__(self, host: Host) -> None:
        self.marking = marking = Marking(Turn(classic_map()))
        self.bar, self.area, self.panel = MarkBar(marking), MapArea(marking, host), Panel(marking)
        super().__init__(host, self.panel.answer)
        self.keeper, self._table = TurnKeeper(self, host.data_folder), TableKeeper.of(host)
        self.guide = PlanGuide(marking, self._table.table)
        self.view, self.map_menu, self._saver = self.area.view, MapMenu(marking, self._save_picture), Worker(self)
        self.simulating = SimulateBar("turns", TURNS, _USUAL_TURNS, self._simulate, Fill.PLAIN)
        self.simulating.button.setToolTip("Play the plan with thrown dice (Alt+S)")
        self.simulation: AttackSimulation | None = None
        self.boxes = [self.bar.armies, self.panel.reinforcements, self.panel.enemy_reinforcements]
        self._asked: Turn | None = None
        grid, left, bottom = QGridLayout(), QVBoxLayout(), self.bottom_row(self.simulating)
        left.addLayout(self.bar.beneath)
        left.addWidget(self.area, 1)
        bottom.insertWidget(0, self.map_menu)
        grid.addWidget(self.bar, 0, 0, 1, 2)
        grid.addLayout(left, 1, 0)
        grid.addWidget(self.panel, 1, 1)
        grid.addLayout(bottom, 2, 0, 1, 2)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)
        self.fill_with(grid)
        self.setAcceptDrops(True)
        for source in (self.view, self.bar.finder):
            source.territory_chosen.connect(self._pick)
            source.continent_chosen.connect(self._pick_continent)
        self.bar.finder.given_up.connect(self.take_focus)
        self.map_menu.chosen.connect(self._use_map)
        self.panel.count_button.clicked.connect(lambda: self.panel.count(self.host.edition))
        self.panel.fight_button.clicked.connect(lambda: self._fight())
        self.panel.other_fights.aboutToShow.connect(self._list_other_fights)
        self.simulating.changed.connect(self.dice.stop)
        self.exact.failed.connect(lambda: self._take_plan(None))
        for worker in (self.keeper.worker, self._saver):
            worker.failed.connect(self.messages.say)
        for box in self.boxes:
            box.changed.connect(self._check_typing)
        self._mistyped = False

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
        self.view.frame_continent(index)
        self.take_focus()

    def _use_map(self, board: Map) -> None:
        if board == self.marking.turn.map:  # it may have come with a picture this time
            self.area.redraw()
        else:
            self.marking.clear(board)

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
        self.simulation = None
        self.area.hide_simulation()
        self.panel.plan_list.clear()
        self.view.show_advice(Advice())
        self._take_plan(None)

    def ask(self) -> None:
        turn = self.marking.turn
        self.messages.set_note(self._note())
        if prompt := board_marks.prompt(turn):
            self.panel.show_prompt(*prompt)
        elif turn.stance is Stance.HOLD:
            work = best_hold(turn.position(self.host.edition), turn.enemy_reinforcements)
            self.exact.start(work, self._show_hold, cancelled=self._cancelled)
        else:
            search = best_attack(turn.position(self.host.edition), self.guide.in_hand if turn.begun else None)
            self.exact.start(search, self._show_plan, cancelled=self._cancelled)
            self._take_plan(self.guide.plan)

    def _note(self) -> str:
        return board_words.other_board(Position(self.marking.turn.map, (), self.host.edition)) or ""

    def _take_plan(self, plan: Plan | None) -> None:
        self.guide.take(plan, searching=self.exact.busy)
        self.panel.fight_button.setEnabled(bool(plan and plan.next))
        self.panel.other_button.setEnabled(bool(plan))
        self.simulating.button.setEnabled(bool(plan))

    def _show_plan(self, plan: Plan) -> None:
        if plan is not self.guide.plan and (self.simulation or self.dice.busy):  # it was of a poorer plan
            self.dice.stop()
            self.forget()
            self.messages.set_note(self._note())
        self._take_plan(plan)
        self.simulating.suggest(quick_times(plan))
        self.panel.show_plan(plan, searching=self.exact.busy)
        self.view.show_advice(Advice.of_plan(plan))

    def _show_hold(self, hold: Hold) -> None:
        self.panel.show_hold(hold, searching=self.exact.busy)
        self.view.show_advice(Advice.of_hold(hold))

    def _cancelled(self) -> None:
        if plan := self.guide.plan:
            self._show_plan(plan)
        elif not self.panel.plan_list.sheet:
            self._take_plan(None)
            self.show_cancelled()

    def _simulate(self) -> None:
        def start(plan: Plan) -> None:
            work = simulate_attack(plan, self.simulating.times.value(), self.simulating.seed)
            self.simulate(work, self._show_simulation, board_words.simulated)

        if (plan := self.guide.plan) and self.simulating.times.settle():
            self.attempt(partial(start, plan))

    def _show_simulation(self, run: AttackSimulation) -> None:
        self.simulation = run
        self.area.show_simulation(run)

    # Fighting

    def _fight(self, attack: tuple[int, int] | None = None) -> None:
        def go_to_the_table() -> None:
            if self.guide.plan and (setup := self.guide.set_up(self.guide.plan, attack)):
                self._table.fight(setup)
                self.host.show_tab(TabName.TABLE)

        self.attempt(go_to_the_table)

    def _list_other_fights(self) -> None:
        menu = self.panel.other_fights
        menu.clear()
        for attack in self.guide.attacks:
            title = without_mnemonic(board_marks.attack(self.marking.turn, *attack))
            menu.addAction(title, partial(self._fight, attack))

    def _save_picture(self) -> None:
        if path := questions.save_path(self, "board.png"):
            lines = [self.answer.details.text(), self.panel.plan_list.title.text(), *self.panel.plan_list.lines]
            image = snapshot(self.view, self.answer.headline.text(), lines)
            self._saver.wait()
            self._saver.start(write_png(image, path), lambda _: self.messages.say(f"Saved {path}"))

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
        if self.bar.armies.hasFocus() and (self.panel.plan_list.lines or self.exact.busy):
            self.marking.select_next()
        elif self.guide.plan:
            self._simulate()
        else:
            super().run()

    def sheet(self) -> Sheet | None:
        return self.panel.plan_list.sheet

    def may_close(self) -> bool:
        self.keeper.finish()
        return self._saver.wait()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.view.frame_marks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(max(self.panel.minimumSizeHint().width(), min(self.width() * 27 // 100, em(self, 26))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped_map(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.map_menu.open_file(_dropped_map(event.mimeData()))
