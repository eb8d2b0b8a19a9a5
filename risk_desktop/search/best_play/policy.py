"""A policy says what to do on any board that a turn can come to. `play` follows one, on many boards at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, groups
from risk_desktop.engine.counting import Counted, passes
from risk_desktop.engine.exact.drawn_dice import Dice, Orders
from risk_desktop.search.best_play.aims import Aim
from risk_desktop.search.best_play.region import Armies, Lands, Region

NO_BORDER = 0  # in place of a border: the turn's attacks are over, or none has been made yet


class Boards(NamedTuple):
    """Some boards with the same lands, each with the chance of coming to it."""

    lands: Lands
    armies: Armies
    chance: Floats

    @staticmethod
    def one(region: Region, armies: Ints | Sequence[int], lands: Lands | None = None) -> "Boards":
        return Boards(lands or region.start, Armies.of(np.array(armies, region.whole_number)[:, None]), np.ones(1))


class Policy(ABC):
    def __init__(self, aim: Aim) -> None:
        self.aim, self.region = aim, aim.region

    @abstractmethod
    def orders(self, lands: Lands, armies: Armies, last: Ints) -> Orders:
        """`last` is the border of the battle just fought, if that made no conquest."""

    @abstractmethod
    def move_in(self, lands: Lands, source: int, target: int, armies: Armies, dice: Ints) -> Ints:
        """The target has just fallen to so many dice. It is not yet among the lands, and nobody has moved."""

    @abstractmethod
    def worth(self, lands: Lands, armies: Armies) -> Floats:
        """A measure by which boards can be compared."""

    @abstractmethod
    def covers(self, lands: Lands, armies: Armies) -> bool:
        """Whether it was made for this one board, among others."""

    @abstractmethod
    def attacks(self, lands: Lands, source: int, target: int) -> bool:
        """Whether it ever makes this attack."""


class Turns:
    """Many turns that are played side by side."""

    def __init__(self, lands: Lands, boards: Ints) -> None:
        self.boards = boards  # [territory, turn]: the armies
        self.lands = [lands]  # all that have come about
        self.has = np.zeros(boards.shape[1], np.intp)  # for each turn, its place among those

    @staticmethod
    def of(start: Boards, region: Region, times: int) -> "Turns":
        """So many from the one board."""
        return Turns(start.lands, np.array([start.armies[each].repeat(times) for each in range(region.size)]))

    def armies(self, turns: Ints) -> Armies:
        return Armies(len(turns), lambda territory: self.boards[territory].take(turns))

    def alike(self) -> Iterator[tuple[Lands, Ints]]:
        """The turns that have the same lands."""
        for place, turns in groups(self.has):
            yield self.lands[place], np.arange(len(self.has))[turns]


def _battles(policy: Policy, turns: Turns, playing: Ints, last: Ints, dice: Dice) -> Counted[tuple[Ints, Ints]]:
    """One battle of each turn that has one left. Gives its border, and the defenders who still stand."""
    region, boards, orders = policy.region, turns.boards, Orders.none(len(playing))
    attackers, defenders, kind = np.zeros((3, len(playing)), boards.dtype)
    kinds, fronts = [None, *region.throws.values()], []
    for place, some in groups(turns.has[playing]):
        lands, armies, index = turns.lands[place], turns.armies(playing[some]), np.arange(len(playing))[some]
        given = policy.orders(lands, armies, last[some])
        for whole, part in zip(orders, given, strict=True):
            whole[some] = part
        for border, alike in groups(given.border):
            if border != NO_BORDER:
                source, target, these = *region.ends_of(border), some if isinstance(alike, slice) else index[alike]
                attackers[these], defenders[these] = armies[source][alike] - 1, armies[target][alike]
                throws = region.throws_between(lands, source, target)
                kinds += [throws] * (throws not in kinds)
                kind[these] = kinds.index(throws)
                fronts.append((lands, source, target, throws, these))
        yield passes(40, armies.count)
    for place, some in groups(kind):
        if used := kinds[place]:
            given = Orders(*(each[some] for each in orders))
            attackers[some], defenders[some] = yield from dice.fight(used, attackers[some], defenders[some], given)
    for lands, source, target, throws, these in fronts:
        fought, left = playing[these], attackers[these]
        boards[source][fought], boards[target][fought] = left + 1, defenders[these]
        if (won := (defenders[these] == 0).nonzero()[0]).size:
            fought, left = fought[won], left[won]
            thrown = np.minimum(orders.dice[these][won], throws.most_dice(left))
            moved = policy.move_in(lands, source, target, turns.armies(fought), thrown)
            boards[source][fought], boards[target][fought] = left + 1 - moved, moved
            if (after := lands.after(source, target)) not in turns.lands:
                turns.lands.append(after)
            turns.has[fought] = turns.lands.index(after)
        yield passes(40, len(fought))
    return orders.border, defenders


def play(policy: Policy, turns: Turns, dice: Dice, watch: Callable[[Ints], None] | None = None) -> Counted[None]:
    """Play every turn's attacks to their end. `watch` is told which turns have made their first conquest, second..."""
    playing = np.arange(len(turns.has))
    while len(playing):
        conquerors = []
        last: Ints = np.full(len(playing), NO_BORDER, np.int32)
        while len(playing):
            last, defenders = yield from _battles(policy, turns, playing, last, dice)
            conquerors.append(playing[(last != NO_BORDER) & (defenders == 0)])
            going = defenders.nonzero()[0]
            playing, last = playing[going], last[going]
        playing = np.concatenate(conquerors)
        if watch and len(playing):
            watch(playing)
