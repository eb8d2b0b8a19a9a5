"""The place that is kept for a message."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.theme import Radius, Space, colours
from risk_desktop.gui.widgets.buttons import draw_panel
from risk_desktop.gui.widgets.labels import FittedLabel


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it. A label that changes is otherwise not heard."""
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class MessageSlot(FittedLabel):
    """It shows a message if there is one, and otherwise a quiet note. A tap dismisses the message."""

    def __init__(self, lines: int = 2) -> None:
        super().__init__(lines, muted=True)
        self.message, self.note, self._lasting, self.is_warning = "", "", False, True
        self.setContentsMargins(Space.NEAR, 0, Space.NEAR, 0)

    def say(self, message: str | InputError, *, lasting: bool = False, warning: bool = True) -> None:
        """A lasting message outlives `hush`: it stays until it is dismissed or replaced."""
        self.message, self._lasting, self.is_warning = str(message), lasting, warning
        self._show()
        self.update()
        announce(self, self.message)

    def hush(self) -> None:
        if self.message and not self._lasting:
            self.say("")

    def set_note(self, note: str | InputError) -> None:
        self.note = str(note)
        self._show()

    def _show(self) -> None:
        self.setText(self.message or self.note)
        self.setForegroundRole(QPalette.ColorRole.WindowText if self.message else QPalette.ColorRole.PlaceholderText)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.say("")

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.message:
            with QPainter(self) as painter:
                draw_panel(
                    painter,
                    QRectF(self.rect()),
                    Radius.CONTROL,
                    colours(self).named("warning" if self.is_warning else "selection"),
                    None,
                )
        super().paintEvent(event)


class Sign(MessageSlot):
    """One line that no tap dismisses. Without a text it takes no room."""

    def __init__(self) -> None:
        super().__init__(1)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setContentsMargins(Space.NEAR, Space.TIGHT, Space.NEAR, Space.TIGHT)
        self.setVisible(False)

    def put(self, text: str) -> None:
        if text != self.message:
            self.setVisible(bool(text))
            self.say(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()


def tell(widget: QWidget, message: str | InputError, *, warning: bool = True) -> None:
    """Say it in the slot of the nearest thing around the widget that has one as its `messages`."""
    holder: QWidget | None = widget
    while holder is not None:
        if isinstance(slot := getattr(holder, "messages", None), MessageSlot):
            slot.say(message, warning=warning)
            return
        holder = holder.parentWidget()
