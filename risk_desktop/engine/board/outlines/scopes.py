"""From outlines to scopes, with as much freedom as can be afforded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, reduce
from operator import and_, or_

from risk_desktop.engine.board.outlines.estimate import Conquest
from risk_desktop.engine.board.region import Region, mask_of, members
from risk_desktop.engine.board.states.stages import WON, Placement, Scope, Stage

# Conquests that a plan may make, by (the territories taken before, the target). Several outlines can share one.
Network = dict[tuple[int, int], Conquest]


class Freedom(IntEnum):
    """Each allows all that those before it allow, or nearly, and takes more work."""

    ALONE = 0  # a target is attacked from its parent alone
    IN_TURN = 1  # and by the outline's helpers, one after another
    HELPERS = 2  # by those in any order
    ALL_SIDES = 3  # from every side
    ALL_DICE = 4  # with any number of dice


def network_of(conquests: Iterable[Conquest]) -> Network:
    network, taken = {}, 0
    for conquest in conquests:
        network[taken, conquest.target] = conquest
        taken |= 1 << conquest.target
    return network


def _leaves(conquest: Conquest, freedom: Freedom) -> list[int]:
    either_side = max(freedom - Freedom.IN_TURN, 0) if conquest.leave else 0
    gap = max(1, round(conquest.leeway / 2))
    leaves = (round(conquest.leave) + gap * step for step in range(-either_side, either_side + 1))
    return [leave for leave in leaves if leave > 0]


@dataclass(frozen=True)
class _Prospects:
    """A stage, and what lies beyond it."""

    stage: Stage
    reaching: Mapping[int, int]  # for each target ahead, my territories whose armies could get to it
    certain: int  # the targets that fall whichever way the plan goes


def _stage(taken: int, conquest: Conquest, sources: int, freedom: Freedom, after: Sequence[_Prospects]) -> _Prospects:
    target, reaching = conquest.target, defaultdict[int, int](int)
    for each in after:
        for later, territories in each.reaching.items():
            reaching[later] |= territories & ~(1 << target) | sources * (territories >> target & 1)
    still_needed = reduce(or_, (each.stage.live for each in after))
    reaching[target] = sources
    certain = 1 << target | reduce(and_, (each.certain for each in after))
    stage = Stage(
        taken,
        [(source, target) for source in sorted(members(sources), key=lambda source: still_needed >> source & 1)],
        lambda _: [each.stage for each in after],
        live=reduce(or_, reaching.values()),
        targets=mask_of(reaching),
        needs=list({reaching[later] for later in members(certain)}),
        conquests=1 + min(each.stage.conquests for each in after),
        leaves=_leaves(conquest, freedom),
    )
    return _Prospects(stage, reaching, certain)


def scope_of(region: Region, first: Sequence[Stage], placements: Sequence[Placement], freedom: Freedom) -> Scope:
    return Scope(
        first,
        placements,
        fewer_dice=freedom is Freedom.ALL_DICE,
        every_split=False,
        most_stacks=max(3, region.stacks) if freedom >= Freedom.ALL_SIDES else None,
        in_turn=freedom <= Freedom.IN_TURN,
    )


def first_stages(region: Region, network: Network, freedom: Freedom) -> list[Stage]:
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
                found.append(_stage(taken, conquest, sources, freedom, after))
        return found

    return [each.stage for each in onward(0)]
