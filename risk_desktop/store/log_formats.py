"""The tables of every format that the log of games has had, and the migrations from each to the next.

docs/log.md describes the columns. A released format never changes: add the next one, and its migration.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache

from risk_desktop.game.players import UNNAMED, Names, one_spelling_each, players_named

VERSION = 3

TABLES_OF_A_GAME = ("terms", "players", "battles", "moves", "boards", "changes")

_OF_A_GAME = "game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE"
_TABLES = {
    1: {
        "games": """id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, played REAL NOT NULL,
            revision INTEGER NOT NULL, seed TEXT NOT NULL, battle INTEGER NOT NULL, seen INTEGER,
            rolls INTEGER NOT NULL""",
        "rules": "id INTEGER PRIMARY KEY, title TEXT NOT NULL, dice TEXT NOT NULL, UNIQUE (title, dice)",
        "battles": f"""{_OF_A_GAME}, number INTEGER NOT NULL, attacker TEXT NOT NULL, defender TEXT NOT NULL,
            attackers INTEGER NOT NULL, defenders INTEGER NOT NULL, PRIMARY KEY (game, number)""",
        "moves": f"""{_OF_A_GAME}, number INTEGER NOT NULL, undone INTEGER NOT NULL, battle INTEGER NOT NULL,
            kind TEXT NOT NULL, rules INTEGER NOT NULL REFERENCES rules,
            attackers INTEGER NOT NULL, defenders INTEGER NOT NULL,
            attackers_left INTEGER NOT NULL, defenders_left INTEGER NOT NULL,
            position INTEGER NOT NULL, attack_dice INTEGER NOT NULL, defence_dice INTEGER NOT NULL,
            costs TEXT NOT NULL, record BLOB NOT NULL, PRIMARY KEY (game, number)""",
    },
    2: {
        "games": """id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, played REAL NOT NULL,
            revision INTEGER NOT NULL, seed TEXT NOT NULL, battle INTEGER NOT NULL, attack_seen INTEGER NOT NULL,
            real_dice INTEGER NOT NULL, rolls INTEGER NOT NULL, moves INTEGER NOT NULL""",
        "terms": "id INTEGER PRIMARY KEY, game INTEGER REFERENCES games ON DELETE CASCADE, document TEXT NOT NULL",
        "players": f"""{_OF_A_GAME}, seat INTEGER NOT NULL, name TEXT NOT NULL, colour TEXT NOT NULL,
            PRIMARY KEY (game, seat)""",
        "battles": f"""{_OF_A_GAME}, number INTEGER NOT NULL, attacker TEXT NOT NULL, defender TEXT NOT NULL,
            attackers INTEGER NOT NULL, defenders INTEGER NOT NULL, terms INTEGER NOT NULL,
            from_territory TEXT NOT NULL DEFAULT '', to_territory TEXT NOT NULL DEFAULT '',
            tag TEXT NOT NULL DEFAULT '', chosen_move_in INTEGER, suggested_move_in INTEGER,
            PRIMARY KEY (game, number)""",
        "moves": f"""{_OF_A_GAME}, number INTEGER NOT NULL, undone INTEGER NOT NULL, battle INTEGER NOT NULL,
            kind TEXT NOT NULL, terms INTEGER NOT NULL, attackers INTEGER NOT NULL, defenders INTEGER NOT NULL,
            attackers_left INTEGER NOT NULL, defenders_left INTEGER NOT NULL,
            position INTEGER NOT NULL, attack_dice INTEGER, defence_dice INTEGER, stopped INTEGER NOT NULL DEFAULT 0,
            costs TEXT NOT NULL, record BLOB NOT NULL, PRIMARY KEY (game, number)""",
    },
}
_TABLES[3] = _TABLES[2] | {
    "games": f"{_TABLES[2]['games']}, edition INTEGER, changes INTEGER NOT NULL DEFAULT 0, goal TEXT",
    "battles": f"""{_OF_A_GAME}, number INTEGER NOT NULL, attacker TEXT NOT NULL, defender TEXT NOT NULL,
        attackers INTEGER NOT NULL, defenders INTEGER NOT NULL, terms INTEGER NOT NULL,
        from_territory TEXT NOT NULL DEFAULT '', to_territory TEXT NOT NULL DEFAULT '',
        chosen_move_in INTEGER, suggested_move_in INTEGER,
        on_board INTEGER NOT NULL DEFAULT 0, exposed INTEGER NOT NULL DEFAULT 1, PRIMARY KEY (game, number)""",
    "boards": "game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, map TEXT NOT NULL, start TEXT NOT NULL",
    "changes": f"""{_OF_A_GAME}, number INTEGER NOT NULL, after_moves INTEGER NOT NULL, events TEXT NOT NULL,
        PRIMARY KEY (game, number)""",
}


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def create(db: sqlite3.Connection, version: int = VERSION) -> list[str]:
    """Make the tables, and give their names."""
    for table, columns in _TABLES[version].items():
        db.execute(f"CREATE TABLE {table} ({columns})")
    db.execute(f"PRAGMA user_version = {version}")
    return list(_TABLES[version])


def columns_in(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _schema_of(db: sqlite3.Connection) -> set[tuple[object, ...]]:
    """Each table and index, with its columns."""
    entries = db.execute("SELECT type, name, tbl_name FROM sqlite_master").fetchall()
    return {(*entry, *columns_in(db, entry[1])) for entry in entries}


@cache
def _schema_of_format(version: int) -> set[tuple[object, ...]]:
    with closing(sqlite3.connect(":memory:")) as db:
        create(db, version)
        return _schema_of(db)


def has_its_tables(db: sqlite3.Connection) -> bool:
    version = version_of(db)
    try:
        return version in _TABLES and _schema_of(db) >= _schema_of_format(version)
    except UnicodeDecodeError:  # of SQLite's own complaint, which quotes the damaged text
        return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # with which SQLite refuses some damaged headers
            raise
        return False


def migrate(db: sqlite3.Connection) -> None:
    """Bring the log to the present format, within the caller's transaction. A bad row stays bad, and harms no other."""
    while (version := version_of(db)) < VERSION:
        _MIGRATIONS[version](db)


