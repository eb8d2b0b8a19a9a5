"""The best attack in a position: proven where every state can be valued, and otherwise the best that is found.

Work is counted and never timed, so a position gives the same plan on every machine.
"""

from dataclasses import replace

from risk_desktop.engine.board.improving import AllTerritories, AnyTerritory
from risk_desktop.engine.board.plan import Plan, plan_from
from risk_desktop.engine.board.position import Position
from risk_desktop.engine.board.region import Region
from risk_desktop.engine.board.states.counting import TooLarge
from risk_desktop.engine.board.states.lookup import find_state
from risk_desktop.engine.board.states.stages import every_plan
from risk_desktop.engine.board.trials import Searching, Trials, with_one_more
from risk_desktop.engine.work import Progress, Run

_AT_ONCE = (400_000, 2_500_000)  # a proof within this work, to lay out and to value, needs no first plan before it
_PROOF = (8_000_000, 20_000_000)
_IMPROVING, _IMPROVING_A_LARGE_ONE = 14_000_000, 50_000_000
_MANY_ENEMIES = 10


def _prove(trials: Trials, allowed: tuple[int, int]) -> Searching[bool]:
    region = trials.region
    try:
        scope = every_plan(region, region.position.reinforcements)
    except TooLarge:
        return False
    trial = yield from trials.solve(replace(scope, placements=with_one_more(region, scope.placements)), *allowed)
    if trial:
        yield from trials.offer(
            trial, proven=not any(rules.balanced_blitz or rules.look_first for rules in region.rules)
        )
    return trial is not None


def _search(trials: Trials, in_hand: Plan | None, improving: int) -> Searching[None]:
    position = trials.region.position
    if in_hand and (state := find_state(in_hand.solution, position)):
        trials.best, _ = yield from plan_from(in_hand.solution, state, position, {})
        yield trials.best
    if (yield from _prove(trials, _AT_ONCE)):
        return
    outlines = AnyTerritory(trials) if trials.region.any_will_do else AllTerritories(trials)
    yield from outlines.first_plan()
    if not (yield from _prove(trials, _PROOF)):
        yield from outlines.improve(trials.work + improving)


def best_attack(position: Position, in_hand: Plan | None = None) -> Run[Plan]:
    """Yields each better plan. None is worse than the rest of the plan in hand, if the position came from that."""
    region = Region(position)
    region.check()
    trials = Trials(region)
    large = region.stacks > 1 and region.enemies.bit_count() >= _MANY_ENEMIES
    improving = _IMPROVING_A_LARGE_ONE if large else _IMPROVING
    for step in _search(trials, in_hand, improving):
        if isinstance(step, Plan):
            yield step
        else:
            trials.work += step
            yield Progress(trials.work / (trials.work + improving))
    assert trials.best
    return trials.best
