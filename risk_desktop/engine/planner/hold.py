"""Holding: where to place reinforcements so that the enemy's best attack is least likely to take anything.

Where every front can be solved for every placement, all placements are compared and the answer is proven.
Otherwise armies are moved from one territory to another while that lowers the threat: first a rough one, then
the exact one near the placement that came of that. The chance is always that of a real plan of the enemy's.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import permutations
from math import nextafter, prod
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import ENEMIES, REINFORCEMENTS, Position, check_armies
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.planner.states.counting import Counted, TooLarge
from risk_desktop.engine.planner.states.stages import every_placement
from risk_desktop.engine.planner.threats import Threat, exact_threat, fronts_of, rough_threat
from risk_desktop.engine.work import Progress, Run

_AT_ONCE, _EXACT = 1_000_000, 30_000_000  # the work allowed for all fronts together
_MOST_SHARED_OUT = 40  # more enemy reinforcements than this are taken to go to one front
_NEARBY = 2
_PLACEMENTS_A_STEP = 2_000


class Border(NamedTuple):
    source: int
    target: int


@dataclass(frozen=True, eq=False)
class Hold:
    position: Position
    placement: dict[int, int]
    chance: float  # to keep every territory
    proven: bool
    weakest: Border | None  # where the enemy is likeliest to break through; None if nowhere


class _Defence:
    def __init__(self, position: Position, enemy_reinforcements: int) -> None:
        self.position, self.fronts = position, fronts_of(position, enemy_reinforcements)
        self.mine = sorted(mark.territory for front in self.fronts for mark in front.wanted)
        self.every_share = len(self.fronts) == 1 or enemy_reinforcements <= _MOST_SHARED_OUT
        some = range(enemy_reinforcements + 1) if self.every_share else (0, enemy_reinforcements)
        self.shares = list(some if len(self.fronts) > 1 else some[-1:])
        self.rough = [rough_threat(front, self.mine, self.shares) for front in self.fronts]

    def _running(self, threats: Sequence[Threat], placements: Ints) -> list[Floats]:
        """The worst that the enemy can do with each share of reinforcements on the first front, the first two..."""
        running = [threats[0](placements)]
        for threat in threats[1:]:
            here = threat(placements)
            worst = [
                (running[-1][:, : share + 1] + here[:, share::-1]).max(axis=1) for share in range(len(self.shares))
            ]
            running.append(np.column_stack(worst))
        return running

    def best_of(self, threats: Sequence[Threat], placements: Ints) -> Counted[Ints]:
        """The first among equals. The rough threat decides where the exact one cannot, as when all is hopeless."""
        totals = []
        for some in np.array_split(placements, 1 + len(placements) // _PLACEMENTS_A_STEP):
            totals.append([self._running(each, some)[-1][:, -1] for each in (threats, self.rough)])
            yield len(some) * len(self.shares) * len(self.fronts)
        threat, rough = np.hstack(totals)
        rough[threat > threat.min() * (1 + 1e-12)] = np.inf
        return np.asarray(placements[(rough <= rough.min() * (1 + 1e-12)).argmax()])

    def improved(self, threats: Sequence[Threat], placement: Ints) -> Counted[Ints]:
        units = np.eye(len(self.mine), dtype=np.int64)
        moves = np.array([0 * units[0], *(taker - giver for giver, taker in permutations(units, 2))])
        for armies in [1 << power for power in range(self.position.reinforcements.bit_length())][::-1]:
            for _ in range(4 * len(self.mine)):
                near = np.vstack([placement + moves * armies, placement + moves * 2 * armies])
                before, placement = placement, (yield from self.best_of(threats, near[(near >= 0).all(axis=1)]))
                if (placement == before).all():
                    break
        return placement

    def exact(self, most: Ints, allowed: int) -> Counted[list[Threat | None]]:
        threats = []
        for front in self.fronts:
            arguments = self.mine, self.shares, most, self.position.reinforcements, allowed // len(self.fronts)
            threats.append((yield from exact_threat(front, *arguments)))
        return threats

    def attacked(self, threats: Sequence[Threat], placement: Ints) -> list[Position]:
        """The fronts with my reinforcements placed, and the enemy's shared out."""
        running, left, fronts = self._running(threats, placement[None]), len(self.shares) - 1, []
        for index in reversed(range(len(self.fronts))):
            here = threats[index](placement[None])[0, : left + 1]
            share = int((here + running[index - 1][0, left::-1]).argmax()) if index else left
            placed = self.fronts[index].placed(dict(zip(self.mine, placement.tolist(), strict=True)))
            if self.shares[share] or any(mark.armies > 1 for mark in placed.mine):
                fronts.append(replace(placed, reinforcements=self.shares[share]))
            left -= share
        return fronts

    def hold(self, placement: Ints, plans: Sequence[Plan], proven: bool) -> Hold:
        chance = prod(1 - plan.chance for plan in plans)
        worst = max(plans, key=lambda plan: plan.chance)
        return Hold(
            self.position,
            {territory: armies for territory, armies in zip(self.mine, placement.tolist(), strict=True) if armies},
            min(chance, nextafter(1, 0)) if worst.chance else 1.0,
            proven and all(plan.proven for plan in plans),
            Border(worst.course[0].source, worst.course[0].target) if worst.course else None,
        )


