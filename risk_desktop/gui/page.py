"""What every tab has: inputs on the left, the answer on the right, and the workers between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.editions import editions
from risk_desktop.gui.choice import Choice
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.card import Card
from risk_desktop.gui.widgets.inputs import AttackerBoxes, CountBox, button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.worker import Worker
from risk_desktop.report.numbers import duration, localised
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored, stored

QUICK_ARMIES = 2_000  # up to here, no step of an exact answer takes more than a few milliseconds
_PROGRESS_STEPS = 1_000


@dataclass(frozen=True)
class Handover:
    """A war that one tab passes to another."""

    to: str
    attackers: int
    defenders: int
    retreat_at: int = 0
    modifiers: tuple[str, ...] | None = None  # None keeps those that are chosen


class Remembered(Protocol):
    """Inputs that keep themselves in a page's part of the settings."""

    def state(self) -> Stored: ...

    def restore(self, state: object) -> None: ...


class _Panel(QScrollArea):
    """As wide as its inputs need. It scrolls only where large text leaves no other way."""

    def __init__(self, inputs: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._inputs = inputs
        self.setWidget(inputs)
        inputs.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        needed = self._inputs.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(max(needed, em(self, 16.2)), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Page(QWidget):
    """A subclass lays out its widgets, then builds a request in `ask` and shows the result."""

    handed_over = Signal(object)
    key = ""  # its name in the settings and in saved files

    def __init__(self) -> None:
        super().__init__()
        self.choice = Choice(editions()[0])
        self.exact, self.dice = Worker(self), Worker(self)
        self.answer, self.body, self.cards = Answer(), QGridLayout(), list[Card]()
        self.boxes: list[CountBox] = []
        self.parts: list[Remembered] = []
        self.on_enter: Callable[[], None] = self.refresh
        self._remembered: dict[str, CountBox | AttackerBoxes] = {}
        self._stale = True
        self.setAutoFillBackground(True)
        inputs = QWidget()
        self.form = QFormLayout(inputs, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setContentsMargins(0, 2, 4, 0)
        self.progress = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self.cancel, "Esc")
        self._time_left, self._busy_row = label(muted=True), QWidget()
        busy = QGridLayout(self._busy_row)
        busy.setContentsMargins(0, 0, 4, 0)
        busy.addWidget(self.progress, 0, 0, 1, 2)
        busy.addWidget(self._time_left, 1, 0)
        busy.addWidget(self.cancel_button, 1, 1)
        self._busy_row.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._busy_row.hide()
        left, right, row = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(_Panel(inputs), 1)
        left.addWidget(self._busy_row)
        right.addWidget(self.answer)
        right.addLayout(self.body, 1)
        row.setContentsMargins(2, 10, 0, 0)
        row.addLayout(left)
        row.addLayout(right, 1)
        for worker in (self.exact, self.dice):
            worker.changed.connect(self._show_progress)
        self.exact.failed.connect(self._refuse)
        self.dice.failed.connect(lambda message: tell(self, message))

    def add_box(self, title: str, box: CountBox, remember_as: str = "", *, live: bool = True) -> CountBox:
        """A change to a `live` box refreshes the page by itself."""
        self.form.addRow(title, box)
        self.boxes.append(box)
        if live:
            box.changed.connect(self.refresh)
        if remember_as:
            self._remembered[remember_as] = box
        return box

    def add_attackers(
        self, boxes: AttackerBoxes, remember_as: str = "attackers", *, live: bool = True
    ) -> AttackerBoxes:
        self.add_box("&Attacking", boxes.fighting, live=live)
        self.add_box("  on the territory", boxes.on_territory, live=live)
        if remember_as:
            self._remembered[remember_as] = boxes
        return boxes

    def add_gap(self) -> None:
        gap = QWidget()
        gap.setFixedHeight(4)
        self.form.addRow(gap)

    def place(self, card: Card, row: int, column: int, columns: int = 1) -> None:
        """Put a chart or a list beneath the answer. It is emptied whenever the inputs change."""
        self.cards.append(card)
        self.body.addWidget(card, row, column, 1, columns)
        self.body.setRowStretch(row, 1)

    def place_beside(self, chart: Card, beside: Card, row: int, columns: int = 1) -> None:
        """A chart that gives up as much of its width as a list needs."""
        self.cards += [chart, beside]
        pair = QHBoxLayout()
        pair.addWidget(chart, 1)
        pair.addWidget(beside)
        self.body.addLayout(pair, row, 0, 1, columns)
        self.body.setRowStretch(row, 1)

    def set_choice(self, choice: Choice) -> None:
        self.choice = choice
        self.refresh()

    def refresh(self) -> None:
        """The inputs changed: what was on screen goes, and the exact answer is worked out anew."""
        self.exact.stop()
        self.dice.stop()
        earlier = [card.sheet for card in self.cards]
        self.answer.outdate()
        self.forget()
        self._stale = not self.isVisible()
        try:
            if not self._stale:
                self._hush()
                if problem := next((box.problem for box in self.boxes if box.problem), ""):
                    self._refuse(problem)
                else:
                    self.ask()
        except InputError as error:
            self._refuse(localised(str(error)))
        finally:  # last, as emptying what is refilled at once would lay the page out twice
            for card, sheet in zip(self.cards, earlier, strict=True):
                if card.sheet is sheet:
                    card.clear()
            if self.answer.outdated:
                self.answer.say("Working\u2026")

    def attempt(self, action: Callable[[], object]) -> None:
        """Do what a button asks, once any half-typed number is settled; bad input becomes a message."""
        if all([box.settle() for box in self.boxes]):  # noqa: C419 - every box, not just up to the first
            self._hush()
            try:
                action()
            except InputError as error:
                tell(self, error)

    def show_cancelled(self) -> None:
        self.answer.say("Cancelled", "Press Enter to work it out after all.")

    def cancel(self) -> None:
        self.dice.cancel()
        self.exact.cancel()

    def state(self) -> Stored:
        state: Stored = {name: box.value() for name, box in self._remembered.items()}
        for part in self.parts:
            state |= part.state()
        return state

    def restore(self, state: object) -> None:
        for part in self.parts:
            part.restore(state)
        for name, box in self._remembered.items():
            limit = (box if isinstance(box, CountBox) else box.fighting).limit
            if limit.least <= (value := stored(state, name, box.value())) <= limit.most:
                box.put(value)

    def take_focus(self) -> None:
        """Be ready for the first thing that a player would type."""
        self.boxes[0].setFocus()
        self.boxes[0].selectAll()

    def ask(self) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Drop the results that belonged to the earlier inputs."""

    def run(self) -> None:
        """What Enter does."""
        self.attempt(self.on_enter)

    def press(self, event: QKeyEvent) -> bool:
        """Take a key that the focused control had no use for."""
        return False

    def sheet(self) -> Sheet | None:
        """The result that Save as CSV saves."""
        return next((card.sheet for card in self.cards if card.sheet), None)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.refresh()

    def _hush(self) -> None:
        tell(self, "")

    def _refuse(self, problem: str) -> None:
        self.answer.say("No answer", problem)

    def _show_progress(self) -> None:
        worker = self.dice if self.dice.busy else self.exact
        self._busy_row.setVisible(worker.busy)
        self.progress.setValue(round(worker.fraction * _PROGRESS_STEPS))
        self._time_left.setText("" if worker.seconds_left is None else f"{duration(worker.seconds_left)} left")
