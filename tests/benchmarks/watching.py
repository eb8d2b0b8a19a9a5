"""The real window, and how long it ever goes without answering."""

import gc
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from risk_desktop.gui.app import application, collect_garbage_here
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.window import Window
from risk_desktop.gui.worker import Worker


@cache
def start():
    return collect_garbage_here(application())


@contextmanager
def opened(folder=None):
    start()
    with tempfile.TemporaryDirectory() as scratch:
        window = Window(Path(folder or scratch))
        window.resize(1280, 720)
        window.show()
        settle(window)
        try:
            yield window
        finally:
            window.close()
            window.deleteLater()


def opening(window, tab):
    """The seconds until a tab shows its game."""
    gc.collect()  # what the earlier rows left behind is no part of it
    begun = time.perf_counter()
    window.show_tab(tab)
    settle(window)
    return time.perf_counter() - begun


def longest_stall(window, action, most_seconds=3.0):
    """The longest gap between ticks of a 1 ms timer, from the action until its work is done or time is up."""
    ticks, loop, workers = [time.perf_counter()], QEventLoop(), []

    def act():
        action()
        workers.extend(window.findChildren(Worker))

    def tick():
        ticks.append(time.perf_counter())
        idle.append(not any(worker.busy for worker in workers))
        if idle[-30:].count(True) == 30 or ticks[-1] - ticks[0] > most_seconds:
            loop.quit()

    idle, timer = [], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, act)
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks))


def until_painted(action, repeats, before=lambda: None):
    """The median and the longest time from an action to its result on screen."""
    times = []
    for _ in range(repeats):
        before()
        begun = time.perf_counter()
        action()
        for _ in range(3):  # lay out, then paint
            QApplication.processEvents()
        times.append(time.perf_counter() - begun)
    return statistics.median(times), max(times)


def repaint(window):
    return until_painted(window.grab, 20)[0]
