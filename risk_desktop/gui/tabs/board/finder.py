"""The box that finds a territory or a continent by name, and otherwise names the selected territory."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QListWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.maps.names import find_territory, matching, name_key
from risk_desktop.gui.theme import Space, Text, em, set_text
from risk_desktop.gui.widgets.inputs import ENTER_KEYS, TextBox
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.report import board_marks

_MOST_OFFERED = 6
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Offer(NamedTuple):
    name: str
    title: str
    choose: Callable[[], None]


class Finder(TextBox):
    territory_chosen = Signal(int)
    continent_chosen = Signal(int)
    given_up = Signal()

    def __init__(self, board: Map) -> None:
        super().__init__("Territory", "Type a name")
        self._board, self._name = board, ""
        self._offers: list[_Offer] = []  # one for each row of the list
        self.list = QListWidget(self)  # not a pop-up, which would swallow the next tap on the map
        self.list.setAccessibleName("Names that fit")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._enter)
        self.list.hide()
        self.textEdited.connect(self._offer)
        self.setAcceptDrops(False)
        set_text(self, Text.USUAL, bold=True)

    def show_name(self, board: Map, selected: int | None) -> None:
        self._board, self._name = board, "" if selected is None else board.territories[selected]
        self._stop_typing()

    def _stop_typing(self) -> None:
        self._offers = []
        self.list.hide()
        self.setText(self._name)
        self.setCursorPosition(0)
        if self.hasFocus():
            self.selectAll()

    def _matches(self, typed: str) -> list[_Offer]:
        """The whole name first, then names that begin so, then the rest. Among equals a territory comes first."""
        typed = typed.rstrip("=: ")  # as in "brazil=3"
        board, key = self._board, name_key(typed)
        found = [
            _Offer(board.territories[each], board.territories[each], partial(self.territory_chosen.emit, each))
            for each in matching(board, typed)
        ] + [
            _Offer(each.name, board_marks.whole_continent(each), partial(self.continent_chosen.emit, index))
            for index, each in enumerate(board.continents)
            if key and each.territories and name_key(each.name).startswith(key)
        ]
        return sorted(found, key=lambda each: (name_key(each.name) != key, not name_key(each.name).startswith(key)))

    def _offer(self, typed: str) -> None:
        found, rows, height = self._matches(typed), self.list, self.height()
        self._offers = found[:_MOST_OFFERED]
        rows.setParent(self.window())
        rows.clear()
        rows.addItems([offer.title for offer in self._offers])
        width = max(self.width(), rows.sizeHintForColumn(0) + Space.WIDE)
        for row in range(rows.count()):
            rows.item(row).setSizeHint(QSize(width, height))
        rows.setCurrentRow(0)
        rows.resize(width, rows.count() * height + 2 * rows.frameWidth())
        rows.move(self.mapTo(self.window(), self.rect().bottomLeft()))
        rows.setVisible(bool(found))
        rows.raise_()

    def _enter(self) -> None:
        if self._offers:
            choose = self._offers[self.list.currentRow()].choose
            self._stop_typing()
            choose()
        elif self.text().strip():
            try:
                self.territory_chosen.emit(find_territory(self._board, self.text()))
            except InputError as error:
                self.selectAll()
                tell(self, error)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Tab takes the name that is offered. So does a number after it, as in "bra 12"."""
        key = Qt.Key(event.key())
        armies = self._offers and event.text().isdigit() and not self._matches(self.text() + event.text())
        if armies or key in ENTER_KEYS:
            self._enter()
            if armies and (box := self.window().focusWidget()) is not self:
                QApplication.sendEvent(box, event)
        elif key in _STEPS and self._offers:
            self.list.setCurrentRow((self.list.currentRow() + _STEPS[key]) % len(self._offers))
        elif key == Qt.Key.Key_Escape and self.text() != self._name:
            self._stop_typing()
            self.given_up.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if forwards and self._offers:
            self._enter()
            return True
        return super().focusNextPrevChild(forwards)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.text() == self._name:
            self.selectAll()
        else:
            super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._stop_typing()

    def sizeHint(self) -> QSize:
        return QSize(em(self, 12.5), super().sizeHint().height())
