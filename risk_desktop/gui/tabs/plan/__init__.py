"""The Plan tab: one question in view at a time, the route first."""

from PySide6.QtWidgets import QTabWidget

from risk_desktop.gui.page import Page
from risk_desktop.gui.tabs.plan.draft import Draft
from risk_desktop.gui.tabs.plan.garrison import GarrisonPage
from risk_desktop.gui.tabs.plan.needed import NeededPage
from risk_desktop.gui.tabs.plan.odds_map import OddsMapPage
from risk_desktop.gui.tabs.plan.retreat import RetreatPage
from risk_desktop.gui.tabs.plan.route import RoutePage


class PlanTab(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self.tabBar().setAccessibleName("Question")
        draft = Draft(self)
        self.route, self.needed = RoutePage(draft), NeededPage(draft)
        self.retreat, self.garrison, self.odds_map = RetreatPage(), GarrisonPage(), OddsMapPage()
        self.pages: list[Page] = [self.route, self.needed, self.retreat, self.garrison, self.odds_map]
        titles = ("Route", "Armies needed", "When to stop", "Garrison", "Odds map")
        for page, title in zip(self.pages, titles, strict=True):
            self.addTab(page, title)

    @property
    def page(self) -> Page:
        return self.pages[self.currentIndex()]
