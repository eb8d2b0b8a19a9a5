"""Finding a territory by what a player types."""

import difflib
import re
import unicodedata
from collections.abc import Sequence

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.map import Map

_MOST_SUGGESTED = 5
_BETWEEN_WORDS = re.compile(r"[\s_\-\u2010-\u2015]+")
# Letters whose stroke or ligature Unicode does not count as an accent, and the typographer's apostrophe.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "\u2019": "'"})


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return _BETWEEN_WORDS.split("".join(c for c in letters if not unicodedata.combining(c)))


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, spaces, hyphens and underscores."""
    return "".join(_words(name))


def _meant(board: Map, typed: str) -> list[int]:
    """The territories with exactly that name, or else with that name loosely spelt, or else with that beginning."""
    if typed in board.territories:
        return [board.territories.index(typed)]
    key = name_key(typed)
    keys = [name_key(name) for name in board.territories]
    whole = [i for i, each in enumerate(keys) if each == key]
    return whole or [i for i, each in enumerate(keys) if key and each.startswith(key)]


def matching(board: Map, typed: str) -> list[int]:
    """What to offer while a name is typed, best first: the whole name, its beginning, then a later word."""
    key = name_key(typed)
    if not key:
        return []
    words = [_words(name) for name in board.territories]
    beginning = [i for i, each in enumerate(words) if "".join(each).startswith(key)]
    later = [i for i, each in enumerate(words) if any("".join(each[n:]).startswith(key) for n in range(1, len(each)))]
    return list(dict.fromkeys([*_meant(board, typed), *beginning, *later]))


def find_territory(board: Map, typed: str) -> int:
    """The territory with that name or unique beginning. Anything else is refused, with the nearest names."""
    meant = _meant(board, typed)
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise InputError(f"{quoted(typed)} fits more than one territory: use {_either(board, meant)}.")
    near = matching(board, typed) or _spelt_alike(board, typed)
    advice = f"did you mean {_either(board, near)}?" if near else "check the name against the map."
    raise InputError(f"There is no territory called {quoted(typed)}: {advice}")


def _spelt_alike(board: Map, typed: str) -> list[int]:
    by_key = {name_key(name): i for i, name in enumerate(board.territories)}
    return [by_key[key] for key in difflib.get_close_matches(name_key(typed[:100]), by_key, cutoff=0.5)]


def _either(board: Map, territories: Sequence[int]) -> str:
    names = [board.territories[i] for i in territories[:_MOST_SUGGESTED]]
    if len(territories) > len(names):
        names.append("another")
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last
