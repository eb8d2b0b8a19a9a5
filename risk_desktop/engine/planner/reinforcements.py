"""The armies that a player gets at the start of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass

from risk_desktop.engine.maps.map import Continent

_LEAST = 3
_FIRST_SETS, _LATER_STEP = (4, 6, 8, 10, 12, 15), 5


def set_value(number: int) -> int:
    """The armies for the game's first, second... traded set of cards."""
    return _FIRST_SETS[min(number, len(_FIRST_SETS)) - 1] + _LATER_STEP * max(number - len(_FIRST_SETS), 0)


@dataclass(frozen=True)
class Income:
    territories: int  # the armies for each of these
    continents: int
    cards: int

    @property
    def total(self) -> int:
        """Never negative, though a map may give a continent a negative bonus."""
        return max(self.territories + self.continents + self.cards, 0)


def income(held: int, territories_an_army: int, continents: Iterable[Continent], cards: int = 0) -> Income:
    """`held` is the number of territories, and `cards` the armies for a traded set."""
    return Income(max(held // territories_an_army, _LEAST), sum(each.bonus for each in continents), cards)
