"""What the window remembers, in one JSON file. Anything that cannot be used falls back to its default."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.store.files import writing

FORMAT = 4
FILE_NAME = "settings.json"
_LARGEST_FILE = 1_000_000

T = TypeVar("T")
Stored = dict[str, object]


def stored(values: object, key: str, default: T) -> T:
    """The value under the key, if it is of the default's type."""
    value = values.get(key) if isinstance(values, dict) else None
    return value if isinstance(value, type(default)) and type(value) is type(default) else default


def stored_within(values: object, key: str, limit: Limit, default: int) -> int:
    number = stored(values, key, default)
    return number if limit.least <= number <= limit.most else default


def stored_list(values: object, key: str, kind: type[T]) -> list[T]:
    items: list[object] = stored(values, key, [])
    return [item for item in items if isinstance(item, kind)]


def _from_format_1(values: Stored) -> Stored:
    """Format 1 held one list of modifiers for the whole window, and the odds map was a page of its own."""
    inputs: Stored = stored(values, "inputs", {})
    modifiers = stored_list(values, "modifiers", str)
    for key in ("war", "roll", "route", "garrison", "table"):
        inputs[key] = stored(inputs, key, Stored()) | {"modifiers": modifiers}
    war: Stored = stored(inputs, "war", {})
    war["stop"] = {"kind": "retreat", "attackers": war.pop("retreat_at", 0)}
    war["map_size"] = stored(inputs.pop("odds-map", None), "size", 0)
    return {key: value for key, value in values.items() if key != "modifiers"} | {"inputs": inputs}


def _from_format_2(values: Stored) -> Stored:
    """A territory of a route said that 1 army stays where the player had given no number. Now that is null.

    The three parts of the Plan tab were pages of their own in format 1, and stayed so until that tab was visited.
    """
    inputs: Stored = stored(values, "inputs", {})
    inputs["plan"] = plan = stored(inputs, "plan", Stored())
    for part in ("route", "garrison", "needed"):
        page = inputs.pop(part, None)
        plan[part] = plan.get(part) or page
    for territory in stored_list(plan["route"], "territories", dict):
        if territory.get("leave") == 1:
            territory["leave"] = None
    return values


def _is_the_players_own(route: Stored) -> bool:
    """The Plan tab began with an example, and took a copy of the War tab's war over that."""
    territories = stored_list(route, "territories", dict)
    if any(each.get("name") or each.get("leave") for each in territories):
        return True
    is_example = (route.get("attackers"), [each.get("defenders") for each in territories]) == (15, [3, 1, 4, 2])
    return len(territories) > 1 and (not is_example or any(each.get("modifiers") for each in territories))


def _from_format_3(values: Stored) -> Stored:
    """The War tab takes in the Plan tab's route, and the Game tab takes in the Board and the Table."""
    inputs, tab = stored(values, "inputs", Stored()), stored(values, "tab", "war")
    war, plan, game = (stored(inputs, key, Stored()) for key in ("war", "plan", "board"))
    route = stored(plan, "route", Stored())
    kept = route if tab == "plan" or _is_the_players_own(route) else {}
    views = {key: war.pop(key) for key in ("view", "map_size") if key in war} | stored(plan, "needed", Stored())
    inputs = {key: state for key, state in inputs.items() if key not in ("plan", "board", "when-to-stop")}
    inputs["war"] = {"single": war, "route": kept, "shows_route": tab == "plan"} | views
    inputs["game"] = game | ({"large": True} if tab == "table" else {})
    return values | {"tab": {"plan": "war", "board": "game", "table": "game"}.get(tab, tab), "inputs": inputs}


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self.values: Stored = {}
        with suppress(OSError, ValueError, RecursionError), self._path.open("rb") as file:
            read = json.loads(file.read(_LARGEST_FILE))
            self.values = read if isinstance(read, dict) else {}
        version = stored(self.values, "format", FORMAT)
        self._newer = version > FORMAT
        if self._newer:
            self.values = {}
        if version == 1:
            self.values = _from_format_1(self.values)
        if version in (1, 2):
            self.values = _from_format_2(self.values)
        if version in (1, 2, 3):
            self.values = _from_format_3(self.values)

    def save(self, values: Stored) -> None:
        """A newer version's file is left alone, and a disk that refuses costs only the remembering."""
        if not self._newer:
            with suppress(InputError), writing(self._path, make_folder=True) as file:
                file.write(json.dumps({"format": FORMAT, **values}, indent=1).encode())
