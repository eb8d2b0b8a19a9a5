"""A mission: as a rules file or a board file words it, and as it is on a map. All its parts must hold at once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from risk_desktop.engine.limits import ARMIES, InputError, Limit, quoted
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.maps.names import find_continent, find_territory
from risk_desktop.engine.rules.file_section import Section, given_twice, refusal, whole
from risk_desktop.language import _

KEYS = ("continents", "other_continents", "territories", "armies_each", "in", "list")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Mission:
    continents: tuple[int, ...] = ()
    other_continents: int = 0
    territories: int = 0
    armies_each: int = 1  # on those
    within: tuple[tuple[int, int], ...] = ()  # (continent, so many of its territories)
    listed: tuple[int, ...] = ()  # territories
    eliminate: int = 0  # a player
    capitals: int = 0  # so many of all the players'. No card asks for that, but a game may be won so


@dataclass(frozen=True)
class Card:
    """A mission with names in the place of numbers, and so for any map that has those names."""

    continents: tuple[str, ...] = ()
    other_continents: int = 0
    territories: int = 0
    armies_each: int = 1
    within: tuple[tuple[str, int], ...] = ()
    listed: tuple[str, ...] = ()
    name: str = ""  # by which players know it

    def on(self, game_map: Map) -> Mission:
        """Refuses a name that the map does not have, and a mission that cannot be met there."""

        def once_each(found: Iterable[int], names: Iterable[str]) -> tuple[int, ...]:
            by_index: dict[int, str] = {}
            for index, name in zip(found, names, strict=True):
                if index in by_index:
                    raise given_twice(name)
                by_index[index] = name
            return tuple(by_index)

        def continents(names: Iterable[str]) -> tuple[int, ...]:
            return once_each((find_continent(game_map, name) for name in names), names)

        within = zip(continents([name for name, _count in self.within]), self.within, strict=True)
        mission = Mission(
            continents(self.continents),
            self.other_continents,
            self.territories,
            self.armies_each,
            tuple((continent, count) for continent, (_name, count) in within),
            once_each((find_territory(game_map, name) for name in self.listed), self.listed),
        )
        check_fits(mission, game_map)
        return mission

    @staticmethod
    def of(mission: Mission, game_map: Map) -> "Card":
        names = [continent.name for continent in game_map.continents]
        return Card(
            tuple(names[each] for each in mission.continents),
            mission.other_continents,
            mission.territories,
            mission.armies_each,
            tuple((names[each], count) for each, count in mission.within),
            tuple(game_map.territories[each] for each in mission.listed),
        )

    @staticmethod
    def read(section: Section) -> "Card":
        within = section.values.get("in", {})
        if not isinstance(within, dict):
            raise refusal("in", within, _("Write it as keys and values between curly brackets."))
        card = Card(
            names_in(section, "continents"),
            section.number("other_continents", 0, (0, ARMIES)),
            section.number("territories", 0, (0, ARMIES)),
            section.number("armies_each", 1, (1, 99)),
            tuple((name.strip(), Limit(quoted(name), 1, ARMIES).check(whole(count))) for name, count in within.items()),
            names_in(section, "list"),
            section.text("name", "", _LONGEST_NAME),
        )
        if card.armies_each > 1 and not card.territories:
            raise InputError(
                _("A mission asks for armies on each territory, but for no number of territories."),
                _("Give both, or neither."),
            )
        return card

    def document(self) -> dict[str, Any]:
        values = (
            [*self.continents],
            self.other_continents,
            self.territories,
            self.armies_each > 1 and self.armies_each,
            dict(self.within),
            [*self.listed],
        )
        return {key: value for key, value in zip(("name", *KEYS), (self.name, *values), strict=True) if value}


def names_in(section: Section, key: str) -> tuple[str, ...]:
    """The list may lack its brackets."""
    value = section.values.get(key, [])
    names = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise refusal(key, value, _("Write it as a list between square brackets."))
    return tuple(filter(None, map(str.strip, names)))


def check_fits(mission: Mission, game_map: Map) -> None:
    sizes = [len(continent.territories) for continent in game_map.continents]
    fix = _("Ask for fewer.")
    if mission.territories > (size := len(game_map.territories)):
        cause = _(
            "A mission asks for {count} territories, and the map has {most}.", count=mission.territories, most=size
        )
        raise InputError(cause, fix)
    if (count := len(mission.continents) + mission.other_continents) > (most := sum(map(bool, sizes))):
        raise InputError(
            _("A mission asks for {count} continents, and the map has {most}.", count=count, most=most), fix
        )
    for continent, count in (*mission.within, *((each, 1) for each in mission.continents)):
        if count > sizes[continent]:
            values = {"count": count, "continent": game_map.continent_title(continent), "most": sizes[continent]}
            raise InputError(_("A mission asks for {count} in {continent}, which has {most}.", **values), fix)


def no_part_error() -> InputError:
    return InputError(_("A mission is empty."), _("Give it continents, territories or a player to eliminate."))
