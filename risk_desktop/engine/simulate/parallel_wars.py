"""Many wars fought side by side, each with its own armies.

A war is thrown as many rolls at once as can pass without its dice changing, so a large war costs
little more than its rolls do. One war can be watched: its dice are then written down.
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from risk_desktop.engine.arrays import Bools, Ints
from risk_desktop.engine.exact.look_first import BestDefence
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.rules.judge import counted, first_dice, losses
from risk_desktop.engine.rules.rules import MOST_DICE, Rules
from risk_desktop.engine.simulate import dice_sets
from risk_desktop.engine.simulate.batches import Stream
from risk_desktop.engine.simulate.dice_sets import DiceSet, dice_set_for

_BASE = MOST_DICE + 2  # a war's kind is each side's armies up to full strength, as two digits in this base
_WORTH_A_STEP = 0.1  # the share of the wars from which throwing for all pays


def rolls_a_batch(rules: Rules) -> int:
    """About as many rolls of a war as take a twentieth of a second."""
    if rules.look_first:
        return 1 << 20  # somewhat more, as each step has a cost however few wars take it
    return dice_sets.rolls_a_batch(rules, rules.attack.dice, rules.defence.dice)


class ParallelWars:
    """`armies` are those who fight: any that are held back have been set aside."""

    def __init__(
        self,
        stops: StopPoints,
        armies: tuple[Ints, Ints],
        stream: Stream,
        defence: BestDefence | None,
        watched: int | None = None,
    ) -> None:
        self.attackers, self.defenders = (side.astype(np.int32) for side in armies)
        self.watched_dice: list[tuple[Ints, Ints]] = []  # runs of rolls: the attack faces and the defence faces
        self._rules, self._stops, self._edges, self._stream = stops.rules, stops, stops.edges, stream
        self._defence, self._watched = defence, watched
        self._roll_by_roll = stops.stop.watches_both_sides  # such a rule may stop a war after any roll

    def rounds(self, rolls: int) -> Iterator[bool]:
        """Fight to the end. Yields True after each round of so many rolls, and False at pauses within one."""
        going = np.zeros(len(self.attackers), dtype=np.bool_)
        going[self._going(np.arange(len(going)))] = True
        while going.any():
            others = (going & ~self._throw_in_step(rolls)).nonzero()[0]
            if others.size:
                yield from self._throw_one_by_one(others, rolls)
                going[others] = False
                going[self._going(others)] = True
            yield True

    def _kinds(self, wars: Ints) -> Ints:
        attack = np.minimum(self.attackers[wars], self._rules.attack.full_strength)
        return np.asarray(attack * _BASE + np.minimum(self.defenders[wars], self._rules.defence.full_strength))

    def _going(self, wars: Ints) -> Ints:
        return wars.compress(self._stops.going(self.attackers[wars], self.defenders[wars]))

    def _dice_set(self, attackers: int, defenders: int) -> DiceSet:
        dice = self._rules.dice_for(attackers, defenders)
        assert dice is not None
        return dice_set_for(self._rules, *dice)

    def _spare_rolls(self, dice_set: DiceSet, attackers: Ints, defenders: Ints) -> Ints:
        """How many rolls can pass with the dice certain to stay as they are."""
        sides = zip((attackers, defenders), self._edges, dice_set.worst_losses, strict=True)
        spare = [(armies - edge) // loss for armies, edge, loss in sides if loss]
        return np.asarray(np.maximum(np.minimum(spare[0], spare[-1]), 0))

    def _throw_in_step(self, rolls: int) -> Bools:
        """The quick way, for the wars that cannot reach an edge in this round. Says which those were.

        Dice are thrown for every war, as that is quicker than picking some out; the others' do not count.
        """
        wars = len(self.attackers)
        if self._defence or self._roll_by_roll or not self._rules.dice_for(*self._edges):
            return np.zeros(wars, dtype=np.bool_)
        dice_set = self._dice_set(*self._edges)
        least = [edge + rolls * loss for edge, loss in zip(self._edges, dice_set.worst_losses, strict=True)]
        clear: Bools = (self.attackers >= least[0]) & (self.defenders >= least[1])
        if np.count_nonzero(clear) < wars * _WORTH_A_STEP:
            return np.zeros(wars, dtype=np.bool_)
        throws = dice_set.draw(self._stream, rolls * wars)
        order: Literal["C", "F"] = "C" if rolls > wars else "F"  # numpy sums fastest along the longer side
        verdicts = dice_set.verdicts(throws).reshape((wars, rolls), order=order)
        width = np.dtype("int16" if rolls * dice_set.pairs < 1 << 15 else "int32")
        lost = verdicts.sum(axis=1, dtype=width)
        self.attackers -= lost * clear
        self.defenders -= (rolls * dice_set.pairs - lost) * clear
        if self._watched is not None and clear[self._watched]:
            own = np.ravel_multi_index((self._watched, np.arange(rolls)), (wars, rolls), order=order)
            self._note(dice_set, dice_set.faces(throws[own]))
        return clear

    def _throw_one_by_one(self, wars: Ints, rolls: int) -> Iterator[bool]:
        owed = np.full(len(self.attackers), rolls, dtype=np.int32)
        while wars.size:
            kinds = self._kinds(wars)
            for kind in np.bincount(kinds).nonzero()[0].tolist():
                alike, dice_set = wars[kinds == kind], self._dice_set(*divmod(kind, _BASE))
                if self._defence:
                    owed[alike] -= self._throw_looking_first(self._defence, dice_set, alike)
                else:
                    owed[alike] -= self._throw_ahead(dice_set, alike, owed[alike])
            wars = self._going(wars[owed[wars] > 0])
            yield False

    def _throw_ahead(self, dice_set: DiceSet, wars: Ints, owed: Ints) -> Ints:
        rolls = owed
        if self._roll_by_roll:
            rolls = np.ones_like(owed)
        elif owed.max() > 1:
            rolls = np.minimum(owed, 1 + self._spare_rolls(dice_set, self.attackers[wars], self.defenders[wars]))
        ends = rolls.cumsum()
        throws = dice_set.draw(self._stream, int(ends[-1]))
        lost = dice_set.verdicts(throws)
        if len(throws) > len(wars):
            lost = np.add.reduceat(lost, ends - rolls, dtype=np.int32)
        self.attackers[wars] -= lost
        self.defenders[wars] -= rolls * dice_set.pairs - lost
        for place in self._watched_among(wars):
            self._note(dice_set, dice_set.faces(throws[ends[place] - rolls[place] : ends[place]]))
        return np.asarray(rolls)

    def _throw_looking_first(self, defence: BestDefence, dice_set: DiceSet, wars: Ints) -> int:
        faces = dice_set.faces(dice_set.draw(self._stream, len(wars)))
        attack, answer = faces[:, : dice_set.attack_dice], faces[:, dice_set.attack_dice :]
        seen = counted(self._rules, self._rules.attack, attack)
        two: Bools = defence.throws_two(self.attackers[wars], self.defenders[wars], seen)
        one = first_dice(self._rules.defence, answer, 1)
        lost, won = np.where(two, losses(self._rules, attack, answer), losses(self._rules, attack, one))
        self.attackers[wars] -= lost
        self.defenders[wars] -= won
        for place in self._watched_among(wars):
            self._note(dice_set, faces[place : place + 1, : dice_set.attack_dice + one.shape[1] + two[place]])
        return 1

    def _watched_among(self, wars: Ints) -> list[int]:
        return [] if self._watched is None else list((wars == self._watched).nonzero()[0])

    def _note(self, dice_set: DiceSet, faces: Ints) -> None:
        self.watched_dice.append((faces[:, : dice_set.attack_dice].copy(), faces[:, dice_set.attack_dice :].copy()))
