"""A button that is read as much as pressed."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from risk_desktop.gui.theme import TOUCH, Space, Text
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import label


class TextButton(Button):
    """A title that may take several lines, with a chance beside it and a reason beneath."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__("", pressed)
        self.title, self.chance = label(wrap=True, bold=True), label(bold=True)
        self.why = label(wrap=True, muted=True, size=Text.SMALL)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(Space.NEAR, Space.TIGHT, Space.NEAR, Space.TIGHT)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.title, 0, 0)
        grid.addWidget(self.chance, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.why, 1, 0, 1, 2)

    def put(self, title: str, chance: str = "", why: str = "") -> None:
        for part, text in ((self.title, title), (self.chance, chance), (self.why, why)):
            part.setText(text)
        self.why.setVisible(bool(why))
        self._grid.setRowMinimumHeight(0, 0 if why else TOUCH - 2 * Space.TIGHT)
        self.setAccessibleName(title)
        self.setAccessibleDescription(why)

    def sizeHint(self) -> QSize:
        return self._grid.minimumSize().expandedTo(super().sizeHint())
