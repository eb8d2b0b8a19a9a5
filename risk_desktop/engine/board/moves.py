"""A plan's next move, as one war with a point at which to stop.

A plan may choose anew after every roll. A player wants to hear "until 3 are left". So the same attack is
followed through all the states that it can lead to, and the move is the longest stretch, by attackers lost and
by defenders beaten, over which keeping to it costs no chance that could be seen.
"""

from dataclasses import dataclass

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.board.position import Position
from risk_desktop.engine.board.region import Region
from risk_desktop.engine.board.states.attacks import NO_FORCE
from risk_desktop.engine.board.states.counting import runs
from risk_desktop.engine.board.states.flow import State, pass_on
from risk_desktop.engine.board.states.layer import Layer
from risk_desktop.engine.board.states.outcomes import GIVING_UP
from risk_desktop.engine.board.states.solve import conquest_shares
from risk_desktop.engine.exact.war import War
from risk_desktop.engine.rules import stop_rules

_UNSEEN = 5e-5  # of the plan's chance: half of the last digit that is shown
_FOR_MORE_DICE = 1e-3  # counted as a cost, so that the move ends where another is as good and has more dice
_NEARLY_ALWAYS = 0.8


@dataclass(frozen=True)
class Move:
    source: int
    target: int
    dice: int
    war: War  # it stops where the plan turns to something else
    look_again_at: int = 0  # it stops as well once the defenders are this few
    then: tuple[int, int] | None = None  # the (source, target) that nearly always follows a stop

    @property
    def fewer_dice(self) -> bool:
        return self.dice < min(self.war.attackers, self.war.rules.attack.dice)


def _past_giving_up(state: State) -> tuple[State, int]:
    """The first state from here in which the plan attacks, and that move."""
    while True:
        layer, damage = state.layer, np.array([state.damage])
        move = layer.chosen(np.array([state.force]), damage)
        if layer.attacks.kind[layer.moves.attack[move[0]]] != GIVING_UP or not layer.following:
            return state, int(move[0])
        arrived = layer.arrive(move, damage, np.zeros(1, np.int64))
        state = State(layer.following, int(arrived.force[0]), int(arrived.damage[0]))


def _same_attack(layer: Layer, move: int, force: Ints) -> Ints:
    """For the move's own force and each weaker one of its line: that attack, with as many dice if it can."""
    owner, place = runs(layer.moves.count[force])
    moves = layer.moves.first[force][owner] + place
    dice = np.minimum(layer.moves.dice[move], layer.slots.attackers[layer.moves.slot[moves]])
    return np.asarray(
        moves[(layer.moves.attack[moves] == layer.moves.attack[move]) & (layer.moves.dice[moves] == dice)]
    )


def _longest_stretch(visits: Floats, costs: Floats, allowed: float) -> tuple[int, int]:
    """The rows and columns from the corner that hold the most rolls within the cost."""
    rolls, cost = (each.cumsum(axis=0).cumsum(axis=1) for each in (visits, costs))
    rolls[cost > allowed] = 0
    rows, columns = (rolls >= rolls.max() * (1 - 1e-12)).nonzero()
    return int(rows[-1]) + 1, int(columns[-1]) + 1


def _stretch(state: State, move: int, defenders: int) -> tuple[int, int, int | None]:
    """The attackers and the defenders at which to stop, and the attack that nearly always follows."""
    layer, slot, attack = state.layer, state.layer.moves.slot[move], state.layer.moves.attack[move]
    attackers = int(layer.slots.attackers[slot])
    line = layer.slots.force[slot - np.arange(attackers + 1)]
    line = line[line != NO_FORCE]
    moves = _same_attack(layer, move, line)
    lost, won = (each.ravel() for each in np.indices((len(moves), defenders)))
    order = (-lost - won).astype(np.int16).argsort(kind="stable")
    lost, won = lost[order], won[order]
    stride = layer.damages.stride[layer.attacks.target[attack], layer.attacks.stage[attack]]
    damage = state.damage + won * stride
    here, results = layer.state(line[lost], damage), layer.results(moves[lost], damage)
    worth = conquest_shares(layer, moves[lost], damage, results) + (layer.worth[results.state] * results.weight).sum(
        axis=0
    )
    chances = np.zeros(layer.size)
    chances[here[-1]] = 1
    flows = pass_on(chances, here, -lost - won, results)
    visits, costs = np.zeros((2, len(moves), defenders))
    more_dice = layer.moves.dice[layer.chosen(line[lost], damage)] > layer.moves.dice[moves[lost]]
    visits[lost, won] = chances[here]
    costs[lost, won] = chances[here] * (layer.worth[here] * (1 + _FOR_MORE_DICE * more_dice) - worth)
    rows, columns = _longest_stretch(visits, costs, state.worth * _UNSEEN)

    inside = (lost < rows) & (won < columns)
    chances[results.state] = 0
    np.add.at(chances, results.state[:, inside].ravel(), flows[:, inside].ravel())
    chances[here[inside]] = 0
    force, damage = line.repeat(defenders), state.damage + np.tile(np.arange(defenders), len(line)) * stride
    stopped = layer.state(force, damage)
    following = np.bincount(layer.moves.attack[layer.chosen(force, damage)], chances[stopped] * layer.worth[stopped])
    usual = int(following.argmax())
    then = usual if usual != attack and following[usual] > _NEARLY_ALWAYS * following.sum() else None
    return attackers - rows if rows < len(moves) else 0, defenders - columns, then


def move_from(region: Region, state: State, position: Position) -> Move:
    """The move in a state of some worth. The position may have more attackers than the state counts on."""
    state, move = _past_giving_up(state)
    attacks, attack = state.layer.attacks, state.layer.moves.attack[move]
    source, target = region.on_map[attacks.source[attack]], region.on_map[attacks.target[attack]]
    attackers, defenders, rules = (
        position.armies(source) - 1,
        position.armies(target),
        region.rules[attacks.kind[attack]],
    )
    idle = attackers - int(state.layer.slots.attackers[state.layer.moves.slot[move]])
    dice = int(state.layer.moves.dice[move])
    if rules.balanced_blitz:
        return Move(source, target, dice, War(attackers, defenders, rules, stop_rules.keep(idle)))
    left, look_again_at, following = _stretch(state, move, defenders)
    then = None
    if following is not None and attacks.kind[following] != GIVING_UP:
        then = region.on_map[attacks.source[following]], region.on_map[attacks.target[following]]
    return Move(
        source, target, dice, War(attackers, defenders, rules, stop_rules.retreat_at(left + idle)), look_again_at, then
    )
