import json
import shutil
import sys
from itertools import product
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from risk_desktop import __version__
from risk_desktop.engine.rules.file_format import read_edition
from risk_desktop.gui import theme
from risk_desktop.gui.dialogs import help_pages
from risk_desktop.gui.dialogs.house_rules import HouseRulesDialog
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.window import Window
from tests.gui.monkey import Monkey
from tests.gui.player import CTRL, KEY

SAMPLES = Path(__file__).parent.parent / "samples"


def test_inputs_and_size_are_remembered(start):
    player = start()
    player.choose("legacy", "bunker")
    player.fill(player.window.war.defenders, 7)
    player.fill(player.window.war.simulating.times, 123)
    player.window.resize(790, 580)
    player.window.close()
    later = start()
    later.window._restore_size()  # the fixture sets a size of its own
    assert (later.headline, later.window.war.simulating.times.value()) == (player.headline, 123)
    assert later.window.size() == player.window.size()


def test_settings_format_1_opens_whole(start, data):
    data.mkdir()
    shutil.copyfile(SAMPLES / "settings-1.json", data / "settings.json")
    start().window.close()
    sample, written = (json.loads(path.read_bytes()) for path in (SAMPLES / "settings-1.json", data / "settings.json"))
    assert written == sample


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 100_000,
        "[1]",
        '{"width": 1e99, "height": -5, "text_size": "big", "theme": 3, "rules": "gone", "modifiers": [1, "x"]}',
        '{"inputs": {"war": {"attackers": 0, "defenders": 99999999999, "times": true}}}',
        '{"inputs": {"route": {"territories": [{}, 3]}}}',
    ],
    ids=range(6),
)
def test_damaged_settings_fall_back_to_defaults(start, data, text):
    data.mkdir()
    (data / "settings.json").write_text(text)
    assert start().headline == "60.52% to conquer"


def test_a_newer_versions_settings_are_left_alone(start, data):
    data.mkdir()
    (data / "settings.json").write_text(newer := '{"format": 2, "rules": "risiko"}')
    start().window.close()
    assert (data / "settings.json").read_text() == newer


def house_rules(player):
    player.click(player.window.rules_bar.house_button)
    dialog = next(each for each in player.window.findChildren(HouseRulesDialog) if each.isVisible())
    dialog.activateWindow()
    player.wait()
    return dialog


def test_house_rules_show_their_effect_at_once_and_are_saved_under_a_name(player, start):
    dialog = house_rules(player)
    player.fill(dialog.boxes["defence", "dice"], 3)
    assert dialog.effect.headline.text() == "3 v 3: 35.23% to win the roll"
    player.click(dialog.save_button)
    assert "need a name" in dialog.messages.text.text()
    player.fill(dialog.name, "<b>x</b>")
    player.click(dialog.save_button)
    later = start()
    assert (later.window.rules_bar.combo.currentText(), later.headline) == ("<b>x</b>", "13.59% to conquer")


def test_house_rules_are_imported_exported_and_deleted(player, picks, tmp_path):
    dialog = house_rules(player)
    picks(SAMPLES / "house-rules-1.toml")
    player.click(dialog.import_button)
    exported = picks(tmp_path / "house-rules-1.toml")
    player.click(dialog.export_button)
    assert read_edition(exported) == read_edition(SAMPLES / "house-rules-1.toml")
    player.click(dialog.save_button)
    assert [offer.modifier.name for offer in player.window.rules_bar.offers] == ["castle"]
    dialog = house_rules(player)
    player.answer_next_question("Delete")
    player.click(dialog.delete_button)
    assert player.window.rules_bar.combo.currentText() == "Classic"


def test_a_broken_rules_file_does_not_stop_the_start(start, data):
    (data / "rules").mkdir(parents=True)
    (data / "rules" / "ours.toml").write_text("format = 9")
    player = start()
    assert (player.headline, "ours.toml: format is 9" in player.message) == ("60.52% to conquer", True)


def controls(holder):
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QAbstractItemView)
    found = [widget for widget in holder.findChildren(QWidget) if isinstance(widget, kinds) and widget.isVisible()]
    return [widget for widget in found if not isinstance(widget.parent(), kinds)]  # not the parts of a control


