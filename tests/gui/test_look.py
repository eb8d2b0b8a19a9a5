"""What holds on every tab: names, the keyboard, plain text, room and contrast."""

from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

from risk_desktop.gui import theme
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.tabs.war.tab import View
from risk_desktop.gui.widgets.buttons import Button, Fill
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.gui.widgets.messages import MessageSlot
from tests.gui.player import CTRL, KEY


def controls(holder):
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QAbstractItemView, QTabBar)
    found = [widget for widget in holder.findChildren(QWidget) if isinstance(widget, kinds) and widget.isVisible()]
    return [widget for widget in found if not isinstance(widget.parent(), kinds)]  # not the parts of a control


def tab_order(player):
    reached = []
    while (focused := QApplication.focusWidget()) not in reached:
        reached.append(focused)
        player.press(KEY.Key_Tab, wait=False)
    return reached


def test_every_control_has_a_name(player):
    player.choose("2210")
    for name in TabName:
        player.open(name)
        assert [each for each in controls(player.window) if not each.accessibleName()] == [], name
    assert all(control.accessibleName() for control in controls(player.window.edit_house_rules()))


@pytest.mark.parametrize("name", [TabName.WAR, TabName.ROLL, TabName.GAME])
def test_tab_reaches_every_control_that_no_other_key_stands_for(player, name):
    player.open(name)
    player.choose("2210")
    stops = [
        each for each in controls(player.window) if each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert set(stops) <= set(tab_order(player))


def test_the_war_tabs_order_is_the_order_of_reading(player):
    player.choose("legacy")
    player.switch(player.window.tab.switch, View.MAP)
    assert [each.accessibleName() for each in tab_order(player)] == [
        *("Armies on the territory", "Defenders", "Bunker", "Ammo shortage", "Fortification"),
        *("Add the next territory", "When to stop", "View"),
        *(title := player.window.tab.view.chart.accessibleName(), f"Copy or save: {title}", "The map's size"),
        *("Print", "PDF", "Fight one war", "The number of wars", "Simulate", "Set the seed", "Tabs", "Rules", "Menu"),
    ]


def test_a_routes_order_is_the_order_of_reading(player):
    player.type("+")
    player.window.tab.take_focus()
    player.wait()
    assert [each.accessibleName() for each in tab_order(player)] == [
        *("Armies on the territory", "Defenders", "Add the next territory", "Drop this territory", "When to stop"),
        *("Defenders along the route", "Territories of the route", "The percentage to reach"),
        *("Copy or save: Armies along the way", "Copy or save: The chance with more or fewer armies"),
        *("Single war", "The number of routes", "Simulate", "Set the seed", "Tabs", "Rules", "Menu"),
    ]


def test_no_label_can_turn_typed_text_into_markup(player):
    for name in TabName:
        player.open(name)
    labels = player.window.findChildren(QLabel)
    assert {label.buddy() is not None or label.textFormat() == Qt.TextFormat.PlainText for label in labels} == {True}


def test_a_tab_has_one_filled_button_at_most(player):
    for name in TabName:
        buttons = player.open(name).findChildren(Button)
        assert sum(button.isVisible() and button.fill is Fill.PRIMARY for button in buttons) <= 1, name


@pytest.mark.parametrize("rules", ["classic", "global-domination"])
@pytest.mark.parametrize(("size", "text"), [((800, 600), 0), ((940, 460), 0), ((1260, 680), 8), ((1900, 1000), 8)])
def test_every_tab_fits_with_nothing_clipped(player, screen, rules, size, text):
    """940 x 460 is what a 1080p screen leaves at 200%."""
    window = player.window
    screen(*size)
    window.set_text_size(text)
    window.resize(*size)
    player.choose(rules)
    for name in (*TabName, "route"):
        tab = player.open(TabName.WAR if name == "route" else name)
        if name == "route":
            player.click(tab.route_buttons.add)
        area = tab.parent().parent()
        assert (window.size().toTuple(), area.horizontalScrollBar().maximum()) == (size, 0), name
        if size[1] >= 600 or rules == "classic":  # rows of chips may make a tab scroll on the smallest screen
            assert not area.verticalScrollBar().maximum(), name
        for label in tab.findChildren(FittedLabel):
            assert not label.isVisible() or isinstance(label, MessageSlot) or label.fitted()[1], (name, label.text())
        for button in tab.findChildren(Button):
            assert not button.isVisible() or button.width() >= button.minimumSizeHint().width(), (name, button.text())


def test_text_grows_the_window_as_far_as_the_screen_allows(player, screen):
    window, usual = player.window, QApplication.font().pointSizeF()
    screen(940, 460)
    window.set_text_size(0)
    window.resize(1, 1)
    for _ in range(8):
        player.press(KEY.Key_Equal, CTRL)
    assert (window.size().toTuple(), window.tab.font().pointSizeF()) == ((912, 460), pytest.approx(1.2 * usual))
    assert player.message == "This is the largest text that fits on this screen."


def test_a_message_moves_nothing(player):
    tab = player.window.tab
    places = [each.geometry() for each in tab.findChildren(QWidget)]
    tab.messages.say("A long message. " * 40)
    player.wait()
    assert [each.geometry() for each in tab.findChildren(QWidget)] == places
    player.click(tab.messages)
    assert player.message == ""


def contrast(first, second):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(colours):
    texts = (colours.ink, colours.muted, colours.attacker, colours.defender, colours.accent)
    pairs = [
        *product(texts, (colours.window, colours.paper)),
        (colours.ink, colours.warning),
        (colours.ink, colours.button),
        (colours.ink, colours.selection),
        *((colours.on(seat).name(), player) for seat, player in enumerate(colours.players)),
        *((colours.paper, colours.as_text(seat).name()) for seat in range(len(colours.players))),
    ]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert contrast(colours.neutral, colours.paper) >= 3


def test_charts_follow_the_theme_and_text_can_be_raised_and_lowered(player):
    chart, usual = player.window.tab.outcome.endings_chart, QApplication.font().pointSizeF()
    player.window.look.set_theme("dark")
    player.wait()
    assert chart.plot.backgroundBrush().color().name() == theme.DARK.paper
    for key, factor in ((KEY.Key_Equal, 1.1), (KEY.Key_0, 1), (KEY.Key_Minus, 0.9)):
        player.press(key, CTRL)
        assert chart.title.font().pointSizeF() == pytest.approx(usual * factor)


def test_lines_keep_their_weight_on_a_dense_screen(player, monkeypatch):
    chart = player.window.tab.outcome.attrition_chart
    player.click(player.window.tab.fight_button)

    def widths():
        return [item.opts["pen"].widthF() for item in chart.plot.drawn if hasattr(item, "getPath")]

    usual = widths()
    monkeypatch.setattr(chart, "devicePixelRatioF", lambda: 2.0)
    chart.draw(chart.figure)
    assert usual
    assert widths() == [2 * width for width in usual]
