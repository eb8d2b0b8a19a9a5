"""Solving one scope after another for a position, while counting the work and keeping the best plan."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import numpy as np

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.planner.plan import Plan, honest, plan_from
from risk_desktop.engine.planner.region import Region, members
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.flow import State
from risk_desktop.engine.planner.states.layer import FULL_WORTH, TIE
from risk_desktop.engine.planner.states.layout import Allowance, Solution, lay_out
from risk_desktop.engine.planner.states.outcomes import Outcomes, outcomes_in
from risk_desktop.engine.planner.states.stages import Placement, Scope
from risk_desktop.engine.planner.states.values import value

_MOST_WORK = 100_000_000  # after which nothing more is begun

T = TypeVar("T")
Searching: TypeAlias = Generator[int | Plan, None, T]  # yields the work that it does, and each better plan


@dataclass(frozen=True, eq=False)
class Trial:
    """The best plan within one scope."""

    solution: Solution
    start: State | None
    placement: Placement
    worth: float
    work: int


def _best_opening(solution: Solution, worths: Floats, work: int) -> Trial:
    """Among equal placements, the one that keeps the most together, and on the stronger stack."""
    placements = solution.scope.placements
    equals = np.argwhere(worths >= worths.max() * TIE).tolist()
    row, stage = max(equals, key=lambda each: (max(placements[each[0]]), placements[each[0]][::-1]))
    worth = max(float(worths[row, stage]), 0.0)
    start = None
    if worth:
        layer = solution.layers[0]
        start = State(layer, int(solution.openings[row, stage]), int(layer.damages.first[stage]))
    return Trial(solution, start, placements[row], worth, work)


def with_one_more(region: Region, placements: Sequence[Placement]) -> list[Placement]:
    """These placements, and each with one more army on a stack that can attack."""
    stacks = [stack for stack in members(region.able) if region.targets_of[stack]]
    more = (
        tuple(armies + (each == stack) for each, armies in enumerate(placement))
        for placement in placements
        for stack in stacks
    )
    return list(dict.fromkeys([*placements, *more]))


class Trials:
    def __init__(self, region: Region) -> None:
        self.region = region
        self._outcomes: Outcomes | None = None
        self.work = 0  # done so far, as counted by whoever runs the search
        self.best: Plan | None = None
        self._one_more = 0.0

    @property
    def worth(self) -> float:
        return self.best.start.worth if self.best and self.best.start else 0.0

    def solve(self, scope: Scope, allowed: Allowance) -> Counted[Trial | None]:
        """Placements of one army too many only tell what one more would buy."""
        if self.best and self.work > _MOST_WORK:
            return None
        self._outcomes = self._outcomes or (yield from outcomes_in(self.region))
        before = self.work
        solution = yield from lay_out(self.region, self._outcomes, scope, allowed)
        if solution is None:
            return None
        yield from value(solution)
        worths = solution.opening_worths()
        extra = np.sum(scope.placements, axis=1) > self.region.position.reinforcements
        if worths[extra].any():
            self._one_more = max(self._one_more, honest(self.region, float(worths[extra].max()) / FULL_WORTH))
        worths[extra] = -np.inf
        return _best_opening(solution, worths, self.work - before)

    def offer(self, trial: Trial, *, proven: bool = False) -> Searching[Plan]:
        """Follow the trial's plan, and keep it unless the best so far is better."""
        placement = {self.region.on_map[stack]: armies for stack, armies in enumerate(trial.placement) if armies}
        plan = yield from plan_from(trial.solution, trial.start, self.region.position, placement)
        if proven or self.best is None or trial.worth >= self.worth * TIE:
            self.best = replace(plan, proven=proven)
            yield self.plan()
        return plan

    def plan(self) -> Plan:
        assert self.best
        return replace(self.best, one_more=self._one_more if self._one_more > self.best.chance else None)
