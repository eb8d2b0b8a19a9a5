"""The log of games: one SQLite file, written in one transaction a change.

Four kinds of trouble are told apart. A log that is locked, full or newer raises `UnavailableError`, and is left
alone. A game whose rows are bad raises `DamagedGameError`, and harms no other. A file whose pages are damaged is
kept aside, and the games that can be read go into a new one. Anything else is a bug, and is raised as it is.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from risk_desktop.engine.limits import InputError, one_line
from risk_desktop.engine.work import Progress, Work
from risk_desktop.game.game import Game, Unsaved
from risk_desktop.store import log_formats
from risk_desktop.store.files import unused_path
from risk_desktop.store.log_documents import BadRowError
from risk_desktop.store.log_reading import read
from risk_desktop.store.log_rescue import Rescue, rescue
from risk_desktop.store.log_writing import write

T = TypeVar("T")

FILE_NAME = "games.sqlite"
_LOCK_WAIT_SECONDS = 0.005  # the window's thread saves, so it tries again later rather than wait
_LOAD_WAIT_SECONDS = 0.1  # long enough for another window to save a move
_COPY_WAIT_SECONDS = 2.0
_MOST_LOSSES_NAMED = 3
_NEWER = "it is from a newer version of Risk Desktop, and is left untouched"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUGS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_MISUSE)
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
# Only a damaged byte can be anything but UTF-8. It spoils a name, or fails the check of its game.
_text = partial(str, encoding="utf-8", errors="replace")


class UnavailableError(InputError):
    pass


class NewerLogError(UnavailableError):
    """Unlike the rest of its kind, it does not pass."""


class DamagedGameError(InputError):
    pass


class _DamagedFileError(Exception):
    pass


@dataclass(frozen=True)
class Summary:
    key: int
    started: str
    players: list[str]
    rolls: int


def when(started: str) -> str:
    """The time at which a game started, to the minute."""
    try:
        return f"{datetime.fromisoformat(started):%Y-%m-%d %H:%M}"
    except ValueError:
        return one_line(started[:30])


def _loss(found: Rescue) -> str:
    if not found.kept and not found.lost:
        return "No game could be read from it."
    if not found.lost:
        return "Every game in it could still be read."
    times = [when(started) or "an unknown time" for started in found.lost[:_MOST_LOSSES_NAMED]]
    more = f", and {len(found.lost) - len(times):,} more" if len(found.lost) > len(times) else ""
    others = " The others could still be read." if found.kept else ""
    return f"Lost: the game started at {', the game started at '.join(times)}{more}.{others}"


class Log:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._shown_as = self.path
        self._notices: list[str] = []

    def take_notice(self) -> str:
        """What has happened to the log that the player has not been told yet."""
        notices, self._notices = self._notices, []
        return " ".join(notices)

    def load(self, key: int | None = None) -> Work[Game | None]:
        """A stored game. Without a key it is the one played last, and the whole file is checked first."""
        yield Progress(0.0)
        if not self._exists():
            return None
        try:
            return (yield from self._read(key))
        except _DamagedFileError:
            self._rescue()
        return (yield from self._read(key))

    def save(self, game: Game) -> None:
        """What cannot be written stays in `game.unsaved`, for the next try."""
        notices = len(self._notices)
        stored_as = self._transact(lambda db: write(db, game), writing=True)
        if game.stored_as and stored_as[1] == 1 and notices == len(self._notices):
            self._notices.append("This game was changed or deleted in another window, so it goes on here as a copy.")
        game.stored_as, game.unsaved = stored_as, Unsaved()

    def games(self, *, checking: bool = False) -> list[Summary]:
        """Those in which something happened, the one played last first. `checking` checks the whole file."""

        def summaries(db: sqlite3.Connection) -> list[Summary]:
            names: dict[int, dict[str, None]] = {}
            seated = db.execute("SELECT game, name FROM players ORDER BY seat").fetchall()
            for key, *players in [*seated, *db.execute("SELECT game, attacker, defender FROM battles ORDER BY number")]:
                names.setdefault(key, {}).update(dict.fromkeys(map(str, filter(None, players))))
            query = """SELECT id, started, CAST(rolls AS INTEGER) FROM games
                WHERE moves OR EXISTS (SELECT 1 FROM moves WHERE game = id) ORDER BY played DESC, id DESC"""
            return [Summary(key, str(at), list(names.get(key, ())), rolls) for key, at, rolls in db.execute(query)]

        return self._transact(summaries, writing=False, checking=checking) if self._exists() else []

    def delete(self, key: int) -> None:
        def remove(db: sqlite3.Connection) -> None:
            for table in log_formats.TABLES_OF_A_GAME:
                db.execute(f"DELETE FROM {table} WHERE game = ?", (key,))
            db.execute("DELETE FROM games WHERE id = ?", (key,))

        self._transact(remove, writing=True)

    @contextmanager
    def private_copy(self) -> Iterator["Log"]:
        """A throw-away copy, which may be migrated or rescued while this log stays as it is."""
        with tempfile.TemporaryDirectory() as folder:
            copy = Log(Path(folder))
            copy._shown_as = self.path
            if self._exists():
                address = f"{self.path.absolute().as_uri()}?mode=ro"
                with (
                    self._known_troubles(),
                    closing(sqlite3.connect(address, uri=True, timeout=_COPY_WAIT_SECONDS)) as db,
                ):
                    with suppress(sqlite3.DatabaseError):  # the copy shows what is wrong
                        db.execute("BEGIN")
                        log_formats.version_of(db)  # takes the lock that keeps writers out
                    with suppress(FileNotFoundError):  # a kill may have left a transaction to roll back
                        shutil.copyfile(f"{self.path}-journal", f"{copy.path}-journal")
                    shutil.copyfile(self.path, copy.path)
            yield copy

    def _exists(self) -> bool:
        try:
            return self.path.stat().st_size > 0
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise self._unavailable(error.strerror) from error

    def _unavailable(self, reason: object, kind: type[UnavailableError] = UnavailableError) -> UnavailableError:
        return kind(f"{one_line(self._shown_as)} cannot be used: {reason}.")

    def _read(self, key: int | None) -> Work[Game | None]:
        with self._transaction(writing=False, checking=key is None, wait=_LOAD_WAIT_SECONDS) as db:
            games = "SELECT id, CAST(started AS TEXT) FROM games WHERE id = ifnull(?, id) ORDER BY played DESC, id DESC"
            if (found := db.execute(games, (key,)).fetchone()) is None:
                return None
            try:
                return (yield from read(db, found[0]))
            except BadRowError as error:
                raise DamagedGameError(f"The game started at {when(found[1])} cannot be opened: {error}.") from error

    def _transact(self, use: Callable[[sqlite3.Connection], T], *, writing: bool, checking: bool = False) -> T:
        try:
            with self._transaction(writing=writing, checking=checking) as db:
                return use(db)
        except _DamagedFileError:
            self._rescue()
        with self._transaction(writing=writing) as db:
            return use(db)

    @contextmanager
    def _known_troubles(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._unavailable(error.strerror) from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE) & 0xFF
            if code in _DAMAGE:
                raise _DamagedFileError from error
            if code in _BUGS:
                raise
            raise self._unavailable("another program has locked it" if code in _LOCKED else error) from error

    @contextmanager
    def _transaction(
        self, *, writing: bool, checking: bool = False, wait: float = _LOCK_WAIT_SECONDS
    ) -> Iterator[sqlite3.Connection]:
        """On a log of the present format. No connection outlives it, so any thread and any window may come next."""
        with self._known_troubles():
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=wait, check_same_thread=False)) as db, db:
                db.text_factory = _text
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = log_formats.version_of(db)
                if version > log_formats.VERSION:
                    raise self._unavailable(_NEWER, NewerLogError)
                # SQLite reads a last page that is cut short as if it ended in zeros, and says nothing.
                if self.path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
                    raise _DamagedFileError
                if not version and not db.execute("PRAGMA schema_version").fetchone()[0]:
                    log_formats.create(db)
                elif not self._is_sound(db, thoroughly=checking or version < log_formats.VERSION):
                    raise _DamagedFileError
                elif version < log_formats.VERSION:
                    self._migrate(db, version)
                yield db

    def _is_sound(self, db: sqlite3.Connection, *, thoroughly: bool) -> bool:
        return log_formats.has_its_tables(db) and (
            not thoroughly or db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        )

    def _migrate(self, db: sqlite3.Connection, version: int) -> None:
        """In one transaction, after a backup copy. If it fails the log is as it was, and needs no backup."""
        db.execute(f"PRAGMA user_version = {version}")  # takes the lock that keeps other writers out
        backup = unused_path(self.path.with_stem(f"games-format-{version}"))
        try:
            with closing(sqlite3.connect(self.path)) as original, closing(sqlite3.connect(backup)) as copy:
                original.backup(copy)
            log_formats.migrate(db)
            db.commit()
        except BaseException:
            backup.unlink(missing_ok=True)
            raise
        db.execute("BEGIN IMMEDIATE")

    def _rescue(self) -> None:
        aside = unused_path(self.path.with_stem("games-damaged"))
        fresh = unused_path(self.path.with_suffix(".part"))
        with self._known_troubles():
            try:
                if (found := rescue(self.path, fresh)) is None:
                    raise self._unavailable(_NEWER, NewerLogError)
                self.path.rename(aside)
                with suppress(FileNotFoundError):
                    Path(f"{self.path}-journal").rename(f"{aside}-journal")
                fresh.rename(self.path)
            finally:
                fresh.unlink(missing_ok=True)
        kept = f", and is kept as {one_line(aside)}" if self._shown_as == self.path else ""
        seats = " Players may have to be entered again." if found.kept and found.seats_lost else ""
        self._notices.append(f"The log of games was damaged{kept}. {_loss(found)}{seats}")
