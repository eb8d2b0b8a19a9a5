"""How long the window ever goes without answering."""

import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer

from risk_desktop.gui.worker import Worker
from tests.benchmarks.measuring import Row, ms


def longest_stall(window, action, most_seconds=3.0, is_busy=lambda: False):
    """The longest gap between ticks of a 1 ms timer, from the action until its work is done or time is up."""
    ticks, loop, workers = [time.perf_counter()], QEventLoop(), []

    def act():
        action()
        workers.extend(window.findChildren(Worker))

    def tick():
        ticks.append(time.perf_counter())
        idle.append(not is_busy() and not any(worker.busy for worker in workers))
        if idle[-30:].count(True) == 30 or ticks[-1] - ticks[0] > most_seconds:
            loop.quit()

    idle, timer = [], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, act)
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks))


def stall_row(work, stall, repaint):
    return Row(f"longest stall in {work}", ms(stall), "a repaint", stall / repaint, "50 ms", stall <= 0.05)
