"""`risk-desktop --self-test`: press every run button of the real window, and see that each chart fills."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QAbstractButton

from risk_desktop.engine.rules.editions import editions
from risk_desktop.gui.charts import printout
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.dialogs import help_pages
from risk_desktop.gui.page import Page
from risk_desktop.gui.widgets.card import Card
from risk_desktop.gui.window import Window
from risk_desktop.gui.worker import Worker

_PATIENCE_SECONDS = 60


def settle(window: Window) -> None:
    """Run the event loop until no worker is busy."""
    deadline, quiet = time.monotonic() + _PATIENCE_SECONDS, 0
    while quiet < 2:
        if time.monotonic() > deadline:
            raise TimeoutError("a job did not finish")
        loop = QEventLoop()
        QTimer.singleShot(5, loop.quit)
        loop.exec()
        quiet = 0 if any(worker.busy for worker in window.findChildren(Worker)) else quiet + 1


def _tour(window: Window) -> Iterator[Page]:
    """Bring each page into view with its run buttons pressed."""
    war, roll, table = window.war, window.roll, window.table
    presses: dict[Page, list[QAbstractButton]] = {
        war: [war.simulating.button, war.fight_button],
        roll: [roll.match_ups_button, roll.simulating.button],
        window.plan.route: [window.plan.route.simulating.button],
        table: [table.board.controls.buttons[action] for action in ("roll", "undo", "roll", "blitz")],
    }
    for page in window.pages:
        window.bring_up(page)
        settle(window)
        for button in presses.get(page, []):
            button.click()
            settle(window)
            if button is roll.match_ups_button and not roll.match_ups:  # the next press replaces them
                raise RuntimeError("the match-ups got no data")
        yield page


def _check(window: Window, folder: Path, screenshots: Path | None) -> Iterator[str]:
    if not editions() or window.windowIcon().pixmap(32).isNull():
        yield "The rules or the icon are missing."
    for page in _tour(window):
        for card in page.findChildren(Card):
            drawn = not isinstance(card, Chart) or (card.plot is not None and card.plot.drawn)
            if not (card.sheet and card.sheet.length and drawn) and card is not window.roll.match_ups_list:
                yield f"{page.key}: {card.accessibleName()} got no data."
        if message := window.messages.text.text():
            yield f"{page.key}: {message}"
        name = "plan" if page is window.plan.route else page.key
        if screenshots and not window.grab().save(str(screenshots / f"{name}.png")):
            yield f"Cannot write {screenshots / name}.png."
    if window.plan.odds_map.table:
        printout.save_pdf(folder / "odds-map.pdf", window.plan.odds_map.table, "Self-test")
    if not window.table.log.games():
        yield "The game was not saved."
    for dialog in (window.edit_house_rules(), help_pages.show_help(window), help_pages.show_about(window)):
        settle(window)
        dialog.reject()


def faults(folder: Path, screenshots: Path | None) -> list[str]:
    found: list[str] = []
    usual_hook, sys.excepthook = sys.excepthook, lambda _, error, __: found.append(repr(error))
    window = None
    try:
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
        window = Window(folder)
        window.show()
        found.extend(_check(window, folder, screenshots))
    except Exception as error:
        found.append(repr(error))
    finally:
        if window:
            window.close()
        sys.excepthook = usual_hook
    return found
