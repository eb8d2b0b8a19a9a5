"""The chance that a hand of unseen cards holds a set."""

from functools import cache
from itertools import product
from math import comb, prod

from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET

SYMBOLS = 3
WILD_CARDS = 2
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


def _holds_a_set(hand: tuple[int, ...], wild_needs_a_pair: bool) -> bool:
    *symbols, wild = hand
    with_a_wild = wild > 0 and (max(symbols) >= 2 or not wild_needs_a_pair)
    return with_a_wild or max(symbols) >= CARDS_IN_A_SET or min(symbols) >= 1
