"""A script: conquests in a fixed order, with rules of thumb for who helps and how many move in.

What the rest of the turn will ask of a territory's attackers is its *need*, a mean with a standard deviation.
Attackers are shared out so that every need has about the same number of standard deviations to spare.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.search.best_play.aims import Aim
from risk_desktop.search.best_play.policy import Orders, Policy, border_of, moving_in
from risk_desktop.search.best_play.position import Border
from risk_desktop.search.best_play.region import Armies, Lands, mask_of, members
from risk_desktop.search.tables.network import ALL_GO, FEWEST_GO, Network, Splits

_MOST_STAGES = 300
SAFE = 2.5  # standard deviations to spare, with which a stack asks for no help
TINY = 1e-3  # the deviation of a need that is nothing


class Need(NamedTuple):
    mean: Any  # a number, or an array of them
    deviation: Any


NOTHING, WHAT_IS_LEFT = Need(0.0, TINY), Need(0.0, 1.0)


def fair_share(attackers: Any, own: Need, other: Need) -> Any:
    """So many of the attackers for one of two needs. The steadier need is the cheaper to make safe, and gets a
    little more: with the normal curve taken as a logistic one of slope 1.7, this makes both likeliest to be met."""
    bias = other.deviation * np.log(other.deviation / own.deviation) / 1.7
    return own.mean + (attackers + (bias - own.mean - other.mean)) * (own.deviation / (own.deviation + other.deviation))


@dataclass(frozen=True)
class Conquest:
    source: int
    target: int
    required: bool = False  # the turn ends if it fails. Otherwise its source keeps what it needs for later
    helpers: tuple[int, ...] = ()  # other territories beside the target
    needs: Mapping[int, Need] = field(default_factory=dict)  # of all of these, once it is made
    cost: Need = NOTHING  # the attackers that one defender costs
    survivors: tuple[float, ...] = ()  # about how many are left to move in, with poor, middling and good luck

    def need(self, territory: int) -> Need:
        return self.needs.get(territory, WHAT_IS_LEFT if territory == self.target else NOTHING)

    def splits(self, source: int, freedom: int) -> Splits:
        """The smaller need gets a fixed number, about its fair share, and the other gets the rest."""
        stay, go = self.need(source), self.need(self.target)
        if not stay.mean or not go.mean:
            return FEWEST_GO if stay.mean else ALL_GO
        shares = [max(round(fair_share(left - 1, *sorted((stay, go)))), 0) for left in self.survivors]
        numbers = frozenset(range(max(min(shares) - 1, 0), max(shares) + 2) if freedom else shares)
        return Splits(staying=numbers) if stay < go else Splits(going=numbers)

    def battles(self, mine: int, armies: Armies, most_beaten: int) -> Iterator[tuple[int, Ints | int, int]]:
        """Each source with the attackers to keep and the defenders to spare. The first that can fight does."""
        helpers = [helper for helper in self.helpers if mine >> helper & 1]
        stay, go = self.need(self.source), self.need(self.target)
        if helpers:
            defenders = armies[self.target].astype(np.float32)
            spare = armies[self.source] - (2 + stay.mean + go.mean) - self.cost.mean * defenders
            deviation = np.sqrt(self.cost.deviation**2 * defenders + stay.deviation**2 + go.deviation**2)
            safe, leeway = spare > SAFE * deviation, stay.deviation + go.deviation
            for helper in helpers:
                spare, leeway = (
                    spare + armies[helper] - 1 - self.need(helper).mean,
                    leeway + self.need(helper).deviation,
                )
            for helper in helpers:
                need, attackers = self.need(helper), armies[helper] - 1
                keep = (need.mean + need.deviation / leeway * spare).clip(0, 999) if need.mean else np.float32(0)
                idle = safe | ((keep >= 0.5) & (attackers - keep < 2))
                # A helper must leave the conquest to a stack that has to go on from there.
                if (stay.mean + go.mean or not need.mean) and (most_beaten or not go.mean):
                    yield helper, np.where(idle, attackers, np.rint(keep).astype(np.int16)), most_beaten * (go.mean > 0)
        yield self.source, 0 if self.required else round(stay.mean), 0
        for helper in helpers if self.required else ():
            yield helper, 0, 0


class Candidate(NamedTuple):
    script: "Script"
    placement: Ints


class Script(Policy):
    def __init__(self, aim: Aim, conquests: Sequence[Conquest]) -> None:
        super().__init__(aim)
        self.conquests = conquests

    def _pending(self, mine: int) -> Iterator[Conquest]:
        """The conquests that may be tried next."""
        for conquest in () if self.aim.finished(mine) else self.conquests:
            if mine >> conquest.source & 1 and not mine >> conquest.target & 1:
                yield conquest
                if conquest.required:
                    return

    def worth(self, lands: Lands, armies: Armies) -> Floats:
        return np.ones(armies.count)

    def covers(self, lands: Lands, armies: Armies) -> bool:
        region, mine = self.region, [*members(lands.mine)]
        most = sum(region.armies[each] for each in members(region.mine)) + region.reinforcements
        grown = any(armies[each][0] > region.armies[each] for each in members(region.everything & ~lands.mine))
        strayed = lands.mine & ~region.mine & ~mask_of(each.target for each in self.conquests)
        return not grown and not strayed and sum(int(armies[each][0]) for each in mine) <= most

    def attacks(self, lands: Lands, source: int, target: int) -> bool:
        return any(each.target == target for each in self.conquests)

    def network(self, freedom: int) -> Network:
        """Its attacks, for a table to choose among.

        With a freedom of 1 there are more ways to move in, and with 2 also attacks from every side.
        """
        network, waiting = Network(), [self.region.mine]
        for mine in waiting:
            network[mine] = {}
            for each in self._pending(mine):
                helpers = self.region.sources_of[each.target] if freedom > 1 else mask_of(each.helpers)
                for source in members(mine & (helpers | 1 << each.source)):
                    network[mine][Border(source, each.target)] = each.splits(source, freedom)
                if mine | 1 << each.target not in waiting and len(waiting) < _MOST_STAGES:
                    waiting.append(mine | 1 << each.target)
        return network

    def orders(self, lands: Lands, armies: Armies, last: Ints) -> Orders:
        orders, undecided = Orders.none(armies.count), np.ones(armies.count, np.bool_)
        for conquest in self._pending(lands.mine):
            target = conquest.target
            throws = self.region.throws_between(lands, conquest.source, target)
            for source, keep, spare in conquest.battles(lands.mine, armies, throws.rolls * throws.rules.defence.dice):
                attackers, throws = armies[source] - 1, self.region.throws_between(lands, source, target)
                now = undecided & (attackers > keep) & (armies[target] > spare)
                if now.any():
                    now &= throws.can_fight(attackers if throws.rolls else attackers - keep, armies[target])
                    given = border_of(source, target), throws.rules.attack.dice, keep, spare
                    for column, order in zip(orders, given, strict=True):
                        column += now * (np.int16(order) if isinstance(order, int) else order)
                    undecided ^= now
                    if not undecided.any():
                        return orders
        return orders

    def move_in(self, lands: Lands, source: int, target: int, armies: Armies, dice: Ints) -> Ints:
        conquest = next(each for each in self.conquests if each.target == target)
        attackers, (least, most) = armies[source] - 1, moving_in(self.region, lands.mine, source, target)
        sizes: Floats = np.arange(attackers.max() + 1, dtype=float)
        wished = np.rint(sizes - fair_share(sizes - 1, conquest.need(source), conquest.need(target)))
        moved = wished.clip(least[:, : len(sizes)], most[:, : len(sizes)]).astype(np.int16)
        return np.asarray(moved.take(dice * np.intp(len(sizes)) + attackers))
