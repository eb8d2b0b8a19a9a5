"""Real taps and keys in the large battle."""

from PySide6.QtWidgets import QApplication

from risk_desktop.game.game_dice import GameDice
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import TabName
from tests.game.playing import luck_in, moves_of
from tests.gui.player import CTRL, KEY, Player

_KEYS = {"\t": KEY.Key_Tab, "\n": KEY.Key_Return, "\b": KEY.Key_Backspace, "^": KEY.Key_Up, "_": KEY.Key_Down}
_KEYS |= {">": KEY.Key_Right, "<": KEY.Key_Left}


class AtTheTable(Player):
    """A player at the large battle, who reads it once the dice have stopped."""

    def __init__(self, window):
        super().__init__(window)
        self.tab = window.tab if window.bar.tabs.value is TabName.GAME else self.open(TabName.GAME)
        if not self.tab.is_large:
            self.press(KEY.Key_E, CTRL)
        self.board, self.buttons, self.taps = self.tab.large_battle.scoreboard, self.tab.large_battle, 0
        if not moves_of(self.game):
            self.game.dice = GameDice(3)

    def wait(self):
        if QApplication.activeModalWidget() is None:  # the offscreen platform gives no window the keys back
            self.window.activateWindow()
        super().wait()
        finish_motion(self.window)

    def keys(self, text):
        """^ and _ are Up and Down, < and > Left and Right."""
        for character in text:
            self.press(_KEYS[character], wait=False) if character in _KEYS else self.type(character)
        self.wait()

    def tap(self, *widgets):
        for widget in widgets:
            self.taps += 1
            self.click(widget, wait=False)
        self.wait()

    def tap_number(self, number):
        for digit in str(number):
            self.click(self.board.tray.keypad.digits[digit], wait=False)

    def tap_faces(self, *faces):
        self.tap(*(self.board.tray.face_keys.keys[face - 1] for face in faces))

    def seat(self, *names):
        self.keys("p")
        for name in (*names, ""):
            self.type(name)
            self.press(KEY.Key_Return, wait=False)
        self.wait()

    def set_stop(self, kind, figure=None):
        self.tap(self.board.terms_button)
        self.dialog.stop.kinds.setCurrentIndex(self.dialog.stop.kinds.findData(kind.value))
        if figure is not None:
            self.fill(self.dialog.stop.box, figure + (kind.value != "below"))  # attackers, typed as armies
        self.tap(self.dialog.accept_button)

    def name_chip(self, name):
        return next(chip for chip in self.tab.players.chips if chip.player.name == name)

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def game(self):
        return self.tab.table.game

    @property
    def counts(self):
        return tuple(card.box.value() for card in self.board.sides)

    @property
    def titles(self):
        return tuple(card.title.text() for card in self.board.sides)

    @property
    def instruction(self):
        return self.board.instruction.text()

    @property
    def chance(self):
        return self.board.chance.text()

    @property
    def prompt(self):
        return self.message or self.board.prompt.text()

    @property
    def luck(self):
        return {name: record.armies for name, record in luck_in(self.game).items()}

    @property
    def history(self):
        return [(battle.names(self.game.board), battle.start, battle.armies) for battle in self.game.fought]
