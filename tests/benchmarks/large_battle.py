"""The large battle with a long log, in motion, and with a huge battle."""

import random
import statistics
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from risk_desktop.gui.motion import Motion, finish_motion
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.tab import TabName
from risk_desktop.store.log import Log
from tests.benchmarks.measuring import Row, ms, seconds
from tests.benchmarks.stalls import longest_stall
from tests.benchmarks.watching import opened, opening, repaint, until_painted
from tests.game.playing import roll, table_of

_LONG_LOG = 100_000
_FRAMES = 20


def write_long_log(folder):
    """100,000 rolls thrown one by one, in battles of up to 100 a side, all in the game that will be resumed."""
    table, chance = table_of(100, 100, players=[f"Player {seat}" for seat in range(1, 7)]), random.Random(1)
    while table.game.state.rolls < _LONG_LOG:
        if table.battle.ended:
            table.next_turn()
            table.begin((chance.randint(2, 100), chance.randint(1, 100)), table.battle.terms)
        roll(table)
    Log(folder).save(table.game)


def start_up(folder):
    def once():
        with opened(folder):
            pass

    return seconds(once, 5)


def set_up(window, armies):
    window.tab.show_battle()
    table = window.tab.table
    table.begin((armies, armies), table.battle.terms)
    settle(window)
    finish_motion(window)


def rolling(window):
    """The median and the longest time from the press until the result is saved and painted, with motion off."""
    set_up(window, 100)
    Motion.enabled = False
    times = []
    for _ in range(30):
        times.append(until_painted(window.tab.large_battle.roll.click, 1)[0])
        settle(window)
    Motion.enabled = True
    return statistics.median(times), max(times)


def longest_frame(window, button):
    """Of a move's motion, and then of its result's: each is the best of three moves, as the others met noise."""

    def frames():
        set_up(window, 100)
        button.click()
        QApplication.processEvents()
        for _ in range(2):
            running = [motion for motion in window.findChildren(Motion) if motion.running]
            for motion in running:
                motion.pause()
            for frame in range(1, _FRAMES + 1):

                def advance(frame=frame, running=running):
                    for motion in running:
                        motion.setCurrentTime(motion.duration() * frame // _FRAMES)

                yield until_painted(advance, 1)[0]

    return min(max(frames()) for _ in range(3))


def long_log_rows(folder):
    empty, full = start_up(None), start_up(folder)
    yield Row(
        "start-up with 100,000 rolls logged",
        ms(full),
        f"no log: {ms(empty)}",
        full / empty,
        "+100 ms",
        full - empty < 0.1,
    )
    with opened() as window:
        first_empty, roll_empty = opening(window, TabName.GAME), rolling(window)[0]
    with opened(folder) as window:
        first = opening(window, TabName.GAME)
        if window.tab.table.game.state.rolls != _LONG_LOG:
            raise SystemExit("The long game did not open.")
        yield Row("opening that game", ms(first), f"no log: {ms(first_empty)}", first / first_empty, "1 s", first < 1)
        usual, worst = rolling(window)
        measured, baseline = f"{ms(usual)}, at worst {ms(worst)}", f"no log: {ms(roll_empty)}"
        yield Row("a roll saved and on screen in it", measured, baseline, usual / roll_empty, "30 ms", usual <= 0.03)
        base = repaint(window)
        for move, button in (("roll", window.tab.large_battle.roll), ("blitz", window.tab.large_battle.blitz)):
            frame = longest_frame(window, button)
            yield Row(
                f"longest frame of a {move}'s motion",
                ms(frame),
                f"a repaint: {ms(base)}",
                frame / base,
                "20 ms",
                frame < 0.02,
            )


def rows():
    with tempfile.TemporaryDirectory() as folder:
        write_long_log(Path(folder))
        yield from long_log_rows(folder)
    with opened() as window:
        opening(window, TabName.GAME)
        set_up(window, 1_000_000)
        stall, base = longest_stall(window, window.tab.large_battle.blitz.click, 20), repaint(window)
        if not window.tab.table.battle.ended:
            raise SystemExit("The blitz did not finish.")
        work = "longest stall in a blitz of 1,000,000 v 1,000,000"
        yield Row(work, ms(stall), f"a repaint: {ms(base)}", stall / base, "no freeze", stall <= 0.1)
