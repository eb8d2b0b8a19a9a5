"""One layer: its states, numbered, and where each move leads.

A stage's states are every pair of one of its forces and one of its damages. A damage is a number in a mixed
radix, with one digit for each target that may have been attacked. So the state after a roll is found by
arithmetic, without any search. Every roll lowers a state's *level*, the armies left on both sides, so the states
of one level do not depend on each other and numpy can take them together.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.planner.states.attacks import NO_FORCE, Arrivals, Attacks, Slots
from risk_desktop.engine.planner.states.counting import Counted, TooLarge, runs, starts
from risk_desktop.engine.planner.states.damages import Damages
from risk_desktop.engine.planner.states.forces import Forces, StageTable
from risk_desktop.engine.planner.states.outcomes import GIVING_UP, Outcomes
from risk_desktop.engine.rules.rules import MOST_DICE

FAILED, REACHED = 0, 1  # the two states that every layer begins with
FULL_WORTH = 2.0**1000  # of reaching the goal; so large that the slimmest hope is still more than 0
TIE = 1 - 1e-13  # a choice worth this share of the best is as good, as the rest may be rounding
MOST_MOVES = 4_000_000  # in all layers, of about seventy bytes each with their slots and forces
_OUTCOMES_A_STEP = 1 << 16
_MOST_FORCES_A_BLOCK = 1 << 10
_FAR_BELOW = -(1 << 40)


class Batch(NamedTuple):
    """Some states, in rising order of level."""

    force: Ints
    damage: Ints
    level: Ints


class Results(NamedTuple):
    """Where some moves lead. The arrays are `[outcome, move]`."""

    lost: Ints
    weight: Floats
    state: Ints  # FAILED in place of a conquest
    conquests: tuple[Ints, Ints]  # the outcomes that are conquests, and their moves


def level_slices(levels: Ints) -> list[slice]:
    ends = (levels[1:] != levels[:-1]).nonzero()[0] + 1
    return [slice(*bounds) for bounds in pairwise([0, *ends.tolist(), len(levels)])]


class Moves(NamedTuple):
    """Every force's moves, end to end and the preferred first: more dice before fewer, then by the stage's order."""

    slot: Ints
    attack: Ints
    dice: Ints
    first: Ints  # for each force
    number: Ints


def moves_for(attacks: Attacks, slots: Slots, forces: int, fewer_dice: bool) -> Counted[Moves]:
    giving_up = (attacks.kind == GIVING_UP)[slots.attack]
    slot = ((slots.force != NO_FORCE) & ((slots.attackers > 0) | giving_up)).nonzero()[0]
    slot = slot[(slots.force[slot].astype(np.int64) * len(attacks.kind) + slots.attack[slot]).argsort()]
    yield len(slot)
    attack = slots.attack[slot]
    full = np.minimum(slots.attackers[slot], attacks.dice[attack])
    choices = np.where(attacks.whole_war[attack] | (not fewer_dice), 1, np.maximum(full, 1))
    if choices.sum() > MOST_MOVES:
        raise TooLarge
    owner, short = runs(choices)
    force, dice = slots.force[slot].astype(np.int64)[owner], full[owner] - short
    yield len(force) // 4
    order = (force * (MOST_DICE + 1) - dice).argsort(kind="stable")  # quick, as it is nearly in order
    owner, number = owner[order], np.bincount(force, minlength=forces)
    yield len(force) // 2
    return Moves(slot[owner], attack[owner].astype(np.int64), dice[order].astype(np.int8), starts(number), number)


class Layer:
    """`worth` and `choice` are empty until the layer is solved."""

    def __init__(
        self,
        table: StageTable,
        forces: Forces,
        attacks: Attacks,
        slots: Slots,
        moves: Moves,
        damages: Damages,
        arrivals: Arrivals,
        outcomes: Outcomes,
    ) -> None:
        """The forces are in the order of their ranks."""
        self.stages, self.forces, self.attacks, self.slots = table.stages, forces, attacks, slots
        self.moves, self.damages, self.arrivals, self.outcomes = moves, damages, arrivals, outcomes
        widths = np.bincount(forces.stage, minlength=len(self.stages))
        sizes = widths * damages.count
        self.size = 2 + int(sizes.sum())
        self.width = widths[forces.stage]  # from one damage to the next
        self.home = (2 + starts(sizes) - starts(widths))[forces.stage] + np.arange(len(forces))  # with no damage
        self._offset = damages.number * widths[damages.stage]
        self._slot_home = np.append(self.home, _FAR_BELOW)[slots.force]
        self._step = damages.stride[attacks.target, attacks.stage] * widths[attacks.stage]
        strength = np.where(attacks.whole_war[moves.attack], slots.attackers[moves.slot], moves.dice)
        self._outcomes = outcomes.moves(attacks.kind[moves.attack], strength)
        self.following: Layer | None = None
        self._arrival_force: Ints = arrivals.entry
        self.worth, self.choice = np.array([0, FULL_WORTH]), np.zeros(2, np.uint16)

    def lead_to(self, following: "Layer", entered: Ints) -> None:
        """`entered`: the following layer's force for each of the entries that the arrivals refer to."""
        self.following = following
        self._arrival_force = np.append(entered, NO_FORCE).astype(np.int32)[self.arrivals.entry]

    def state(self, force: Ints, damage: Ints) -> Ints:
        return np.asarray(self.home[force] + self._offset[damage])

    def chosen(self, force: Ints, damage: Ints) -> Ints:
        """The move that the plan makes in each state."""
        return np.asarray(self.moves.first[force] + self.choice[self.state(force, damage)])

    def batches(self, damages: Ints, *, rising: bool) -> Iterator[Batch]:
        """All the states with some damages (which are in order), in batches that fit the processor's cache."""
        level, new = self.forces.level, np.diff(self.forces.rank, prepend=-1) > 0
        new[::_MOST_FORCES_A_BLOCK] = True
        first = new.nonzero()[0]
        count, moves = np.diff(first, append=len(level)), np.add.reduceat(self.moves.number, first)
        stage = self.forces.stage[first]
        # A block is some like forces with one damage.
        counts = np.bincount(self.damages.stage[damages], minlength=len(self.stages))
        group, place = runs(counts[stage])
        damage = damages[starts(counts)[stage][group] + place]
        levels = level[first][group] - self.damages.total[damage]
        order = levels.argsort(kind="stable")
        work = moves[group[order]].cumsum() * len(self.outcomes.weight) // _OUTCOMES_A_STEP
        for some in level_slices(work)[:: 1 if rising else -1]:
            blocks = order[some]
            owner, place = runs(count[group[blocks]])
            yield Batch(first[group[blocks]][owner] + place, damage[blocks][owner], levels[blocks][owner])

    def results(self, move: Ints, damage: Ints) -> Results:
        attack = self.moves.attack[move]
        defenders = self.damages.defenders(self.attacks.target[attack], damage)
        which = self._outcomes[move] + defenders
        lost, won = self.outcomes.lost.take(which, axis=1), self.outcomes.won.take(which, axis=1)
        weight = self.outcomes.weight.take(which, axis=1)
        state = self._slot_home.take(self.moves.slot[move] - lost)
        state += self._offset[damage]
        state += won * self._step[attack]
        conquests = (won == defenders).ravel().nonzero()[0]
        state.ravel()[conquests] = FAILED
        outcome, conqueror = np.divmod(conquests, max(len(move), 1))
        return Results(lost, weight, np.maximum(state, FAILED, out=state), (outcome, conqueror))

    def after_roll(self, move: Ints, damage: Ints, lost: Ints, won: Ints) -> tuple[Ints, Ints]:
        """The force and the damage after moves that did not conquer."""
        attack = self.moves.attack[move]
        stride = self.damages.stride[self.attacks.target[attack], self.attacks.stage[attack]]
        return self.slots.force[self.moves.slot[move] - lost], damage + won * stride

    def _arrival_worths(self, move: Ints, damage: Ints, lost: Ints) -> tuple[Ints, Ints, Floats]:
        """Every arrival that these conquests allow: its conquest, itself, and its worth."""
        cell = self.moves.dice[move].astype(np.int64) * len(self.slots.force) + self.moves.slot[move] - lost
        owner, place = runs(self.arrivals.count.take(cell))
        arrival = self.arrivals.first.take(cell)[owner] + place
        if self.following is None:
            return owner, arrival, np.full(len(arrival), FULL_WORTH)
        force, after = self._arrival_force[arrival], self.following
        carried = self.damages.carried(self.attacks.target[self.moves.attack[move]], damage)
        state = np.where(force == NO_FORCE, REACHED, after.home[force] + carried[owner] * after.width[force])
        return owner, arrival, after.worth[state]

    def conquest_worth(self, move: Ints, damage: Ints, lost: Ints) -> Floats:
        """What each conquest is worth with the best number moving in."""
        owner, _, worth = self._arrival_worths(move, damage, lost)
        best = np.zeros(len(move))
        np.maximum.at(best, owner, worth)
        return best

    def arrive(self, move: Ints, damage: Ints, lost: Ints) -> "Arrived":
        """What the plan does after these conquests. Among equals, the most move in."""
        owner, arrival, worth = self._arrival_worths(move, damage, lost)
        best, chosen = np.zeros(len(move)), np.zeros(len(move), np.int64)
        np.maximum.at(best, owner, worth)
        np.maximum.at(chosen, owner, np.where(worth >= best[owner] * TIE, arrival, 0))
        which = best.nonzero()[0]
        force, onward = self._arrival_force[chosen[which]], np.zeros(len(which), np.int64)
        if after := self.following:
            carried = self.damages.carried(self.attacks.target[self.moves.attack[move[which]]], damage[which])
            onward = after.damages.first[after.forces.stage[force]] + carried
        return Arrived(which, self.arrivals.moved[chosen[which]], force, onward, best[which])


class Arrived(NamedTuple):
    """For those conquests that leave some hope."""

    which: Ints
    moved: Ints
    force: Ints  # in the following layer; NO_FORCE where the goal is reached
    damage: Ints
    worth: Floats
