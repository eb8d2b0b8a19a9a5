"""Finding a territory or a continent by what a player types.

Each answers to the name that the player reads, to its name in files, and to its aliases.
"""

import difflib
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.map import Map
from risk_desktop.language import _, pgettext

_MOST_SUGGESTED = 5
_BETWEEN_WORDS = re.compile(r"[\s_\-\u2010-\u2015]+")
# Letters whose stroke or ligature Unicode does not count as an accent, and the typographer's apostrophe.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "\u2019": "'"})


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return tuple(_BETWEEN_WORDS.split("".join(c for c in letters if not unicodedata.combining(c))))


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, spaces, hyphens and underscores."""
    return "".join(_words(name))


def _has_later_word(name: str, key: str) -> bool:
    words = _words(name)
    return any("".join(words[first:]).startswith(key) for first in range(1, len(words)))


@dataclass(frozen=True)
class _Names:
    """The names of a map's territories, or of its continents."""

    titles: Sequence[str]
    others: Sequence[Sequence[str]]  # for each, the other names that it answers to

    def _where(self, fits: Callable[[str], bool]) -> list[int]:
        """Those with a title that fits, and then those with another name that does."""
        by_title = [index for index, title in enumerate(self.titles) if fits(title)]
        by_other = [index for index, names in enumerate(self.others) if any(map(fits, names))]
        return list(dict.fromkeys(by_title + by_other))

    def named(self, typed: str) -> list[int]:
        """Those with exactly that name, or else with that name loosely spelt."""
        key = name_key(typed)
        return self._where(lambda name: name == typed)[:1] or self._where(lambda name: name_key(name) == key)

    def beginning(self, typed: str) -> list[int]:
        key = name_key(typed)
        return self._where(lambda name: name_key(name).startswith(key)) if key else []

    def matching(self, typed: str) -> list[int]:
        key = name_key(typed)
        if not key:
            return []
        later = self._where(lambda name: _has_later_word(name, key))
        return list(dict.fromkeys([*self.named(typed), *self.beginning(typed), *later]))

    def _spelt_alike(self, typed: str) -> list[int]:
        names = zip(self.titles, self.others, strict=True)
        by_key = {name_key(name): index for index, (title, others) in enumerate(names) for name in (*others, title)}
        alike = difflib.get_close_matches(name_key(typed[:100]), by_key, cutoff=0.5)
        return list(dict.fromkeys(by_key[key] for key in alike))

    def _either(self, found: Sequence[int]) -> str:
        *others, last = (self.titles[index] for index in found[:_MOST_SUGGESTED])
        if len(found) > _MOST_SUGGESTED:
            return _("{names} or another", names=", ".join([*others, last]))
        return _("{names} or {last}", names=", ".join(others), last=last) if others else last

    def find(self, typed: str, several: str, none: str) -> int:
        """`several` and `none` are the causes to give where not exactly one is meant."""
        meant = self.named(typed) or self.beginning(typed)
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise InputError(several, _("Use {names}.", names=self._either(meant)))
        if near := self.matching(typed) or self._spelt_alike(typed):
            raise InputError(none, _("Did you mean {names}?", names=self._either(near)))
        raise InputError(none, _("Check the name against the map."))


def _other_names(context: str, name: str, aliases: Sequence[str]) -> list[str]:
    """An alias that is a classic name is also known in the player's language."""
    return [name, *aliases, *(pgettext(context, alias) for alias in aliases)]


def _territories(board: Map) -> _Names:
    aliases = board.aliases or [()] * len(board.territories)
    return _Names(
        [board.title_of(index) for index in range(len(board.territories))],
        [_other_names("territory", *each) for each in zip(board.territories, aliases, strict=True)],
    )


def _continents(board: Map) -> _Names:
    return _Names(
        [board.continent_title(index) for index in range(len(board.continents))],
        [_other_names("continent", each.name, each.aliases) for each in board.continents],
    )


def matching(board: Map, typed: str) -> list[int]:
    """The territories to offer while a name is typed, best first: the whole name, its beginning, then a later word."""
    return _territories(board).matching(typed)


def matching_continents(board: Map, typed: str) -> list[int]:
    """The same for continents."""
    return _continents(board).matching(typed)


def territories_named(board: Map, typed: str) -> list[int]:
    """Only those of which that is a whole name."""
    return _territories(board).named(typed)


def continents_named(board: Map, typed: str) -> list[int]:
    """The same for continents."""
    return _continents(board).named(typed)


def find_territory(board: Map, typed: str) -> int:
    """The territory with that name or unique beginning. Anything else is refused, with the nearest names."""
    if typed in board.territories:  # as in every board file that the app wrote
        return board.territories.index(typed)
    name = quoted(typed)
    several = _("{name} fits more than one territory.", name=name)
    return _territories(board).find(typed, several, _("There is no territory called {name}.", name=name))


def find_continent(board: Map, typed: str) -> int:
    """The same for a continent."""
    name = quoted(typed)
    several = _("{name} fits more than one continent.", name=name)
    return _continents(board).find(typed, several, _("There is no continent called {name}.", name=name))
