"""The armies needed for a chosen chance, beside the answer."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.gui.theme import Radius, Space, Text, colours
from risk_desktop.gui.widgets.buttons import draw_panel
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import FittedLabel, label
from risk_desktop.language import N_, marks, pgettext


class NeededPanel(QWidget):
    """It reads as one sentence: "You need 20 armies", "for", and the box with "80%"."""

    def __init__(self) -> None:
        super().__init__()
        self.needed, self.spare = FittedLabel(1, Text.TITLE, bold=True), FittedLabel(muted=True)
        self.chance = CountBox(Limit(N_("The percentage to reach"), 1, 100), 80, digits=4, size=Text.LARGE)
        self.chance.set_unit(marks.percent)
        self.chance.setSingleStep(5)
        column = QVBoxLayout(self)
        column.setContentsMargins(Space.APART, Space.NEAR, Space.APART, Space.NEAR)
        column.setSpacing(Space.TIGHT)
        row = QHBoxLayout()
        # Translators: between "You need 20 armies" above it and a box with "80%" after it.
        row.addWidget(label(pgettext("a chance", "for"), size=Text.LARGE))
        row.addWidget(Stepper(self.chance), 1)
        column.addWidget(self.needed)
        column.addLayout(row)
        column.addWidget(self.spare)
        for words in (self.needed, self.spare):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def say(self, needed: str, spare: str = "") -> None:
        self.needed.setText(needed)
        self.spare.setText(spare)

    def refuse(self, problem: str | InputError) -> None:
        """There is room for the fix alone."""
        self.say(problem.fix if isinstance(problem, InputError) and problem.fix else str(problem))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours(self)
        with QPainter(self) as painter:
            draw_panel(painter, QRectF(self.rect()), Radius.CARD, palette.named("paper"), palette.named("grid"))
