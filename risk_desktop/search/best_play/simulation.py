"""Playing a plan many times, and the enemy's turn too if it is to hold, with thrown dice.

The plan chooses the moves, and never how they end.
"""

from dataclasses import dataclass

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, groups
from risk_desktop.engine.counting import Counted, counted
from risk_desktop.engine.exact.drawn_dice import Dice
from risk_desktop.engine.exact.endings import Spread
from risk_desktop.engine.exact.throws import Throws
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.limits import WARS, Limit
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.simulate.balanced_blitz import draw_endings
from risk_desktop.engine.simulate.batches import Stream, check_work, chosen_seed, stream_for
from risk_desktop.engine.simulate.dice_sets import dice_set_for
from risk_desktop.engine.work import Progress, Run, Work, retold
from risk_desktop.language import N_
from risk_desktop.search.best_play.chances import TURNS_A_BATCH, final_worths
from risk_desktop.search.best_play.policy import Turns, play
from risk_desktop.search.best_play.region import MOST_ARMIES, members
from risk_desktop.search.plan import Plan

TURNS = Limit(N_("The number of turns"), 1, WARS.most)
_SPAN = MOST_ARMIES + 2
_QUICK_ROLLS = 10_000_000


@dataclass(frozen=True, eq=False)
class AttackSimulation:
    seed: int
    asked: int
    times: int
    chance: float
    fell: list[float]  # the share of the turns in which exactly 0, 1, 2... territories fell
    armies: Spread  # mine in all, at the start and after each conquest, among the turns that got so far


def _thrown(rules: Rules, strength: int, defenders: int, stream: Stream, count: int) -> Work[tuple[Ints, Ints]]:
    """Both sides' losses in so many rolls, or whole wars, of these armies."""
    if rules.balanced_blitz:
        attackers, holders = draw_endings((yield from model_for(rules).endings(strength, defenders)), stream, count)
        return strength - attackers, defenders - holders
    thrown = rules.dice_for(strength, defenders)
    assert thrown
    dice = dice_set_for(rules, *thrown, rules.look_first and thrown[1] > 1)
    lost, won = np.transpose(dice.outcomes).take(dice.verdicts(dice.draw(stream, count)), axis=1)
    return lost, won


class _ThrownDice(Dice):
    def losses(self, throws: Throws, strength: Ints, battles: Ints) -> Counted[tuple[Ints, Ints]]:
        rules, (lost, won) = throws.rules, np.zeros((2, len(strength)), battles.dtype)
        defenders = np.minimum(battles[1], rules.defence.full_strength + 1) if throws.rolls else battles[1]
        for throw, alike in groups(strength.astype(np.intp) * _SPAN + defenders):
            attack, defence = divmod(throw, _SPAN)
            attackers = rules.attack.armies_for(attack) if throws.rolls else attack
            throwing = _thrown(rules, attackers, defence, self.stream, len(lost[alike]))
            lost[alike], won[alike] = yield from counted(throwing, 0)
        return lost, won


def _batch(plan: Plan, stream: Stream, times: int, armies: Floats) -> Counted[float]:
    """Gives the turns that succeeded, and adds to `armies`: the turns by `[conquests, my armies just then]`."""
    assert plan.policy
    assert plan.start
    policy, dice, won = plan.policy, _ThrownDice(stream), 0.0
    turns, rows = Turns.of(plan.start, policy.region, times), iter(armies)

    def count(conquerors: Ints) -> None:
        row = next(rows)
        for place, some in groups(turns.has[conquerors]):
            mine = sum(turns.boards[each].take(conquerors[some]) for each in members(turns.lands[place].mine))
            row += np.bincount(mine, minlength=len(row))

    count(np.arange(times))
    yield from play(policy, turns, dice, count)
    for after, some in turns.alike():
        won += (yield from final_worths(policy.aim, after, turns.armies(some), dice)).sum()
    return won


def can_be_simulated(plan: Plan) -> bool:
    return bool(plan.course and plan.policy and plan.policy.region.is_small)


def _sides(plan: Plan) -> tuple[int, list[int]]:
    """All my armies, and those on each of the enemy's territories."""
    assert plan.policy
    assert plan.start
    region, (lands, armies, _chance) = plan.policy.region, plan.start
    mine, theirs = (
        [int(armies[each][0]) for each in members(side)] for side in (lands.mine, region.everything & ~lands.mine)
    )
    return sum(mine), theirs


def _rolls_each(plan: Plan) -> int:
    """At most about as many as either side has armies."""
    attackers, defenders = _sides(plan)
    return min(attackers, sum(defenders) + len(defenders))


def quick_times(plan: Plan) -> int:
    """About as many turns as take two seconds on a modest computer."""
    return _QUICK_ROLLS // _rolls_each(plan)


def simulate_attack(plan: Plan, times: int, seed: int | None = None) -> Run[AttackSimulation]:
    times, seed = TURNS.check(times), chosen_seed(seed)
    check_work(times, _rolls_each(plan), "turns")
    start, enemies = _sides(plan)
    armies, won, progress = np.zeros((len(enemies) + 1, start + 1)), 0.0, Progress(0)
    for number, before in enumerate(range(0, times, TURNS_A_BATCH)):
        done = min(before + TURNS_A_BATCH, times)
        won += yield from retold(_batch(plan, stream_for(seed, number), done - before, armies), lambda _: progress)
        got_so_far = armies.sum(axis=1)
        fell = ((got_so_far - np.append(got_so_far[1:], 0)) / done).tolist()
        so_far = AttackSimulation(seed, times, done, float(won) / done, fell, Spread.of(armies[got_so_far > 0]))
        yield so_far
        yield (progress := Progress(done / times))
    return so_far