_ALL_DICE_IN_FORMAT_1 = 5
_USUAL_DICE_IN_FORMAT_1 = {
    "attack": {"dice": 3, "faces": 6, "highest_bonus": 0, "every_bonus": 0, "special_dice": []},
    "defence": {"dice": 2, "faces": 6, "highest_bonus": 0, "every_bonus": 0, "special_dice": []},
    "ties": "defender",
    "defender_throws": "most",
    "attacker_must_match": False,
    "keep_within_faces": False,
    "balanced_blitz": False,
}


def _terms_document(title: object, dice: object, most_attack_dice: object = None) -> str:
    """Format 1 knew one rule for moving in, and kept neither the edition nor the stop rule."""
    return json.dumps(
        {
            "title": str(title),
            "rules": dice | {"move_in": "dice-or-more"} if isinstance(dice, dict) else None,
            "edition": None,
            "modifiers": [],
            "stop": {"kind": "never", "attackers": 0, "chance": 0.0},
            "most_dice": [None if most_attack_dice == _ALL_DICE_IN_FORMAT_1 else most_attack_dice, None],
            "pause_at_defenders": 0,
        }
    )


def _add_terms(db: sqlite3.Connection, document: str) -> int | None:
    return db.execute("INSERT INTO terms (document) VALUES (?)", (document,)).lastrowid


