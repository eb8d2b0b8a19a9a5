"""Conquest's format: fields with commas between them, and names that refer to continents and territories."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from risk_desktop.engine.limits import quoted
from risk_desktop.engine.maps.files.draft import MapDraft
from risk_desktop.engine.maps.files.lines import Line, Sections, required
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.maps.names import name_key

_MOST_NAMESAKES = 20  # each is tried for every border that names them


class _Names:
    """Who has a name: as it is written, or else in another letter case or spelling."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._loose: dict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            self._exact[name].append(index)
            self._loose[name_key(name)].append(index)

    def holders(self, name: str) -> list[int]:
        return self._exact.get(name) or self._loose.get(name_key(name), [])


@dataclass(frozen=True)
class _Territory:
    line: Line
    name: str
    neighbours: Counter[str]  # how often its line gives each name


def read(parts: Sections, name: str) -> Map:
    draft = MapDraft()
    continents = _add_continents(draft, _without_remarks(required(parts, "continents"), "="))
    territories = _add_territories(draft, _without_remarks(required(parts, "territories"), ","), continents)
    _add_borders(draft, territories)
    pairs = (line.text.partition("=") for line in parts.get("map", []))
    settings = {key.strip().casefold(): value.strip() for key, _, value in pairs}
    return draft.finished(name, settings.get("image", ""), wraps=settings.get("wrap", "").casefold() == "yes")


def _without_remarks(lines: Sequence[Line], separator: str) -> Sequence[Line]:
    """The format has no comments, so a line is only taken for one if it could be nothing else."""
    return [line for line in lines if separator in line.text or not line.text.startswith((";", "#"))] or lines


def _add_continents(draft: MapDraft, lines: Iterable[Line]) -> _Names:
    bonuses: dict[str, str] = {}
    for line in lines:
        name, equals, bonus = map(str.strip, line.text.rpartition("="))
        if not equals:
            raise line.refusal("write a continent as name=bonus.")
        if name not in bonuses:
            draft.add_continent(line, name, bonus)
        if bonuses.setdefault(name, bonus) != bonus:
            raise line.refusal(f"{quoted(name)} already has a bonus of {bonuses[name]}: give each continent once.")
    return _Names(bonuses)


def _add_territories(draft: MapDraft, lines: Iterable[Line], continents: _Names) -> list[_Territory]:
    territories: dict[tuple[str, ...], _Territory] = {}  # by their fields, so that a line given twice counts once
    for line in lines:
        fields = tuple(map(str.strip, line.text.split(",")))
        if len(fields) < 4:
            raise line.refusal("write a territory as name,x,y,continent and then its neighbours.")
        if fields not in territories:
            name, x, y, continent, *neighbours = fields
            found = continents.holders(line.name(continent))
            if len(found) != 1:
                raise line.refusal(f"[Continents] does not list {quoted(continent)}: add it, or correct the name.")
            draft.add_territory(line, name, found[0], x, y)
            territories[fields] = _Territory(line, name, Counter(map(line.name, filter(None, neighbours))))
    return list(territories.values())


def _add_borders(draft: MapDraft, territories: Sequence[_Territory]) -> None:
    """Where several territories share a name, a border goes to those of them that give the border back."""
    names = _Names(territory.name for territory in territories)
    listed = [set(map(name_key, territory.neighbours)) for territory in territories]
    for start, territory in enumerate(territories):
        line, own_key = territory.line, name_key(territory.name)
        for name, times in territory.neighbours.items():
            holders = names.holders(name)
            if not holders:
                raise line.refusal(f"there is no territory called {quoted(name)}: add it, or correct the name.")
            ends = [end for end in holders if end != start]
            if len(ends) > 1:
                ends = [end for end in ends if own_key in listed[end]]
                if not 1 <= len(ends) <= times or len(holders) > _MOST_NAMESAKES:
                    raise line.refusal(f"several territories are called {quoted(name)}: give each a name of its own.")
            for end in ends:
                draft.add_border(line, start, end)
