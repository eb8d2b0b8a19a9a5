"""The Plan tab: one question in view at a time, the route first."""

from PySide6.QtWidgets import QTabWidget

from risk_desktop.gui.page import Page
from risk_desktop.gui.tabs.plan.draft import Draft
from risk_desktop.gui.tabs.plan.garrison import GarrisonPage
from risk_desktop.gui.tabs.plan.needed import NeededPage
from risk_desktop.gui.tabs.plan.route import RoutePage


class PlanTab(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self.tabBar().setAccessibleName("Question")
        draft = Draft(self)
        self.route, self.needed = RoutePage(draft), NeededPage(draft)
        self.garrison = GarrisonPage()
        self.pages: list[Page] = [self.route, self.needed, self.garrison]
        titles = ("Route", "Armies needed", "Garrison")
        for page, title in zip(self.pages, titles, strict=True):
            self.addTab(page, title)

    @property
    def page(self) -> Page:
        return self.pages[self.currentIndex()]