def _from_1_to_2(db: sqlite3.Connection) -> None:
    for table in _TABLES[1]:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    create(db, 2)
    rules: dict[int, tuple[object, object]] = {}
    for key, title, text in db.execute("SELECT id, title, dice FROM old_rules WHERE id").fetchall():
        rules[key] = title, None
        with suppress(ValueError, TypeError, RecursionError):
            rules[key] = title, json.loads(text)
        db.execute("INSERT INTO terms (id, document) VALUES (?, ?)", (key, _terms_document(*rules[key])))
    # Numbered 0, which no move can mean, as a move whose rules are lost must not be taken for a classic one.
    db.execute("INSERT INTO terms (id, document) VALUES (0, ?)", (_terms_document("Classic", _USUAL_DICE_IN_FORMAT_1),))
    db.execute(
        """INSERT INTO games (id, started, played, revision, seed, battle, attack_seen, real_dice, rolls, moves)
        SELECT id, started, played, revision, seed, battle, seen IS NOT NULL, 0, rolls,
            (SELECT count(*) FROM old_moves WHERE game = id) FROM old_games"""
    )
    db.execute(
        """INSERT INTO moves (game, number, undone, battle, kind, terms, attackers, defenders,
            attackers_left, defenders_left, position, attack_dice, defence_dice, costs, record)
        SELECT game, number, undone, battle, kind, rules, attackers, defenders, attackers_left, defenders_left,
            position, nullif(attack_dice, :all), nullif(defence_dice, :all), costs, record FROM old_moves""",
        {"all": _ALL_DICE_IN_FORMAT_1},
    )
    db.execute(
        """INSERT INTO battles (game, number, attacker, defender, attackers, defenders, terms)
        SELECT game, number, attacker, defender, attackers, defenders, 0 FROM old_battles"""
    )
    last_moves = "SELECT rules, game, battle, max(number) FROM old_moves WHERE NOT undone GROUP BY game, battle"
    db.executemany(
        "UPDATE battles SET terms = ? WHERE game = ? AND number = ?", [row[:3] for row in db.execute(last_moves)]
    )
    _keep_seen_attacks(db, rules)
    _seat_players(db)
    for table in reversed(_TABLES[1]):
        db.execute(f"DROP TABLE old_{table}")


def _keep_seen_attacks(db: sqlite3.Connection, rules: dict[int, tuple[object, object]]) -> None:
    """An attack that a defender has yet to answer was thrown under look-first rules, with so many dice."""
    waiting = """SELECT id, battle, seen, terms FROM old_games
        JOIN battles ON game = id AND number = battle WHERE seen IS NOT NULL"""
    for game, battle, seen, terms in db.execute(waiting).fetchall():
        title, dice = rules.get(terms, (None, None))
        if not (isinstance(dice, dict) and dice.get("defender_throws") == "look-first"):
            title, dice = "Look first (Dutch)", _USUAL_DICE_IN_FORMAT_1 | {"defender_throws": "look-first"}
        terms = _add_terms(db, _terms_document(title, dice, seen if isinstance(seen, int) else None))
        db.execute("UPDATE battles SET terms = ? WHERE game = ? AND number = ?", (terms, game, battle))


def _seat_players(db: sqlite3.Connection) -> None:
    """Format 1 had names in battles alone. Each gets a seat, however many there are."""
    battles: dict[int, dict[int, Names]] = defaultdict(dict)
    played = """SELECT game, number, attacker, defender FROM old_battles
        WHERE (game, number) IN (SELECT game, battle FROM old_moves UNION SELECT id, battle FROM old_games)
        AND typeof(attacker) = 'text' AND typeof(defender) = 'text' ORDER BY number"""
    for game, number, attacker, defender in db.execute(played).fetchall():
        battles[game][number] = attacker, defender
    for game, names in battles.items():
        spelling = one_spelling_each(names.values())
        db.executemany(
            "UPDATE battles SET attacker = ?, defender = ? WHERE game = ? AND number = ?",
            [(spelling[pair[0]], spelling[pair[1]], game, number) for number, pair in names.items()],
        )
        found = [name for name in dict.fromkeys(spelling.values()) if name and name not in UNNAMED]
        players = players_named(found)
        db.executemany(
            "INSERT INTO players (game, seat, name, colour) VALUES (?, ?, ?, ?)",
            [(game, seat, player.name, player.colour) for seat, player in enumerate(players)],
        )


def _from_2_to_3(db: sqlite3.Connection) -> None:
    """A game gets its edition and its row of `boards` when it is next saved. Until then its board is empty."""
    for column in ("edition INTEGER", "changes INTEGER NOT NULL DEFAULT 0", "goal TEXT"):
        db.execute(f"ALTER TABLE games ADD COLUMN {column}")
    db.execute("ALTER TABLE battles RENAME TO old_battles")
    kept = ", ".join(column for column in columns_in(db, "old_battles") if column != "tag")
    for table in ("battles", "boards", "changes"):
        db.execute(f"CREATE TABLE {table} ({_TABLES[3][table]})")
    db.execute(f"INSERT INTO battles ({kept}) SELECT {kept} FROM old_battles")
    db.execute("DROP TABLE old_battles")
    db.execute("PRAGMA user_version = 3")


_MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_1_to_2, 2: _from_2_to_3}
