"""Typing or tapping the faces of real dice."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QToolButton, QWidget

from risk_desktop.engine.rules.file_format import RANGES
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.gui.widgets.inputs import ENTER_KEYS
from risk_desktop.gui.widgets.labels import tool_button
from risk_desktop.table.move import Pair

_FACES_A_ROW = 6


class _Line(QLineEdit):
    """Enter is its own. While it is empty, Undo belongs to the game."""

    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if self.text().strip():
                self.entered.emit()
        elif not self.text() and event.matches(QKeySequence.StandardKey.Undo):
            event.ignore()
        else:
            super().keyPressEvent(event)


class RealDiceEntry(QWidget):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._dice: Pair = (0, 0)
        self._tapped: list[int] = []
        self.line = _Line(placeholderText="Real dice: 641 54, Enter", maxLength=80, clearButtonEnabled=True)
        self.line.setAccessibleName("Faces of real dice")
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line.textEdited.connect(lambda: self._tapped.clear())
        self.line.entered.connect(self.entered)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(self.line, 0, 0, 1, _FACES_A_ROW)
        self.faces: list[QToolButton] = []
        for place in range(RANGES["faces"][1]):
            face = tool_button(str(place + 1), f"Face {place + 1}")
            face.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard types them
            face.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            face.clicked.connect(partial(self._tap, place + 1))
            grid.addWidget(face, 1 + place // _FACES_A_ROW, place % _FACES_A_ROW)
            self.faces.append(face)

    def expect(self, rules: Rules, dice: Pair) -> None:
        self._dice = dice
        largest = max(rules.attack.faces_of(dice[0]) + rules.defence.faces_of(dice[1]))
        for place, face in enumerate(self.faces):
            face.setVisible(place < largest)

    def clear(self) -> None:
        self.line.clear()
        self._tapped.clear()

    def _tap(self, face: int, *_: object) -> None:
        """The attack faces, then the defence. The last one enters the roll; one more starts afresh."""
        if len(self._tapped) >= sum(self._dice):
            self._tapped.clear()
        self._tapped.append(face)
        attack, defence = (
            " ".join(map(str, side)) for side in (self._tapped[: self._dice[0]], self._tapped[self._dice[0] :])
        )
        self.line.setText(f"{attack} v {defence}" if len(self._tapped) >= self._dice[0] else attack)
        self.line.setFocus()
        if len(self._tapped) == sum(self._dice):
            self.entered.emit()
