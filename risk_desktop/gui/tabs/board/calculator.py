"""Counting reinforcements from territories, continents and a traded set."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from risk_desktop.engine.limits import Limit
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.planner.position import REINFORCEMENTS
from risk_desktop.engine.planner.reinforcements import Income, income, set_value
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.buttons import Button, Fill
from risk_desktop.gui.widgets.chips import Chip
from risk_desktop.gui.widgets.flow_layout import FlowLayout
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import MessageSlot
from risk_desktop.report import board_marks

_USUALLY_HELD = 12


class Calculator(QDialog):
    """It is kept from turn to turn, as territories and continents change little."""

    counted = Signal(int)

    def __init__(self, parent: QWidget, board: Map, edition: Edition) -> None:
        super().__init__(parent)
        self.setWindowTitle("Count reinforcements")
        self.board, self.edition = board, edition
        most = len(board.territories)
        self.held = CountBox(Limit("Territories held", 1, most), min(_USUALLY_HELD, most), digits=5)
        self.traded = CountBox(Limit("The set's number in the game", 0, 100), 0, zero="none", digits=5)
        self.cards = CountBox(Limit("Armies for the set", 0, REINFORCEMENTS.most), 0, digits=5)
        self.continents = {
            continent: Chip(board_marks.continent_title(continent))
            for continent in board.continents
            if continent.territories
        }
        self.messages = MessageSlot()
        self.use_button = Button("Use", self._use, fill=Fill.PRIMARY)
        self.use_button.setDefault(True)
        chips = QWidget()
        flow = FlowLayout(chips, Space.TIGHT)
        for chip in self.continents.values():
            flow.addWidget(chip)
            chip.toggled.connect(self._count)
        scrolling = QScrollArea(widgetResizable=True)
        scrolling.setFrameShape(QFrame.Shape.NoFrame)
        scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolling.setWidget(chips)
        scrolling.setMinimumSize(em(self, 25), em(self, 5.6))
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.addLayout(self._rows(("Territories held", self.held)))
        column.addWidget(label("Continents held"))
        column.addWidget(scrolling, 1)
        column.addLayout(self._rows(("Set traded: its number in the game", self.traded), ("Or its armies", self.cards)))
        column.addWidget(self.messages)
        column.addLayout(buttons)
        buttons.addStretch()
        buttons.addWidget(Button("Cancel", self.reject))
        buttons.addWidget(self.use_button)
        self.traded.changed.connect(self._trade)
        for box in (self.held, self.traded, self.cards):
            box.changed.connect(self._count)
        self.resize(self.minimumSizeHint())

    @staticmethod
    def _rows(*rows: tuple[str, CountBox]) -> QVBoxLayout:
        column = QVBoxLayout()
        for title, box in rows:
            column.addLayout(row := QHBoxLayout())
            row.addWidget(label(title), 1)
            row.addWidget(Stepper(box))
        return column

    @property
    def income(self) -> Income:
        held = [continent for continent, chip in self.continents.items() if chip.isChecked()]
        return income(self.held.value(), self.edition.turn.territories_an_army, held, self.cards.value())

    def ask(self, edition: Edition, mine: Collection[int]) -> None:
        """A continent that is marked as mine is held. A set is traded once, so it is not kept."""
        self.edition = edition
        for continent, chip in self.continents.items():
            chip.setChecked(chip.isChecked() or all(territory in mine for territory in continent.territories))
        self.traded.put(0)
        self.cards.put(0)
        self._count()
        self.open()
        self.held.setFocus()
        self.held.selectAll()

    def _trade(self) -> None:
        self.cards.put(set_value(self.traded.value()) if self.traded.value() else 0)

    def _count(self) -> None:
        self.messages.say(next((box.problem for box in (self.held, self.traded, self.cards) if box.problem), ""))
        self.messages.set_note(board_marks.income(self.income))
        self.use_button.setText(f"Use {self.income.total}")

    def _use(self) -> None:
        if all([box.settle() for box in (self.held, self.traded, self.cards)]):  # noqa: C419 - every box
            self.accept()
            self.counted.emit(self.income.total)
