"""The log of games: one SQLite file, written in one transaction a move.

Trouble with the file never stops a game. It is kept in memory, `problem` says why it is not being
saved, and the next move tries again with all that is owed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from risk_desktop.engine.limits import InputError, one_line
from risk_desktop.engine.work import Progress, Work
from risk_desktop.store import log_schema
from risk_desktop.store.files import unused_path
from risk_desktop.table.game import Game, Unsaved

FILE_NAME = "games.sqlite"
_LOCK_WAIT_SECONDS = 1.0
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class _DamagedError(Exception):
    pass


class _UnavailableError(Exception):
    pass


@dataclass(frozen=True)
class Summary:
    key: int
    started: str
    players: list[str]
    rolls: int


class Log:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.problem = ""  # why the game is not being saved
        self._notice = self._told = ""

    def take_news(self) -> str:
        """What has happened to the log that the player has not been told yet."""
        news = " ".join(filter(None, [self._notice, self.problem if self.problem != self._told else ""]))
        self._notice, self._told = "", self.problem
        return news

    @contextmanager
    def _open(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """One transaction. No connection outlives it, so any thread and any window may come next."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False)) as db, db:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = db.execute("PRAGMA user_version").fetchone()[0]
                if version > log_schema.VERSION:
                    raise _UnavailableError("it is from a newer version of Risk Desktop, and is left untouched")
                if version != log_schema.VERSION:
                    if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                        raise _DamagedError
                    log_schema.create(db)
                yield db
        except OSError as error:
            raise _UnavailableError(error.strerror) from error
        except sqlite3.Error as error:
            # An error without a code is Python's own, about text that cannot be decoded.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE_CODES:
                raise _DamagedError from error
            raise _UnavailableError(str(error)) from error

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Turn trouble into a message."""
        try:
            try:
                yield
            except _DamagedError:
                self._set_aside()
        except _UnavailableError as error:
            self.problem = f"This game is not being saved: {one_line(self.path)} cannot be used ({error})."

    def _set_aside(self) -> None:
        aside = unused_path(self.path.with_stem("games-damaged"))
        try:
            self.path.rename(aside)
            if (journal := Path(f"{self.path}-journal")).exists():
                journal.rename(f"{aside}-journal")
        except OSError as error:
            raise _UnavailableError("it is damaged, and cannot be moved aside") from error
        self._notice = f"The log of games was damaged. It is kept as {one_line(aside)}, and a new one has begun."

    def load(self, key: int | None = None) -> Work[Game | None]:
        """A stored game; without a key, the one played last."""
        yield Progress(0.0)
        with self._surviving():
            if not self._exists():
                return None
            with self._open(writing=False) as db:
                try:
                    if key is None:
                        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                            raise _DamagedError
                        key = (db.execute("SELECT id FROM games ORDER BY played DESC, id DESC").fetchone() or [0])[0]
                    return (yield from log_schema.read(db, key or 0))
                except (ValueError, TypeError, LookupError) as error:
                    raise _DamagedError from error
        return None

    def _exists(self) -> bool:
        try:
            return self.path.stat().st_size > 0
        except OSError:
            return False

    def save(self, game: Game) -> None:
        self.problem = ""
        for _ in range(2):  # a second time if the file had to be set aside
            with self._surviving():
                with self._open(writing=True) as db:
                    stored_as = log_schema.write(db, game)
                if game.stored_as and game.stored_as[0] != stored_as[0] and not self._notice:
                    self._notice = "This game was changed or deleted in another window, so it goes on here as a copy."
                game.stored_as, game.unsaved = stored_as, Unsaved()
                return
            if self.problem:
                return

    def games(self) -> list[Summary]:
        """Those in which something happened, the latest first."""
        with self._surviving():
            if self._exists():
                with self._open(writing=False) as db:
                    names: dict[int, dict[str, None]] = {}
                    for key, *players in db.execute("SELECT game, attacker, defender FROM battles ORDER BY number"):
                        names.setdefault(key, {}).update(dict.fromkeys(map(str, filter(None, players))))
                    rows = db.execute(
                        "SELECT id, started, rolls FROM games "
                        "WHERE EXISTS (SELECT 1 FROM moves WHERE game = id) ORDER BY played DESC, id DESC"
                    )
                    return [Summary(key, started, list(names.get(key, ())), rolls) for key, started, rolls in rows]
        return []

    def delete(self, key: int) -> None:
        try:
            with self._open(writing=True) as db:
                db.execute("DELETE FROM games WHERE id = ?", (key,))
        except (_DamagedError, _UnavailableError) as error:
            reason = str(error) or "it is damaged"
            raise InputError(f"The game was not deleted: {one_line(self.path)} cannot be used ({reason}).") from error
