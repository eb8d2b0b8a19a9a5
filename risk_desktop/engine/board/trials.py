"""Solving one scope after another for a position, while counting the work and keeping the best plan."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import numpy as np

from risk_desktop.engine.board.plan import Plan, honest, plan_from
from risk_desktop.engine.board.region import Region, members
from risk_desktop.engine.board.states.counting import Counted
from risk_desktop.engine.board.states.flow import Flow, State
from risk_desktop.engine.board.states.layer import FULL_WORTH, TIE
from risk_desktop.engine.board.states.outcomes import Outcomes, outcomes_in
from risk_desktop.engine.board.states.solve import Solution, lay_out, value
from risk_desktop.engine.board.states.stages import Placement, Scope

T = TypeVar("T")
Searching: TypeAlias = Generator[int | Plan, None, T]  # yields the work that it does, and each better plan


@dataclass(frozen=True, eq=False)
class Trial:
    """The best plan within one scope."""

    solution: Solution
    start: State | None
    placement: Placement
    worth: float
    one_more: float | None
    work: int


def _best_opening(solution: Solution, work: int) -> Trial:
    """Among equal placements, the one that keeps the most together, and on the stronger stack."""
    worths, placements = solution.opening_worths(), solution.scope.placements
    extra = np.array([sum(placement) for placement in placements]) > solution.region.position.reinforcements
    more = float(worths[extra].max(initial=0)) / FULL_WORTH
    worths[extra] = -1
    equals = zip(*(worths >= worths.max() * TIE).nonzero(), strict=True)
    best = max(equals, key=lambda each: (max(placements[each[0]]), placements[each[0]][::-1]))
    start = State(solution.layers[0], int(solution.openings[best]), 0) if worths[best] else None
    one_more = honest(solution.region, more) if more else None
    return Trial(solution, start, placements[best[0]], float(worths[best]), one_more, work)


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

    @property
    def worth(self) -> float:
        return self.best.start.worth if self.best and self.best.start else 0.0

    def solve(self, scope: Scope, to_lay_out: int, to_value: int) -> Counted[Trial | None]:
        self._outcomes = self._outcomes or (yield from outcomes_in(self.region))
        before = self.work
        solution = yield from lay_out(self.region, self._outcomes, scope, to_lay_out, to_value)
        if solution is None:
            return None
        yield from value(solution)
        return _best_opening(solution, self.work - before)

    def offer(self, trial: Trial, *, proven: bool = False) -> Searching[Flow | None]:
        """Follow the trial's plan, and keep it unless the best so far is better."""
        placement = {self.region.on_map[stack]: armies for stack, armies in enumerate(trial.placement) if armies}
        plan, flow = yield from plan_from(trial.solution, trial.start, self.region.position, placement)
        if proven or self.best is None or trial.worth >= self.worth * TIE:
            one_more = trial.one_more and max(trial.one_more, plan.chance)
            self.best = replace(plan, proven=proven, one_more=one_more)
            yield self.best
        return flow
