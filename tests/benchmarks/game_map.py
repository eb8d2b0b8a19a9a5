"""The Game tab's map: opening it, its actions in a long game, and its longest stalls."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from unittest import mock

from PySide6.QtCore import QPointF

from risk_desktop.board.actions import Attack, Fortify, Place, SetBoard
from risk_desktop.board.deal import deal
from risk_desktop.board.players import Seat, players_named
from risk_desktop.gui.motion import Motion
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.tab import TabName
from risk_desktop.session import marking
from risk_desktop.store.files import DATA_VARIABLE
from risk_desktop.store.log import Log
from tests.benchmarks.measuring import Row, ms
from tests.benchmarks.stalls import longest_stall, stall_row
from tests.benchmarks.watching import opened, opening, repaint, until_painted
from tests.game.playing import AtTheBoard, blitz

_TURNS = 200
_SIDE = 32  # of a square map with nearly as many territories as may be


def first_openings():
    """Each in a process of its own, after one that compiles the modules as installing does."""
    with tempfile.TemporaryDirectory() as compiled:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": compiled}
        command = [sys.executable, "-m", "tests.benchmarks.open_game"]
        printed = [subprocess.check_output(command, env=environment).split() for _ in range(4)][1:]
    return [statistics.median(map(float, column)) for column in zip(*printed, strict=True)]


def grid_map(path):
    cells = [(x, y) for x in range(_SIDE) for y in range(_SIDE - 1)]
    lines = ["[Map]", "[Continents]", *(f"Land {x}=1" for x in range(_SIDE)), "[Territories]"]
    for x, y in cells:
        beside = [f"T{x + i} {y + j}" for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0)) if (x + i, y + j) in cells]
        lines.append(f"T{x} {y},{40 * x},{40 * y},Land {x},{','.join(beside)}")
    path.write_text("\n".join(lines))
    return path


def strongest_front(board):
    """Of the player in turn, against the player who has most territories, so that nobody is ever put out."""

    def appeal(front):
        here, there = (board.holdings[each] for each in front)
        return len(board.territories_of(there.owner)), here.armies - there.armies

    fronts = [(here, there) for here, there in board.map.borders if board.is_mine(here) and not board.is_mine(there)]
    return max(fronts, key=appeal)


def write_long_game(folder):
    """Four players. Each turn has placing, up to three battles and a move."""
    table = AtTheBoard().table
    players = players_named(["Red", "Blue", "Green", "Yellow"])
    table.record(SetBoard(deal(table.board, players, Random(1))))
    for _ in range(_TURNS):
        table.record(Place(((strongest_front(table.board)[0], table.board.to_place + 6),)))
        for _ in range(3):
            source, target = strongest_front(table.board)
            if table.board.holdings[source].armies > 1:
                table.propose(Attack(source, target))
                blitz(table)
        if table.board.is_mine(target) and table.board.holdings[target].armies > 1:
            table.record(Fortify(target, source, 1))
        table.next_turn()
    Log(folder).save(table.game)


def actions(tab):
    """One turn, an action at a time."""
    view, (source, target) = tab.board_view, strongest_front(tab.table.board)
    yield "a tap on a territory", lambda: view.map.territory_chosen.emit(source)
    yield "placing", view.panel.main.click
    yield "a digit", view.panel.keypad.digits["9"].click
    yield "proposing a battle", lambda: view.map.territory_chosen.emit(target)
    yield "a blitz", view.panel.main.click
    yield "Undo", tab.undo_button.click
    yield "Redo", tab.redo_button.click
    for name, show in (("the large battle", tab.show_battle), ("the log", tab.toggle_log), ("the map", tab.show_map)):
        yield f"turning to {name}", show
    yield "Next turn", tab.next_turn_button.click
    marking.choose_seat(tab.table, player := tab.table.board.turn, Seat.ACROSS)
    source, target = strongest_front(tab.table.board)
    view.map.territory_chosen.emit(target)
    settle(tab.window())
    yield "a conquest as a result", view.panel.main.click
    view.line.setText(f"{tab.table.board.map.territories[source]} 12")
    yield "a typed line", view.enter_line
    yield "asking about your next turn", view.ask_button.click
    marking.choose_seat(tab.table, player, Seat.HERE)
    tab.next_turn_button.click()
    settle(tab.window())


def long_game_rows(folder):
    write_long_game(folder)
    for _ in range(2):  # the first time imports the tab
        with opened() as window:
            empty = opening(window, TabName.GAME)
    with opened(folder) as window:
        full = opening(window, TabName.GAME)
        if len(window.tab.table.game.turns) <= _TURNS:
            raise SystemExit("The long game did not open.")
        yield Row(
            f"opening a game of {_TURNS} turns", ms(full), f"no game: {ms(empty)}", full / empty, "0.3 s", full <= 0.3
        )
        base, times = repaint(window), defaultdict(list)
        with mock.patch.object(Motion, "enabled", new=False):
            for _ in range(15):
                for name, action in actions(window.tab):
                    times[name].append(until_painted(action, 1)[0])
                    settle(window)
        for name, taken in times.items():
            usual = statistics.median(taken)
            work, baseline = f"{name} in it, saved and on screen", f"a repaint: {ms(base)}"
            yield Row(work, ms(usual), baseline, usual / base, "30 ms", usual <= 0.03)


def runs(window, folder):
    """Each sets its inputs up, and gives its name and what starts it."""
    tab = window.tab

    def line(text):
        tab.board_view.line.setText(text)
        tab.board_view.enter_line()

    line("blue north america, blue europe, blue africa, blue asia, blue south america, blue australia")
    line(", ".join(f"{name} 2" for name in tab.table.board.map.territories))
    line("blue ukraine 25, alaska 15, red asia")
    settle(window)
    yield "the search for Asia from two stacks", lambda: line("asia")
    tab.session.switch_to(tab.session.next_game())
    yield f"opening a map of {_SIDE * (_SIDE - 1)} territories", lambda: tab.menu.open_file(grid_map(folder / "g.map"))


def rows():
    loading, first, loaded = first_openings()
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, {DATA_VARIABLE: folder}):
        yield from long_game_rows(Path(folder))
        with opened() as window:
            base = repaint(window)
            yield stall_row("loading the tabs ahead", loading, base)
            work, baseline = "longest stall in a new process's first visit to Game", f"a repaint: {ms(base)}"
            measured, met = f"{ms(first)}; the start loads {loaded:.0f} of its modules", first <= 0.05 and not loaded
            yield Row(work, measured, baseline, first / base, "50 ms; none", met)
            view = window.show_tab(TabName.GAME).board_view.map
            settle(window)
            for work, action in (("zoom", lambda: view.zoom(1.03)), ("pan", lambda: view.pan(QPointF(4, 3)))):
                step, worst = until_painted(action, 30)
                measured = f"{ms(step)}, at worst {ms(worst)}"
                yield Row(f"a step of {work}", measured, "a repaint", step / base, "50 ms", worst <= 0.05)
            for work, action in runs(window, Path(folder)):
                stall = longest_stall(window, action)
                yield stall_row(work, stall, base)
                window.tab.cancel()
                settle(window)
