"""The menus, with each system's usual shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.dialogs import help_pages
from risk_desktop.gui.theme import THEMES

if TYPE_CHECKING:
    from risk_desktop.gui.window import Window

_Keys = QKeySequence.StandardKey


def _add(menu: QMenu, text: str, act: Callable[[], object], *shortcuts: _Keys | str) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: act())
    bindings = [
        QKeySequence.keyBindings(each) if isinstance(each, _Keys) else [QKeySequence(each)] for each in shortcuts
    ]
    action.setShortcuts(list({key.toString(): key for keys in bindings for key in keys}.values()))
    return action


def _list_charts(window: "Window", menu: QMenu) -> None:
    menu.clear()
    for chart in window.page.cards:
        if isinstance(chart, Chart):
            _add(menu, f"{chart.accessibleName()}\u2026", chart.save_png).setEnabled(chart.figure is not None)


def build(window: "Window") -> None:
    bar, look = window.menuBar(), window.look
    file = bar.addMenu("&File")
    _add(file, "&Save result as CSV\u2026", window.save_result, _Keys.Save)
    charts = file.addMenu("Save &chart as PNG")
    file.aboutToShow.connect(partial(_list_charts, window, charts))
    _add(file, "&Print the odds map\u2026", window.print_odds_map, _Keys.Print)
    file.addSeparator()
    _add(file, "&House rules\u2026", window.edit_house_rules)
    file.addSeparator()
    _add(file, "&Quit", window.close, _Keys.Quit, _Keys.Close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    view = bar.addMenu("&View")
    for index in range(window.tabs.count()):
        _add(view, f"&{window.tabs.tabText(index)}", partial(window.go_to, index), f"Ctrl+{index + 1}")
    view.addSeparator()
    _add(view, "&Larger text", lambda: window.set_text_size(look.text_size + 1), _Keys.ZoomIn, "Ctrl+=")
    _add(view, "&Smaller text", lambda: window.set_text_size(look.text_size - 1), _Keys.ZoomOut)
    _add(view, "&Usual text", lambda: window.set_text_size(0), "Ctrl+0")
    view.addSeparator()
    themes = QActionGroup(view)
    for theme in THEMES:
        action = themes.addAction(_add(view, f"{theme.capitalize()} colours", partial(look.set_theme, theme)))
        action.setCheckable(True)
        action.setChecked(theme == look.theme)

    help_menu = bar.addMenu("&Help")
    _add(help_menu, "Risk Desktop &help", partial(help_pages.show_help, window), _Keys.HelpContents, "F1")
    about = _add(help_menu, "&About Risk Desktop", partial(help_pages.show_about, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
