"""The Table tab's buttons, of which only those that make sense are offered."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from risk_desktop.gui.widgets.inputs import ENTER_KEYS, button
from risk_desktop.table.game import Game
from risk_desktop.table.turn import Turn

_LONGEST_NAME = 30
_KEYS = {
    Qt.Key.Key_Space: "roll",
    Qt.Key.Key_B: "blitz",
    Qt.Key.Key_R: "retreat",
    Qt.Key.Key_U: "undo",
    Qt.Key.Key_N: "onward",
    Qt.Key.Key_1: "one_die",
    Qt.Key.Key_2: "two_dice",
}
_BUTTONS = {
    "roll": ("Roll", "Space"),
    "one_die": ("One die", "1"),
    "two_dice": ("Two dice", "2"),
    "blitz": ("Blitz", "B"),
    "retreat": ("Retreat", "R"),
    "onward": ("Next territory", "N"),
    "again": ("New battle", ""),
    "undo": ("Undo", "U"),
}


class Controls(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for action, (text, key) in _BUTTONS.items():
            made = self.buttons[action] = button(text, partial(self.chosen.emit, action))
            made.setText(f"{text}  ({key})" if key else text)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or Space would press whichever was clicked last
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            made.setMinimumHeight(made.sizeHint().height() + 8)
            row.addWidget(made, 1)

    def offer(self, game: Game | None, turn: Turn | None) -> None:
        """`turn` is None while the rules or the armies allow no move."""
        over = game is not None and turn is not None and game.battle.is_over(turn.rules)
        answering = turn is not None and turn.seen is not None
        onward = game is not None and game.battle.conquered and game.battle.armies[0] > 1
        shown = (
            {"again", "onward"}
            if over
            else {"one_die", "two_dice", "blitz"}
            if answering
            else {"roll", "blitz", "retreat"}
        )
        allowed = {"undo"} if game and game.can_undo else set()
        if game and turn:
            allowed |= shown - ({"roll", "retreat"} if turn.rules.balanced_blitz else set())
            allowed -= {"onward"} if not onward else set()
            allowed -= {"retreat"} if not game.battle.moves else set()
        focused = self.focusWidget()
        if focused and focused.hasFocus() and not any(focused is self.buttons[action] for action in allowed):
            self.setFocus()  # rather than let it fall on some other button
        for action, each in self.buttons.items():
            each.setVisible(action in shown or action == "undo")
            each.setEnabled(action in allowed)

    def press(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        action = (
            "undo"
            if event.matches(QKeySequence.StandardKey.Undo)
            else _KEYS.get(Qt.Key(event.key()))
            if plain
            else None
        )
        if action == "roll" and not self.buttons["one_die"].isHidden():
            self.chosen.emit("roll")  # the best answer
        elif action and not self.buttons[action].isHidden():
            self.buttons[action].click()
        return action is not None


class PlayerBox(QComboBox):
    """A name to type, or one of this game's players to pick."""

    named = Signal()

    def __init__(self, role: str) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName(f"{role}'s name")
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if line := self.lineEdit():
            line.setMaxLength(_LONGEST_NAME)
            line.setPlaceholderText("name")
            line.editingFinished.connect(self.named)
        self.activated.connect(self.named)

    def show_name(self, name: str, players: list[str]) -> None:
        with QSignalBlocker(self):
            if players != [self.itemText(index) for index in range(self.count())]:
                self.clear()
                self.addItems(players)
            if self.currentText() != name:
                self.setEditText(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.focusNextChild()  # naming a player must not throw dice
        else:
            super().keyPressEvent(event)
