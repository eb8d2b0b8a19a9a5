"""Cards: what a set is worth, how many a player keeps, and a deck of real ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, cycle, islice
from math import comb, prod
from random import Random

from risk_desktop.board.actions import Discard, Draw, Trade
from risk_desktop.board.board import Board
from risk_desktop.board.players import Player, Symbol
from risk_desktop.board.turns import room_for
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, WILD_CARDS, FixedSets

ALWAYS_A_SET = 5  # cards
_PLAIN = (Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY)
_USUAL_SETS = FixedSets()


def _whole_deck(territories: int) -> list[Symbol]:
    return [*islice(cycle(_PLAIN), territories), *[Symbol.WILD] * WILD_CARDS]


def _fixed_value(three: Sequence[Symbol], values: FixedSets) -> int | None:
    """None where they are no set."""
    symbols = [card for card in three if card is not Symbol.WILD]
    kinds = set(symbols)
    if values.wild_and_pair and len(symbols) < CARDS_IN_A_SET:
        return values.wild_and_pair if (len(symbols), len(kinds)) == (2, 1) else None
    alike: list[int] = [getattr(values, symbols[0])] if len(kinds) == 1 else []
    return max(alike + [values.mixed] * (len(kinds) == len(symbols)), default=None)


def best_set(hand: Sequence[Symbol], values: FixedSets) -> tuple[Symbol, ...]:
    """The one that is worth most where values are fixed, and then the one with the fewest wild cards. Empty if none."""
    sets = [three for three in combinations(hand, CARDS_IN_A_SET) if _fixed_value(three, values) is not None]
    return max(sets, key=lambda three: (_fixed_value(three, values), -three.count(Symbol.WILD)), default=())


@cache
def set_chance(cards: int, territories: int = 42, values: FixedSets = _USUAL_SETS) -> float:
    """That so many unseen cards hold a set. Nothing is assumed about the hand's past."""
    if not CARDS_IN_A_SET <= cards < ALWAYS_A_SET:
        return float(cards >= ALWAYS_A_SET)
    deck = Counter(_whole_deck(max(territories, ALWAYS_A_SET)))
    hands = (Counter(hand) for hand in combinations_with_replacement(Symbol, cards) if best_set(hand, values))
    return sum(prod(comb(deck[symbol], hand[symbol]) for symbol in hand) for hand in hands) / comb(deck.total(), cards)


def set_chance_of(board: Board, player: Player) -> float:
    """As the others see it."""
    return set_chance(player.cards, len(board.holdings), board.rules.fixed_sets)


def known_set(board: Board) -> tuple[Symbol, ...]:
    """The best among the cards that the player in turn has named."""
    return best_set(player.hand, board.rules.fixed_sets) if (player := board.player(board.turn)) else ()


def may_hold_a_set(board: Board) -> bool:
    """Whether the player in turn does, or has enough cards and has not named them all."""
    player = board.player(board.turn)
    return bool(player and player.cards >= CARDS_IN_A_SET and (len(player.hand) < player.cards or known_set(board)))


def set_value(board: Board) -> int:
    """What the next set of the player in turn is worth."""
    rules, player = board.rules, board.player(board.turn)
    if rules.cards == "fixed" and (three := known_set(board)):
        return _fixed_value(three, rules.fixed_sets) or 0
    return rules.set_value(board.sets_traded, player.sets if player else 0)


def armies_for_a_set(board: Board) -> int:
    """As much of that as there is room for on the board, beside the armies that are still to place."""
    return max(room_for(board, board.turn, board.to_place + set_value(board)) - board.to_place, 0)


def discards(board: Board, *, dealt: bool = False) -> list[Discard]:
    """The cut, if one is due, of a hand that an eliminated player's cards have filled past the edition's limit.

    Of cards that the app has `dealt`, the last go. Of real ones it does not know which.
    """
    player = board.player(board.turn)
    if player and board.conquests and (kept := board.rules.cards_kept(player.cards)) < player.cards:
        return [Discard(kept, player.hand[:kept] if dealt else ())]
    return []


class Deck:
    """A card for each territory, and the wild ones. Those that come back are shuffled once the pile runs out."""

    def __init__(self, territories: int, random: Random) -> None:
        self._random, self._pile = random, list[Symbol]()
        self._whole = _whole_deck(territories)
        self._returned = list(self._whole)

    def _draw(self) -> Symbol:
        """Where the players hold every card, a second deck is opened."""
        if not self._pile:
            self._pile, self._returned = self._returned or list(self._whole), []
            self._random.shuffle(self._pile)
        return self._pile.pop()

    def deal(self, players: Iterable[Player]) -> list[Draw]:
        """A symbol for each of their cards that has none yet."""
        short = ((each.id, each.cards - len(each.hand)) for each in players)
        return [Draw(player, tuple(self._draw() for _card in range(count))) for player, count in short if count]

    def take_back(self, board: Board, action: object) -> None:
        """The cards that this action on that board gives up."""
        if isinstance(action, Trade):
            self._returned += action.symbols
        elif isinstance(action, Discard) and (player := board.player(board.turn)):
            self._returned += player.hand[action.kept :]

    def follow(self, board: Board, action: object) -> None:
        """Go through an action of the record again."""
        self.take_back(board, action)
        for _symbol in action.symbols if isinstance(action, Draw) else ():
            self._draw()
