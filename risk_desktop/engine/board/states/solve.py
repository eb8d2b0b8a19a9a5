"""Laying out every state of a scope, and valuing them from the end of the turn backwards."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.board.region import Region
from risk_desktop.engine.board.states.attacks import ARRIVAL_WORK, NO_FORCE, Attacks, arrivals_for, slots_for
from risk_desktop.engine.board.states.counting import Counted, TooLarge, distinct, runs, starts
from risk_desktop.engine.board.states.damages import damages_for
from risk_desktop.engine.board.states.forces import FORCE_WORK, MOST_A_LAYER, Forces, StageTable, weakened
from risk_desktop.engine.board.states.layer import FULL_WORTH, REACHED, TIE, Layer, Moves, Results, level_slices
from risk_desktop.engine.board.states.outcomes import Outcomes
from risk_desktop.engine.board.states.stages import Scope

_MOST_STATES = 24_000_000  # of ten bytes each
_MOST_MOVES = 6_000_000  # of about seventy bytes each, with their slots and forces
_MOST_BLOCKS = 3_000_000
_LAYER_WORK, _LEVEL_WORK, _ATTACK_WORK = 25_000, 200, 150


@dataclass(frozen=True, eq=False)
class Solution:
    region: Region
    scope: Scope
    layers: list[Layer]
    openings: Ints  # [placement, first stage]: the first layer's force, or NO_FORCE
    work: int  # about what valuing it takes

    def opening_worths(self, damage: Ints | int = 0) -> Floats:
        """`[placement, first stage]`; or, with one first stage and some of its damages, `[placement, damage]`."""
        if not self.layers:
            return np.zeros(self.openings.shape)
        first = self.layers[0]
        worth = first.worth[first.home[self.openings] + damage * first.width[self.openings]]
        return np.where(self.openings == NO_FORCE, 0.0, worth)


def _first_forces(region: Region, scope: Scope, table: StageTable) -> Forces:
    attackers = np.zeros((region.size + 1, len(scope.placements)), np.int16)
    attackers[: region.stacks] = (np.array(scope.placements) + region.attackers).T
    stage = np.tile(np.arange(len(scope.first)), len(scope.placements))
    return Forces.of(stage, attackers.repeat(len(scope.first), axis=1) * table.live[:, stage])


def _layers(region: Region, outcomes: Outcomes, scope: Scope, allowed: int) -> Counted[Solution]:
    table = StageTable(region, scope.first)
    entries = _first_forces(region, scope, table)
    hopeful = table.hopeful(entries).nonzero()[0]
    openings, entries = np.full(len(entries), NO_FORCE), entries[hopeful]
    in_turn = max(rules.attack.dice for rules in region.rules) if scope.in_turn else 0
    whole_wars = all(rules.balanced_blitz and not rules.attacker_must_match for rules in region.rules)
    open_targets = np.zeros(len(scope.first), np.int64)
    layers: list[Layer] = []
    work = states = all_moves = 0
    while len(entries):
        example, entry = distinct(entries.key)
        yield len(entries)
        forces = yield from weakened(
            table, entries[example], in_turn, whole_wars, min(MOST_A_LAYER, (allowed - work) // FORCE_WORK)
        )
        forces = forces[(forces.stage * 2048 + forces.attackers.sum(axis=0, dtype=np.int16)).argsort(kind="stable")]
        yield len(forces)
        by_key = forces.key.argsort()
        entered = by_key[forces.key[by_key].searchsorted(entries.key[example])][entry]
        attacks = Attacks(region, table, np.bincount(forces.stage).nonzero()[0].tolist())
        yield _LAYER_WORK + _ATTACK_WORK * len(attacks.kind) + len(forces)
        slots = yield from slots_for(table, attacks, forces, in_turn)
        moves = Moves(attacks, slots, len(forces), scope.fewer_dice)
        yield len(moves.slot)
        made = np.bincount(moves.attack, minlength=len(attacks.kind)).nonzero()[0]
        np.bitwise_or.at(open_targets, attacks.stage[made], 1 << attacks.target[made])
        damages = yield from damages_for(region, open_targets * (attacks.count > 0))
        valued = np.bincount(damages.stage[damages.total >= scope.least_fallen], minlength=len(table.stages))
        work += int(valued[forces.stage] @ moves.count) * max(len(outcomes.weight), 3) // 3
        states, all_moves = states + int(damages.count[forces.stage].sum()), all_moves + len(moves.slot)
        blocks = valued @ np.minimum(
            np.bincount(forces.stage, minlength=len(damages.count)), forces.attackers.sum(axis=0).max()
        )
        if work > allowed or states > _MOST_STATES or all_moves > _MOST_MOVES or blocks > _MOST_BLOCKS:
            raise TooLarge
        arrivals, entries = yield from arrivals_for(
            region, scope, attacks, slots, forces, (allowed - work) // ARRIVAL_WORK
        )
        layer = Layer(table, forces, attacks, slots, moves, damages, arrivals, outcomes)
        if layers:
            layers[-1].lead_to(layer, entered)
        else:
            openings[hopeful] = entered
        layers.append(layer)
        table, before = attacks.following, open_targets
        open_targets = np.zeros(len(table.stages), np.int64)
        np.bitwise_or.at(
            open_targets, attacks.onward[0, made], before[attacks.stage[made]] & ~(1 << attacks.target[made])
        )
        open_targets &= [stage.targets for stage in table.stages]
    return Solution(region, scope, layers, openings.reshape(len(scope.placements), -1), work)


def lay_out(
    region: Region, outcomes: Outcomes, scope: Scope, to_lay_out: int, to_value: int
) -> Counted[Solution | None]:
    """A solution that is yet to be valued, or None as soon as either part proves to be more work than is allowed."""
    with closing(_layers(region, outcomes, scope, to_value)) as steps:
        try:
            while to_lay_out >= 0:
                done = next(steps)
                to_lay_out -= done
                yield done
        except StopIteration as end:
            solution: Solution = end.value
            return solution
        except TooLarge:
            pass
    return None


def conquest_shares(layer: Layer, move: Ints, damage: Ints, results: Results) -> Floats:
    """What each move is worth through its conquests alone."""
    conqueror = results.conquests[1]
    worth = layer.conquest_worth(move[conqueror], damage[conqueror], results.lost[results.conquests])
    return np.bincount(conqueror, worth * results.weight[results.conquests], len(move)).astype(np.float64, copy=False)


def _value(layer: Layer, least_fallen: int) -> Counted[None]:
    if layer.following:
        yield from layer.damages.lead_to(layer.following.damages, layer.attacks)
    layer.worth, layer.choice = np.zeros(layer.size), np.zeros(layer.size, np.uint16)
    layer.worth[REACHED] = FULL_WORTH
    for batch in layer.batches((layer.damages.total >= least_fallen).nonzero()[0], rising=True):
        count, state = layer.moves.count[batch.force], layer.state(batch.force, batch.damage)
        owner, place = runs(count)
        move, damage, whose = layer.moves.first[batch.force][owner] + place, batch.damage[owner], state[owner]
        results = layer.results(move, damage)
        worth = conquest_shares(layer, move, damage, results)
        levels = level_slices(batch.level[owner])
        for level in levels:
            worth[level] += np.einsum("om,om->m", layer.worth.take(results.state[:, level]), results.weight[:, level])
            np.maximum.at(layer.worth, whose[level], worth[level])
        best = (worth >= layer.worth[whose] * TIE).nonzero()[0]
        layer.choice[state] = place[best[best.searchsorted(starts(count))]]
        yield max(results.state.size // 3, len(move)) + _LEVEL_WORK * len(levels) + len(results.conquests[1])


def value(solution: Solution) -> Counted[None]:
    """Give every state its worth and its best move."""
    for layer in reversed(solution.layers):
        yield from _value(layer, solution.scope.least_fallen)
