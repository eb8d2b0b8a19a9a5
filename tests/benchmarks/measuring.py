"""Timing, and one row of the printed table."""

import time
import tracemalloc
from dataclasses import dataclass


@dataclass
class Row:
    work: str
    measured: str
    baseline: str
    ratio: float
    target: str = ""
    met: bool = True

    def __str__(self):
        ratio = f"{self.ratio:,.0f}x" if self.ratio >= 10 else f"{self.ratio:.2g}x"
        target = self.target if self.met else f"{self.target}, MISSED"
        return f"| {self.work} | {self.measured} | {self.baseline} | {ratio} | {target} |"


def seconds(action, repeats=3, before=lambda: None):
    """The best of several runs: the others met more noise."""
    times = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(action):
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def ms(duration):
    return f"{duration * 1e3:,.{0 if duration >= 0.01 else 1 if duration >= 0.001 else 2}f} ms"
