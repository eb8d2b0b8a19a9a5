"""Real clicks and keys, and reading what is on screen."""

from PySide6.QtCore import QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from risk_desktop.gui.self_test import settle
from risk_desktop.gui.widgets.chips import ModifierChip
from risk_desktop.gui.widgets.simulate_bar import SimulateBar

KEY, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
NONE = Qt.KeyboardModifier.NoModifier


def running_threads(window):
    return [thread for thread in window.findChildren(QThread) if thread.isRunning()]


def drawn(chart):
    """The data that each of a chart's pyqtgraph items holds, as (x, y) lists."""
    assert chart.plot.isVisibleTo(chart)
    items = [item for item in chart.plot.drawn if hasattr(item, "getData")]
    return [tuple(values.tolist() for values in item.getData()) for item in items]


class Player:
    def __init__(self, window):
        self.window = window

    @property
    def headline(self):
        return self.window.tab.answer.headline.text()

    @property
    def details(self):
        return self.window.tab.answer.details.text()

    @property
    def note(self):
        return self.window.tab.messages.note

    @property
    def message(self):
        return self.window.tab.messages.message

    def wait(self):
        settle(self.window)

    def press(self, key, modifier=NONE, wait=True):
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)
        if wait:
            self.wait()

    def type(self, text):
        for character in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, QApplication.focusWidget(), KEY(ord(character.upper())), character, NONE
            )

    def fill(self, box, text, wait=True):
        box.setFocus()
        self.press(KEY.Key_A, CTRL, wait=False)
        self.type(str(text)) if str(text) else self.press(KEY.Key_Delete, wait=False)
        if wait:
            self.wait()

    def click(self, widget, position=None, wait=True):
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=position or widget.rect().center())
        if wait:
            self.wait()

    def click_row(self, sheet_list, row):
        view = sheet_list.view
        self.click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())

    def place_in(self, chart, x, y):
        return chart.plot.mapFromScene(chart.plot.view_box.mapViewToScene(QPointF(x, y)))

    def tap(self, chart, x, y):
        self.click(chart.plot.viewport(), self.place_in(chart, x, y))

    def tab_to(self, name):
        """Press Tab until the control with this accessible name has the focus."""
        for _ in range(120):
            self.press(KEY.Key_Tab, wait=False)
            if QApplication.focusWidget().accessibleName() == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    def open(self, name):
        """Click a tab in the bar, and give it."""
        self.switch(self.window.bar.tabs, name)
        return self.window.tab

    def switch(self, switch, value):
        self.click(switch, switch.tabRect(switch.index_of(value)).center())

    def menu_item(self, text):
        actions = self.window.findChildren(QAction)
        return next(action for action in actions if action.text().replace("&", "").rstrip("\u2026") == text)

    def set_seed(self, seed):
        bar = self.window.tab.findChild(SimulateBar)
        self.click(bar.seed_button)
        QTest.keyClicks(bar.seed_text, str(seed))
        QTest.keyClick(bar.seed_text, KEY.Key_Escape)
        self.wait()

    def choose(self, rules, *modifiers, answer=None):
        """An edition from the bar's menu, and then chips of the tab in view. `answer` is for its question."""
        if answer:
            self.answer_next_question(answer)
        next(action for action in self.window.bar.edition_menu.actions() if action.data() == rules).trigger()
        self.window.activateWindow()
        self.wait()
        for name in modifiers:
            self.click(self.chip(name))

    def chip(self, name):
        chips = self.window.tab.findChildren(ModifierChip)
        return next((chip for chip in chips if chip.isVisible() and chip.modifier.name == name), None)

    def answer_next_question(self, text):
        def answer():
            box = QApplication.activeModalWidget()
            next(button for button in box.buttons() if button.text().replace("&", "") == text).click()

        QTimer.singleShot(0, answer)
