"""A map: territories, continents and borders. A territory is known by its index."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from risk_desktop.language import pgettext
from risk_desktop.resource_folder import RESOURCES

CLASSIC = "classic"
BUILT_IN = (CLASSIC, "risiko", "teg", "war-brazil")


@dataclass(frozen=True)
class Continent:
    name: str
    bonus: int
    territories: tuple[int, ...]
    aliases: tuple[str, ...] = ()  # other names that it answers to


@dataclass(frozen=True)
class Map:
    name: str
    territories: tuple[str, ...]  # their names, no two alike
    continents: tuple[Continent, ...]
    neighbours: tuple[tuple[int, ...], ...]  # for each territory, those that it may attack
    points: tuple[tuple[int, int] | None, ...] = ()  # in a file: each territory's pixels from the picture's top left
    picture: str = ""  # a file name, without a folder
    wraps: bool = False  # whether a border may leave by one side of the picture and return by the other
    built_in: bool = False  # a file may have the name of a built-in map without being it
    aliases: tuple[tuple[str, ...], ...] = ()  # for each territory, other names that it answers to; or none at all

    @property
    def is_classic(self) -> bool:
        """Only the classic map is translated. The others keep the names that are printed on them."""
        return self.built_in and self.name == CLASSIC

    def title_of(self, territory: int) -> str:
        """Its name as the player reads it. Files and JSON have the name in `territories`."""
        name = self.territories[territory]
        return pgettext("territory", name) if self.is_classic else name

    def continent_title(self, continent: int) -> str:
        """Its name as the player reads it."""
        name = self.continents[continent].name
        return pgettext("continent", name) if self.is_classic else name

    @property
    def borders(self) -> list[tuple[int, int]]:
        """Every (from, to) along which an attack may go. A two-way border is listed in both directions."""
        return [(start, end) for start, ends in enumerate(self.neighbours) for end in ends]

    def nearest_first(self, territories: Iterable[int]) -> list[int]:
        """These, then all others by how many borders lie between."""
        found = ring = sorted(territories)
        while ring:
            near = {each for territory in ring for each in self.neighbours[territory]}
            found = found + (ring := sorted(near.difference(found)))
        return found


def map_title(name: str) -> str:
    """What a menu calls the built-in or kept map of that name."""
    return {CLASSIC: pgettext("map", "Classic"), "risiko": "RisiKo!", "teg": "TEG", "war-brazil": "WAR"}.get(name, name)


@cache
def built_in_map(name: str) -> Map:
    """One of `BUILT_IN`."""
    continents = json.loads((RESOURCES / "maps" / f"{name}.json").read_bytes())
    neighbours = {territory: near for each in continents.values() for territory, near in each["neighbours"].items()}
    aliases = {own: tuple(others) for each in continents.values() for own, others in each.get("aliases", {}).items()}
    names = tuple(neighbours)
    return Map(
        name,
        names,
        tuple(
            Continent(continent, each["bonus"], tuple(map(names.index, each["neighbours"])), aliases.get(continent, ()))
            for continent, each in continents.items()
        ),
        tuple(tuple(sorted(map(names.index, near))) for near in neighbours.values()),
        built_in=True,
        aliases=tuple(aliases.get(territory, ()) for territory in names),
    )


def classic_map() -> Map:
    return built_in_map(CLASSIC)
