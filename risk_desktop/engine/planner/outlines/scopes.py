"""From outlines to scopes, with as much freedom as can be afforded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, reduce
from operator import and_, or_

from risk_desktop.engine.planner.outlines.outline import Conquest
from risk_desktop.engine.planner.region import Region, mask_of, members
from risk_desktop.engine.planner.states.stages import WON, Placement, Scope, Stage

# Conquests that a plan may make, by (the territories taken before, the target). Several outlines can share one.
Network = dict[tuple[int, int], Conquest]
_FEW = 20  # attackers, so that every split of them can be afforded


class Freedom(IntEnum):
    """Each allows all that those before it allow, or nearly, and takes more work."""

    ALONE = 0  # a target is attacked from its parent alone
    IN_TURN = 1  # and by the outline's helpers, one after another
    HELPERS = 2  # by those in any order, where that can matter
    ALL_SIDES = 3  # from every side
    ALL_DICE = 4  # with any number of dice


def network_of(conquests: Iterable[Conquest]) -> Network:
    network, taken = {}, 0
    for conquest in conquests:
        network[taken, conquest.target] = conquest
        taken |= 1 << conquest.target
    return network


def joined(network: Network, other: Network) -> Network:
    both = network | other
    for key in network.keys() & other.keys():
        sources = tuple(dict.fromkeys(network[key].sources + other[key].sources))
        both[key] = replace(network[key] if network[key].leave else other[key], sources=sources)
    return both


def _leaves(conquest: Conquest, either_side: int) -> list[int]:
    """The number that the outline leaves at a fork, and some on either side for when luck has been good or bad."""
    if not conquest.leave:
        return []
    gap = max(1.0, conquest.leeway * 2 / (either_side + 1.5))
    leaves = (round(conquest.leave + gap * step) for step in range(-either_side, either_side + 1))
    return [leave for leave in leaves if leave > 0]


@dataclass(frozen=True)
class _Prospects:
    """A stage, and what lies beyond it."""

    stage: Stage
    reaching: Mapping[int, int]  # for each target ahead, my territories whose armies could get to it
    certain: int  # the targets that fall whichever way the plan goes


def _stage(
    taken: int, conquest: Conquest, sources: int, freedom: Freedom, splits: int, after: Sequence[_Prospects]
) -> _Prospects:
    target, reaching = conquest.target, defaultdict[int, int](int)
    for each in after:
        for later, territories in each.reaching.items():
            reaching[later] |= territories & ~(1 << target) | sources * (territories >> target & 1)
    still_needed = reduce(or_, (each.stage.live for each in after))
    reaching[target] = sources
    certain = 1 << target | reduce(and_, (each.certain for each in after))
    # Those with nothing else to do go first, and lose little by taking turns. The parent may have to go on beyond.
    busy = sources & (still_needed | (still_needed >> target & 1) << conquest.sources[0])
    in_turn = {Freedom.IN_TURN: sources, Freedom.HELPERS: sources & ~busy}.get(freedom, 0)
    stage = Stage(
        taken,
        [(source, target) for source in (*members(sources & ~busy), *members(busy))],
        lambda _: [each.stage for each in after],
        live=reduce(or_, reaching.values()),
        targets=mask_of(reaching),
        needs=list({reaching[later] for later in members(certain)}),
        conquests=1 + min(each.stage.conquests for each in after),
        leaves=_leaves(conquest, splits),
        in_turn=in_turn.bit_count(),
    )
    return _Prospects(stage, reaching, certain)


def scope_of(region: Region, first: Sequence[Stage], placements: Sequence[Placement], freedom: Freedom) -> Scope:
    return Scope(
        first,
        placements,
        fewer_dice=freedom is Freedom.ALL_DICE,
        every_split=freedom is Freedom.ALL_DICE and sum(region.attackers) + region.position.reinforcements <= _FEW,
        most_stacks=max(3, region.stacks) if freedom >= Freedom.ALL_SIDES else None,
    )


def first_stages(region: Region, network: Network, freedom: Freedom, splits: int = 0) -> list[Stage]:
    """At a fork, at least `splits` other numbers are tried on either side of the outline's."""
    splits = max(splits, freedom - Freedom.IN_TURN)
    by_taken = defaultdict(list)
    for (taken, _), conquest in network.items():
        by_taken[taken].append(conquest)

    @cache
    def onward(taken: int) -> list[_Prospects]:
        if not region.wanted & ~taken:
            return [_Prospects(WON, {}, 0)]
        found = []
        for conquest in by_taken[taken]:
            sources = mask_of(conquest.sources[: 1 if freedom is Freedom.ALONE else None])
            if freedom >= Freedom.ALL_SIDES:
                sources = region.sources_of[conquest.target] & (region.mine | taken)
            if after := onward(taken | 1 << conquest.target):
                found.append(_stage(taken, conquest, sources, freedom, splits, after))
        return found

    return [each.stage for each in onward(0)]
