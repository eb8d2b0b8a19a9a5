"""Writing a game into the log's tables."""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from functools import cache

from risk_desktop.game.game import Game, Unsaved
from risk_desktop.game.terms import Terms
from risk_desktop.store.log_documents import costs_text, terms_text
from risk_desktop.store.log_events import board_text, events_text, goal_text, map_text

Row = Mapping[str, object]


def _put(db: sqlite3.Connection, table: str, rows: Iterable[Row]) -> int:
    """Add or replace rows, and give the last one's id."""
    key = 0
    for row in rows:
        statement = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        key = db.execute(statement, row).lastrowid or 0
    return key


def _write_game_row(db: sqlite3.Connection, game: Game) -> tuple[int, int]:
    """Its key and its revision, which is 1 for a game that is new to the log."""
    key, revision = game.stored_as or (0, 0)
    row = {
        "started": game.started,
        "played": time.time(),
        "revision": revision + 1,
        "seed": f"{game.dice.seed:x}",
        "battle": game.current,
        "attack_seen": game.attack_seen,
        "real_dice": game.real_dice,
        "rolls": game.rolls,
        "moves": len(game.moves),
        "changes": len(game.changes),
        "goal": goal_text(game.goal, game.start.map),
    }
    changes = ", ".join(f"{column} = :{column}" for column in row)
    update = f"UPDATE games SET {changes} WHERE id = :id AND revision = :revision - 1 AND seed = :seed"
    if not db.execute(update, row | {"id": key}).rowcount:
        return _put(db, "games", [row | {"revision": 1}]), 1
    return key, revision + 1


def write(db: sqlite3.Connection, game: Game) -> tuple[int, int]:
    """Write what is unsaved, and give the game's key and revision.

    If the stored game is no longer as this one left it, all of this one is written as a new game.
    """

    @cache
    def terms_key(terms: Terms) -> int:
        """Each game has its own copies, so that damage to one costs no other game."""
        row = {"game": key, "document": terms_text(terms)}
        found = db.execute("SELECT id FROM terms WHERE game = :game AND document = :document", row).fetchone()
        return int(found[0]) if found else _put(db, "terms", [row])

    def battle_row(number: int) -> Row:
        battle = game.battles[number]
        return {
            "game": key,
            "number": number,
            "attacker": battle.names[0],
            "defender": battle.names[1],
            "attackers": battle.start[0],
            "defenders": battle.start[1],
            "terms": terms_key(battle.terms),
            "from_territory": battle.territories[0],
            "to_territory": battle.territories[1],
            "on_board": battle.on_board,
            "exposed": battle.exposed,
            "chosen_move_in": battle.chosen_move_in,
            "suggested_move_in": battle.suggested_move_in,
        }

    def move_row(number: int) -> Row:
        move = game.moves[number]
        return {
            "game": key,
            "number": number,
            "undone": number in game.undone,
            "battle": move.battle,
            "kind": move.kind,
            "terms": terms_key(move.terms),
            "attackers": move.before[0],
            "defenders": move.before[1],
            "attackers_left": move.after[0],
            "defenders_left": move.after[1],
            "position": move.position,
            "attack_dice": move.asked[0],
            "defence_dice": move.asked[1],
            "stopped": move.stopped,
            "costs": costs_text(move.costs),
            "record": move.record,
        }

    def change_row(number: int) -> Row:
        after_moves, events = game.changes[number]
        return {
            "game": key,
            "number": number,
            "after_moves": after_moves,
            "events": events_text(events, game.start.map),
        }

    key, revision = _write_game_row(db, game)
    unsaved = game.unsaved
    if revision == 1:
        unsaved = Unsaved(set(range(len(game.moves))), set(range(len(game.battles))), changes_from=0, start=True)
    db.execute("UPDATE games SET edition = ? WHERE id = ?", (terms_key(Terms.of(game.edition)), key))
    if unsaved.start:
        _put(db, "boards", [{"game": key, "map": map_text(game.start.map), "start": board_text(game.start)}])
    if unsaved.changes_from is not None:
        db.execute("DELETE FROM changes WHERE game = ? AND number >= ?", (key, unsaved.changes_from))
        _put(db, "changes", map(change_row, range(unsaved.changes_from, len(game.changes))))
    if unsaved.start or unsaved.changes_from is not None:
        db.execute("DELETE FROM players WHERE game = ?", (key,))
        seats = enumerate(game.players)
        _put(db, "players", ({"game": key, "seat": seat, "name": p.name, "colour": p.colour} for seat, p in seats))
    _put(db, "battles", map(battle_row, sorted(unsaved.battles)))
    _put(db, "moves", map(move_row, sorted(unsaved.moves)))
    return key, revision
