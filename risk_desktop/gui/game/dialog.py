"""What the game's small dialogs share: a place for a refusal, and a button that applies them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.buttons import Button, Fill
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import MessageSlot, tell
from risk_desktop.language import _


def add_row(form: QGridLayout, title: str, control: QWidget) -> None:
    name, row = label(title), form.rowCount()
    name.setBuddy(control)
    form.addWidget(name, row, 0)
    form.addWidget(control, row, 1)
    form.setColumnStretch(1, 1)


class Dialog(QDialog):
    """A subclass fills `body`, may add to `buttons`, and then calls `finish_layout`."""

    def __init__(self, parent: QWidget, title: str, accept_text: str, reject_text: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body, self.buttons = QVBoxLayout(self), QHBoxLayout()
        self.body.setSpacing(Space.NEAR)
        self._button_texts = accept_text, reject_text or _("Cancel")

    def finish_layout(self) -> None:
        """Last, so that these come last in the Tab order."""
        self.messages = MessageSlot()
        self.reject_button = Button(self._button_texts[1], self.reject)
        self.accept_button = Button(self._button_texts[0], self.accept, fill=Fill.PRIMARY)
        self.buttons.addStretch()
        self.buttons.addWidget(self.reject_button)
        self.buttons.addWidget(self.accept_button)
        self.body.addWidget(self.messages)
        self.body.addLayout(self.buttons)
        for button in self.findChildren(Button):
            button.setAutoDefault(not button.isCheckable())  # Enter presses the one that has the focus
        self.accept_button.setDefault(True)

    def apply(self) -> bool:
        """False, or an InputError, keeps the dialog open."""
        return True

    def accept(self) -> None:
        try:
            if self.apply():
                super().accept()
        except InputError as error:
            tell(self, error)
