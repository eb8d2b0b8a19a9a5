"""Running the engine's generators on a QThread. This is the only QThread code."""

import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.work import Progress, Run, Work
from risk_desktop.gui import crashes

T = TypeVar("T")

_REPORT_SECONDS = 0.1
_FRAME_SECONDS = 0.008
_REFINING_SECONDS = 0.003  # once there is something to show, the rest is less worth waiting for
_LONGEST_PAUSE_SECONDS = 0.05

_window_rests = threading.Event()
_window_rests.set()


@contextmanager
def window_first() -> Iterator[None]:
    """Workers pause between their steps meanwhile.

    Only one thread runs Python at a time. Beside a busy worker, each of the hundreds of calls between Qt and
    Python that it takes to lay out and paint a chart would wait for its turn.
    """
    outermost = _window_rests.is_set()
    _window_rests.clear()
    try:
        yield
    finally:
        if outermost:
            _window_rests.set()


@dataclass(eq=False)
class _Job:
    work: Generator[Any, None, Any]
    show: Callable[[Any], None]
    cancelled: Callable[[], None] | None
    started: float
    fraction: float = 0.0
    latest: object = None
    shown: object = None
    error: Exception | None = None
    done: bool = False

    def step(self) -> None:
        try:
            item = next(self.work)
        except StopIteration as end:
            self.latest, self.done = end.value, True
        except Exception as error:
            self.error, self.done = error, True
        else:
            if isinstance(item, Progress):
                self.fraction = item.fraction
            else:
                self.latest = item


class _Thread(QThread):
    advanced = Signal(object)

    def __init__(self, job: _Job, parent: QObject) -> None:
        super().__init__(parent)
        self._job = job

    def run(self) -> None:
        if sys.platform == "linux":  # there it lowers this thread and its dice threads alone, so the window comes first
            with suppress(OSError):
                os.nice(5)
        due = time.monotonic() + _REPORT_SECONDS
        with closing(self._job.work):
            while not self._job.done and not self.isInterruptionRequested():
                _window_rests.wait(_LONGEST_PAUSE_SECONDS)
                had_nothing = self._job.latest is None
                self._job.step()
                first_snapshot = had_nothing and self._job.latest is not None
                if self._job.done or first_snapshot or time.monotonic() >= due:
                    due = time.monotonic() + _REPORT_SECONDS
                    self.advanced.emit(self._job)


class Worker(QObject):
    """One job at a time: a new one supersedes the last, whose results are then never shown."""

    changed = Signal()  # it started, advanced or stopped
    failed = Signal(object)  # an InputError, or the words for any other exception

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._threads: list[_Thread] = []

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def fraction(self) -> float:
        return self._job.fraction if self._job else 0.0

    @property
    def seconds_left(self) -> float | None:
        """Once there is enough to go by."""
        elapsed = time.monotonic() - self._job.started if self._job else 0.0
        return elapsed * (1 - self.fraction) / self.fraction if elapsed > 0.5 and 0 < self.fraction < 1 else None

    def start(
        self,
        work: Run[T] | Work[T],
        show: Callable[[T], None],
        *,
        cancelled: Callable[[], None] | None = None,
        quick: bool = False,
    ) -> None:
        """`show` gets each snapshot and the result. `quick` work, whose steps are short, gets a frame here first."""
        self.stop()
        job = self._job = _Job(work, show, cancelled, time.monotonic())
        while quick and not job.done:
            if time.monotonic() - job.started >= (_FRAME_SECONDS if job.latest is None else _REFINING_SECONDS):
                break
            job.step()
        if not job.done:
            thread = _Thread(job, self)
            thread.advanced.connect(self._report)
            thread.finished.connect(self._release)
            self._threads.append(thread)
            thread.start()
        self._report(job)

    def stop(self) -> None:
        """Drop the job and whatever it has not shown."""
        for thread in self._threads:
            thread.requestInterruption()
        if self._job:
            self._job = None
            self.changed.emit()

    def cancel(self) -> None:
        """Stop, and keep what the job has."""
        job = self._job
        if job:
            self._report(job)
        if job and job is self._job:
            self.stop()
            if job.cancelled:
                job.cancelled()

    def wait(self) -> bool:
        """Let the job run to its end, and show the result. False if it failed."""
        job = self._job
        for thread in self._threads:
            thread.wait()
        if job:
            self._report(job)
        return not (job and job.error)

    def shut_down(self) -> None:
        self.stop()
        for thread in self._threads:
            thread.wait()
        self._release()

    @Slot(object)
    def _report(self, job: _Job) -> None:
        if job is not self._job:
            return
        done, latest = job.done, job.latest  # in this order: the thread sets them in the other
        if done:
            self._job = None
        self.changed.emit()
        if done and job.error:
            self.failed.emit(job.error if isinstance(job.error, InputError) else crashes.note(job.error))
        elif latest is not job.shown or (done and latest is None):
            job.shown = latest
            with window_first():
                job.show(latest)

    @Slot()
    def _release(self) -> None:
        for thread in [thread for thread in self._threads if thread.isFinished() or thread is self.sender()]:
            thread.wait()
            self._threads.remove(thread)
            thread.deleteLater()
