"""A game as rows of the log's tables. docs/architecture.md describes the format."""

import json
import sqlite3
import time
from dataclasses import asdict
from functools import lru_cache
from typing import get_args

from risk_desktop.engine import limits
from risk_desktop.engine.rules.rules import Rules, Side
from risk_desktop.engine.work import Progress, Work
from risk_desktop.table.battle import Battle
from risk_desktop.table.game import Game, Unsaved
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.move import Cost, Kind, Move, record_width

VERSION = 1
_TABLES = (
    """games (id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, played REAL NOT NULL,
        revision INTEGER NOT NULL, seed TEXT NOT NULL, battle INTEGER NOT NULL, seen INTEGER,
        rolls INTEGER NOT NULL)""",
    """battles (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        attacker TEXT NOT NULL, defender TEXT NOT NULL, attackers INTEGER NOT NULL, defenders INTEGER NOT NULL,
        PRIMARY KEY (game, number))""",
    "rules (id INTEGER PRIMARY KEY, title TEXT NOT NULL, dice TEXT NOT NULL, UNIQUE (title, dice))",
    """moves (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        undone INTEGER NOT NULL, battle INTEGER NOT NULL, kind TEXT NOT NULL, rules INTEGER NOT NULL REFERENCES rules,
        attackers INTEGER NOT NULL, defenders INTEGER NOT NULL,
        attackers_left INTEGER NOT NULL, defenders_left INTEGER NOT NULL,
        position INTEGER NOT NULL, attack_dice INTEGER NOT NULL, defence_dice INTEGER NOT NULL,
        costs TEXT NOT NULL, record BLOB NOT NULL, PRIMARY KEY (game, number))""",
)
_MOVES_A_STEP = 200
_KINDS = get_args(Kind)
_ARMIES = limits.Limit("Armies", 1, limits.ARMIES)


def create(db: sqlite3.Connection) -> None:
    for table in _TABLES:
        db.execute(f"CREATE TABLE {table}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def _rules_from(text: str) -> Rules:
    stored = json.loads(text)
    for key in ("attack", "defence"):
        stored[key] = Side(**stored[key] | {"special_dice": tuple(stored[key]["special_dice"])})
    return Rules(**stored)


@lru_cache(maxsize=256)
def _costs_from(text: str) -> tuple[Cost, ...]:
    return tuple(Cost(tuple(attacker), tuple(defender), rolls) for attacker, defender, rolls in json.loads(text))


def _write_moves(db: sqlite3.Connection, key: int, game: Game, numbers: list[int]) -> None:
    rules: dict[tuple[str, Rules], int] = {}
    for number in numbers:
        move = game.moves[number]
        if (move.rules_title, move.rules) not in rules:
            described = move.rules_title, json.dumps(asdict(move.rules))
            db.execute("INSERT OR IGNORE INTO rules (title, dice) VALUES (?, ?)", described)
            found = db.execute("SELECT id FROM rules WHERE title = ? AND dice = ?", described)
            rules[move.rules_title, move.rules] = found.fetchone()[0]
        place = key, number, number in game.undone, move.battle, move.kind, rules[move.rules_title, move.rules]
        story = *move.before, *move.after, move.position, *move.asked, json.dumps(move.costs), move.record
        db.execute(f"INSERT OR REPLACE INTO moves VALUES ({', '.join('?' * 15)})", (*place, *story))


def write(db: sqlite3.Connection, game: Game) -> tuple[int, int]:
    """Write what is unsaved. If the stored game is no longer as this one left it, write all as a new game."""
    key, revision = game.stored_as or (0, 0)
    state = time.time(), revision + 1, game.current, game.seen, game.rolls, f"{game.tape.seed:x}"
    columns = "(played, revision, battle, seen, rolls, seed"
    changed = db.execute(
        f"UPDATE games SET {columns}) = (?, ?, ?, ?, ?, ?) WHERE id = ? AND revision = ? AND seed = ?",
        (*state, key, revision, state[-1]),
    )
    unsaved = game.unsaved
    if not changed.rowcount:
        added = db.execute(
            f"INSERT INTO games {columns}, started) VALUES (?, ?, ?, ?, ?, ?, ?)", (*state, game.started)
        )
        key, unsaved = added.lastrowid or 0, Unsaved(set(range(len(game.moves))), set(range(len(game.battles))))
    battles = ((key, number, *game.battles[number].names, *game.battles[number].start) for number in unsaved.battles)
    db.executemany("INSERT OR REPLACE INTO battles VALUES (?, ?, ?, ?, ?, ?)", battles)
    _write_moves(db, key, game, sorted(unsaved.moves))
    return key, revision + 1


def read(db: sqlite3.Connection, key: int) -> Work[Game | None]:
    """Raises ValueError, TypeError or LookupError for rows that make no game."""
    row = db.execute("SELECT started, revision, seed, battle, seen FROM games WHERE id = ?", (key,)).fetchone()
    if row is None:
        return None
    started, revision, seed, current, seen = row
    battles = db.execute("SELECT * FROM battles WHERE game = ? ORDER BY number", (key,)).fetchall()
    described = db.execute("SELECT id, title, dice FROM rules").fetchall()
    moves = db.execute("SELECT * FROM moves WHERE game = ? ORDER BY number", (key,)).fetchall()
    db.commit()  # the slow part needs no lock, which would hold up another window
    rules = {number: (_rules_from(dice), title) for number, title, dice in described}
    game = Game(GameDice(int(seed, 16)), started)
    game.battles = [Battle((_ARMIES.check(a), _ARMIES.check(d)), (str(x), str(y))) for _, _, x, y, a, d in battles]
    for index, (_, number, undone, battle, kind, dice, *story, costs, record) in enumerate(moves):
        before, after, position, asked = (story[0], story[1]), (story[2], story[3]), story[4], (story[5], story[6])
        move = Move(battle, kind, *rules[dice], before, after, position, asked, _costs_from(costs), record)
        whole = len(record) == 2 * record_width(move.rules) * sum(cost.rolls for cost in move.costs)
        if number != index or kind not in _KINDS or not whole or not isinstance(record, bytes):
            raise ValueError(f"move {number} is not whole")
        game.add(move, undone=bool(undone))
        if not index % _MOVES_A_STEP or move.rolls > _MOVES_A_STEP:
            yield Progress(index / len(moves))
    game.current, game.seen = range(len(game.battles))[current], seen
    game.unsaved, game.stored_as = Unsaved(), (key, revision)
    return game
