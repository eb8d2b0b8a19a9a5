"""What the Table tab shows: the answer, the dice, the battle so far, luck and the log."""

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QWidget

from risk_desktop.engine.rules.judge import Throw
from risk_desktop.gui.charts import luck_figure, war_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.charts.figure import thinned
from risk_desktop.gui.page import Page
from risk_desktop.gui.tabs.table.controls import Controls
from risk_desktop.gui.tabs.table.dice_view import DiceView
from risk_desktop.gui.tabs.table.verdict import Verdict
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.report import table as report
from risk_desktop.report import words
from risk_desktop.table.game import Game
from risk_desktop.table.luck import Luck
from risk_desktop.table.turn import Turn

_LEAST_ROLLS_SHOWN = 5
_LUCK_HINT = "Each player's luck appears after the first roll."


class Board:
    def __init__(self, page: Page) -> None:
        self._answer = page.answer
        self.luck: dict[str, Luck] = {}
        self.dice, self.controls = DiceView(), Controls()
        self.battle_chart = Chart("The battle so far")
        self.luck_chart = Chart("Luck over the game", _LUCK_HINT)
        self.luck_list, self.log_list = SheetList("Players", shy=True), SheetList("Log")
        luck = QWidget()
        beside = QHBoxLayout(luck)
        beside.setContentsMargins(0, 0, 0, 0)
        beside.addWidget(self.luck_chart, 1)
        beside.addWidget(self.luck_list)
        self.lower = QTabWidget(documentMode=True, tabPosition=QTabWidget.TabPosition.East)
        self.lower.tabBar().setAccessibleName("Luck or log")
        self.lower.addTab(luck, "Luck")
        self.lower.addTab(self.log_list, "Log")
        page.body.addWidget(self.dice, 0, 0)
        page.body.addWidget(self.controls, 1, 0, 1, 2)
        page.place(self.battle_chart, 0, 1)
        page.body.addWidget(self.lower, 2, 0, 1, 2)
        page.body.setRowStretch(2, 1)
        page.cards.append(self.luck_chart)

    def show_game(self, game: Game) -> None:
        battle = game.battle
        course = np.array([battle.course[place] for place in thinned(len(battle.course)).tolist()])
        self.battle_chart.draw(war_figures.attrition(None, course, _LEAST_ROLLS_SHOWN))
        if accounts := game.accounts:
            self.luck_chart.draw(luck_figure.luck(accounts, game.rolls))
        else:
            self.luck_list.clear()
        self.log_list.set_sheet(report.short_log_sheet(game))
        last = next((move for move in reversed(battle.moves) if move.kind != "retreat"), None)
        hint = "Balanced Blitz throws no dice." if last else "Space throws a roll. B blitzes to the end."
        self.dice.show_throw(last.throw(-1) if last and last.rolls else None, hint)

    def show_turn(self, game: Game, turn: Turn) -> None:
        self.controls.offer(game, turn)
        self.luck_chart.hint.setText("Balanced Blitz has no luck figure." if turn.rules.balanced_blitz else _LUCK_HINT)
        if turn.rules.balanced_blitz and not game.battle.moves:
            self.dice.show_throw(None, "Balanced Blitz settles the battle in one draw, with no dice.")
        self._say(game, turn, Verdict())

    def show_verdict(self, game: Game, turn: Turn, verdict: Verdict) -> None:
        self._say(game, turn, verdict)
        if verdict.sighting:
            self.dice.show_throw(Throw(verdict.sighting.attack, (), ()))
        if verdict.players:
            self.luck = verdict.players
            self.luck_list.set_sheet(report.luck_sheet(verdict.players))

    def _say(self, game: Game, turn: Turn, verdict: Verdict) -> None:
        battle = game.battle
        if battle.is_over(turn.rules):
            self._answer.say(report.outcome(battle), report.on_the_board(battle), float(battle.conquered))
        else:
            chance = "" if verdict.conquest is None else f": {words.war_headline(verdict.conquest)}"
            details = report.next_step(battle, turn, verdict.sighting)
            self._answer.say(words.versus(*battle.armies) + chance, details, verdict.conquest)
        self._answer.footnote.setText(report.luck_sentence(*verdict.battle) if verdict.battle else "")
