"""Laying out every state of a scope, layer by layer, unless that proves to be too much work."""

from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.attacks import NO_FORCE, Attacks, arrivals_for, attacks_for, slots_for
from risk_desktop.engine.planner.states.counting import Counted, TooLarge, distinct
from risk_desktop.engine.planner.states.damages import Damages, damages_for
from risk_desktop.engine.planner.states.forces import Forces, StageTable, weakened
from risk_desktop.engine.planner.states.layer import MOST_MOVES, Layer, Moves, moves_for
from risk_desktop.engine.planner.states.outcomes import Outcomes
from risk_desktop.engine.planner.states.stages import Scope

ALWAYS_PROVEN = 250_000  # states. Nothing this small is given up on a guess
_MOST_STATES = 24_000_000  # of ten bytes each
_MOST_BLOCKS = 2_000_000  # in one layer, where they are sorted in one call
_LAYER_WORK = 20_000
_WIDENING = 3  # from one conquest to the next, until the last two


class Allowance(NamedTuple):
    to_lay_out: int
    to_value: int
    widening: bool = False  # expect the layers to grow as those of a proof do, and give up in good time


@dataclass(frozen=True, eq=False)
class Solution:
    region: Region
    scope: Scope
    layers: list[Layer]
    openings: Ints  # [placement, first stage]: the first layer's force, or NO_FORCE

    def opening_worths(self, damage: Ints | int = 0) -> Floats:
        """`[placement, first stage]`; or, with one first stage and some of its damages, `[placement, damage]`."""
        if not self.layers:
            return np.zeros(self.openings.shape)
        first = self.layers[0]
        worth = first.worth[first.home[self.openings] + damage * first.width[self.openings]]
        return np.where(self.openings == NO_FORCE, 0.0, worth)


@dataclass
class _Size:
    """What the layers so far come to."""

    scope: Scope
    allowed: Allowance
    outcomes: int
    states: int = 0
    moves: int = 0
    work: int = 0

    def add(self, table: StageTable, forces: Forces, moves: Moves, damages: Damages) -> None:
        valued = np.bincount(damages.stage[damages.total >= self.scope.least_fallen], minlength=len(table.stages))
        widths = np.bincount(forces.stage, minlength=len(table.stages))
        work = int(valued[forces.stage] @ moves.number) * max(self.outcomes, 3) // 3
        self.states += int(damages.count @ widths)
        self.moves += len(moves.slot)
        self.work += work
        expected = self.work
        if self.allowed.widening and self.states > ALWAYS_PROVEN:
            expected += work * (_WIDENING ** max(int(table.conquests[forces.stage].min()) - 3, 0) - 1)
        blocks = valued @ np.minimum(widths, forces.level.max())
        if (
            expected > self.allowed.to_value
            or self.states > _MOST_STATES
            or self.moves > MOST_MOVES
            or blocks > _MOST_BLOCKS
        ):
            raise TooLarge


def _first_forces(region: Region, scope: Scope, table: StageTable) -> Forces:
    attackers = np.zeros((region.size + 1, len(scope.placements)), np.int16)
    attackers[: region.stacks] = (np.array(scope.placements) + region.attackers).T
    stage = np.tile(np.arange(len(scope.first)), len(scope.placements))
    return Forces.of(stage, attackers.repeat(len(scope.first), axis=1) * table.live[:, stage])


def _all_forces(table: StageTable, entries: Forces, whole_wars: bool) -> Counted[tuple[Forces, Ints]]:
    """The forces of a layer, in its order, and the place of each entry among them."""
    example, entry = distinct(entries.key)
    yield len(entries)
    forces = yield from weakened(table, entries[example], whole_wars)
    forces = forces[forces.rank.argsort(kind="stable")]
    yield len(forces)
    by_key = forces.key.argsort()
    return forces, by_key[forces.key[by_key].searchsorted(entries.key[example])][entry]


def _still_open(attacks: Attacks, made: Ints, open_targets: Ints) -> Ints:
    """For each following stage: the targets that may have been attacked before it, and still matter."""
    made = made[attacks.choices[made] > 0]
    onward = np.zeros(len(attacks.following.stages), np.int64)
    np.bitwise_or.at(onward, attacks.onward[0, made], open_targets[attacks.stage[made]] & ~(1 << attacks.target[made]))
    return np.asarray(onward & [stage.targets for stage in attacks.following.stages])


def _layers(region: Region, outcomes: Outcomes, scope: Scope, allowed: Allowance) -> Counted[Solution]:
    whole_wars = all(rules.balanced_blitz and not rules.attacker_must_match for rules in region.rules)
    table, size = StageTable(region, scope.first), _Size(scope, allowed, len(outcomes.weight))
    entries = _first_forces(region, scope, table)
    hopeful = table.hopeful(entries).nonzero()[0]
    openings, entries = np.full(len(entries), NO_FORCE), entries[hopeful]
    open_targets: Ints = np.zeros(len(scope.first), np.int64)
    layers: list[Layer] = []
    while len(entries):
        forces, entered = yield from _all_forces(table, entries, whole_wars)
        attacks = yield from attacks_for(region, table, np.bincount(forces.stage).nonzero()[0].tolist())
        slots = yield from slots_for(table, attacks, forces)
        moves = yield from moves_for(attacks, slots, len(forces), scope.fewer_dice)
        yield _LAYER_WORK
        made = np.bincount(moves.attack).nonzero()[0]
        np.bitwise_or.at(open_targets, attacks.stage[made], 1 << attacks.target[made])
        damages = yield from damages_for(region, open_targets * (attacks.count > 0))
        size.add(table, forces, moves, damages)
        arrivals, entries = yield from arrivals_for(region, scope, attacks, slots, forces)
        layer = Layer(table, forces, attacks, slots, moves, damages, arrivals, outcomes)
        if layers:
            layers[-1].lead_to(layer, entered)
        else:
            openings[hopeful] = entered
        layers.append(layer)
        table, open_targets = attacks.following, _still_open(attacks, made, open_targets)
    return Solution(region, scope, layers, openings.reshape(len(scope.placements), -1))


def lay_out(region: Region, outcomes: Outcomes, scope: Scope, allowed: Allowance) -> Counted[Solution | None]:
    """A solution that is yet to be valued, or None as soon as it is plain that the allowance will not do."""
    left = allowed.to_lay_out
    with closing(_layers(region, outcomes, scope, allowed)) as steps:
        try:
            while left >= 0:
                done = next(steps)
                left -= done
                yield done
        except StopIteration as end:
            solution: Solution = end.value
            return solution
        except TooLarge:
            pass
    return None
