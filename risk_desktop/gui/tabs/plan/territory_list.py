"""The route as a list to edit: a row for each territory."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QMenu, QScrollArea, QSizePolicy, QToolButton, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.tabs.plan.draft import LONGEST_NAME
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.labels import label, tip, tool_button, without_mnemonic
from risk_desktop.report.grammar import Stop
from risk_desktop.report.numbers import percent

_HEADINGS = ("Name", "Defenders", "Leave", "With", "Taken", "Simulated")
_MODIFIERS, _SIMULATED = _HEADINGS.index("With"), _HEADINGS.index("Simulated")
_MOST_ROWS_IN_VIEW = 6


def _tool(text: str, meaning: str, number: int, pressed: Callable[[], None]) -> QToolButton:
    tool = tool_button(text, f"{meaning}: territory {number}", meaning)
    tool.clicked.connect(lambda: pressed())
    return tool


class Row:
    def __init__(self, owner: "TerritoryList", index: int) -> None:
        number = index + 1
        self.modifiers: tuple[str, ...] = ()
        self.name = QLineEdit(placeholderText=str(number), maxLength=LONGEST_NAME)
        self.name.setAccessibleName(f"Name of territory {number}")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.defenders = CountBox(Limit("Defenders", 1, limits.PLAN_ARMIES, " in a plan"), 1)
        self.leave = CountBox(limits.LEAVE, 1, digits=2)
        for box in (self.defenders, self.leave):
            box.setAccessibleName(f"{box.limit.what}: territory {number}")
            box.changed.connect(owner.edited)
        self.name.textEdited.connect(owner.edited)
        self.modifiers_button = _tool("", "Modifiers", number, partial(owner.offer_modifiers, self))
        self.taken, self.simulated = label(), label()
        for chance in (self.taken, self.simulated):
            chance.setContentsMargins(4, 0, 6, 0)
            chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.open = _tool("War", "Open in the War tab", number, partial(owner.opened.emit, index))
        self.up = _tool("\u2191", "Move up", number, partial(owner.moved.emit, index, index - 1))
        self.down = _tool("\u2193", "Move down", number, partial(owner.moved.emit, index, index + 1))
        self.remove = _tool("\u00d7", "Remove", number, partial(owner.removed.emit, index))
        self.widgets: list[QWidget] = [self.name, self.defenders, self.leave, self.modifiers_button]
        self.widgets += [self.taken, self.simulated, self.open, self.up, self.down, self.remove]

    @property
    def stop(self) -> Stop:
        return Stop(self.defenders.value(), self.modifiers, self.leave.value(), self.name.text())

    def show(self, stop: Stop, edition: Edition) -> None:
        """Only what differs is touched, so that typing goes on undisturbed."""
        if self.name.text() != stop.name:
            self.name.setText(stop.name)
        for box, value in ((self.defenders, stop.defenders), (self.leave, stop.leave)):
            if box.value() != value:
                box.put(value)
        self.modifiers = stop.modifiers
        titles = [edition.modifier(name).title for name in stop.modifiers]
        self.modifiers_button.setText(f"+{len(titles)}" if titles else "\u2026")
        self.modifiers_button.setToolTip(tip(", ".join(titles) or "Modifiers"))


class TerritoryList(QScrollArea):
    edited = Signal()
    opened = Signal(int)
    removed = Signal(int)
    moved = Signal(int, int)
    row_made = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.rows: list[Row] = []  # spare ones are hidden, and kept for later
        self.count = 0
        self._edition = Edition("", "")
        self._inner, self.menu = QWidget(), QMenu(self)
        self.menu.setToolTipsVisible(True)
        self._grid = QGridLayout(self._inner)
        self._grid.setContentsMargins(0, 0, 2, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(3)
        self._grid.setColumnStretch(0, 3)
        self._grid.setColumnStretch(_SIMULATED - 1, 1)
        self._grid.setRowStretch(limits.TERRITORIES.most + 1, 1)
        self._headings = [label(text, muted=True) for text in _HEADINGS]
        for column, heading in enumerate(self._headings):
            heading.setContentsMargins(4 if column > _MODIFIERS else 0, 0, 6, 0)
            self._grid.addWidget(
                heading, 0, column, Qt.AlignmentFlag.AlignRight if column > _MODIFIERS else Qt.AlignmentFlag.AlignLeft
            )
        self.setWidget(self._inner)
        self._inner.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    @property
    def stops(self) -> list[Stop]:
        return [row.stop for row in self.rows[: self.count]]

    def show_stops(self, stops: Sequence[Stop], edition: Edition) -> None:
        self.count, self._edition = len(stops), edition
        while len(self.rows) < len(stops):
            self._add_row()
        for index, row in enumerate(self.rows):
            for column, widget in enumerate(row.widgets):
                if column != _SIMULATED:
                    widget.setVisible(index < len(stops) and (column != _MODIFIERS or bool(edition.modifiers)))
            if index < len(stops):
                row.show(stops[index], edition)
                row.up.setEnabled(index > 0)
                row.down.setEnabled(index + 1 < len(stops))
        self._headings[_MODIFIERS].setVisible(bool(edition.modifiers))
        self.updateGeometry()

    def show_chances(self, taken: Sequence[float] = (), simulated: Sequence[float] = ()) -> None:
        self._headings[_SIMULATED].setVisible(bool(simulated))
        for index, row in enumerate(self.rows):
            row.taken.setText(percent(taken[index]) if index < len(taken) else "")
            row.simulated.setText(percent(simulated[index]) if index < len(simulated) else "")
            row.simulated.setVisible(index < len(simulated))

    def offer_modifiers(self, row: Row) -> None:
        self.menu.clear()
        for modifier in self._edition.modifiers:
            present = row.modifiers.count(modifier.name)
            for count in range(1, modifier.most + 1):
                action = self.menu.addAction(
                    without_mnemonic(modifier.title + (f": {count}" if modifier.most > 1 else ""))
                )
                action.setCheckable(True)
                action.setChecked(count == present)
                action.setToolTip(tip(modifier.description))
                action.triggered.connect(partial(self._set_modifier, row, modifier.name, count))
        self.menu.popup(row.modifiers_button.mapToGlobal(row.modifiers_button.rect().bottomLeft()))

    def _set_modifier(self, row: Row, name: str, count: int, *_: object) -> None:
        wanted = () if row.modifiers.count(name) == count else (name,) * count
        row.modifiers = (*(other for other in row.modifiers if other != name), *wanted)
        self.edited.emit()

    def _add_row(self) -> None:
        row = Row(self, len(self.rows))
        for column, widget in enumerate(row.widgets):
            self._grid.addWidget(widget, len(self.rows) + 1, column)
        row.simulated.hide()
        self.rows.append(row)
        self.row_made.emit(row)

    def sizeHint(self) -> QSize:
        row = self.rows[0].defenders.sizeHint().height() + self._grid.verticalSpacing() if self.rows else 0
        rows = min(self.count, _MOST_ROWS_IN_VIEW + 0.5)
        return QSize(0, round(self._headings[0].sizeHint().height() + rows * row + 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), 4 * self.fontMetrics().height()))
