"""Boxes for numbers, which refuse bad input in the same words as the command line."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QValidator
from PySide6.QtWidgets import QCheckBox, QPushButton, QSpinBox, QStyle, QStyleOptionButton

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.gui.theme import colours, em
from risk_desktop.gui.widgets.labels import tell, without_mnemonic
from risk_desktop.report import grammar, numbers

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def follow_locale(locale: QLocale) -> None:
    numbers.marks.group, numbers.marks.decimal = locale.groupSeparator(), locale.decimalPoint()


def button(text: str, pressed: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAccessibleName(text.replace("&", "").rstrip("\u2026"))
    made.setToolTip(hint)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


class TickBox(QCheckBox):
    """With an outline that shows on a dark window too."""

    def __init__(self, text: str) -> None:
        super().__init__(without_mnemonic(text))
        self.setAccessibleName(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        option = QStyleOptionButton()
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
        with QPainter(self) as painter:
            painter.setPen(colours(self).named("neutral"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))


class CountBox(QSpinBox):
    """A whole number within a limit.

    A plain spin box drops a keystroke that would pass its limit, and so turns 5000 into 500. This
    one takes any text, says what is wrong with it, and goes back to the last good value when left.
    """

    changed = Signal()  # its value, or whether its text is refused

    def __init__(self, limit: Limit, value: int, *, zero: str = "", digits: int = 0) -> None:
        """`zero` is a word to show for 0. The box has room for its limit, or else for `digits`."""
        super().__init__()
        self._digits = digits or len(f"{limit.most:,}")
        self.limit, self.problem = limit, ""
        self._zero, self._good, self._typing = zero, value, False
        self.setRange(limit.least, limit.most)
        self.setValue(value)
        self.setAccelerated(True)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName(limit.what)
        self.lineEdit().setMaxLength(40)
        self.lineEdit().textEdited.connect(self._edited)
        self.valueChanged.connect(self._took)

    def set_limit(self, limit: Limit) -> None:
        """A value past the new limit stays, so that trying other rules loses nothing."""
        self.limit = limit
        self.setRange(limit.least, max(limit.most, self.value()))

    def put(self, value: int) -> None:
        """Set the value without a signal, even past the limit: whatever uses it will then say so."""
        self._typing, self.problem, self._good = False, "", value
        with QSignalBlocker(self):
            self.setMaximum(max(self.limit.most, value))
            self.setValue(value)

    def settle(self) -> bool:
        """End the typing. False if the text had to be refused."""
        text, typing, refused = self.text(), self._typing, self.problem
        self._typing, self.problem = False, ""
        if not typing or not (problem := self._refusal(text)):
            self._good = self.value()
            return True
        unchanged = self.value() == self._good
        self.setValue(self._good)
        if unchanged and refused:
            self.changed.emit()
        if text.strip():
            tell(self, problem)
        return not text.strip()

    def _read(self, text: str) -> int:
        if self._zero and text.strip().casefold() == self._zero:
            return 0
        return grammar.whole(text, self.limit, numbers.marks.group)

    def _refusal(self, text: str) -> str:
        try:
            self._read(text)
        except InputError as error:
            return numbers.localised(str(error))
        return ""

    def _edited(self, text: str) -> None:
        self._typing = True
        group = re.escape(numbers.marks.group)
        unfinished = re.fullmatch(rf"\s*[+-]?|\d{{1,3}}({group}\d{{3}})*{group}\d{{0,2}}", text)
        problem = "" if unfinished or self._zero.startswith(text) else self._refusal(text)
        if problem != self.problem:
            self.problem = problem
            self.changed.emit()

    def _took(self, value: int) -> None:
        if not self._typing:
            self._good = value
        self.changed.emit()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State.Intermediate if self._refusal(text) else QValidator.State.Acceptable
        return state, text, position

    def valueFromText(self, text: str) -> int:
        return self.value() if self._refusal(text) else self._read(text)

    def textFromValue(self, value: int) -> str:
        return self._zero if self._zero and not value else numbers.whole(value)

    def stepBy(self, steps: int) -> None:
        self.settle()
        super().stepBy(steps)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.settle()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space or event.matches(QKeySequence.StandardKey.Undo):
            event.ignore()  # these belong to the game at the table
        elif event.key() not in ENTER_KEYS or self.settle():
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(em(self, 2.2 + 0.48 * self._digits), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class AttackerBoxes:
    """The attackers, and the armies on their territory, which are always one more."""

    def __init__(self, value: int, most: int = limits.ARMIES) -> None:
        self.fighting = CountBox(Limit("Attackers", 1, most), value)
        self.on_territory = CountBox(Limit("Armies on the territory", 2, most + 1), value + 1)
        self.on_territory.setToolTip("One army must stay behind, so this is one more than the attackers.")
        # A page connects to `changed` after this, so the other box has followed by the time it hears.
        self.fighting.changed.connect(lambda: self.on_territory.put(self.fighting.value() + 1))
        self.on_territory.changed.connect(lambda: self.fighting.put(self.on_territory.value() - 1))

    def value(self) -> int:
        return self.fighting.value()

    def put(self, attackers: int) -> None:
        self.fighting.put(attackers)
        self.on_territory.put(attackers + 1)

    def set_limit(self, limit: Limit) -> None:
        self.fighting.set_limit(limit)
        self.on_territory.set_limit(replace(limit, what="Armies on the territory", least=2, most=limit.most + 1))
