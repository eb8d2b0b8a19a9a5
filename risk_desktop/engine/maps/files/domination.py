"""Domination's format: words with spaces between them, and numbers that refer to continents and territories."""

from collections.abc import Iterable

from risk_desktop.engine.limits import Limit
from risk_desktop.engine.maps.files.draft import MapDraft
from risk_desktop.engine.maps.files.lines import WHOLE_NUMBER, Line, Sections, required
from risk_desktop.engine.maps.map import Map

_NUMBER = Limit("A territory's number", 0, 1_000_000)


def read(parts: Sections, name: str) -> Map:
    parts = {heading: _without_comments(lines) for heading, lines in parts.items()}
    draft = MapDraft()
    continents = required(parts, "continents")
    for line in continents:
        _add_continent(draft, line)
    by_number = _add_territories(draft, required(parts, "countries"), Limit("Its continent", 1, len(continents)))
    for line in required(parts, "borders"):
        start, *ends = (_territory(line, word, by_number) for word in line.text.replace(",", " ").split())
        for end in ends:
            draft.add_border(line, start, end)
    files = (line.text.partition(" ") for line in parts.get("files", []))
    return draft.finished(name, {kind.casefold(): file for kind, _, file in files}.get("pic", ""))


def _without_comments(lines: Iterable[Line]) -> list[Line]:
    kept = (Line(line.number, f" {line.text}".partition(" ;")[0].strip(", ")) for line in lines)
    return [line for line in kept if line.text]


def _name(words: list[str]) -> str:
    written = " ".join(words)
    return " ".join(written.replace("_", " ").split()) or written


def _add_continent(draft: MapDraft, line: Line) -> None:
    """The bonus is the first number after the first word: a name may be a number, and a colour may be anything."""
    words = line.text.split()
    bonus = next((at for at in range(1, len(words)) if WHOLE_NUMBER.fullmatch(words[at])), None)
    if bonus is None:
        raise line.refusal("write a continent as its name and its bonus, a whole number.")
    draft.add_continent(line, _name(words[:bonus]), words[bonus])


def _add_territories(draft: MapDraft, lines: Iterable[Line], continents: Limit) -> dict[int, int]:
    """Gives the index that goes with each of the file's numbers."""
    by_number: dict[int, int] = {}
    first_lines: dict[int, Line] = {}
    for line in lines:
        words = line.text.split()
        if len(words) < 5:
            raise line.refusal("write a territory as its number, name, continent's number, x and y.")
        number = line.whole(words[0], _NUMBER)
        first = first_lines.setdefault(number, line)
        if first.text != line.text:
            raise line.refusal(f"line {first.number} has the number {number} too: give each territory its own.")
        if first is line:
            *name, continent, x, y = words[1:]
            by_number[number] = draft.add_territory(line, _name(name), line.whole(continent, continents) - 1, x, y)
    return by_number


def _territory(line: Line, word: str, by_number: dict[int, int]) -> int:
    number = line.whole(word, _NUMBER)
    if number not in by_number:
        raise line.refusal(f"no territory has the number {number}: add it to [countries], or remove the border.")
    return by_number[number]
