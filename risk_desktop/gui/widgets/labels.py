"""Text on screen. It is plain text throughout, so that nothing a player typed can become markup."""

import html
from bisect import bisect
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy, QToolTip

from risk_desktop.gui.theme import Text, scaled, set_text

_SMALLEST_TEXT = 0.75  # times the usual text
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


def tip(text: str) -> str:
    """For a tooltip, which has no plain-text mode."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def without_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def narrowest(text: str, width: Callable[[str], int]) -> int:
    """The width of a text that is broken in two at its best space."""
    halves = ((text[:place], text[place + 1 :]) for place, letter in enumerate(f"{text} ") if letter == " ")
    return min(max(map(width, pair)) for pair in halves)


def _holds(room: QRect, font: QFont, text: str) -> bool:
    """One line may stand out a little above and below, as its letters do not fill it."""
    metrics = QFontMetrics(font)
    needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text)
    return needed.width() <= room.width() and needed.height() <= max(room.height(), metrics.lineSpacing())


def fitted_font(room: QRect, font: QFont, text: str) -> QFont:
    """The font, made smaller until the text fits when it is wrapped, or until it would be too small to read."""
    smallest = QApplication.font().pointSizeF() * _SMALLEST_TEXT
    while not _holds(room, font, text) and font.pointSizeF() * _SHRINK >= smallest:
        font = scaled(font, _SHRINK, bold=font.bold())
    return font


def cut_short(room: QRect, font: QFont, text: str) -> str:
    too_many = bisect(range(len(text)), False, key=lambda kept: not _holds(room, font, f"{text[:kept]}\u2026"))
    return f"{text[: max(too_many - 1, 0)]}\u2026"


def draw_fitted(painter: QPainter, room: QRect, place: Qt.AlignmentFlag, text: str) -> None:
    """Text of any length, as a translation may be: wrapped, then set smaller, and only then cut."""
    usual = painter.font()
    painter.setFont(font := fitted_font(room, usual, text))
    shown = text if _holds(room, font, text) else cut_short(room, font, text)
    painter.drawText(room, place | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, shown)
    painter.setFont(usual)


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
        font = fitted_font(self.contentsRect(), self.font(), self.text())
        return font, _holds(self.contentsRect(), font, self.text())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_fitted(painter, self.contentsRect(), self.alignment(), self.text())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and not self.fitted()[1]:
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)
