"""A map file's text as sections of numbered lines, which know how to refuse themselves."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from risk_desktop.engine.limits import InputError, Limit, quoted

LONGEST_NAME = 100

_LINE_END = re.compile(r"\r{0,2}\n|\r")
_HEADING = re.compile(r"\[([^\[\],]*)\]( ?[;#].*)?")
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str

    def refusal(self, cause: str) -> InputError:
        return InputError(f"line {self.number}, {quoted(self.text)}: {cause}")

    def whole(self, word: str, limit: Limit) -> int:
        if not (WHOLE_NUMBER.fullmatch(word) and limit.least <= int(word) <= limit.most):
            raise self.refusal(str(limit.refusal(word)))
        return int(word)

    def name(self, text: str) -> str:
        if not 0 < len(text) <= LONGEST_NAME:
            raise self.refusal(f"a name needs 1 to {LONGEST_NAME} characters.")
        return text


Sections: TypeAlias = dict[str, list[Line]]


def _tidied(text: str) -> str:
    """With single plain spaces, nothing invisible, and none of the commas that a spreadsheet pads a row with."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(filter(str.isprintable, text)).split())
    return text.rstrip(", ")


def sections(text: str) -> Sections:
    """The lines that are not blank, under their heading in small letters. Those before any heading are dropped."""
    found: Sections = {}
    lines: list[Line] = []
    for number, line in enumerate(map(_tidied, _LINE_END.split(text)), 1):
        if heading := _HEADING.fullmatch(line):
            lines = found.setdefault(heading[1].strip().casefold(), [])
        elif line:
            lines.append(Line(number, line))
    return found


def required(parts: Sections, heading: str) -> list[Line]:
    if not parts.get(heading):
        raise InputError(f"its [{heading}] section is missing or empty: check that the file is whole.")
    return parts[heading]
