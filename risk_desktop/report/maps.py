"""A map as words, rows and JSON."""

from collections.abc import Iterator, Sequence

from risk_desktop.engine.limits import one_line
from risk_desktop.engine.maps.map import BUILT_IN, Map
from risk_desktop.report.result_json import Document
from risk_desktop.report.spreadsheet import Sheet


def document(board: Map) -> Document:
    return {
        "territories": list(board.territories),
        "continents": [[continent.name, continent.bonus] for continent in board.continents],
        "borders": [list(border) for border in board.borders],
    }


def _targets(board: Map, territory: int) -> str:
    return ", ".join(board.territories[neighbour] for neighbour in board.neighbours[territory])


def rows(board: Map) -> Sheet:
    found = [
        (board.territories[territory], continent.name, continent.bonus, _targets(board, territory))
        for continent in board.continents
        for territory in continent.territories
    ]
    return Sheet.of(("Territory", "Continent", "Continent's bonus", "May attack"), found)


def _counted(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"


def headline(board: Map) -> str:
    directions = set(board.borders)
    one_way = sum((end, start) not in directions for start, end in directions)
    territories = _counted(len(board.territories), "territory", "territories")
    continents = _counted(len(board.continents), "continent", "continents")
    borders = _counted((len(directions) + one_way) // 2, "border", "borders")
    return f"{board.name}: {territories}, {continents}, {borders}" + (f" ({one_way:,} one-way)" if one_way else "")


def listing(board: Map) -> Iterator[str]:
    for continent in board.continents:
        yield f"\n{continent.name}, bonus {continent.bonus:,}"
        for territory in continent.territories:
            yield f"  {board.territories[territory]} -> {_targets(board, territory) or '(no way out)'}"


def known_maps(kept: Sequence[str]) -> str:
    return f"Maps known by name: {', '.join(map(one_line, [*BUILT_IN, *kept]))}."


def kept_rows(kept: Sequence[str]) -> Sheet:
    return Sheet.of(("Kept map",), [(name,) for name in kept])
