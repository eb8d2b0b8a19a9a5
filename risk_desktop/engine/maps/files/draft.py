"""A map while it is being read: what both formats share, with the limits on its size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import PureWindowsPath

from risk_desktop.engine.limits import Limit
from risk_desktop.engine.maps.files.lines import Line
from risk_desktop.engine.maps.map import Continent, Map

MOST_TERRITORIES = 1_000
MOST_BORDERS = 20_000
_BONUS = Limit("A bonus", -10_000, 10_000)
_PIXEL = Limit("A position", -100_000, 100_000)


def _told_apart(names: Sequence[str]) -> list[str]:
    """A repeated name gets the first free number: Forest, Forest (2), Forest (3)."""
    written = {name.casefold() for name in names}
    numbers = {name: count(2) for name in written}
    seen = set()
    distinct = []
    for name in names:
        key, given = name.casefold(), name
        while key in seen and given.casefold() in written:
            given = f"{name} ({next(numbers[key])})"
        seen.add(key)
        distinct.append(given)
    return distinct


@dataclass
class MapDraft:
    _continents: list[str] = field(default_factory=list)
    _bonuses: list[int] = field(default_factory=list)
    _members: list[list[int]] = field(default_factory=list)
    _territories: list[str] = field(default_factory=list)
    _points: list[tuple[int, int]] = field(default_factory=list)
    _borders: set[tuple[int, int]] = field(default_factory=set)

    def add_continent(self, line: Line, name: str, bonus: str) -> int:
        if len(self._continents) == MOST_TERRITORIES:
            raise line.refusal(f"a map may have {MOST_TERRITORIES:,} continents at most.")
        self._continents.append(line.name(name))
        self._bonuses.append(line.whole(bonus, _BONUS))
        self._members.append([])
        return len(self._continents) - 1

    def add_territory(self, line: Line, name: str, continent: int, x: str, y: str) -> int:
        index = len(self._territories)
        if index == MOST_TERRITORIES:
            raise line.refusal(f"a map may have {MOST_TERRITORIES:,} territories at most.")
        self._territories.append(line.name(name))
        self._points.append((line.whole(x, _PIXEL), line.whole(y, _PIXEL)))
        self._members[continent].append(index)
        return index

    def add_border(self, line: Line, start: int, end: int) -> None:
        if start != end:
            self._borders.add((start, end))
        if len(self._borders) > MOST_BORDERS:
            raise line.refusal(f"a map may have {MOST_BORDERS:,} borders at most, counting each direction.")

    def finished(self, name: str, picture: str, *, wraps: bool = False) -> Map:
        neighbours: list[list[int]] = [[] for _ in self._territories]
        for start, end in sorted(self._borders):
            neighbours[start].append(end)
        return Map(
            name,
            tuple(_told_apart(self._territories)),
            tuple(map(Continent, _told_apart(self._continents), self._bonuses, map(tuple, self._members))),
            tuple(map(tuple, neighbours)),
            tuple(self._points),
            PureWindowsPath(picture.strip('"')).name,  # which drops a folder written with either kind of slash
            wraps,
        )
