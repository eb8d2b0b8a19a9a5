"""Shows pages that are laid out as a form as a tab."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from risk_desktop.gui.choice import Choice
from risk_desktop.gui.page import Page
from risk_desktop.gui.tab import Host, Tab


class FormTab(Tab):
    def __init__(self, host: Host, pages: QWidget) -> None:
        super().__init__(host)
        self.fill_with(column := QVBoxLayout())
        column.addWidget(pages, 1)
        column.addWidget(self.messages)

    def edition_changed(self) -> None:
        for page in self.findChildren(Page):
            page.set_choice(Choice(self.host.edition))
