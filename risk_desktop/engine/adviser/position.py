"""A board as the adviser sees it: what stays the same through a turn, and what the turn changes.

Players are numbered in the order of play, and the player in turn is 0. Unknown counts have been guessed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.adviser.battles import Battles, battles_for
from risk_desktop.engine.adviser.cards import set_chances
from risk_desktop.engine.adviser.geography import Figures
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, TurnRules

ME = 0
NO_CARD = 1_000_000  # the conquests for the card of a hand that has no room for one
NOBODY = -1  # the owner of a territory that never attacks: a neutral one, or one of which nothing is known


@dataclass(frozen=True, eq=False)
class Setting:
    map: Map
    edition: Edition
    rules: TurnRules
    everywhere: tuple[str, ...] = ()  # the modifiers of every battle
    modifiers: tuple[tuple[str, ...], ...] = ()  # of each territory; empty where none has any
    closed: frozenset[int] = frozenset()  # nothing is known of these, so they are never attacked
    all_owners_known: bool = True  # otherwise nobody can be eliminated for certain
    unseen_armies: float = 0.0  # each player's share of those on closed territories
    my_set_chances: tuple[float, ...] = set_chances()  # by the size of my hand once the turn has ended
    moved: tuple[tuple[int, int], ...] = ()  # (territory, armies) that may not move again this turn

    @cached_property
    def defences(self) -> list[Battles]:
        """For each territory, the battles against it by a stack that has no modifiers."""
        if not self.modifiers:
            return [self._battles(None, None)] * len(self.map.territories)
        return [self._battles(None, target) for target in range(len(self.map.territories))]

    @cached_property
    def tolls(self) -> Figures:
        """`[territory, 1]`: the attackers that each of its defenders costs."""
        return np.array([[each.toll] for each in self.defences], np.float32)

    def battles(self, stack: int | None, target: int) -> Battles:
        """`stack` is the territory whose attacking modifiers, such as a commander, take part."""
        if self.modifiers and stack is not None and self.modifiers[stack]:
            return self._battles(stack, target)
        return self.defences[target]

    def _battles(self, stack: int | None, target: int | None) -> Battles:
        source, held = (() if at is None else self.modifiers[at] for at in (stack, target))
        try:
            return battles_for(self.edition.rules_with(self.edition.in_battle(self.everywhere, source, held)))
        except InputError:  # modifiers that do not go together are left out, as in the battle itself
            return battles_for(self.edition.rules)


class Pool(NamedTuple):
    """Armies that are still to be shared out: those to place, or those that may either move in or stay."""

    armies: int
    among: tuple[int, ...]  # territories


class Position(NamedTuple):
    """The lists are never changed. In a position that is only expected, armies are means and need not be whole."""

    owners: list[int]
    armies: list[float]
    cards: tuple[int, ...]  # for each player
    sets: tuple[int, ...]  # for each player: the sets traded so far that count towards the worth of their next
    conquests_to_card: int  # how many more this turn needs to earn its card
    pools: tuple[Pool, ...] = ()

    def mine(self) -> list[int]:
        return [territory for territory, owner in enumerate(self.owners) if owner == ME]

    def holder(self, territories: Sequence[int]) -> int:
        """Who has all of these."""
        owners = {self.owners[territory] for territory in territories}
        return owners.pop() if len(owners) == 1 else NOBODY

    def is_exposed(self, game_map: Map, territory: int) -> bool:
        """Whether one of my territories borders one that is not mine."""
        owners = self.owners
        return any(owners[near] != ME for near in game_map.neighbours[territory])

    def set_value(self, rules: TurnRules, player: int = ME) -> int:
        return rules.set_value(self.sets[player], self.sets[player])

    def after_trading(self, rules: TurnRules) -> "Position":
        sets = tuple(
            each + (player == ME or not rules.sets_counted_per_player) for player, each in enumerate(self.sets)
        )
        mine, armies = self.mine(), self.set_value(rules)
        if rules.most_armies:
            standing = sum(self.armies[each] for each in mine) + sum(pool.armies for pool in self.pools)
            armies = max(min(armies, int(rules.most_armies - standing)), 0)
        pools = (*self.pools, Pool(armies, tuple(mine)))
        return self._replace(cards=(self.cards[ME] - CARDS_IN_A_SET, *self.cards[1:]), sets=sets, pools=pools)

    def after_forced_trades(self, rules: TurnRules) -> "Position":
        """An eliminated player's cards may overfill the hand, and then sets are traded at once."""
        position = self
        for _ in range(min(rules.trades_at_once(self.cards[ME]), _MOST_TRADES)):
            position = position.after_trading(rules)
        return position


_MOST_TRADES = 16  # no deck holds more sets
