"""Playing a plan of attack many times, with thrown dice. The plan chooses the moves, and never how they end."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.endings import Spread
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.limits import WARS, Limit
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.attacks import NO_FORCE
from risk_desktop.engine.planner.states.counting import SPAN
from risk_desktop.engine.planner.states.layer import Layer
from risk_desktop.engine.planner.states.outcomes import GIVING_UP
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.simulate.balanced_blitz import draw_endings
from risk_desktop.engine.simulate.batches import Batch, Stream, check_work, chosen_seed, in_order, stream_for
from risk_desktop.engine.simulate.dice_sets import dice_set_for
from risk_desktop.engine.work import Progress, Run

TURNS = Limit("The number of turns", 1, WARS.most)
_TURNS_A_BATCH = 1 << 14
_QUICK_ROLLS = 10_000_000


@dataclass(frozen=True, eq=False)
class AttackSimulation:
    seed: int
    asked: int
    times: int
    chance: float
    fell: list[float]  # the share of the turns in which exactly 0, 1, 2... territories fell
    armies: Spread  # mine in all, at the start and after each conquest, among the turns that got so far


class _Turns(NamedTuple):
    """The turns that are still being played in one layer."""

    force: Ints
    damage: Ints
    armies: Ints
    conquests: Ints

    def only(self, which: Ints) -> "_Turns":
        return _Turns(*(each[which] for each in self))


def _thrown(rules: Rules, strength: int, defenders: int, stream: Stream, count: int) -> Batch[tuple[Ints, Ints]]:
    """Both sides' losses in so many rolls of these dice, or whole wars of these armies."""
    if rules.balanced_blitz:
        attackers, holders = draw_endings((yield from model_for(rules).endings(strength, defenders)), stream, count)
        return strength - attackers, defenders - holders
    thrown = rules.dice_for(strength, defenders)
    assert thrown
    dice = dice_set_for(rules, *thrown, rules.look_first and defenders > 1)
    lost, won = np.transpose(dice.outcomes).take(dice.verdicts(dice.draw(stream, count)), axis=1)
    return lost, won


def _losses(region: Region, layer: Layer, move: Ints, defenders: Ints, stream: Stream) -> Batch[tuple[Ints, Ints]]:
    attack = layer.moves.attack[move]
    kind, whole_war = layer.attacks.kind[attack], layer.attacks.whole_war[attack]
    strength = np.where(whole_war, layer.slots.attackers[layer.moves.slot[move]], layer.moves.dice[move])
    most = np.array([*(SPAN if rules.balanced_blitz else rules.defence.dice for rules in region.rules), 0])
    throws = (kind * SPAN + strength) * SPAN + np.minimum(defenders, most[kind])
    lost, won = np.zeros(len(move), np.int64), defenders.copy()  # giving up ends a stage, as a conquest does
    for throw in np.unique(throws[kind != GIVING_UP]).tolist():
        alike, rules = (throws == throw).nonzero()[0], region.rules[throw // SPAN**2]
        lost[alike], won[alike] = yield from _thrown(rules, throw // SPAN % SPAN, throw % SPAN, stream, len(alike))
    return lost, won


class _Tally:
    def __init__(self, plan: Plan) -> None:
        self.start = sum(mark.armies for mark in plan.position.mine) + plan.position.reinforcements
        self.reached = 0
        self.armies: Floats = np.zeros((len(plan.position.enemies) + 1, self.start + 1))  # [conquests, armies]


def _through(region: Region, layer: Layer, turns: _Turns, tally: _Tally, stream: Stream) -> Batch[_Turns]:
    """Play until every turn has left the layer. Gives those that go on in the next."""
    onward = []
    while len(turns.force):
        move = layer.chosen(turns.force, turns.damage)
        attack = layer.moves.attack[move]
        defenders = layer.damages.defenders(layer.attacks.target[attack], turns.damage)
        lost, won = yield from _losses(region, layer, move, defenders, stream)
        turns = turns._replace(armies=turns.armies - lost)
        ended = (won == defenders).nonzero()[0]
        conquered = ended[layer.attacks.kind[attack[ended]] != GIVING_UP]
        turns.conquests[conquered] += 1
        np.add.at(tally.armies, (turns.conquests[conquered], turns.armies[conquered]), 1)
        arrived = layer.arrive(move[ended], turns.damage[ended], lost[ended])
        tally.reached += int((arrived.force == NO_FORCE).sum())
        leaving = turns.only(ended[arrived.which])._replace(force=arrived.force, damage=arrived.damage)
        onward.append(leaving.only((arrived.force != NO_FORCE).nonzero()[0]))
        force, damage = layer.after_roll(move, turns.damage, lost, won)
        going = ((won < defenders) & (force != NO_FORCE)).nonzero()[0]
        going = going[layer.worth[layer.state(force[going], damage[going])] > 0]  # a plan stops when it sees no hope
        turns = turns._replace(force=force, damage=damage).only(going)
        yield None
    return _Turns(*map(np.concatenate, zip(*onward, strict=True)))


def _batch(plan: Plan, stream: Stream, times: int) -> Batch[_Tally]:
    tally = _Tally(plan)
    tally.armies[0, -1] = times
    if plan.start:
        layer: Layer | None = plan.start.layer
        turns = _Turns(*(np.full(times, each) for each in (plan.start.force, plan.start.damage, tally.start, 0)))
        while layer and len(turns.force):
            turns = yield from _through(plan.solution.region, layer, turns, tally, stream)
            layer = layer.following
    return tally


def _rolls_each(plan: Plan) -> int:
    """At most about as many as either side has armies."""
    attackers = sum(mark.armies for mark in plan.position.mine) + plan.position.reinforcements
    return min(attackers, sum(mark.armies + 1 for mark in plan.position.enemies))


def quick_times(plan: Plan) -> int:
    """About as many turns as take two seconds on a modest computer."""
    return _QUICK_ROLLS // _rolls_each(plan)


def simulate_attack(plan: Plan, times: int, seed: int | None = None) -> Run[AttackSimulation]:
    times, seed = TURNS.check(times), chosen_seed(seed)
    check_work(times, _rolls_each(plan), "turns")

    def batches() -> Iterator[Batch[_Tally]]:
        for number, start in enumerate(range(0, times, _TURNS_A_BATCH)):
            yield _batch(plan, stream_for(seed, number), min(_TURNS_A_BATCH, times - start))

    total, done = _Tally(plan), 0
    with closing(in_order(batches())) as results:
        for more in results:
            if more is not None:
                total.armies += more.armies
                total.reached += more.reached
                got_so_far = total.armies.sum(axis=1)
                done = int(got_so_far[0])
                fell = ((got_so_far - np.append(got_so_far[1:], 0)) / done).tolist()
                spread = Spread.of(total.armies[got_so_far > 0])
                so_far = AttackSimulation(seed, times, done, total.reached / done, fell, spread)
                yield so_far
            yield Progress(done / times)
    return so_far
