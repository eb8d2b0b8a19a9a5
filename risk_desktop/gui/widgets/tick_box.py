"""A check box, for dialogs."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QStyle, QStyleOptionButton

from risk_desktop.gui.theme import colours, em
from risk_desktop.gui.widgets.labels import draw_fitted, narrowest, without_mnemonic


class TickBox(QCheckBox):
    """With an outline that shows on a dark window too, and a text that takes two lines where it must."""

    def __init__(self, text: str) -> None:
        super().__init__(without_mnemonic(text))
        self._words = text
        self.setAccessibleName(text)
        self.setMinimumSize(self.minimumSizeHint())

    def minimumSizeHint(self) -> QSize:
        width, whole = self.fontMetrics().horizontalAdvance, super().sizeHint()
        saved = width(self._words) - narrowest(self._words, width)
        return QSize(whole.width() - saved, em(self, 2) if saved else whole.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option, palette = QStyleOptionButton(), colours(self)
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
        room = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, self)
        option.text = ""
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_CheckBox, option, painter, self)
            painter.setPen(palette.named("accent" if self.hasFocus() else "neutral"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
            painter.setPen(palette.named("ink" if self.isEnabled() else "disabled"))
            if self._words:
                draw_fitted(painter, room, Qt.AlignmentFlag.AlignVCenter, self._words)
