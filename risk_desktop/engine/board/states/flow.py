"""Following a solved plan forwards: with what chance it passes through each state, and where it ends."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.board.states.attacks import NO_FORCE
from risk_desktop.engine.board.states.counting import Counted
from risk_desktop.engine.board.states.layer import Layer, Results, level_slices
from risk_desktop.engine.board.states.outcomes import GIVING_UP, without_thrift


class State(NamedTuple):
    layer: Layer
    force: int
    damage: int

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
    winning: Floats  # the chance to leave in this way and then reach the goal, times FULL_WORTH


class Conquest(NamedTuple):
    source: int
    target: int
    survivors: int
    moved: int
    after: State | None  # None where it reaches the goal


@dataclass(frozen=True)
class Flow:
    chance: float
    course: list[Conquest]  # each is the likeliest way on to the goal from the one before
    shares: Counter[tuple[int, int]]  # for each (taken, target): the share of winning turns that make that conquest


def pass_on(chances: Floats, state: Ints, level: Ints, results: Results) -> Floats:
    """Hand the chance of each state, in falling order of level, on to its results. Gives those of the outcomes."""
    flows = without_thrift(results.weight, results.lost)
    for some in reversed(level_slices(level)):
        flows[:, some] *= chances[state[some]]
        np.add.at(chances, results.state[:, some].ravel(), flows[:, some].ravel())
    return flows


def _exits(layer: Layer, force: Ints, damage: Ints, chance: Floats) -> Counted[Exits]:
    chances, parts = np.zeros(layer.size), []
    np.add.at(chances, layer.state(force, damage), chance)
    entered = np.bincount(layer.forces.stage[force], minlength=len(layer.stages)) > 0
    for batch in layer.batches(entered[layer.damages.stage].nonzero()[0], rising=False):
        state = layer.state(batch.force, batch.damage)
        reached = chances[state] > 0
        yield len(state) // 6
        if not reached.any():
            continue
        may_be = (reached | (batch.level < batch.level[reached][-1])) & (layer.worth[state] > 0)
        force, damage, level = (each[may_be] for each in batch)
        move = layer.chosen(force, damage)
        results = layer.results(move, damage)
        flows = pass_on(chances, state[may_be], level, results)[results.conquests]
        outcome, conqueror = (each[flows > 0] for each in results.conquests)
        arrived = layer.arrive(move[conqueror], damage[conqueror], results.lost[outcome, conqueror])
        outcome, conqueror, flows = outcome[arrived.which], conqueror[arrived.which], flows[flows > 0][arrived.which]
        survivors = layer.slots.attackers[layer.moves.slot[move[conqueror]]] - results.lost[outcome, conqueror]
        attack = layer.moves.attack[move[conqueror]]
        parts.append(
            Exits(attack, survivors, arrived.moved, arrived.force, arrived.damage, flows, flows * arrived.worth)
        )
        yield results.state.size // 3
    return Exits(*map(np.concatenate, zip(*parts, strict=True)))


def _exits_from(state: State) -> Counted[Exits]:
    return _exits(state.layer, np.array([state.force]), np.array([state.damage]), np.ones(1))


def _course(layer: Layer, exits: Exits) -> Counted[list[Conquest]]:
    """Take the likeliest conquest, with middling luck, and go on from there."""
    course = []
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
            armies = int(exits.survivors[middle]), int(exits.moved[middle])
            course.append(
                Conquest(int(layer.attacks.source[attack]), int(layer.attacks.target[attack]), *armies, after)
            )
        if after is None:
            break
        layer, exits = after.layer, (yield from _exits_from(after))
    return course


def flow_from(start: State) -> Counted[Flow]:
    """The state must have some worth."""
    layer, exits = start.layer, (yield from _exits_from(start))
    course = yield from _course(layer, exits)
    chance, shares = 0.0, Counter[tuple[int, int]]()
    while True:
        by_attack = np.bincount(exits.attack, exits.winning) / start.worth
        for attack in by_attack.nonzero()[0].tolist():
            shares[layer.stages[layer.attacks.stage[attack]].taken, int(layer.attacks.target[attack])] += by_attack[
                attack
            ]
        going_on = exits.force != NO_FORCE
        chance += float(exits.chance[~going_on].sum())
        if not (layer.following and going_on.any()):
            return Flow(chance, course, shares)
        layer = layer.following
        exits = yield from _exits(layer, exits.force[going_on], exits.damage[going_on], exits.chance[going_on])
