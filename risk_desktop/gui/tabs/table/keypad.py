"""Typing a count by touch."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from risk_desktop.gui.tabs.table.actions import Actions
from risk_desktop.gui.theme import Radius, Space, Text, em, set_text
from risk_desktop.gui.widgets.buttons import Button, Symbol

_PLACES = ("123", "4560", "789")  # row by row; Erase and Done end the first and the last
_ERASE_OUTLINE = ((-1.2, 0), (-0.5, -0.75), (1.1, -0.75), (1.1, 0.75), (-0.5, 0.75))


class EraseKey(Button):
    def __init__(self, actions: Actions) -> None:
        super().__init__("", actions.erase, "Key: Backspace")
        self.setAccessibleName("Erase")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, reach = QRectF(self.rect()), em(self, 0.5)
        with QPainter(self) as painter:
            ink = self.draw_body(painter, box, Radius.CONTROL)
            painter.setPen(QPen(ink, reach / 6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(QPolygonF([box.center() + QPointF(*corner) * reach for corner in _ERASE_OUTLINE]))
            Symbol.CROSS.draw(painter, box.center() + QPointF(reach / 4, 0), reach / 2.2, ink)


class Keypad(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.digits = {digit: Button(digit, partial(actions.type, digit)) for digit in "".join(_PLACES)}
        self.erase, self.done = EraseKey(actions), Button("Done", actions.close_keypad)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(Space.TIGHT)
        for row, digits in enumerate(_PLACES):
            for column, digit in enumerate(digits):
                grid.addWidget(self.digits[digit], row, column)
        grid.addWidget(self.erase, 0, 3)
        grid.addWidget(self.done, 2, 3)
        for key in (*self.digits.values(), self.erase):
            set_text(key, Text.TITLE, bold=True)
        for key in (*self.digits.values(), self.erase, self.done):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
