"""A seeded monkey at the real window. For a long run: `python -m tests.gui.monkey ACTIONS [SEED]`."""

import os
import random
import sys
import tempfile
import threading
import time
import traceback
import warnings
from pathlib import Path
from unittest import mock

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QEvent, QPoint, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLineEdit, QMenu

from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.gui import crashes
from risk_desktop.gui.app import application, collect_garbage_here
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.gui.window import Window
from tests.gui.memory import memory
from tests.gui.player import CTRL, KEY, NONE, Player, running_threads

TEXTS = [
    "",
    "0",
    "-1",
    "x",
    "1.5",
    "1,000",
    "<b>=1",
    "641 54",
    "66 1",
    "6 6",
    "3 1 4 2",
    "9:capital 2:bunker",
    "1 " * 12,
]
KEYS = [
    KEY.Key_Return,
    KEY.Key_Escape,
    KEY.Key_Tab,
    KEY.Key_Up,
    KEY.Key_Down,
    KEY.Key_B,
    KEY.Key_U,
    KEY.Key_N,
    KEY.Key_R,
]
HANG_SECONDS = 20
# The offscreen platform about itself, and QTest about a click that hit nothing.
NOT_THE_APPS = ("This plugin does not support", "not accepted by receiving widget")


class Monkey:
    def __init__(self, folder, seed):
        self.folder, self.chance, self.faults = folder, random.Random(seed), []
        self.player = None

    def play(self, actions, report=lambda done: None):
        """Gives every exception, Qt warning, hang, stale result and leaked thread."""
        weights = {self.fill: 25, self.click: 25, self.key: 25, self.turn_page: 7, self.choose: 3, self.point: 7}
        weights |= {self.pause: 6, self.restyle: 0.5, self.reopen: 0.2}

        def note(error):
            self.faults.append("".join(traceback.format_exception(error)))
            return "noted"

        def warned(_, __, message):
            if not any(remark in message for remark in NOT_THE_APPS):
                self.faults.append(f"Qt: {message}")

        usual_handler = qInstallMessageHandler(warned)
        with (
            mock.patch.object(sys, "excepthook", lambda _, error, __: note(error)),
            mock.patch.object(crashes, "note", note),
            mock.patch.object(questions, "confirm", self.confirm),
            mock.patch.object(questions, "_choose", lambda *asked: self.folder / f"picked.{asked[2]}"),
        ):
            self.reopen()
            for done in range(1, actions + 1):
                action, started = self.chance.choices(list(weights), list(weights.values()))[0], time.monotonic()
                action()
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                if time.monotonic() - started > HANG_SECONDS:
                    self.faults.append(f"action {done}, {action.__name__}, hung")
                self.faults += [f"action {done}, {action.__name__}: stale {what}" for what in self.stale()]
                report(done)
                if self.faults:
                    break
            self.close()
        qInstallMessageHandler(usual_handler)
        return self.faults

    def stale(self):
        window = self.player.window
        war, roll, route, table = window.war, window.roll, window.plan.route, window.table
        if any(result.war != war.war for result in (war.odds, war.simulation, war.trace) if result):
            yield "war"
        if (war.endings_chart.figure and not war.odds) or (war.rolls_list.sheet and not war.trace):
            yield "war chart"
        if roll.odds and roll.odds != roll_odds(roll.attack.value(), roll.defence.value(), rules=roll.choice.rules):
            yield "roll"
        if route.odds and route.odds.route != route.route:
            yield "route"
        if any(page.choice != window.rules_bar.choice for page in window.pages):
            yield "rules"
        headline = table.answer.headline.text()
        if "to conquer" in headline and not headline.startswith("{:,} v {:,}:".format(*table.game.battle.armies)):
            yield "battle"

    def within_reach(self, kind):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.player.window
        found = [widget for widget in top.findChildren(kind) if widget.isVisible() and widget.isEnabled()]
        return self.chance.choice(found) if found else None

    def fill(self):
        if line := self.within_reach(QLineEdit):
            box, texts = line.parent(), TEXTS
            if isinstance(box, CountBox):
                small = [self.chance.randint(box.limit.least, min(box.limit.most, 40)) for _ in range(30)]
                texts = [*TEXTS[:6], box.limit.least, box.limit.most, box.limit.most + 1, *small]
            line.setFocus()
            line.selectAll()
            text = str(self.chance.choice(texts))
            QTest.keyClicks(line, text) if text else QTest.keyClick(line, KEY.Key_Delete)

    def click(self):
        if isinstance(menu := QApplication.activePopupWidget(), QMenu) and menu.actions():
            QTest.mouseClick(
                menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(self.chance.choice(menu.actions())).center()
            )
        elif (
            button := self.within_reach(QAbstractButton)
        ) and button is not self.player.window.plan.odds_map.print_button:
            self.player.click(button, wait=False)

    def key(self):
        if QApplication.focusWidget() is not self.player.window.plan.odds_map.print_button:  # its dialog would wait
            key, modifier = self.chance.choice(
                [*((key, NONE) for key in KEYS), (KEY.Key_Z, CTRL), *[(KEY.Key_Space, NONE)] * 4]
            )
            self.player.press(key, modifier, wait=False)

    def turn_page(self):
        window = self.player.window
        for other in [*window.findChildren(QDialog), *filter(None, [QApplication.activePopupWidget()])]:
            other.close()
        window.activateWindow()
        window.bring_up(self.chance.choice([*window.pages, window.war, window.table, window.table]))

    def choose(self):
        combo = self.player.window.rules_bar.combo
        combo.setCurrentIndex(self.chance.randrange(combo.count()))

    def point(self):
        card = self.within_reach(self.chance.choice([Chart, SheetList]))
        view = card and (card.view if isinstance(card, SheetList) else card.figure and card.plot)
        if view:
            place = QPoint(self.chance.randint(1, view.width() + 1), self.chance.randint(1, view.height() + 1))
            if isinstance(card, Chart):
                card.figure.describe(self.chance.uniform(card.figure.x.low, card.figure.x.high), card.figure.y.high)
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def confirm(self, *_):
        return self.chance.random() < 0.5

    def pause(self):
        time.sleep(0.02)

    def restyle(self):
        window = self.player.window
        window.look.set_theme(self.chance.choice(["light", "dark"]))
        window.set_text_size(self.chance.randint(-2, 3))
        window.resize(*self.chance.choice([(800, 600), (1000, 700)]))

    def close(self):
        if self.player:
            self.turn_page()
            self.player.window.close()
            if running_threads(self.player.window) or any("dice" in each.name for each in threading.enumerate()):
                self.faults.append(f"threads outlived the window: {threading.enumerate()}")
            self.player.window.deleteLater()

    def reopen(self):
        self.close()
        self.player = Player(Window(self.folder))
        self.player.window.show()
        self.player.window.activateWindow()


def main(actions, seed="1"):
    def report(done):
        if done % 5_000 == 0:
            print(f"{done:,} actions: {memory()}, {len(QApplication.allWidgets()):,} widgets", flush=True)

    warnings.simplefilter("error")
    collect_garbage_here(application())
    with tempfile.TemporaryDirectory() as folder:
        faults = Monkey(Path(folder), int(seed)).play(int(actions), report)
    print(*faults or ["No faults."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
