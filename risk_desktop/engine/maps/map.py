"""A map: territories, continents and borders. A territory is known by its index."""

import json
from dataclasses import dataclass
from functools import cache

from risk_desktop.resource_folder import RESOURCES

CLASSIC = "classic"


@dataclass(frozen=True)
class Continent:
    name: str
    bonus: int
    territories: tuple[int, ...]


@dataclass(frozen=True)
class Map:
    name: str
    territories: tuple[str, ...]  # their names, no two alike
    continents: tuple[Continent, ...]
    neighbours: tuple[tuple[int, ...], ...]  # for each territory, those that it may attack
    points: tuple[tuple[int, int], ...] = ()  # for each territory, pixels from the picture's top left
    picture: str = ""  # a file name, without a folder
    wraps: bool = False  # whether a border may leave by one side of the picture and return by the other

    def title_of(self, territory: int) -> str:
        """Its name as the player reads it. Files and JSON have the name in `territories`."""
        return self.territories[territory]

    def continent_title(self, continent: int) -> str:
        """Its name as the player reads it."""
        return self.continents[continent].name

    @property
    def borders(self) -> list[tuple[int, int]]:
        """Every (from, to) along which an attack may go. A two-way border is listed in both directions."""
        return [(start, end) for start, ends in enumerate(self.neighbours) for end in ends]


@cache
def classic_map() -> Map:
    continents = json.loads((RESOURCES / "maps" / "classic.json").read_bytes())
    neighbours = {name: near for each in continents.values() for name, near in each["neighbours"].items()}
    names = tuple(neighbours)
    return Map(
        CLASSIC,
        names,
        tuple(
            Continent(name, each["bonus"], tuple(map(names.index, each["neighbours"])))
            for name, each in continents.items()
        ),
        tuple(tuple(sorted(map(names.index, near))) for near in neighbours.values()),
    )
