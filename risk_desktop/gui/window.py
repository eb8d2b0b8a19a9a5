"""The window: the rules above, the four tabs below, and what passes between them."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton, QTabWidget, QToolButton, QVBoxLayout, QWidget

from risk_desktop.gui import menus
from risk_desktop.gui.choice import Choice
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.dialogs.house_rules import HouseRulesDialog
from risk_desktop.gui.page import Handover, Page
from risk_desktop.gui.tabs.plan import PlanTab
from risk_desktop.gui.tabs.roll import RollTab
from risk_desktop.gui.tabs.table import TableTab
from risk_desktop.gui.tabs.war import WarTab
from risk_desktop.gui.theme import THEMES, Look
from risk_desktop.gui.widgets.card import Card
from risk_desktop.gui.widgets.inputs import ENTER_KEYS
from risk_desktop.gui.widgets.labels import MessageBar
from risk_desktop.gui.widgets.rules_bar import RulesBar
from risk_desktop.gui.worker import Worker
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.house_rules import SavedRules
from risk_desktop.store.settings import Settings, stored, stored_list

_USUAL_SIZE, _SMALLEST_SIZE = QSize(1180, 720), QSize(760, 540)
_FRAME_SIZE = QSize(20, 60)  # room for any system's border and title bar


class Window(QMainWindow):
    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self.setWindowTitle("Risk Desktop")
        self._folder, self._settings = data_folder, Settings(data_folder)
        remembered = self._settings.values
        self.look = Look(self)
        self.look.set_theme(theme if (theme := stored(remembered, "theme", "")) in THEMES else THEMES[0])
        self.set_text_size(stored(remembered, "text_size", 0))
        self.rules_bar, self.tabs, self.messages = RulesBar(), QTabWidget(documentMode=True), MessageBar()
        self.tabs.tabBar().setAccessibleName("Tabs")
        self.setCentralWidget(central := QWidget())
        column = QVBoxLayout(central)
        column.setContentsMargins(8, 6, 8, 8)
        column.addWidget(self.rules_bar)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.messages)
        self.war, self.roll, self.plan, self.table = WarTab(), RollTab(), PlanTab(), TableTab(data_folder)
        for title, tab in (("War", self.war), ("Roll", self.roll), ("Plan", self.plan), ("Table", self.table)):
            self.tabs.addTab(tab, title)
        self.pages: list[Page] = [self.war, self.roll, *self.plan.pages, self.table]
        self._saver = Worker(self)
        self._saver.failed.connect(self.messages.say)
        for page in self.pages:
            page.restore(stored(remembered, "inputs", dict[str, object]()).get(page.key))
            page.handed_over.connect(self._hand_over)
            for card in page.findChildren(Card):
                card.csv_wanted.connect(self.save_csv)
        self.table.csv_wanted.connect(self.save_csv)
        menus.build(self)
        self.rules_bar.changed.connect(self._choose)
        self.rules_bar.house_rules_wanted.connect(self.edit_house_rules)
        shelf = SavedRules.read(data_folder)
        self.rules_bar.offer(shelf.editions, stored(remembered, "rules", ""), stored_list(remembered, "modifiers", str))
        self.rules_bar.changed.connect(self._remember)  # a battle that is resumed after a crash needs its rules
        self.messages.say("\n".join(shelf.problems[:3]), lasting=True)
        self._restore_size()
        self.war.take_focus()

    @property
    def page(self) -> Page:
        """The one in view."""
        tab = self.tabs.currentWidget()
        return tab if isinstance(tab, Page) else self.plan.page

    def set_text_size(self, size: int) -> None:
        """Larger text needs a larger window, as far as the screen allows."""
        self.look.set_text_size(size)
        room = self.screen().availableSize() - _FRAME_SIZE
        self.setMinimumSize((_SMALLEST_SIZE * self.look.text_scale).boundedTo(room).expandedTo(_SMALLEST_SIZE))

    def go_to(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self.page.take_focus()

    def bring_up(self, page: Page) -> None:
        if page in self.plan.pages:
            self.plan.setCurrentWidget(page)
        self.go_to(self.tabs.indexOf(self.plan if page in self.plan.pages else page))

    def save_result(self) -> None:
        if sheet := self.page.sheet():
            self.save_csv(sheet, self.page.key)
        else:
            self.messages.say("There is no result to save yet.")

    def save_csv(self, sheet: Sheet, stem: str) -> None:
        if self._saver.busy:
            self.messages.say("The last file is still being saved: try again in a moment.")
        elif path := questions.save_path(self, f"{stem}.csv"):
            self.messages.say(f"Saving {path}\u2026")
            self._saver.start(sheet.save_csv(path), lambda saved: self.messages.say(f"Saved {saved}"))

    def print_odds_map(self) -> None:
        self.bring_up(self.plan.odds_map)
        self.plan.odds_map.print_button.click()

    def edit_house_rules(self) -> HouseRulesDialog:
        dialog = HouseRulesDialog(self, SavedRules.read(self._folder), self.rules_bar.choice.edition)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.saved.connect(self._reread_house_rules)
        dialog.open()
        return dialog

    def _reread_house_rules(self, saved: Path | None) -> None:
        shelf, choice = SavedRules.read(self._folder), self.rules_bar.choice
        name = next((edition.name for edition, path in shelf.paths.items() if path == saved), choice.edition.name)
        self.rules_bar.offer(shelf.editions, name, choice.modifiers)

    def _choose(self, choice: Choice) -> None:
        for page in self.pages:
            page.set_choice(choice)

    def _hand_over(self, war: Handover) -> None:
        if war.modifiers is not None and sorted(war.modifiers) != sorted(self.rules_bar.choice.modifiers):
            self.rules_bar.set_modifiers(war.modifiers)
        tab = self.war if war.to == self.war.key else self.table
        tab.take_over(war)
        self.bring_up(tab)

    def _restore_size(self) -> None:
        remembered, room = self._settings.values, self.screen().availableSize()
        usual = zip(("width", "height"), (_USUAL_SIZE.width(), _USUAL_SIZE.height()), strict=True)
        width, height = (min(max(stored(remembered, key, length), 0), 100_000) for key, length in usual)
        self.resize(QSize(width, height).boundedTo(room))
        if stored(remembered, "maximised", False):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember(self) -> None:
        choice, size = self.rules_bar.choice, self.normalGeometry().size() if self.isMaximized() else self.size()
        self._settings.save(
            {
                "width": size.width(),
                "height": size.height(),
                "maximised": self.isMaximized(),
                "theme": self.look.theme,
                "text_size": self.look.text_size,
                "rules": choice.edition.name,
                "modifiers": choice.modifiers,
                "inputs": {page.key: page.state() for page in self.pages},
            }
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.page.cancel()
        elif event.key() in ENTER_KEYS and isinstance(focused, QPushButton | QToolButton):
            focused.click()
        elif event.key() in ENTER_KEYS:
            self.page.run()
        elif not self.page.press(event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.stop()
        for worker in workers:
            worker.shut_down()
        self._remember()
        super().closeEvent(event)
