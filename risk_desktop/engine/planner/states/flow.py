"""Following a solved plan forwards: with what chance it passes through each state, and where it ends."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.planner.states.attacks import NO_FORCE
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.layer import Layer, Results, level_slices
from risk_desktop.engine.planner.states.outcomes import GIVING_UP, without_thrift


class States(NamedTuple):
    """Some states of one layer, each with a chance."""

    force: Ints
    damage: Ints
    chance: Floats


class State(NamedTuple):
    layer: Layer
    force: int
    damage: int

    @property
    def alone(self) -> States:
        return States(np.array([self.force]), np.array([self.damage]), np.ones(1))

    @property
    def worth(self) -> float:
        return float(self.layer.worth[self.layer.state(np.array(self.force), np.array(self.damage))])


class Exits(NamedTuple):
    """The conquests with which the plan leaves a layer while there is still hope."""

    attack: Ints
    survivors: Ints
    moved: Ints
    force: Ints  # in the following layer; NO_FORCE where the goal is reached
    damage: Ints
    chance: Floats
    winning: Floats  # the chance, times the worth of what follows


class Landing(NamedTuple):
    """One conquest of a course."""

    taken: int  # before it
    source: int
    target: int
    survivors: int
    moved: int
    after: State | None  # None where it reaches the goal


def pass_on(chances: Floats, state: Ints, level: Ints, results: Results) -> Floats:
    """Hand the chance of each state, in falling order of level, on to its results. Gives those of the outcomes."""
    flows = without_thrift(results.weight, results.lost)
    for some in reversed(level_slices(level)):
        flows[:, some] *= chances[state[some]]
        np.add.at(chances, results.state[:, some].ravel(), flows[:, some].ravel())
    return flows


def exits_by(layer: Layer, move: Ints, damage: Ints, results: Results, flows: Floats) -> Exits:
    outcome, conqueror = (each[flows[results.conquests] > 0] for each in results.conquests)
    arrived = layer.arrive(move[conqueror], damage[conqueror], results.lost[outcome, conqueror])
    outcome, conqueror = outcome[arrived.which], conqueror[arrived.which]
    move, chance = move[conqueror], flows[outcome, conqueror]
    survivors = layer.slots.attackers[layer.moves.slot[move]] - results.lost[outcome, conqueror]
    return Exits(
        layer.moves.attack[move],
        survivors,
        arrived.moved,
        arrived.force,
        arrived.damage,
        chance,
        chance * arrived.worth,
    )


def _exits(layer: Layer, entries: States, known: Sequence[Exits] = ()) -> Counted[Exits]:
    chances, parts = np.zeros(layer.size), [*known]
    np.add.at(chances, layer.state(entries.force, entries.damage), entries.chance)
    entered = np.bincount(layer.forces.stage[entries.force], minlength=len(layer.stages)) > 0
    for batch in layer.batches(entered[layer.damages.stage].nonzero()[0], rising=False):
        state = layer.state(batch.force, batch.damage)
        reached = chances[state] > 0
        yield len(state) // 6
        if reached.any():
            may_be = (reached | (batch.level < batch.level[reached][-1])) & (layer.worth[state] > 0)
            force, damage, level = (each[may_be] for each in batch)
            move = layer.chosen(force, damage)
            results = layer.results(move, damage)
            parts.append(exits_by(layer, move, damage, results, pass_on(chances, state[may_be], level, results)))
            yield results.state.size // 3
    return Exits(*map(np.concatenate, zip(*parts, strict=True)))


def _taken(layer: Layer, attack: int) -> int:
    return layer.stages[int(layer.attacks.stage[attack])].taken


def course_from(layer: Layer, entries: States, known: Sequence[Exits]) -> Counted[list[Landing]]:
    """Take the conquest that is likeliest on the way to the goal, with middling luck, and go on from there."""
    course, exits = [], (yield from _exits(layer, entries, known))
    while exits.winning.any():
        by_attack = np.bincount(exits.attack, exits.winning)
        attack = int((by_attack >= by_attack.max() * (1 - 1e-9)).argmax())
        alike = (exits.attack == attack).nonzero()[0]
        alike = alike[exits.survivors[alike].argsort(kind="stable")]
        running = exits.winning[alike].cumsum()
        middle = alike[running.searchsorted(running[-1] / 2)]
        force, damage = int(exits.force[middle]), int(exits.damage[middle])
        after = State(layer.following, force, damage) if layer.following and force != NO_FORCE else None
        if layer.attacks.kind[attack] != GIVING_UP:
            border = int(layer.attacks.source[attack]), int(layer.attacks.target[attack])
            armies = int(exits.survivors[middle]), int(exits.moved[middle])
            course.append(Landing(_taken(layer, attack), *border, *armies, after))
        if after is None:
            break
        layer, exits = after.layer, (yield from _exits(after.layer, after.alone))
    return course


def chance_from(start: State) -> Counted[tuple[float, Counter[tuple[int, int]]]]:
    """The chance of the goal; and for each (taken, target), the share of the winning turns that make that conquest."""
    layer, entries, chance, shares = start.layer, start.alone, 0.0, Counter[tuple[int, int]]()
    while True:
        exits = yield from _exits(layer, entries)
        by_attack = np.bincount(exits.attack, exits.winning) / start.worth
        for attack in by_attack.nonzero()[0].tolist():
            shares[_taken(layer, attack), int(layer.attacks.target[attack])] += by_attack[attack]
        going_on = exits.force != NO_FORCE
        chance += float(exits.chance[~going_on].sum())
        if not (layer.following and going_on.any()):
            return chance, shares
        layer, entries = layer.following, States(exits.force[going_on], exits.damage[going_on], exits.chance[going_on])
