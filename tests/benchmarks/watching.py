"""The real window, and how long it takes to show things."""

import gc
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PySide6.QtWidgets import QApplication

from risk_desktop.gui.app import application, collect_garbage_here
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.window import Window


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
