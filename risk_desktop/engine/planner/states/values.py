"""Valuing every state of a solution, from the end of the turn backwards."""

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.planner.states.counting import Counted, runs, starts
from risk_desktop.engine.planner.states.layer import FULL_WORTH, REACHED, TIE, Layer, Results, level_slices
from risk_desktop.engine.planner.states.layout import Solution

_LEVEL_WORK = 150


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
        count, state = layer.moves.number[batch.force], layer.state(batch.force, batch.damage)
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
