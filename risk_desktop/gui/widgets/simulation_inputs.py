"""The number of trials, the seed and the Simulate button, as every simulating tab has them."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.work import Run
from risk_desktop.gui.page import Page
from risk_desktop.gui.widgets.inputs import CountBox, button
from risk_desktop.report import grammar, numbers
from risk_desktop.store.settings import Stored, stored

T = TypeVar("T")


class SimulationInputs:
    def __init__(self, page: Page, title: str, limit: Limit, usual: int, simulate: Callable[[], None]) -> None:
        self._page, self._usual, self._chosen = page, usual, False
        self.times = CountBox(limit, usual)
        self.times.changed.connect(self._choose)  # before the page hears of it, and would suggest again
        self.seed_text = QLineEdit(placeholderText="random", maxLength=30, alignment=Qt.AlignmentFlag.AlignRight)
        self.seed_text.setAccessibleName("Seed")
        self.seed_text.setToolTip("The same seed throws the same dice again.")
        self.seed_text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.seed_text.textEdited.connect(page.refresh)
        self.button = button("&Simulate", lambda: page.attempt(simulate), "Enter")
        page.add_gap()
        page.add_box(title, self.times)
        page.form.addRow("Seed", self.seed_text)
        page.form.addRow(self.button)
        page.parts.append(self)
        page.on_enter = simulate

    def start(self, work: Run[T], show: Callable[[T], None], say: Callable[[T | None, bool], str]) -> None:
        """Replace the page's last simulation. `say` words the run so far, and whether it was cancelled."""
        footnote = self._page.answer.footnote
        latest: T | None = None

        def advanced(run: T) -> None:
            nonlocal latest
            latest = run
            footnote.setText(say(run, False))
            show(run)

        self._page.refresh()
        self._page.dice.start(work, advanced, cancelled=lambda: footnote.setText(say(latest, True)))

    def _choose(self) -> None:
        self._chosen = True

    def suggest(self, quick: int) -> None:
        """Until the player sets the number, keep it to a round one that is quick."""
        if not self._chosen:
            magnitude = 10 ** (len(str(quick)) - 1)
            self.times.put(min(self._usual, quick // magnitude * magnitude))

    @property
    def seed(self) -> int | None:
        text = self.seed_text.text()
        return grammar.whole(text, limits.SEED, numbers.marks.group) if text.strip() else None

    def state(self) -> Stored:
        return {"times": self.times.value()} if self._chosen else {}

    def restore(self, state: object) -> None:
        if 1 <= (times := stored(state, "times", 0)) <= self.times.limit.most:
            self._chosen = True
            self.times.put(times)
