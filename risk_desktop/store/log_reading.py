"""Reading a game from the log's tables. Every value is checked, and one that fails raises `BadRowError`.

Moves are read and checked a column at a time, some thousands together, so that 100,000 open quickly.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress, groupby
from operator import attrgetter, not_
from types import NoneType
from typing import Any

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.file_format import RANGES
from risk_desktop.engine.work import Progress, Work
from risk_desktop.game.battle import Battle
from risk_desktop.game.board import Board
from risk_desktop.game.game import Change, Game, Unsaved
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.move import Cost, Kind, Move, record_rows, record_width
from risk_desktop.game.players import Colour, Player
from risk_desktop.game.terms import Terms
from risk_desktop.store.log_documents import costs_from, require, terms_from
from risk_desktop.store.log_events import board_from_text, events_from, goal_from, map_from

Columns = dict[str, Sequence[Any]]

_MOVES_A_STEP = 2_000
_KINDS = {kind.encode(): kind for kind in Kind}
_KIND, _COSTS = "CAST(kind AS BLOB)", "CAST(costs AS BLOB)"  # decoding the text of every move would be slow
_ARMIES = ("attackers", "defenders", "attackers_left", "defenders_left")
_WHOLE, _TEXT, _BYTES = frozenset[type]({int}), frozenset[type]({str}), frozenset[type]({bytes})
_WHOLE_OR_NULL = _WHOLE | {NoneType}
_GAME = dict.fromkeys(("revision", "battle", "attack_seen", "real_dice", "rolls", "moves", "changes"), _WHOLE) | {
    "edition": _WHOLE_OR_NULL,
    "goal": _TEXT | {NoneType},
    "started": _TEXT,
    "seed": _TEXT,
}
_PLAYER = {"name": _TEXT, "colour": _TEXT}
_BATTLE = {
    **dict.fromkeys(("number", "attackers", "defenders", "terms", "on_board", "exposed"), _WHOLE),
    **dict.fromkeys(("attacker", "defender", "from_territory", "to_territory"), _TEXT),
    **dict.fromkeys(("chosen_move_in", "suggested_move_in"), _WHOLE_OR_NULL),
}
_MOVE = {
    **dict.fromkeys(("number", "undone", "battle", "terms", "position", "stopped"), _WHOLE),
    **dict.fromkeys(_ARMIES, _WHOLE),
    **dict.fromkeys(("attack_dice", "defence_dice"), _WHOLE_OR_NULL),
    **dict.fromkeys((_KIND, _COSTS, "record"), _BYTES),
}


def _select(db: sqlite3.Connection, kinds: Mapping[str, frozenset[type]], source: str, *values: int) -> Columns:
    """The named columns of some rows, each of them of the kinds of value that it should have."""
    rows = db.execute(f"SELECT {', '.join(kinds)} FROM {source}", values).fetchall()
    columns: Columns = dict(zip(kinds, zip(*rows, strict=True), strict=True)) if rows else dict.fromkeys(kinds, ())
    for name, column in columns.items():
        require(set(map(type, column)) <= kinds[name], f"a value in its column {name} is of the wrong kind")
    return columns


def _require_within(columns: Columns, names: Sequence[str], least: int, most: int) -> None:
    for name in names:
        values = set(columns[name]) - {None}
        require(not values or least <= min(values) <= max(values) <= most, f"its column {name} is out of range")


def _check_records(records: Iterable[bytes], width: int, rolls: Ints, losses: Ints) -> None:
    """That records of one width hold so many whole rolls each, which cost `losses[side, move]`."""
    rows = record_rows(b"".join(records), width)
    lost, faces = rows[:, :, 0].astype(np.int32), rows[:, :, 1:]
    pairs = np.count_nonzero(faces, axis=2).min(axis=1)
    whole = pairs.min() > 0 and faces.max() <= RANGES["faces"][1] and np.array_equal(lost.sum(axis=1), pairs)
    require(whole, "a roll's dice are lost")
    totals = np.add.reduceat(lost, rolls.cumsum() - rolls)
    require(np.array_equal(totals.T, losses), "a move's dice do not match its losses")


def _check_rolls(columns: Columns, rolls: Ints, terms: Callable[[int], Terms]) -> None:
    armies = np.array([np.fromiter(columns[name], np.int64) for name in _ARMIES])
    require(armies.min() >= 0 and armies.max() <= limits.ARMIES, "its armies are out of range")
    width_of = {key: record_width(terms(key).rules) for key in set(columns["terms"])}
    widths = np.array(list(map(width_of.__getitem__, columns["terms"])))
    require(np.array_equal(list(map(len, columns["record"])), 2 * widths * rolls), "a roll is cut short")
    for width in set(widths[rolls > 0].tolist()):
        alike = (widths == width) & (rolls > 0)
        losses = (armies[:2] - armies[2:])[:, alike]
        _check_records(compress(columns["record"], alike.tolist()), width, rolls[alike], losses)


def _moves(columns: Columns, terms: Callable[[int], Terms], costs: Callable[[bytes], tuple[Cost, ...]]) -> list[Move]:
    _require_within(columns, ("attack_dice", "defence_dice"), *RANGES["dice"])
    require(min(columns["position"]) >= 0, "its place in the dice is lost")
    require(set(columns[_KIND]) <= set(_KINDS), "a move is of an unknown kind")
    rolls_of = {text: sum(cost.rolls for cost in costs(text)) for text in set(columns[_COSTS])}
    rolls = list(map(rolls_of.__getitem__, columns[_COSTS]))
    _check_rolls(columns, np.array(rolls), terms)
    fields = (
        columns["battle"],
        map(_KINDS.__getitem__, columns[_KIND]),
        map(terms, columns["terms"]),
        zip(columns["attackers"], columns["defenders"], strict=True),
        zip(columns["attackers_left"], columns["defenders_left"], strict=True),
        columns["position"],
        zip(columns["attack_dice"], columns["defence_dice"], strict=True),
        map(costs, columns[_COSTS]),
        columns["record"],
        rolls,
        map(bool, columns["stopped"]),
    )
    moves = list(map(partial(tuple.__new__, Move), zip(*fields, strict=True)))  # a third of the time of `Move(...)`
    without_rolls = compress(moves, map(not_, rolls))
    require(all(move.terms.rules.balanced_blitz for move in without_rolls if move.is_fought), "a roll is lost")
    return moves


def _battles(columns: Columns, terms: Callable[[int], Terms], standing: Mapping[int, list[Move]]) -> list[Battle]:
    require(list(columns["number"]) == list(range(len(columns["number"]))), "a battle is missing")
    require(set(standing) <= set(columns["number"]), "a battle is missing")
    _require_within(columns, ("attackers",), 0, limits.ARMIES)
    _require_within(columns, ("defenders", "chosen_move_in", "suggested_move_in"), 1, limits.ARMIES)
    battles = []
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        start, moves = (row["attackers"], row["defenders"]), standing.get(row["number"], [])
        follows = list(map(attrgetter("before"), moves)) == [start, *map(attrgetter("after"), moves)][:-1]
        require(follows, "a move does not follow from the one before")
        battles.append(
            Battle(
                start,
                terms(row["terms"]),
                (row["attacker"], row["defender"]),
                (row["from_territory"], row["to_territory"]),
                bool(row["on_board"]),
                tuple(moves),
                row["chosen_move_in"],
                row["suggested_move_in"],
                bool(row["exposed"]),
            )
        )
    return battles


def _first_board(db: sqlite3.Connection, key: int, attacker: str | None) -> Board:
    """A game that has not been saved since its migration has only its players, and the `attacker` is in turn."""
    if attacker is None:
        board = _select(db, {"map": _TEXT, "start": _TEXT}, "boards WHERE game = ?", key)
        require(board["map"], "its board is missing")
        return board_from_text(board["start"][0], map_from(board["map"][0]))
    seats = _select(db, _PLAYER, "players WHERE game = ? ORDER BY seat", key)
    require(set(seats["colour"]) <= set(Colour), "a player's colour is unknown")
    empty = Board.empty(classic_map(), tuple(map(Player, seats["name"], map(Colour, seats["colour"]))))
    return replace(empty, turn=attacker) if empty.player(attacker) else empty


def _changes(db: sqlite3.Connection, key: int, start: Board, battles: int, moves: int) -> Work[list[Change]]:
    columns = _select(db, {"after_moves": _WHOLE, "events": _TEXT}, "changes WHERE game = ? ORDER BY number", key)
    _require_within(columns, ("after_moves",), 0, moves)
    require(list(columns["after_moves"]) == sorted(columns["after_moves"]), "its changes are out of order")
    changes: list[Change] = []
    for after_moves, text in zip(*columns.values(), strict=True):
        changes.append(Change(after_moves, events_from(text, start.map, battles)))
        if not len(changes) % _MOVES_A_STEP:
            yield Progress(1.0)
    return changes


def read(db: sqlite3.Connection, key: int) -> Work[Game | None]:
    @cache
    def terms(number: int) -> Terms:
        documents = _select(db, {"document": _TEXT}, "terms WHERE id = ?", number)["document"]
        require(documents, "its rules are missing")
        return terms_from(documents[0])

    game = {name: column[0] for name, column in _select(db, _GAME, "games WHERE id = ?", key).items() if column}
    if not game:
        return None
    require(re.fullmatch(r"[0-9a-f]{1,64}", game["seed"]), "its dice's seed is lost")
    moves: list[Move] = []
    undone: set[int] = set()
    standing: dict[int, list[Move]] = {}
    costs = cache(costs_from)  # most moves have one of a few
    some = f"moves WHERE game = ? AND number >= ? ORDER BY number LIMIT {_MOVES_A_STEP}"
    while numbers := (columns := _select(db, _MOVE, some, key, len(moves)))["number"]:
        require(numbers[-1] == len(moves) + len(numbers) - 1, "a move is missing")
        standing |= {battle: [] for battle in set(columns["battle"]) - set(standing)}
        more = _moves(columns, terms, costs)
        for battle, run in groupby(compress(more, map(not_, columns["undone"])), attrgetter("battle")):
            standing[battle] += run
        undone.update(compress(numbers, columns["undone"]))
        moves += more
        yield Progress(len(moves) / max(game["moves"], len(moves)))
    battles = _battles(_select(db, _BATTLE, "battles WHERE game = ? ORDER BY number", key), terms, standing)
    require(0 <= game["battle"] < len(battles), "a battle is missing")
    battle = battles[game["battle"]]
    is_migrated = game["edition"] is None
    start = _first_board(db, key, battle.names[0] if is_migrated else None)
    known = set(start.map.territories)
    require(all(known.issuperset(each.territories) for each in battles if each.on_board), "a territory is unknown")
    changes = yield from _changes(db, key, start, len(battles), len(moves))
    found = Game(
        edition=(battle.terms if is_migrated else terms(game["edition"])).edition or editions()[0],
        start=start,
        battles=battles,
        changes=changes,
        goal=goal_from(game["goal"], start.map),
        unsaved=Unsaved(start=is_migrated),
        real_dice=bool(game["real_dice"]),
        dice=GameDice(int(game["seed"], 16)),
        started=game["started"],
        current=game["battle"],
        attack_seen=bool(game["attack_seen"]),
        moves=moves,
        undone=undone,
        stored_as=(key, game["revision"]),
    )
    require((len(moves), found.rolls) == (game["moves"], game["rolls"]), "a move is missing")
    require(len(changes) == game["changes"], "a change is missing")
    return found
