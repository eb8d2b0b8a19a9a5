"""Saving the turn after every change, off the window's thread."""

from pathlib import Path

from PySide6.QtCore import QObject

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.work import Progress, Work
from risk_desktop.game.marks.turn import Turn
from risk_desktop.gui.worker import Worker
from risk_desktop.store.position import NewerFormatError, save_turn, stored_turn


class TurnKeeper(QObject):
    """One save runs at a time, so that an earlier turn can never land on top of a later one."""

    def __init__(self, parent: QObject, folder: Path) -> None:
        super().__init__(parent)
        self.worker, self.problem = Worker(self), ""  # the problem is why the stored turn could not be used
        self._folder, self._may_save, stored = folder, True, None
        try:
            stored = stored_turn(folder)
        except InputError as error:
            self.problem, self._may_save = str(error), not isinstance(error, NewerFormatError)
        self.turn = self._written = stored or Turn(classic_map())

    def keep(self, turn: Turn) -> None:
        self.turn = turn
        self._save_latest()

    def finish(self) -> None:
        while self.worker.busy:
            self.worker.wait()

    def _save_latest(self, _: None = None) -> None:
        if self._may_save and self.turn != self._written and not self.worker.busy:
            self._written = self.turn
            self.worker.start(self._save(self.turn), self._save_latest)

    def _save(self, turn: Turn) -> Work[None]:
        yield Progress(0)
        save_turn(self._folder, turn)
