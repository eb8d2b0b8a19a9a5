"""Text on screen. It is plain text throughout, so that nothing a player typed can become markup."""

import html

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy, QToolButton, QToolTip

from risk_desktop.gui.theme import Text, scaled, set_text

_SMALLEST_TEXT = 0.8  # times the usual text
_SHRINK = 0.92


def label(
    text: str = "", *, wrap: bool = False, muted: bool = False, size: float = Text.USUAL, bold: bool = False
) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold or size != Text.USUAL:
        set_text(made, size, bold=bold)
    return made


def tool_button(text: str, name: str, hint: str = "", *, flat: bool = False) -> QToolButton:
    """`name` is what a screen reader says."""
    made = QToolButton(autoRaise=flat)
    made.setText(text)
    made.setAccessibleName(name)
    made.setToolTip(hint)
    return made


def tip(text: str) -> str:
    """For a tooltip, which has no plain-text mode."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def without_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


class FittedLabel(QLabel):
    """It keeps the room of so many lines whatever it says, so that nothing around it moves.

    Longer text is set smaller. What does not fit even then is cut, and its tooltip has all of it.
    """

    def __init__(self, lines: int = 1, size: float = Text.USUAL, *, bold: bool = False, muted: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._lines = lines
        set_text(self, size, bold=bold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if muted:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing()).grownBy(self.contentsMargins())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def heightForWidth(self, width: int) -> int:
        return -1

    def fitted(self) -> tuple[QFont, bool]:
        """The font in which the text is set, and whether all of it shows."""
        font, room = self.font(), self.contentsRect()
        while True:
            needed = QFontMetrics(font).boundingRect(room, Qt.TextFlag.TextWordWrap, self.text())
            fits = needed.width() <= room.width() and needed.height() <= room.height()
            if fits or font.pointSizeF() * _SHRINK < QApplication.font().pointSizeF() * _SMALLEST_TEXT:
                return font, fits
            font = scaled(font, _SHRINK, bold=font.bold())

    def paintEvent(self, event: QPaintEvent) -> None:
        (font, fits), room, text = self.fitted(), QRect(self.contentsRect()), self.text()
        if not fits:
            metrics = QFontMetrics(font)
            lines = max(1, room.height() // metrics.lineSpacing())
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(room.width() * (0.8 * lines + 0.2)))
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(room, self.alignment() | Qt.TextFlag.TextWordWrap, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and not self.fitted()[1]:
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)
