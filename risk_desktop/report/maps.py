"""A map as words, rows and JSON."""

from collections.abc import Iterator, Sequence

from risk_desktop.engine.limits import one_line
from risk_desktop.engine.maps.map import BUILT_IN, Map
from risk_desktop.language import N_, _, ngettext
from risk_desktop.report.result_json import Document
from risk_desktop.report.spreadsheet import Sheet, Words


def document(board: Map) -> Document:
    return {
        "territories": list(board.territories),
        "continents": [[continent.name, continent.bonus] for continent in board.continents],
        "borders": [list(border) for border in board.borders],
    }


def _targets(board: Map, territory: int) -> str:
    return ", ".join(map(board.title_of, board.neighbours[territory]))


def rows(board: Map) -> Sheet:
    found = [
        (
            Words.by(board.title_of, territory),
            Words.by(board.continent_title, index),
            continent.bonus,
            Words.by(_targets, board, territory),
        )
        for index, continent in enumerate(board.continents)
        for territory in continent.territories
    ]
    return Sheet.of((N_("Territory"), N_("Continent"), N_("Continent's bonus"), N_("May attack")), found)


def headline(board: Map) -> str:
    directions = set(board.borders)
    one_way = sum((end, start) not in directions for start, end in directions)
    counts = (
        ngettext("{count} territory", "{count} territories", len(board.territories)),
        ngettext("{count} continent", "{count} continents", len(board.continents)),
        ngettext("{count} border", "{count} borders", (len(directions) + one_way) // 2),
    )
    summary = f"{board.name}: {', '.join(counts)}"
    # Translators: {summary} ends in a count of borders, of which so many can be crossed in one direction only.
    return _("{summary} ({borders} one-way)", summary=summary, borders=one_way) if one_way else summary


def listing(board: Map) -> Iterator[str]:
    for index, continent in enumerate(board.continents):
        yield ""
        yield _("{continent}, bonus {armies}", continent=board.continent_title(index), armies=continent.bonus)
        for territory in continent.territories:
            yield f"  {board.title_of(territory)} -> {_targets(board, territory) or _('(no way out)')}"


def known_maps(kept: Sequence[str]) -> str:
    return _("Maps known by name: {names}.", names=", ".join(map(one_line, [*BUILT_IN, *kept])))


def kept_rows(kept: Sequence[str]) -> Sheet:
    return Sheet.of((N_("Kept map"),), [(name,) for name in kept])
