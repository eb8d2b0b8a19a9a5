"""A check box, for dialogs."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QStyle, QStyleOptionButton

from risk_desktop.gui.theme import colours
from risk_desktop.gui.widgets.labels import without_mnemonic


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
