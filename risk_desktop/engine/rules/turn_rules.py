"""The rules of a game beyond its dice: starting armies, income, cards, moving and winning. The defaults are classic."""

from dataclasses import dataclass
from typing import Literal

Cards = Literal["progressive", "fixed"]
Reach = Literal["adjacent", "connected"]  # of a fortifying move
MustTrade = Literal["as-turn-starts", "before-drawing"]
Win = Literal["conquest", "missions", "capitals"]
NoTarget = Literal["territories", "right"]  # what a mission against oneself or an absent colour becomes
LostTarget = Literal["territories", "win", "nothing"]  # and one whose target another player eliminates

CARDS_IN_A_SET = 3
FOR_A_PICTURE = 2  # more armies with a set, where a card of it shows one of the player's own territories
WILD_CARDS = 2  # in a deck
FEWEST_PLAYERS = 2


@dataclass(frozen=True)
class FixedSets:
    """The armies for each kind of set, where sets do not grow in worth."""

    infantry: int = 4
    cavalry: int = 6
    artillery: int = 8
    mixed: int = 10
    wild_and_pair: int = 0  # with 0, a wild card stands for whichever symbol pays most


@dataclass(frozen=True)
class TurnRules:
    # Setting up. A list is for two players, three, and so on, and its last entry also serves any more.
    starting_armies: tuple[int, ...] = (40, 35, 30, 25, 20)  # in all, and never fewer than one a territory
    added_armies: tuple[int, ...] = (0,)  # placed after those
    starts_with_income: bool = False  # and then a turn's income, before any attack
    neutral_armies: int = 40  # of a third side that never plays, in a game for two
    deals_half_a_continent: bool = False  # nobody is dealt more than that
    seat_bonus: tuple[tuple[int, ...], ...] = ((),)  # more armies in the first turn, for each seat

    # Income
    territories_an_army: int = 3  # so many territories held bring one army
    least_income: int = 3  # from territories
    first_round_income: bool = True
    bonus_stays_in_continent: bool = False
    most_armies: int = 0  # that a player may have on the board; 0 for no limit
    capital_income: int = 0  # for each capital that is held

    # Cards
    cards: Cards = "progressive"
    set_values: tuple[int, ...] = (4, 6, 8, 10, 12, 15)
    set_step: int = 5  # each set after those is worth so much more than the last
    sets_counted_per_player: bool = False
    fixed_sets: FixedSets = FixedSets()
    must_trade_at: int = 5  # the cards of a full hand; 0 for never
    must_trade: MustTrade = "as-turn-starts"  # when a full hand forces a trade
    trades_after_elimination: bool = True  # a hand that is then over full is traded at once, until it is not full
    cards_after_elimination: int = 0  # the most that are kept then; 0 for all
    most_cards: int = 0  # in a hand at any time; 0 for no limit
    two_conquests_after_sets: int = 0  # a player who has traded so many needs two conquests for a card; 0 for never

    # Moving
    fortify: Reach = "adjacent"
    several_fortifying_moves: bool = False  # in which each army moves once

    # Winning
    win: Win = "conquest"
    fewest_for_win: int = 2  # with fewer players, only conquest wins
    win_territories: int = 0  # so many also win, for anybody; 0 for none
    win_capitals: int = 0  # so many win, one's own among them; 0 for all
    colour_missions: int = 6  # the cards to eliminate a colour
    absent_colours_stay: bool = False  # in the deck
    no_target: NoTarget = "territories"
    lost_target: LostTarget = "territories"
    fallback_territories: int = 24  # that those two mean
    list_points: bool = False  # a mission's listed territories score their numbers of neighbours

    def territory_income(self, held: int) -> int:
        return max(held // self.territories_an_army, self.least_income)

    def set_value(self, traded_by_all: int, traded_by_player: int) -> int:
        """The armies for the next set. With fixed sets it is the commonest: a mixed one."""
        if self.cards == "fixed":
            return self.fixed_sets.mixed
        traded = traded_by_player if self.sets_counted_per_player else traded_by_all
        listed = min(traded, len(self.set_values) - 1)
        return self.set_values[listed] + self.set_step * (traded - listed)

    def is_full_hand(self, cards: int) -> bool:
        return self.must_trade_at > 0 and cards >= max(self.must_trade_at, CARDS_IN_A_SET)

    def trades_at_once(self, cards: int) -> int:
        """The sets that must be traded by a player who holds so many cards after an elimination."""
        if not (self.trades_after_elimination and self.is_full_hand(cards - 1)):
            return 0
        return 1 + (cards - max(self.must_trade_at, CARDS_IN_A_SET)) // CARDS_IN_A_SET

    def cards_kept(self, cards: int) -> int:
        """Of so many that a player holds after an elimination."""
        return min(cards, self.cards_after_elimination or cards, self.most_cards or cards)

    def has_room_for_a_card(self, cards: int) -> bool:
        return not 0 < self.most_cards <= cards

    def conquests_for_a_card(self, traded_by_player: int) -> int:
        return 2 if 0 < self.two_conquests_after_sets <= traded_by_player else 1

    def armies_at_start(self, players: int, territories: int) -> int:
        """For a player who was dealt so many territories, without any income."""
        starting, added = (each[_entry(players, len(each))] for each in (self.starting_armies, self.added_armies))
        return max(starting, territories) + added

    def first_turn_bonus(self, players: int, seat: int) -> int:
        """The first seat is 0."""
        bonuses = self.seat_bonus[_entry(players, len(self.seat_bonus))]
        return bonuses[min(seat, len(bonuses) - 1)] if bonuses else 0


def _entry(players: int, entries: int) -> int:
    return min(max(players - FEWEST_PLAYERS, 0), entries - 1)
