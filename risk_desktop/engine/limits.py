"""What the engine accepts, and the words in which it refuses the rest."""

from dataclasses import dataclass
from numbers import Integral

ARMIES = 1_000_000
GRID_ARMIES = 2_000  # where every pair of armies is solved: look-first rules, and stop rules about both sides
GRID_ATTRITION_ARMIES = 1_000
PLAN_ARMIES = 10_000
EXPECTED_ROLLS = 20_000_000_000


def with_room(armies: int) -> int:
    """The size of a kept table, so that it also serves the slightly larger wars that a player tries next."""
    return max(armies, min(GRID_ARMIES, armies + armies // 4 + 8))


class InputError(ValueError):
    """Bad input. The message is one line for the player: the value, the limit and the fix."""


def one_line(value: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(value))


def quoted(value: object) -> str:
    """A value as it may stand in a one-line message, however long or odd it is."""
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}" if abs(value) < 10**30 else "a number that long"
    text = one_line(str(value)[:41])
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


@dataclass(frozen=True)
class Limit:
    """The whole numbers that one input may take."""

    what: str
    least: int
    most: int
    where: str = ""

    def refusal(self, value: object) -> str:
        span = f"from {self.least:,} to {self.most:,}{self.where}"
        return f"{self.what} cannot be {quoted(value)}: use a whole number {span}."

    def check(self, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, Integral):
            raise InputError(self.refusal(value))
        if not self.least <= int(value) <= self.most:
            raise InputError(self.refusal(int(value)))
        return int(value)


ATTACK_DICE = Limit("Attack dice", 1, 10)
DEFENCE_DICE = Limit("Defence dice", 1, 10)
RETREAT = Limit("The retreat limit", 0, ARMIES)
KEEP = Limit("Attackers to hold back", 0, ARMIES)
ROLLS = Limit("The number of rolls", 1, 2_000_000_000)
WARS = Limit("The number of wars", 1, 100_000_000)
ROUTES = Limit("The number of routes", 1, WARS.most)
LISTED = Limit("The number of wars to list", 1, 100_000)
AT_LEAST = Limit("The attackers left", 1, ARMIES)
DOWN_TO = Limit("The defenders left", 0, ARMIES)
SEED = Limit("The seed", 0, 2**64 - 1)
TERRITORIES = Limit("The number of territories", 1, 100)
LEAVE = Limit("Armies to leave", 1, PLAN_ARMIES)
MAP_SIZE = Limit("The map's size", 2, 100)
