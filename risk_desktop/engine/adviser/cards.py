"""The chance that a hand of unseen cards holds a set."""

from functools import cache
from itertools import product
from math import comb, prod

from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, WILD_CARDS

SYMBOLS = 3
ALWAYS_A_SET = 5  # cards


@cache
def set_chance(cards: int, territories: int = 42, *, wild_needs_a_pair: bool = False) -> float:
    """Exact, for a deck of two wild cards and one card a territory, with the symbols shared out evenly.

    Nothing is assumed about the hand's past: a player who trades at once and still holds four had no set among three.
    """
    if not CARDS_IN_A_SET <= cards < ALWAYS_A_SET:
        return float(cards >= ALWAYS_A_SET)
    deck = [*((max(territories, ALWAYS_A_SET) + symbol) // SYMBOLS for symbol in range(SYMBOLS)), WILD_CARDS]
    hands = (hand for hand in product(range(cards + 1), repeat=len(deck)) if sum(hand) == cards)
    with_a_set = sum(prod(map(comb, deck, hand)) for hand in hands if _holds_a_set(hand, wild_needs_a_pair))
    return with_a_set / comb(sum(deck), cards)


def set_chances(setless: int = 0) -> tuple[float, ...]:
    """For hands of 0 to 5 cards, if so many of them are known to hold no set."""
    known = set_chance(setless) if setless < ALWAYS_A_SET else 0.0
    return tuple(max(set_chance(cards) - known, 0.0) / (1 - known) for cards in range(ALWAYS_A_SET + 1))


def _holds_a_set(hand: tuple[int, ...], wild_needs_a_pair: bool) -> bool:
    *symbols, wild = hand
    with_a_wild = wild > 0 and (max(symbols) >= 2 or not wild_needs_a_pair)
    return with_a_wild or max(symbols) >= CARDS_IN_A_SET or min(symbols) >= 1
