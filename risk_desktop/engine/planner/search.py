"""The best attack in a position: proven where every state can be valued, and otherwise the best that is found.

Work is counted and never timed, so a position gives the same plan on every machine.
"""

from dataclasses import replace

from risk_desktop.engine.planner.improving import AllTerritories, AnyTerritory
from risk_desktop.engine.planner.plan import Plan, plan_from
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.counting import TooLarge
from risk_desktop.engine.planner.states.layout import Allowance
from risk_desktop.engine.planner.states.lookup import find_state
from risk_desktop.engine.planner.states.stages import WON, Scope, every_attack, every_plan
from risk_desktop.engine.planner.trials import Searching, Trials, with_one_more
from risk_desktop.engine.work import Progress, Run

_AT_ONCE = Allowance(300_000, 2_500_000, widening=True)  # a proof this quick needs no first plan before it
_PROOF = Allowance(25_000_000, 16_000_000, widening=True)
_USUAL_WORK, _LARGE_WORK = 18_000_000, 60_000_000
_MANY_ENEMIES, _MANY_DEFENDERS = 10, 100
_MANY_PLACEMENTS = 3_000
_FEW_ATTACKERS_AN_ENEMY = 3  # with fewer, one more army makes a proof much larger


def _prove(trials: Trials, allowed: Allowance) -> Searching[bool]:
    """Whether it was possible to try everything."""
    region, reinforcements = trials.region, trials.region.position.reinforcements
    try:
        scope = every_plan(region, reinforcements)
    except TooLarge:
        return False
    few = sum(region.attackers) + reinforcements < _FEW_ATTACKERS_AN_ENEMY * region.enemies.bit_count()
    together = (allowed is _AT_ONCE or not few) and len(scope.placements) <= _MANY_PLACEMENTS
    trial = yield from trials.solve(
        replace(scope, placements=with_one_more(region, scope.placements)) if together else scope, allowed
    )
    if trial is None:
        return False
    plan = yield from trials.offer(
        trial, proven=not any(each.balanced_blitz or each.look_first for each in region.rules)
    )
    if plan.start and not together:
        narrower = replace(
            scope,
            first=[every_attack(region, plan.usually_taken)],
            placements=with_one_more(region, [trial.placement]),
        )
        yield from trials.solve(narrower, Allowance(trial.work, trial.work))
    return True


def _search(trials: Trials, in_hand: Plan | None, work: int) -> Searching[None]:
    position = trials.region.position
    if in_hand and (state := find_state(in_hand.solution, position)):
        trials.best = yield from plan_from(in_hand.solution, state, position, {})
        yield trials.best
    if (yield from _prove(trials, _AT_ONCE)):
        return
    outlines = AnyTerritory(trials) if trials.region.any_will_do else AllTerritories(trials)
    yield from outlines.first_plan()
    if not (yield from _prove(trials, _PROOF)):
        yield from outlines.improve(max(work - trials.work, work // 2))
    if trials.best is None:  # no outline leads to the goal, so the plan is to do nothing
        placement = (0,) * (trials.region.stacks - 1) + (position.reinforcements,)
        if trial := (yield from trials.solve(Scope([WON], [placement]), _PROOF)):
            yield from trials.offer(trial)


def best_attack(position: Position, in_hand: Plan | None = None) -> Run[Plan]:
    """Yields each better plan. None is worse than the rest of the plan in hand, if the position came from that."""
    region = Region(position)
    region.check()
    trials = Trials(region)
    large = region.enemies.bit_count() >= _MANY_ENEMIES or sum(region.defenders) >= _MANY_DEFENDERS
    work = _LARGE_WORK if region.stacks > 1 and large else _USUAL_WORK
    for step in _search(trials, in_hand, work):
        if isinstance(step, Plan):
            yield step
        else:
            trials.work += step
            yield Progress(trials.work / max(work, trials.work + work // 4))
    yield (plan := trials.plan())
    return plan
