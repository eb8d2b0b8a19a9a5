"""What one move can cost each side, under every kind of dice in a region, as one table.

A move is one roll, or under Balanced Blitz one whole war.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.engine.planner.position import MOST_ARMIES
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.whole_wars import Piece, whole_wars
from risk_desktop.engine.rules.rules import MOST_DICE, MoveIn, Rules

# Each attacker lost takes this share off a plan's worth, so that of two equally likely plans the one that
# leaves more armies is chosen. The chance that is shown is worked out afterwards, without it.
THRIFT = 1e-11
GIVING_UP = -1  # in place of a kind of dice: the move that leaves a target alone for good


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`lost`, `won` and `weight` are `[outcome, move]`, padded with weights of 0."""

    lost: Ints  # attackers
    won: Ints  # defenders
    weight: Floats  # the chance, less the thrift
    _first: Ints  # for each kind of dice, its first move
    _most_defenders: Ints

    def moves(self, kind: Ints, strength: Ints) -> Ints:
        """Add the defenders to get a move. The strength is the attack dice, or the attackers of a whole war."""
        return np.asarray(self._first[kind] + strength * (self._most_defenders[kind] + 1))


def without_thrift(weight: Floats, lost: Ints) -> Floats:
    return np.asarray(weight / (1 - THRIFT * lost))


def _rolls(rules: Rules, most_defenders: int) -> list[Piece]:
    pieces = []
    for attack in range(1, rules.attack.dice + 1):
        for defence in range(1, min(rules.defence.dice, most_defenders) + 1):
            if dice := rules.dice_for(attack, defence):
                lost, won, chance = (
                    np.array(each)[:, None] for each in zip(*roll_odds(*dice, rules=rules).outcomes, strict=True)
                )
                defenders = np.arange(defence, (most_defenders if defence == rules.defence.dice else defence) + 1)
                pieces.append(Piece(np.array(attack), defenders, lost, won, chance))
    return pieces


def _joined(kinds: Sequence[list[Piece]], most_defenders: Ints, strongest: Sequence[int]) -> Counted[Outcomes]:
    ends = np.cumsum((np.array(strongest) + 1) * (most_defenders + 1))
    shape = (max(len(piece.chance) for pieces in kinds for piece in pieces), int(ends[-1]))
    table = Outcomes(
        np.zeros(shape, np.int16), np.zeros(shape, np.int16), np.zeros(shape), np.append(0, ends[:-1]), most_defenders
    )
    for kind, pieces in enumerate(kinds):
        while pieces:
            piece = pieces.pop()
            cells = np.s_[: len(piece.chance), table.moves(np.array(kind), piece.strength) + piece.defenders]
            table.lost[cells], table.won[cells] = piece.lost, piece.won
            table.weight[cells] = piece.chance * (1 - THRIFT * piece.lost)
            yield piece.chance.size // 8
    return table


def outcomes_in(region: Region) -> Counted[Outcomes]:
    most_attackers = max(region.attackers) + region.position.reinforcements + 1
    kinds, most_defenders, strongest = [], [], []
    for kind, rules in enumerate(region.rules):
        most = max(region.defenders[target] for (_, target), each in region.borders.items() if each == kind)
        kinds.append(
            (yield from whole_wars(rules, most_attackers, most)) if rules.balanced_blitz else _rolls(rules, most)
        )
        most_defenders.append(most)
        strongest.append(most_attackers if rules.balanced_blitz else rules.attack.dice)
    # Giving up comes last, where its index points. It ends a stage as a conquest would, at no cost.
    defenders = np.arange(1, max(region.defenders) + 1)
    kinds.append([Piece(np.array(0), defenders, np.zeros((1, 1), np.int16), defenders[None], np.ones((1, 1)))])
    return (yield from _joined(kinds, np.array([*most_defenders, len(defenders)]), [*strongest, 0]))


@cache
def moving_in(rule: MoveIn) -> tuple[Ints, Ints]:
    """`[attackers, dice]`: the least and the most that may move in. With no attackers, both are 0."""
    rules = Rules(move_in=rule)
    bounds = np.zeros((2, MOST_ARMIES + 2, MOST_DICE + 1), np.int64)
    for dice in range(1, MOST_DICE + 1):
        allowed = [rules.may_move_in(attackers, dice) for attackers in range(1, MOST_ARMIES + 2)]
        bounds[:, 1:, dice] = [each[0] for each in allowed], [each[-1] for each in allowed]
    return bounds[0], bounds[1]
