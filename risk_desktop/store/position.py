"""The turn that is marked on the Board, in position.json. Territories are stored by name."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from risk_desktop.engine.limits import ARMIES, InputError, Limit, one_line
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.planner.position import REINFORCEMENTS, Goal, Mark, Role
from risk_desktop.game.marks.marking import MOST_MARKS
from risk_desktop.game.marks.turn import Fight, Outcome, Stance, Turn
from risk_desktop.store.files import writing
from risk_desktop.store.maps import find_map

FORMAT = 1
FILE_NAME = "position.json"
_LARGEST_FILE = 1_000_000
_ARMIES = Limit("Armies", 1, ARMIES + 1)  # a count corrected at the table may be more than can be planned for


class NewerFormatError(InputError):
    """The file is a later release's, and must be left alone."""


def save_turn(folder: Path, turn: Turn) -> None:
    def named(mark: Mark) -> dict[str, object]:
        return asdict(mark) | {"territory": turn.map.territories[mark.territory]}

    document = {
        "format": FORMAT,
        "map": turn.map.name,
        "stance": turn.stance,
        "goal": turn.goal,
        "modifiers": turn.modifiers,
        "reinforcements": turn.reinforcements,
        "enemy_reinforcements": turn.enemy_reinforcements,
        "marks": [named(mark) for mark in turn.marks],
        "fights": [
            {
                "tag": fight.tag,
                "source": named(fight.source),
                "target": named(fight.target),
                "placement": [[named(mark), added] for mark, added in fight.placement],
                "follows": fight.follows,
                "outcome": fight.outcome and asdict(fight.outcome),
            }
            for fight in turn.fights
        ],
    }
    with writing(folder / FILE_NAME, make_folder=True) as file:
        file.write(json.dumps(document, indent=1).encode())


def stored_turn(folder: Path) -> Turn | None:
    """None if there is none. Raises InputError where it cannot be used."""
    path = folder / FILE_NAME
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(_LARGEST_FILE))
        if document["format"] > FORMAT:
            raise NewerFormatError(f"{one_line(path)} is from a newer Risk Desktop, so this one will not save marks.")
        return _turn(document, find_map(document["map"]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except NewerFormatError:
        raise
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError("The last position cannot be read, or its map is gone: mark it again.") from error


def _mark(mark: Any, board: Map) -> Mark:
    territory, armies = board.territories.index(mark["territory"]), _ARMIES.check(mark["armies"])
    return Mark(territory, Role(mark["role"]), armies, tuple(map(str, mark["modifiers"])))


def _fight(fight: Any, board: Map) -> Fight:
    left = fight["outcome"]
    return Fight(
        str(fight["tag"]),
        _mark(fight["source"], board),
        _mark(fight["target"], board),
        tuple((_mark(mark, board), REINFORCEMENTS.check(added)) for mark, added in fight["placement"]),
        tuple(map(str, fight["follows"])),
        Outcome(_ARMIES.check(left["on_source"]), _ARMIES.check(left["on_target"]), bool(left["conquered"]))
        if left
        else None,
    )


def _turn(document: Any, board: Map) -> Turn:
    return Turn(
        board,
        reinforcements=REINFORCEMENTS.check(document["reinforcements"]),
        enemy_reinforcements=REINFORCEMENTS.check(document["enemy_reinforcements"]),
        stance=Stance(document["stance"]),
        goal=Goal(document["goal"]),
        modifiers=tuple(map(str, document["modifiers"])),
        fights=tuple(_fight(fight, board) for fight in document["fights"]),
    ).with_marks(_mark(mark, board) for mark in document["marks"][:MOST_MARKS])
