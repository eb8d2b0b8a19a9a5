"""How long a plan keeps to its next attack.

A plan may choose anew after every roll. A player wants to hear "until 3 are left". So the same attack is
followed through all the states that it can lead to. The *stretch* is the largest number of attackers lost, and
of defenders beaten, up to which keeping to it costs no chance that could be seen.
"""

from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Bools, Floats, Ints
from risk_desktop.engine.planner.states.attacks import NO_FORCE
from risk_desktop.engine.planner.states.counting import runs
from risk_desktop.engine.planner.states.flow import Exits, State, States, exits_by, pass_on
from risk_desktop.engine.planner.states.layer import Layer
from risk_desktop.engine.planner.states.outcomes import GIVING_UP
from risk_desktop.engine.planner.states.values import conquest_shares

_UNSEEN = 5e-5  # of the plan's chance: half of the last digit that is shown
_FOR_MORE_DICE = 1e-3  # counted as a cost, so that a stretch ends where another move is as good and has more dice
_NEARLY_ALWAYS = 0.8


class Stretch(NamedTuple):
    start: State
    move: int
    attackers: int  # it stops once this few are left,
    defenders: int  # or this few of them
    stopped: States
    conquests: list[Exits]
    fought_out: (
        float  # the worth of the start if the war were fought to its end with all the dice, and the plan went on
    )

    @property
    def usually_conquers(self) -> bool:
        """Among the turns that succeed."""
        return sum(float(each.winning.sum()) for each in self.conquests) > self.start.worth / 2

    @property
    def following(self) -> int | None:
        """The other attack that nearly always follows a stop."""
        layer, (force, damage, chance) = self.start.layer, self.stopped
        attack = layer.moves.attack[layer.chosen(force, damage)]
        shares = np.bincount(attack, chance * layer.worth[layer.state(force, damage)], minlength=1)
        usual = int(shares.argmax())
        other = usual != layer.moves.attack[self.move] and layer.attacks.kind[usual] != GIVING_UP
        return usual if other and shares[usual] > _NEARLY_ALWAYS * shares.sum() else None


def _past_giving_up(state: State) -> tuple[State, int]:
    """The first state from here in which the plan attacks, and that move."""
    while True:
        layer, damage = state.layer, np.array([state.damage])
        move = layer.chosen(np.array([state.force]), damage)
        if layer.attacks.kind[layer.moves.attack[move[0]]] != GIVING_UP or not layer.following:
            return state, int(move[0])
        arrived = layer.arrive(move, damage, np.zeros(1, np.int64))
        state = State(layer.following, int(arrived.force[0]), int(arrived.damage[0]))


def _same_attack(layer: Layer, attack: int, most_dice: int, line: Ints) -> Ints:
    """For each force of a line that has it: the move that is that attack, with so many dice if it can."""
    owner, place = runs(layer.moves.number[line])
    moves = layer.moves.first[line][owner] + place
    dice = np.minimum(most_dice, layer.slots.attackers[layer.moves.slot[moves]])
    same = (layer.moves.attack[moves] == attack) & (layer.moves.dice[moves] == dice)
    return np.asarray(moves[same])


def _longest(visits: Floats, costs: Floats, allowed: float) -> tuple[int, int]:
    """The rows and columns from the corner that hold the most rolls within the cost."""
    rolls, cost = (each.cumsum(axis=0).cumsum(axis=1) for each in (visits, costs))
    rolls[cost > allowed] = 0
    rows, columns = (rolls >= rolls.max() * (1 - 1e-12)).nonzero()
    return int(rows[-1]) + 1, int(columns[-1]) + 1


class _KeptTo:
    """The move's attack with so many dice, kept to whatever comes. The states are in rising order of level."""

    def __init__(self, start: State, first: int, dice: int) -> None:
        layer, slot, attack = start.layer, start.layer.moves.slot[first], int(start.layer.moves.attack[first])
        target = layer.attacks.target[attack]
        defenders = int(layer.damages.defenders(np.array(target), np.array(start.damage)))
        line = layer.slots.force[slot - np.arange(layer.slots.attackers[slot] + 1)]
        self.line = line[line != NO_FORCE]  # the force after each number of losses, while there is hope
        self.damages = start.damage + np.arange(defenders) * layer.damages.stride[target, layer.attacks.stage[attack]]
        moves = _same_attack(layer, attack, dice, self.line)
        self.shape = len(moves), defenders
        lost, won = (each.ravel() for each in np.indices(self.shape))
        order = (-lost - won).astype(np.int16).argsort(kind="stable")
        self.lost, self.won = lost, won = lost[order], won[order]
        self.move, self.damage = move, damage = moves[lost], self.damages[won]
        self.state, self.results = layer.state(self.line[lost], damage), layer.results(move, damage)
        chances = np.zeros(layer.size)
        chances[self.state[-1]] = 1
        self.flows = pass_on(chances, self.state, -lost - won, self.results)
        self.visits = chances[self.state]
        rolls = (layer.worth[self.results.state] * self.results.weight).sum(axis=0)
        # How much better the plan's own move is in each state. Times the visits, these add up to all that is lost.
        self.regrets = layer.worth[self.state] - rolls - conquest_shares(layer, move, damage, self.results)

    def grid(self, values: Floats) -> Floats:
        """`[attackers lost, defenders beaten]`."""
        grid = np.zeros(self.shape)
        grid[self.lost, self.won] = values
        return grid

    def stopped(self, layer: Layer, inside: Bools) -> States:
        """Where it stands on leaving some of its states without a conquest."""
        chances = np.bincount(self.results.state.ravel(), (self.flows * inside).ravel(), layer.size)
        chances[self.state[inside]] = 0
        ends = chances[layer.state(self.line[:, None], self.damages)]
        lost, won = ends.nonzero()
        return States(self.line[lost], self.damages[won], ends[lost, won].astype(np.float64))


def stretch_from(state: State) -> Stretch:
    """The state must have some worth."""
    state, first = _past_giving_up(state)
    layer, attack = state.layer, state.layer.moves.attack[first]
    if layer.attacks.whole_war[attack]:
        return Stretch(state, first, 0, 0, state.alone, [], state.worth)
    attackers, dice = int(layer.slots.attackers[layer.moves.slot[first]]), int(layer.moves.dice[first])
    kept, all_dice = _KeptTo(state, first, dice), min(attackers, int(layer.attacks.dice[attack]))
    plain = kept if dice == all_dice else _KeptTo(state, first, all_dice)
    more_dice = layer.moves.dice[layer.chosen(kept.line[kept.lost], kept.damage)] > layer.moves.dice[kept.move]
    costs = kept.visits * (kept.regrets + _FOR_MORE_DICE * more_dice * layer.worth[kept.state])
    rows, columns = _longest(kept.grid(kept.visits), kept.grid(costs), state.worth * _UNSEEN)
    inside = (kept.lost < rows) & (kept.won < columns)
    return Stretch(
        state,
        first,
        attackers - rows if rows < kept.shape[0] else 0,
        kept.shape[1] - columns,
        kept.stopped(layer, inside),
        [exits_by(layer, kept.move, kept.damage, kept.results, kept.flows * inside)],
        state.worth - float(plain.visits @ plain.regrets),
    )
