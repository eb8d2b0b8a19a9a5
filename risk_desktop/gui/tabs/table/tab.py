"""The Table tab's inputs, and how each button changes the game."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.engine.rules.rules import MOST_DICE
from risk_desktop.engine.work import Work
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.page import QUICK_ARMIES, Handover, Page
from risk_desktop.gui.tabs.table.board import Board
from risk_desktop.gui.tabs.table.controls import PlayerBox
from risk_desktop.gui.tabs.table.games_dialog import GamesDialog
from risk_desktop.gui.tabs.table.real_dice_entry import RealDiceEntry
from risk_desktop.gui.tabs.table.verdict import verdict
from risk_desktop.gui.widgets.inputs import AttackerBoxes, CountBox, button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.worker import Worker
from risk_desktop.report import table as report
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.log import Log
from risk_desktop.table.game import FIRST_BATTLE, Game
from risk_desktop.table.move import ALL_DICE, Move, Pair
from risk_desktop.table.turn import Turn

_QUICK_ROLLS = 2_000


class TableTab(Page):
    key = "table"
    csv_wanted = Signal(object, str)

    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self.log = Log(data_folder)
        self.game: Game | None = None  # read when the tab is first shown, so that a long log never delays the start
        self.loader = Worker(self)
        self.loader.failed.connect(lambda message: tell(self, message))
        self._waiting: Handover | None = None
        self._fewer: Pair = ALL_DICE
        self.attacker_name, self.defender_name = PlayerBox("Attacker"), PlayerBox("Defender")
        self.form.addRow("Attacker", self.attacker_name)
        self.attackers = self.add_attackers(AttackerBoxes(FIRST_BATTLE[0]), "", live=False)
        self.form.addRow("Defender", self.defender_name)
        self.defenders = CountBox(self.choice.rules.army_limit("Defenders"), FIRST_BATTLE[1])
        self.add_box("&Defending", self.defenders, live=False)
        self.retreat_at = self.add_box("&Retreat at", CountBox(limits.RETREAT, 0, zero="never"), "retreat_at")
        self.add_gap()
        self.attack_dice = self.add_box("Attack dice", CountBox(Limit("Attack dice", 1, MOST_DICE), 3), live=False)
        self.defence_dice = self.add_box("Defence dice", CountBox(Limit("Defence dice", 1, MOST_DICE), 2), live=False)
        self.real_dice = RealDiceEntry()
        self.form.addRow(self.real_dice)
        self.add_gap()
        self.new_game_button, self.games_button = (
            button("New game", self._new_game),
            button("&Games\u2026", self.show_games),
        )
        games = QHBoxLayout()
        games.addWidget(self.new_game_button)
        games.addWidget(self.games_button)
        self.form.addRow(games)
        self.unsaved = label(wrap=True)
        self.form.addRow(self.unsaved)
        self.board = Board(self)
        for box in (self.attackers.fighting, self.attackers.on_territory, self.defenders):
            box.changed.connect(self._set_armies)
        for side, box in enumerate((self.attack_dice, self.defence_dice)):
            box.valueChanged.connect(lambda dice, side=side: self._set_dice(side, dice))
        for name in (self.attacker_name, self.defender_name):
            name.named.connect(self._rename)
        self.real_dice.entered.connect(lambda: self._act("real"))
        self.board.controls.chosen.connect(self._act)

    def take_over(self, war: Handover) -> None:
        self.retreat_at.put(war.retreat_at)
        if self.game:
            self._begin(self.game, (war.attackers, war.defenders))
        else:
            self._waiting = war

    def take_focus(self) -> None:
        self.board.controls.setFocus()

    def forget(self) -> None:
        self.board.controls.offer(self.game, None)
        self.real_dice.setEnabled(self.real_dice.line.hasFocus())
        self.real_dice.expect(self.choice.edition.rules, (1, 1))  # its faces, even where there is no roll to enter

    def ask(self) -> None:
        game = self.game
        if game is None:
            if not self.loader.busy:
                self.loader.start(self.log.load(), self._resume)
            return
        rules = self.choice.rules
        self.attackers.set_limit(rules.army_limit("Attackers"))
        self.defenders.set_limit(rules.army_limit("Defenders"))
        self.board.show_game(game)
        turn = self._turn(game)
        fighting = not game.battle.is_over(rules)
        if fighting:
            self._offer_dice(turn, turn.war.rules.balanced_blitz)
        self.real_dice.setEnabled(fighting and turn.seen is None and not rules.balanced_blitz)
        self.board.show_turn(game, turn)
        quick = sum(turn.armies) <= QUICK_ARMIES and game.rolls <= _QUICK_ROLLS
        work = verdict(game, turn, self.board.luck)
        self.exact.start(work, lambda found: self.board.show_verdict(game, turn, found), quick=quick)

    def run(self) -> None:
        self.take_focus()

    def press(self, event: QKeyEvent) -> bool:
        return self.board.controls.press(event)

    def sheet(self) -> Sheet | None:
        return report.log_sheet(self.game) if self.game and self.game.moves else None

    def show_games(self) -> GamesDialog:
        dialog = GamesDialog(self, self.log)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.opened.connect(lambda key: self._load(key, self._reopen))
        dialog.exported.connect(lambda key: self._load(key, self._export))
        dialog.deleted.connect(self._deleted)
        dialog.open()
        return dialog

    def _turn(self, game: Game) -> Turn:
        rules = self.choice.rules
        return game.turn(rules, self.choice.title, 0 if rules.balanced_blitz else self.retreat_at.value())

    def _offer_dice(self, turn: Turn, blitz_only: bool) -> None:
        bound = turn.bound_dice(turn.position)
        most, chosen = turn.dice(ALL_DICE), turn.dice(bound or self._fewer)
        for box, largest, dice in zip((self.attack_dice, self.defence_dice), most, chosen, strict=True):
            box.put(dice)
            box.set_limit(Limit(box.limit.what, 1, largest, " now"))
            box.setEnabled(not (bound or blitz_only or turn.seen))
        self.retreat_at.setEnabled(not blitz_only)
        self.real_dice.expect(turn.rules, chosen)

    def _set_dice(self, side: int, dice: int) -> None:
        wanted = MOST_DICE if dice == (self.attack_dice, self.defence_dice)[side].limit.most else dice
        self._fewer = (self._fewer[0], wanted) if side else (wanted, self._fewer[1])
        self.refresh()

    def _set_armies(self) -> None:
        armies = self.attackers.value(), self.defenders.value()
        if self.game and armies != self.game.battle.start:
            self._begin(self.game, armies)
        else:
            self.refresh()

    def _begin(self, game: Game, armies: Pair) -> None:
        self._fewer = ALL_DICE
        game.begin(armies)
        self._commit(game)

    def _rename(self) -> None:
        names = self.attacker_name.currentText(), self.defender_name.currentText()
        if (game := self.game) and names != game.battle.names:
            try:
                game.rename(names)
            except InputError as error:
                self._show_set_up(game)
                tell(self, error)
            else:
                self._commit(game)

    def _act(self, action: str) -> None:
        self._rename()
        if (game := self.game) and not self.dice.busy and not self.loader.busy:
            self.attempt(lambda: self._do(game, action))

    def _do(self, game: Game, action: str) -> None:
        if action != "real":
            self.take_focus()
        if action == "undo":
            game.undo()
            self._commit(game)
        elif action in ("onward", "again"):
            battle = game.battle
            self._begin(game, (battle.armies[0] - 1, 1) if action == "onward" else battle.start)
            box = self.defenders if action == "onward" else self.attackers.fighting
            box.setFocus()
            box.selectAll()
        else:
            self._fight(game, self._turn(game), action)

    def _fight(self, game: Game, turn: Turn, action: str) -> None:
        def made(move: Move) -> None:
            game.add(move)
            self.real_dice.clear()
            self._commit(game)

        if game.battle.is_over(turn.rules):
            raise InputError("This battle is over: set up the next one, or undo.")
        if action == "retreat":
            made(turn.retreat())
        elif action == "roll" and turn.must_look_first:
            game.look(self._fewer[0])
            self._commit(game)
        else:
            asked = {"one_die": (MOST_DICE, 1), "two_dice": (MOST_DICE, 2)}.get(
                action, ALL_DICE if turn.seen else self._fewer
            )
            work: Work[Move] = turn.blitz() if action == "blitz" else turn.roll(asked)
            if action == "real":
                work = turn.real_roll(self.real_dice.line.text(), turn.bound_dice(turn.position) or asked)
            self.dice.start(work, made, quick=action != "blitz" or sum(turn.armies) <= QUICK_ARMIES)

    def _commit(self, game: Game) -> None:
        """Save first and show after, so that whatever has been seen is on the disk."""
        self.log.save(game)
        self._show(game)

    def _show(self, game: Game) -> None:
        self._show_set_up(game)
        self.refresh()
        self.unsaved.setText(report.NOT_SAVED if self.log.problem else "")
        if news := self.log.take_news():
            tell(self, news)

    def _show_set_up(self, game: Game) -> None:
        battle = game.battle
        if (self.attackers.value(), self.defenders.value()) != battle.start:
            self.attackers.put(battle.start[0])
            self.defenders.put(battle.start[1])
        for box, name in zip((self.attacker_name, self.defender_name), battle.names, strict=True):
            box.show_name(name, game.players)

    def _resume(self, game: Game | None) -> None:
        self.game = game or Game()
        self._show(self.game)
        if war := self._waiting:
            self._waiting = None
            self.take_over(war)

    def _load(self, key: int, then: Callable[[Game], None]) -> None:
        gone = "That game is no longer in the log."
        self.loader.start(
            self.log.load(key), lambda game: then(game) if game else tell(self, self.log.take_news() or gone)
        )

    def _may_leave(self) -> bool:
        unsaved = self.game is not None and bool(self.game.unsaved.moves)
        return not unsaved or questions.confirm(self, "This game could not be saved, and will be lost.", "Leave it")

    def _switch_to(self, game: Game) -> None:
        self.game, self._fewer = game, ALL_DICE
        self._commit(game)

    def _reopen(self, game: Game) -> None:
        if self._may_leave():
            self._switch_to(game)

    def _new_game(self) -> None:
        if self.game and (self.game.moves or self.game.seen) and self._may_leave():
            self._switch_to(Game())

    def _export(self, game: Game) -> None:
        self.csv_wanted.emit(report.log_sheet(game), "game")

    def _deleted(self, key: int) -> None:
        if self.game and self.game.stored_as and self.game.stored_as[0] == key:
            self._switch_to(Game())
