"""The Board tab: opening it, and its longest stalls. The baseline is one repaint of the whole window."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QPointF

from risk_desktop.gui.self_test import settle
from risk_desktop.gui.tab import TabName
from risk_desktop.store.files import DATA_VARIABLE
from tests.benchmarks.measuring import Row, ms
from tests.benchmarks.watching import longest_stall, opened, repaint, until_painted

_SIDE = 32  # of a square map with nearly as many territories as may be


def first_openings():
    """Each in a process of its own, after one that compiles the modules as installing does."""
    with tempfile.TemporaryDirectory() as compiled:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": compiled}
        command = [sys.executable, "-m", "tests.benchmarks.open_board"]
        printed = [subprocess.check_output(command, env=environment).split() for _ in range(4)][1:]
    return statistics.median(float(seconds) for seconds, _ in printed), int(printed[0][1])


def grid_map(path):
    cells = [(x, y) for x in range(_SIDE) for y in range(_SIDE - 1)]
    lines = ["[Map]", "[Continents]", *(f"Land {x}=1" for x in range(_SIDE)), "[Territories]"]
    for x, y in cells:
        beside = [f"T{x + i} {y + j}" for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0)) if (x + i, y + j) in cells]
        lines.append(f"T{x} {y},{40 * x},{40 * y},Land {x},{','.join(beside)}")
    path.write_text("\n".join(lines))
    return path


def runs(window, folder):
    """Each sets its inputs up, and gives its name and what starts it."""
    tab = window.show_tab(TabName.BOARD)
    marking, board = tab.marking, tab.marking.turn.map

    def want(continent, **stacks):
        marking.clear()
        for name, armies in stacks.items():
            marking.pick(board.territories.index(name.replace("_", " ")))
            marking.set_role(marking.turn.marks[0].role)
            marking.set_armies(armies)
        marking.pick_continent([each.name for each in board.continents].index(continent))
        settle(window)

    want("South America", North_Africa=12, Central_America=9)
    yield "the search for South America from two stacks", lambda: marking.set_reinforcements(8)
    tab.simulating.button.click()
    settle(window)
    tab.simulating.times.setValue(10_000_000)
    yield "10^7 simulated turns of that", tab.simulating.button.click
    want("Asia", Ukraine=25, Alaska=15)
    yield "the search for Asia from two stacks", lambda: marking.set_reinforcements(10)
    marking.clear()
    yield (
        f"opening a map of {_SIDE * (_SIDE - 1)} territories",
        lambda: tab.map_menu.open_file(grid_map(folder / "g.map")),
    )


def rows():
    opening, loaded = first_openings()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, {DATA_VARIABLE: folder}),
        opened() as window,
    ):
        base = repaint(window)
        measured = f"{ms(opening)}; the start loads {loaded} of its modules"
        met = opening <= 0.3 and not loaded
        yield Row("opening the Board", measured, f"a repaint: {ms(base)}", opening / base, "300 ms; none", met)
        view = window.show_tab(TabName.BOARD).view
        settle(window)
        for work, action in (("zoom", lambda: view.zoom(1.03)), ("pan", lambda: view.pan(QPointF(4, 3)))):
            step, worst = until_painted(action, 30)
            measured = f"{ms(step)}, at worst {ms(worst)}"
            yield Row(
                f"a step of {work} on the classic map", measured, "a repaint", step / base, "50 ms", worst <= 0.05
            )
        for work, action in runs(window, Path(folder)):
            stall = longest_stall(window, action)
            yield Row(f"longest stall in {work}", ms(stall), "a repaint", stall / base, "50 ms", stall <= 0.05)
            window.tab.cancel()
            settle(window)
