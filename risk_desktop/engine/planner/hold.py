"""Holding without an attack: where to place, and what to move, so that the enemy is least likely to take anything.

Where every placement can be compared against the enemy's best attack, the answer is proven. Otherwise armies are
moved from one territory to another while that helps: first against raids, and then if possible against best play.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.planner.chances import TURNS_A_BATCH, chance_of, possible
from risk_desktop.engine.planner.counting import SECOND, TIE, Counted, reported, within
from risk_desktop.engine.planner.enemy import EnemyTurn, Held, raided
from risk_desktop.engine.planner.fortifying import stopping_worths
from risk_desktop.engine.planner.outlines.script import Script
from risk_desktop.engine.planner.placements import every_placement, near_to, nearby, placed
from risk_desktop.engine.planner.plan import last_words, on_the_map
from risk_desktop.engine.planner.policy import Boards
from risk_desktop.engine.planner.position import Fortifying, Position, Route
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.work import Run
from risk_desktop.language import _

_AT_ONCE, _EXACTLY = SECOND // 8, 4 * SECOND
_TURNS = 1_000_000


@dataclass(frozen=True, eq=False)
class Hold:
    position: Position
    placement: dict[int, int]
    chance: float  # to keep all that must be kept
    thrown: int  # the turns that the chance was counted from, or 0 if it is exact
    fortify: Fortifying | None
    weakest: Route
    proven: bool = False
    settled: bool = False

    @property
    def exact(self) -> bool:
        return not self.thrown


def _best_of(aim: EnemyTurn, placements: Ints) -> Counted[tuple[Ints, float]]:
    """All that are as good as any, and their worth."""
    region = aim.region
    worth = (yield from stopping_worths(aim, region.start, placed(region, placements), region.untouched(1)))[:, 0]
    return placements[worth >= worth.max() * TIE], float(worth.max())


def _hold(aim: EnemyTurn, placement: Ints, chance: float, times: int = 0) -> Counted[Hold]:
    region, board = aim.region, Boards.one(aim.region.start, placement + aim.region.armies)
    if times:
        chance = (yield from chance_of(Script(aim, []), [board], times)).of_aim
    fortify, weakest = yield from last_words(aim, board)
    chance = possible(region.turned(region.mine), chance) if weakest and (chance or times) else chance
    return Hold(region.position, on_the_map(region, placement), chance, times, fortify, weakest)


def _exactly(rough: EnemyTurn, around: Ints | None, steps: range, allowed: int) -> Counted[Hold]:
    """Among every placement, or those around one. Raids decide among equals, as where all is hopeless."""
    region, aim = rough.region, Held(rough.region, allowed)
    places = aim.counted(region.mine) & region.mine
    placements = every_placement(region, places) if around is None else nearby(region, around, places, steps)
    equals, chance = yield from _best_of(aim, placements)
    if len(equals) > 1:
        equals, _ = yield from _best_of(rough, equals)
    return replace((yield from _hold(aim, equals[0], chance)), proven=around is None and region.all_is_tried)


def _improved(rough: EnemyTurn) -> Counted[Ints]:
    region = rough.region
    places = rough.counted(region.mine) & region.mine
    placement = near_to(region, [places >> each & 1 for each in range(region.size)])
    for power in reversed(range(region.reinforcements.bit_length())):
        for _round in range(4 * places.bit_count()):
            equals, _ = yield from _best_of(rough, nearby(region, placement, places, (1 << power, 2 << power)))
            before, placement = placement, equals[0]
            if np.array_equal(before, placement):
                break
    return placement


def _search(region: Region) -> Generator[int | Hold, None, Hold]:
    yield from region.count_dice()
    rough = yield from raided(region)
    if hold := (yield from within(_AT_ONCE, _exactly(rough, None, range(0), _AT_ONCE))):
        return replace(hold, settled=True)
    placement = yield from _improved(rough)
    yield (yield from _hold(rough, placement, 0, TURNS_A_BATCH // 4))
    for around, steps in ((None, range(0)), (placement, range(1, 3)), (placement, range(0))):
        hold = hold or (yield from within(_EXACTLY, _exactly(rough, around, steps, _EXACTLY)))
    return replace(hold or (yield from _hold(rough, placement, 0, _TURNS)), settled=True)


def best_hold(position: Position) -> Run[Hold]:
    """For a position with a `holding` and nothing wanted. Yields a first answer, if the last takes a while."""
    region = Region(position)
    if not region.kept(region.mine):
        raise InputError(_("There is nothing to hold."), _("Mark at least one territory as yours."))
    return reported(_search(region), _EXACTLY)
