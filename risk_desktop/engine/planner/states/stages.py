"""Which moves a plan may choose from. Sets of territories are a region's bit masks."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from math import comb

import numpy as np

from risk_desktop.engine.planner.region import Region, members
from risk_desktop.engine.planner.states.counting import TooLarge

Placement = tuple[int, ...]  # the reinforcements of each stack
_MOST_PLACEMENTS = 55_000


@dataclass(frozen=True, eq=False)
class Stage:
    """The stretch of a turn between two conquests."""

    taken: int
    attacks: Sequence[tuple[int, int]]  # (source, target), the preferred first
    after: Callable[[int], Sequence["Stage"]]  # for a conquered target, the stages that may come next
    live: int  # my territories whose armies can still be of use
    targets: int  # all that may be attacked, now or later
    needs: Sequence[int]  # the goal is out of reach unless each of these sets has an attacker on it
    conquests: int  # the fewest that are still to be made
    leaves: Sequence[int] = ()  # numbers of attackers that are worth leaving behind at a fork
    in_turn: int = 0  # each of so many first sources attacks only once those before it are short of dice
    instead: "Stage | None" = None  # where giving the target up leads, if that is allowed


WON = Stage(0, (), lambda _: (), 0, 0, (), 0)


@dataclass(frozen=True)
class Scope:
    """All the plans that one solution chooses among. With the defaults, it leaves out no move of its stages."""

    first: Sequence[Stage]
    placements: Sequence[Placement]
    fewer_dice: bool = True
    every_split: bool = True  # or else only the least, the most and the stage's `leaves` move in
    most_stacks: int | None = None  # beyond so many, the plan forgets its weakest stack
    least_fallen: int = 0  # states in which fewer defenders have fallen are left without a worth


def every_placement(armies: int, places: Sequence[int], size: int) -> list[Placement]:
    """Every way to put the armies on some of `size` territories."""
    if comb(armies + len(places) - 1, armies) > _MOST_PLACEMENTS:
        raise TooLarge
    # The armies lie in a row, and each choice of bars among them is one way to share them out.
    bars = np.array(list(combinations(range(armies + len(places) - 1), len(places) - 1)), np.int64)
    placements = np.zeros((len(bars), size), np.int64)
    placements[:, places] = np.diff(bars, prepend=-1, append=armies + len(places) - 1) - 1
    return list(map(tuple, placements.tolist()))


def every_attack(region: Region, within: Container[int] | None = None) -> Stage:
    """The first stage of a turn in which anything legal may be done. Attacks that lead nowhere are left out.

    `within` limits the sets of territories that may have been taken along the way.
    """

    def after(taken: int, target: int) -> list[Stage]:
        taken |= 1 << target
        return [stage(taken)] if within is None or taken in within else []

    @cache
    def stage(taken: int) -> Stage:
        wanted, standing, mine = region.wanted & ~taken, region.enemies & ~taken, region.mine | taken
        if wanted != region.wanted if region.any_will_do else not wanted:
            return WON
        goals = [wanted] if region.any_will_do else [1 << each for each in members(wanted)]
        ways = {region.leading_to(goal, standing) for goal in goals}
        useful = region.leading_to(wanted, standing)
        return Stage(
            taken,
            [
                (source, target)
                for source in members(useful & mine)
                for target in members(region.targets_of[source] & useful & standing)
            ],
            partial(after, taken),
            live=useful & mine,
            targets=useful & standing,
            needs=[way & mine for way in ways],
            conquests=len(goals),
        )

    return stage(0)


def every_plan(region: Region, reinforcements: int) -> Scope:
    first = every_attack(region)
    return Scope([first], every_placement(reinforcements, list(members(first.live)), region.stacks))
