import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit, QVBoxLayout

from risk_desktop import __version__
from risk_desktop.gui import tab_list
from risk_desktop.gui.dialogs import help_pages
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.tab import Tab, TabName
from risk_desktop.gui.widgets.inputs import TextBox
from risk_desktop.gui.window import Window
from tests.gui.monkey import Monkey
from tests.gui.player import CTRL, KEY


class Watching(Tab):
    """A tab that notes what the window gives it."""

    def __init__(self, host):
        super().__init__(host)
        self.keys, self.closing, self.box = [], True, TextBox("Text")
        QVBoxLayout(self).addWidget(self.box)
        self.setFocusProxy(self.box)

    def take_key(self, event):
        self.keys.append(event.key())
        return event.key() != KEY.Key_X

    def may_close(self):
        return self.closing


@pytest.fixture
def watched(player, monkeypatch):
    """Every tab but War is a `Watching` one."""
    monkeypatch.setattr(tab_list, "build", lambda _, host: Watching(host))
    return player


def test_ctrl_and_a_digit_choose_a_tab_which_is_built_only_then(player):
    for number, name in enumerate(TabName, 1):
        assert len(player.window.tabs) == max(number - 1, 1)
        player.press(KEY[f"Key_{number}"], CTRL)
        assert (player.window.bar.tabs.value, player.window.tabs[name].isVisible()) == (name, True)


def test_a_tab_sees_every_key_before_the_focused_control(watched):
    table = watched.open(TabName.GAME)
    for key in (KEY.Key_B, KEY.Key_Tab, KEY.Key_X):
        watched.press(key)
    assert (table.keys, table.box.text()) == ([KEY.Key_B, KEY.Key_Tab, KEY.Key_X], "x")


def test_a_tab_can_keep_the_window_open(watched):
    table = watched.open(TabName.GAME)
    table.closing = False
    assert not watched.window.close()
    table.closing = True
    assert watched.window.close()


def test_a_fault_in_the_remembered_tab_does_not_stop_the_start(start, monkeypatch):
    start().open(TabName.ROLL)
    monkeypatch.setattr("risk_desktop.gui.tabs.roll.RollTab.restore", lambda *_: 1 / 0)
    later = start()
    assert (later.headline, "ZeroDivisionError" in later.message) == ("60.52% to conquer", True)


def test_an_edition_is_described_where_it_is_chosen(player):
    player.choose("risiko-tournament")
    bar = player.window.bar
    assert "2 armies" in bar.edition_button.toolTip()
    assert bar.edition_button.toolTip() in [action.toolTip() for action in bar.edition_menu.actions()]


@pytest.mark.parametrize(("tab", "key"), [("war", "S"), ("war", "O"), ("roll", "S")])
def test_alt_and_a_letter_presses_a_button_with_no_ampersand_which_a_mac_would_ignore(player, tab, key):
    buttons = player.open(TabName(tab)).findChildren(QAbstractButton)
    assert not [button.text() for button in buttons if "&" in button.text()]
    player.press(KEY(ord(key)), Qt.KeyboardModifier.AltModifier)
    assert player.note.startswith("Simulated" if key == "S" else "This war took")


def test_quit_is_shown_as_ctrl_q(player):
    assert player.menu_item("Quit").shortcut().toString() == "Ctrl+Q"
    player.press(KEY.Key_Q, CTRL)
    assert not player.window.isVisible()


def test_help_and_about_open_offline(player):
    assert "Hold back" in help_pages.show_help(player.window).findChild(help_pages.QTextBrowser).toPlainText()
    about = help_pages.show_about(player.window)
    assert f"Risk Desktop {__version__}" in [label.text() for label in about.findChildren(QLabel)]
    assert "LGPL" in about.findChild(QPlainTextEdit).toPlainText()


def test_this_pyside_keeps_its_references_to_none(app):
    label, before = QLabel(), sys.getrefcount(None)
    for _ in range(1_000):
        label.setText("x")
    assert sys.getrefcount(None) > before - 100


def test_a_monkey_breaks_nothing(app, data):
    assert Monkey(data, seed=1).play(600) == []


def test_a_window_that_is_gone_leaves_no_widget_behind(app, data):
    def widgets():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(QApplication.allWidgets())

    before, window = widgets(), Window(data)
    window.show()
    settle(window)
    assert window.tab.outcome.endings_chart.plot
    window.close()
    window.deleteLater()
    assert widgets() <= before
