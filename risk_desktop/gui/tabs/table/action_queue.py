"""Keys and taps count in the order in which they came, even while the log is read or a long blitz is thrown."""

from collections import deque
from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.worker import Worker
from risk_desktop.report.numbers import localised

P = ParamSpec("P")
Queue = TypeVar("Queue", bound="ActionQueue")


def in_turn(method: Callable[Concatenate[Queue, P], None]) -> Callable[Concatenate[Queue, P], None]:
    """A call of the method waits for those before it."""

    @wraps(method)
    def queued(self: Queue, /, *values: P.args, **named: P.kwargs) -> None:
        self.do(partial(method, self, *values, **named))

    return queued


class ActionQueue(QObject):
    begun = Signal()  # before each action
    refused = Signal(str)
    done = Signal()  # with all that can be done for now

    def __init__(self, parent: QObject, keeper: TableKeeper) -> None:
        super().__init__(parent)
        self.thrower = Worker(self)
        self.thrower.failed.connect(self._throw_failed)
        keeper.changed.connect(self.thrower.stop)  # a move that is being thrown would no longer follow
        self._keeper, self._running = keeper, False
        self._waiting: deque[Callable[[], object]] = deque()

    def do(self, action: Callable[[], object]) -> None:
        self._waiting.append(action)
        self._keeper.when_ready(self.go_on)

    def drop_all(self) -> None:
        self._waiting.clear()
        self.thrower.stop()

    def go_on(self) -> None:
        if self._running:
            return
        self._running = True
        try:
            while self._waiting and not self.thrower.busy:
                self.begun.emit()
                try:
                    self._waiting.popleft()()
                except InputError as error:
                    self.refused.emit(localised(str(error)))
        finally:
            self._running = False
        self.done.emit()

    def _throw_failed(self, reason: str) -> None:
        self._waiting.clear()
        self.refused.emit(str(reason))
