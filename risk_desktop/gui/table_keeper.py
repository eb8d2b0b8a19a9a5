"""The window's one `Table`, kept in step with the log of games. The Table tab and the Board share it.

Trouble with the log never stops a game: `problem` says what it is, and a timer tries again until it is over.
"""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, QTimer, Signal

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.work import Work
from risk_desktop.game.game import Game
from risk_desktop.game.guide import Setup
from risk_desktop.game.table import Table, new_game
from risk_desktop.gui import crashes
from risk_desktop.gui.tab import Host
from risk_desktop.gui.worker import Worker
from risk_desktop.report import table_words
from risk_desktop.store.log import DamagedGameError, Log, NewerLogError, UnavailableError

_RETRY_MS = 500
_RETRIES_A_PAUSE = 6  # how long a player must leave the stand-in alone before the last game takes its place


class TableKeeper(QObject):
    changed = Signal()  # the game changed and, if that could be done, was saved
    news = Signal()  # `problem` changed, or there is a notice to take
    resumed_late = Signal()  # the log could be read at last, and its game has taken the place of a stand-in

    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self.log, self.table = Log(data_folder), Table(editions()[0])
        self.problem = ""
        self._notices: list[str] = []
        self._resuming = True  # the game played last has not been read yet
        self._waiting: list[Callable[[], object]] | None = []  # until the first try at that is over
        self._loader = Worker(self)
        self._loader.failed.connect(self._give_up_resuming)
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._try_again)
        self.table.watchers.append(self._table_changed)

    @classmethod
    def of(cls, host: Host) -> "TableKeeper":
        """It begins to read the log when it is first asked for, so that a long log never delays the start."""
        keeper = host.shared(cls)
        if keeper.parent() is None:
            keeper.setParent(cast(QObject, host))
            keeper.table.edition, keeper.table.game = host.edition, new_game(host.edition)
            keeper._try_again()
        return keeper

    @property
    def is_ready(self) -> bool:
        return self._waiting is None

    @property
    def is_resuming(self) -> bool:
        """Whether the game on the table only stands in for the one played last."""
        return self._resuming

    def when_ready(self, action: Callable[[], object]) -> None:
        """Now, or once the log has been read. A refusal becomes a notice."""
        if self._waiting is not None:
            self._waiting.append(action)
            return
        try:
            action()
        except InputError as error:
            self._notify(str(error))

    def fight(self, setup: Setup) -> None:
        self.when_ready(lambda: self.table.begin(setup))

    def switch_to(self, game: Game) -> None:
        """Put a new game or an earlier one on the table. It is the one that resumes from now on."""
        self._resuming, game.unsaved.state = False, True
        self.table.open(game)

    def take_notice(self) -> str:
        notices, self._notices = [*self._notices, self.log.take_notice()], []
        return " ".join(filter(None, notices))

    def save(self) -> bool:
        """Write what waits. False if that leaves anything unsaved."""
        game = self.table.game
        self._resuming = self._resuming and not (game.moves or game.attack_seen)
        if game.unsaved and not self._resuming:
            try:
                self.log.save(game)
            except UnavailableError as error:
                self._set_problem(table_words.not_saved(str(error)))
            except Exception as bug:  # it must neither hide a move nor let the window close unasked
                self._set_problem(table_words.not_saved(crashes.note(bug)))
                self.stop_trying()  # until the next change, or the error log would fill up
            else:
                self._set_problem("")
        return not game.unsaved

    def stop_trying(self) -> None:
        self._retry.stop()

    def _table_changed(self) -> None:
        self.save()
        if self._resuming and self.is_ready and self.table.game.unsaved:  # or the next digit would reach another battle
            self._loader.stop()
            self._retry.start(_RETRIES_A_PAUSE * _RETRY_MS)
        self.changed.emit()

    def _try_again(self) -> None:
        if self._resuming:
            self._loader.start(self._last_game(), self._resume)
        else:
            self.save()

    def _last_game(self) -> Work[Game | InputError | None]:
        try:
            return (yield from self.log.load())
        except (UnavailableError, DamagedGameError) as error:
            return error

    def _resume(self, found: Game | InputError | None) -> None:
        if not self._resuming:  # a roll came first
            return
        is_late = self.is_ready
        if isinstance(found, NewerLogError):
            self._resuming = False
            self._set_problem(table_words.not_saved(str(found)))
        elif isinstance(found, UnavailableError):
            self._set_problem(table_words.not_resumed(str(found)))
            if is_late:
                return
        else:
            self._resuming = False
            self._notify(str(found) if isinstance(found, DamagedGameError) else "")
            self._set_problem("")
        waiting, self._waiting = self._waiting or [], None
        self.table.open(found if isinstance(found, Game) else self.table.game)
        for action in waiting:
            self.when_ready(action)
        if is_late:
            self.resumed_late.emit()

    def _give_up_resuming(self, bug: str) -> None:
        self._notify(bug)
        self._resume(None)

    def _notify(self, notice: str) -> None:
        self._notices.append(notice)
        self.news.emit()

    def _set_problem(self, problem: str) -> None:
        self.problem = problem
        if problem:
            self._retry.start(_RETRY_MS)
        self.news.emit()