def _enemy_plans(fronts: Sequence[Position], *, settled: bool) -> Counted[list[Plan]]:
    plans = []
    for front in fronts:
        with closing(best_attack(front)) as search:
            for step in search:
                if isinstance(step, Plan):
                    plan = step
                    if not settled:
                        break
                yield 5_000
        plans.append(plan)
    return plans


def _proof(defence: _Defence, allowed: int) -> Counted[Hold | None]:
    count, reinforcements = len(defence.mine), defence.position.reinforcements
    try:
        placements = np.array(every_placement(reinforcements, range(count), count))
    except TooLarge:
        return None
    threats = list(filter(None, (yield from defence.exact(np.full(count, reinforcements), allowed))))
    if len(threats) < len(defence.fronts):
        return None
    placement = yield from defence.best_of(threats, placements)
    plans = yield from _enemy_plans(defence.attacked(threats, placement), settled=True)
    return defence.hold(placement, plans, defence.every_share)


def _search(defence: _Defence) -> Generator[int | Hold, None, None]:
    if hold := (yield from _proof(defence, _AT_ONCE)):
        yield hold
        return
    count = len(defence.mine)
    even = (defence.position.reinforcements + np.arange(count)) // count
    placement = yield from defence.improved(defence.rough, even)
    plans = yield from _enemy_plans(defence.attacked(defence.rough, placement), settled=False)
    yield defence.hold(placement, plans, False)
    if hold := (yield from _proof(defence, _EXACT)):
        yield hold
        return
    exact = yield from defence.exact(placement + min(_NEARBY, defence.position.reinforcements), _EXACT)
    threats = [each or rough for each, rough in zip(exact, defence.rough, strict=True)]
    placement = yield from defence.improved(threats, placement)
    plans = yield from _enemy_plans(defence.attacked(threats, placement), settled=True)
    yield defence.hold(placement, plans, False)


def best_hold(position: Position, enemy_reinforcements: int = 0) -> Run[Hold]:
    """My marks are to be kept, and every other mark is an enemy stack."""
    if not position.mine:
        raise InputError("There is nothing to hold: mark at least one territory as yours.")
    replace(ENEMIES, what="The number of territories to hold").check(len(position.mine))
    armies = sum(mark.armies for mark in position.marks) + position.reinforcements
    check_armies(armies + REINFORCEMENTS.check(enemy_reinforcements))
    defence = _Defence(position, enemy_reinforcements)
    if not defence.fronts:
        raise InputError("No enemy stack can attack: mark one of 2 armies or more that borders a territory of yours.")
    work = 0
    for step in _search(defence):
        if isinstance(step, Hold):
            yield (hold := step)
        else:
            work += step
            yield Progress(work / (work + _EXACT))
    return hold
