"""From a rules file as people really save it to a TOML document."""

import re
import tomllib
from pathlib import Path

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.text_files import decoded

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 1_000  # tomllib needs memory that grows with the square of a dotted key's length

_SETTING = re.compile(r"(?P<key>[\w.-]+(?: [\w.-]+)*)\s*=\s*(?P<value>.*)")
_BARE_WORD = re.compile(r"(?P<text>[A-Za-z][A-Za-z-]*)\s*(#.*)?")
_CURLY_QUOTES = re.compile(r"[\u201c\u201d\u201e\u2018](?P<text>[^\"\\]*)[\u201c\u201d\u2019]\s*(#.*)?")


def read_bytes(path: Path) -> bytes:
    """One byte more than the limit at most, so that a huge file costs nothing."""
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is not a file: choose a rules file, which ends in .toml.")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}): check the name and the folder.") from error


def _tidied(line: str) -> str:
    """The line without what editors and habit add: odd spaces, curly quotes, a word without quotes."""
    line = line.strip().strip("\ufeff\x1a")
    setting = _SETTING.fullmatch(line)
    if not setting:
        return line
    value = setting["value"]
    if loose := _BARE_WORD.fullmatch(value) or _CURLY_QUOTES.fullmatch(value):
        value = f'"{loose["text"]}"'
    return f"{setting['key'].replace(' ', '_')} = {value}"


def document(data: bytes) -> dict[str, object]:
    if len(data) > LARGEST_FILE:
        raise InputError(f"it is larger than {LARGEST_FILE // 1024} KiB: check that it is a rules file, or shorten it.")
    lines = re.split(r"\r*\n|\r", decoded(data))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"line {number} is longer than {LONGEST_LINE:,} characters: shorten it.")
    try:
        return tomllib.loads("\n".join(map(_tidied, lines)))
    except RecursionError:
        raise InputError("its brackets are nested too deeply: write each line as key = value.") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        twice = "overwrite" in str(error) or "twice" in str(error)
        fix = "give each key once" if twice else "write it as key = value, with any text in straight double quotes"
        raise InputError(f"line {number}, {quoted(lines[number - 1].strip())}, cannot be read: {fix}.") from error