def test_every_control_has_a_name_and_tab_reaches_it(player):
    player.choose("2210")
    for page in player.window.pages:
        player.open(page)
        reached = set()
        for _ in range(70):
            player.press(KEY.Key_Tab, wait=False)
            reached.add(QApplication.focusWidget())
        for control in controls(player.window.centralWidget()):
            assert control.accessibleName(), (page.key, control)
            tapped = control in player.window.table.real_dice.faces
            assert control in reached or tapped or not control.isEnabled(), (page.key, control.accessibleName())
    assert all(control.accessibleName() for control in controls(house_rules(player)))


def test_no_label_can_turn_typed_text_into_markup(player):
    for page in player.window.pages:
        player.open(page)
    fixed = {
        label.buddy() is not None or label.textFormat() == Qt.TextFormat.PlainText
        for label in player.window.findChildren(QLabel)
    }
    assert fixed == {True}


@pytest.mark.parametrize("rules", ["classic", "global-domination"])
def test_nothing_is_clipped_at_800_by_600(player, rules):
    player.window.resize(800, 600)
    player.choose(rules)
    for page in player.window.pages:
        player.open(page)
        if hasattr(page, "simulating"):
            player.click(page.simulating.button)
        for widget in [*page.findChildren(QPushButton), *page.findChildren(QLabel)]:
            if widget.isVisible() and widget.text() and not getattr(widget, "wordWrap", bool)():
                needed = widget.fontMetrics().horizontalAdvance(widget.text().replace("&", ""))
                assert widget.visibleRegion().boundingRect().width() >= needed, (page.key, widget.text())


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
    ]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert min(contrast(mark, colours.paper) for mark in (colours.neutral, *colours.players)) >= 3


def test_charts_follow_the_theme_and_text_can_be_raised_and_lowered(player):
    chart, usual = player.window.war.endings_chart, player.window.war.defenders.font().pointSizeF()
    player.window.look.set_theme("dark")
    player.wait()
    assert chart.plot.backgroundBrush().color().name() == theme.DARK.paper
    for key, factor in ((KEY.Key_Equal, 1.1), (KEY.Key_0, 1), (KEY.Key_Minus, 0.9)):
        player.press(key, CTRL)
        assert chart.title.font().pointSizeF() == pytest.approx(usual * factor)


def test_help_and_about_open_offline(player):
    assert "Retreat at" in help_pages.show_help(player.window).findChild(help_pages.QTextBrowser).toPlainText()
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


def test_larger_text_makes_a_small_window_grow_as_far_as_the_screen_allows(player):
    window = player.window
    window.resize(1, 1)
    smallest = window.size()
    for _ in range(2):
        player.press(KEY.Key_Equal, CTRL)
    assert window.height() == round(1.2 * smallest.height())
    assert smallest.width() < window.width() <= window.screen().availableSize().width()
    player.press(KEY.Key_0, CTRL)
    assert window.minimumSize() == smallest


def test_lines_keep_their_weight_on_a_dense_screen(player, monkeypatch):
    chart = player.window.war.attrition_chart
    player.click(player.window.war.fight_button)

    def widths():
        return [item.opts["pen"].widthF() for item in chart.plot.drawn if hasattr(item, "getPath")]

    usual = widths()
    monkeypatch.setattr(chart, "devicePixelRatioF", lambda: 2.0)
    chart.draw(chart.figure)
    assert usual
    assert widths() == [2 * width for width in usual]


def test_a_window_that_is_gone_leaves_no_widget_behind(app, data):
    def widgets():
        for _ in range(2):  # deleting a chart asks for the deletion of its menu
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(QApplication.allWidgets())

    before, window = widgets(), Window(data)
    window.show()
    settle(window)
    assert window.war.endings_chart.plot
    window.close()
    window.deleteLater()
    assert widgets() <= before


def test_modifiers_that_make_too_many_dice_are_explained_on_every_page_and_after_a_restart(start, data):
    (data / "rules").mkdir(parents=True)
    (data / "rules" / "five.toml").write_text("format = 1\ndefence.dice = 5\nmodifiers.wall.defence.extra_dice = 1")
    first = start()
    first.choose("five", "wall")
    for player in (first, start()):
        for page in player.window.pages:
            player.open(page)
            page.run()
            assert player.details == "That makes 6 defence dice: keep them from 1 to 5.", page.key
