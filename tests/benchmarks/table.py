"""The Table tab with a long log and with huge battles."""

import tempfile
import time
from pathlib import Path

from risk_desktop.gui.page import Handover
from risk_desktop.gui.self_test import settle
from risk_desktop.store.log import Log
from tests.benchmarks.measuring import Row, ms, seconds
from tests.benchmarks.watching import longest_stall, opened, repaint, until_painted
from tests.table.playing import game_of, roll


def write_long_log(folder):
    """100,000 rolls thrown one by one, all in the game that will be resumed."""
    game = game_of(100, 100)
    while game.rolls < 100_000:
        if 0 in game.battle.armies:
            game.begin((100, 100))
            game.rename(tuple(f"Player {(len(game.battles) + side) % 6}" for side in (0, 1)))
        roll(game)
    Log(folder).save(game)


def start_up(folder):
    def once():
        with opened(folder):
            pass

    return seconds(once, 5)


def resuming(window):
    begun = time.perf_counter()
    window.bring_up(window.table)
    settle(window)
    return time.perf_counter() - begun


def rolling(window):
    window.table.take_over(Handover("table", 100, 100))
    settle(window)
    times = []
    for _ in range(30):
        times.append(until_painted(window.table.board.controls.buttons["roll"].click, 1)[0])
        settle(window)
    return sorted(times)[len(times) // 2], max(times)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        write_long_log(Path(folder))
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
            first_empty, roll_empty = resuming(window), rolling(window)[0]
        with opened(folder) as window:
            first, (usual, worst) = resuming(window), rolling(window)
        yield Row("first showing the Table tab with them", ms(first), f"no log: {ms(first_empty)}", first / first_empty)
        measured = f"{ms(usual)}, at worst {ms(worst)}"
        yield Row(
            "a roll saved and on screen with them",
            measured,
            f"no log: {ms(roll_empty)}",
            usual / roll_empty,
            "50 ms",
            usual <= 0.05,
        )
    with opened() as window:
        resuming(window)
        window.table.take_over(Handover("table", 1_000_000, 1_000_000))
        settle(window)
        stall, base = longest_stall(window, window.table.board.controls.buttons["blitz"].click, 20), repaint(window)
        if not window.table.game.battle.conquered:
            raise SystemExit("The blitz did not finish.")
        yield Row(
            "longest stall in a blitz of 1,000,000 v 1,000,000",
            ms(stall),
            f"a repaint: {ms(base)}",
            stall / base,
            "no freeze",
            stall <= 0.1,
        )
