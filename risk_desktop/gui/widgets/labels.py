"""Text on screen. It is plain text throughout, so that nothing a player typed can become markup."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QToolButton, QWidget

from risk_desktop.gui.theme import colours
from risk_desktop.report.numbers import localised


def label(text: str = "", *, wrap: bool = False, muted: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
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


class MessageBar(QFrame):
    """A line along the bottom of a window, there only while it has something to say."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = tool_button("\u00d7", "Dismiss the message", flat=True)
        dismiss.clicked.connect(self.hush)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 3, 3)
        row.addWidget(self.text, 1)
        row.addWidget(dismiss)
        self.lasting = False
        self.hide()

    def say(self, message: str, *, lasting: bool = False) -> None:
        """A lasting message outlives the next change of inputs."""
        self.text.setText(message)
        self.lasting = lasting
        self.setVisible(bool(message))

    def hush(self) -> None:
        self.say("")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours(self).named("warning"))


def message_bar(widget: QWidget) -> MessageBar | None:
    """That of the window which the widget is in."""
    bar = getattr(widget.window(), "messages", None)
    return bar if isinstance(bar, MessageBar) else None


def tell(widget: QWidget, message: str | Exception) -> None:
    if bar := message_bar(widget):
        bar.say(message if isinstance(message, str) else localised(str(message)))
