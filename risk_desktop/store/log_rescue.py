"""Copying the games that can still be read out of a log whose file is damaged."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from risk_desktop.engine.work import finish
from risk_desktop.store import log_formats
from risk_desktop.store.log_address import open_read_only, passing_damage
from risk_desktop.store.log_documents import BadRowError
from risk_desktop.store.log_reading import read


@dataclass(frozen=True)
class Rescue:
    kept: int  # games
    lost: list[str]  # when each lost game was started; empty text where that is lost too
    seats_lost: bool  # some of the players' seats and colours, without which a game still opens


def _copy_rows(damaged: sqlite3.Connection, fresh: sqlite3.Connection, table: str, columns: list[str]) -> bool:
    """From each end of the table, as far as the damage; True if it has none. Its index is not trusted."""
    names, rows, is_whole = ", ".join(columns), [], False
    for order in ("ASC", "DESC"):
        with passing_damage():
            for row in damaged.execute(f"SELECT {names} FROM {table} NOT INDEXED ORDER BY rowid {order}"):
                rows.append(row)  # one at a time, to keep those before the damage
            is_whole = True
            break
    fresh.executemany(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})", rows)
    return is_whole


def rescue(damaged_path: Path, fresh_path: Path) -> Rescue | None:
    """Make a log of the present format from all that is readable, or give None for a newer one. It is only read."""
    with (
        closing(open_read_only(damaged_path)) as damaged,
        closing(sqlite3.connect(fresh_path)) as fresh,
        fresh,
    ):
        version = 0
        with passing_damage():
            damaged.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that lacks its last pages
            damaged.execute("BEGIN")  # its first reading takes a lock, which keeps writers out until the end
            version = log_formats.version_of(damaged)
        if version > log_formats.VERSION:
            return None
        version = version if version >= 1 else log_formats.VERSION
        damaged.text_factory = lambda text: text.decode(errors="replace")
        fresh.execute("BEGIN")
        tables = log_formats.create(fresh, version)
        cut = [name for name in tables if not _copy_rows(damaged, fresh, name, log_formats.columns_in(fresh, name))]
        log_formats.migrate(fresh)
        started = dict(fresh.execute("SELECT id, started FROM games").fetchall())
        keys = [key for (key,) in fresh.execute("SELECT id FROM games UNION SELECT game FROM battles").fetchall()]
        kept = []
        for key in started:
            with suppress(BadRowError):
                finish(read(fresh, key))
                kept.append(key)
        fresh.executemany("DELETE FROM games WHERE id = ?", [(key,) for key in started if key not in kept])
        for table in log_formats.TABLES_OF_A_GAME:
            fresh.execute(f"DELETE FROM {table} WHERE game NOT NULL AND game NOT IN (SELECT id FROM games)")
        return Rescue(len(kept), [str(started.get(key, "")) for key in keys if key not in kept], "players" in cut)
