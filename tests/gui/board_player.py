"""Real taps and keys on the Game tab's map, counted."""

from PySide6.QtWidgets import QApplication

from risk_desktop.board.actions import SetToPlace
from risk_desktop.engine.maps.names import continents_named, find_territory
from risk_desktop.game.game_dice import GameDice
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import TabName
from risk_desktop.session.focus import Copying, Overview
from tests.game.playing import id_of, moves_of
from tests.gui.player import CTRL, KEY, Player


class BoardPlayer(Player):
    """Each tap and each key is one of its `actions`."""

    def __init__(self, window):
        super().__init__(window)
        self.actions = 0
        if not moves_of(self.table.game):
            self.table.game.dice = GameDice(3)

    @classmethod
    def at_the_board(cls, player):
        player.open(TabName.GAME)
        if player.window.tab.is_large:
            player.press(KEY.Key_E, CTRL)
        return cls(player.window)

    @property
    def tab(self):
        return self.window.tabs[TabName.GAME]

    @property
    def table(self):
        return self.tab.table

    @property
    def board(self):
        return self.table.board

    @property
    def page(self):
        return self.tab.board_view.panel.page

    @property
    def headline(self):
        return self.page.answer.headline.text()

    @property
    def button(self):
        """What the filled button says."""
        return self.tab.board_view.panel.main.text() if self.tab.board_view.panel.main.isVisible() else ""

    def index(self, name):
        return find_territory(self.board.map, name)

    def __getitem__(self, name):
        holding = self.board.holdings[self.index(name)]
        return self.board.name_of(holding.owner) or None, holding.armies

    @property
    def turn(self):
        return self.board.name_of(self.board.turn)

    def player(self, name):
        return self.board.player(id_of(self.table, name))

    def wait(self):
        super().wait()  # first, as dice that were thrown on the worker begin to tumble only then
        finish_motion(self.window)
        super().wait()

    def click(self, widget, position=None, wait=True):
        self.actions += 1
        super().click(widget, position, wait)

    def press(self, *key, **options):
        self.actions += 1
        super().press(*key, **options)

    def type(self, text):
        assert QApplication.focusWidget(), "the keys would go nowhere"
        self.actions += len(text)
        super().type(text)

    def line(self, *lines):
        for text in lines:
            self.type(text)
            self.press(KEY.Key_Return)

    def correct(self, *lines):
        """Owners and counts, as in copying the board: nothing in them is a conquest, or changes the armies to place."""
        self.tab.board_view.pointer.focus = Copying(self.board.turn)
        to_place = SetToPlace(self.board.to_place, self.board.tied)
        self.line(*lines)
        self.table.record(to_place)
        self.tab.board_view.pointer.focus = Overview()
        self.tab.show_game()

    def place_of(self, name):
        """Of a territory, or of a continent's name."""
        if continents := continents_named(self.board.map, name):
            return self.tab.board_view.map.overlay.continents[continents[0]].center().toPoint()
        return self.tab.board_view.map.place_of(self.index(name)).toPoint()

    def tap(self, *names):
        for name in names:
            assert self.tab.board_view.map.rect().contains(self.place_of(name))
            self.click(self.tab.board_view.map, self.place_of(name), wait=False)
        self.wait()

    def tap_number(self, number):
        for digit in str(number):
            self.click(self.tab.board_view.panel.keypad.digits[digit], wait=False)
        self.wait()

    def tap_player(self, name):
        self.click(next(chip for chip in self.tab.players.chips if chip.player.name == name))

    def give_to(self, title):
        self.click(next(chip for chip in self.page.owners.chips if chip.title == title))

    def do_it(self):
        self.click(self.tab.board_view.panel.main)

    def choose_seat(self, text):
        """Of the player in the panel."""
        self.page.row.seat.setCurrentText(text)
        self.wait()

    def deal(self, computers=None):
        self.switch(self.page.way, False)
        if computers:
            self.switch(self.page.computers, computers)
        self.do_it()

    def undo(self):
        self.press(KEY.Key_Z, CTRL)

    def redo(self):
        self.press(KEY.Key_Y, CTRL)

    def next_turn(self):
        self.press(KEY.Key_T, CTRL)

    def ask_about_south_america(self):
        """From two stacks, with 8 to place, by touch."""
        for name, armies in (("Central America", 4), ("North Africa", 6)):
            self.tap(name)
            self.give_to("Mine")
            self.tap_number(armies)
        for name, defenders in (("Venezuela", 2), ("Brazil", 4), ("Peru", 2), ("Argentina", 3)):
            self.tap(name)
            self.tap_number(defenders)
        self.tap("South America")
        self.click(self.page.to_place.lineEdit())
        self.tap_number(8)

    def play_by_advice(self, turns):
        """Each player asks, and then presses the filled button until their turn is over."""
        last = len(self.table.game.turns) + turns
        self.click(self.tab.board_view.ask_button)
        while len(self.table.game.turns) < last and not self.board.winner:
            is_advised = self.tab.board_view.guide.advice or self.tab.board_view.guide.guidance
            is_advised = is_advised or self.board.is_computers_turn
            self.do_it() if is_advised or self.button.startswith("Blitz") else self.click(
                self.tab.board_view.ask_button
            )

    def watch_moves(self, count):
        """Of the computers, without waiting for the clock."""
        for _ in range(count):
            timer = self.tab.board_view.computers.timer
            assert timer.isActive()
            timer.timeout.emit()
            self.wait()

    def from_the_menu(self, text):
        menu = self.tab.menu.menu()
        menu.aboutToShow.emit()
        actions = [
            each for action in menu.actions() for each in (action.menu().actions() if action.menu() else [action])
        ]
        next(action for action in actions if action.text().startswith(text)).trigger()
        self.wait()
