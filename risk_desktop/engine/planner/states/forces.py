"""Forces: the ways in which my attackers can stand in the stages of one layer.

Only attackers are counted, not the army that stays, and only on territories where they can still be of use.
Forces are told apart by a 64-bit hash that is linear in the attackers. Two of a layer's forces share one with
a chance under 1e-8, even in the largest layer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from risk_desktop.engine.arrays import Bools, Ints
from risk_desktop.engine.planner.region import Region, mask_of
from risk_desktop.engine.planner.states.counting import SPAN, Counted, TooLarge, distinct, runs
from risk_desktop.engine.planner.states.stages import WON, Stage

MOST_A_LAYER = 400_000  # forces. They are sorted in one call, which cannot be cancelled
HASHES = np.random.SFC64(0).random_raw(32).astype(np.int64) | 1  # one for each territory, and two to spare


def padded(lists: Sequence[Sequence[int]], filler: int) -> Ints:
    """`[place, list]`, with at least one place."""
    return np.array([*zip_longest(*lists, fillvalue=filler)] or [(filler,) * len(lists)], np.int64)


@dataclass(frozen=True, eq=False)
class Forces:
    stage: Ints
    attackers: Ints  # [territory, force], with one more territory that is always empty: "nowhere"
    key: Ints

    @staticmethod
    def of(stage: Ints, attackers: Ints) -> "Forces":
        return Forces(stage, attackers, np.einsum("t,tf->f", HASHES[: len(attackers)], attackers) + stage * HASHES[-1])

    @staticmethod
    def joined(parts: Sequence["Forces"]) -> "Forces":
        arrays = zip(*((part.stage, part.attackers, part.key) for part in parts), strict=True)
        return Forces(*(np.concatenate(each, axis=-1) for each in arrays))

    def __len__(self) -> int:
        return len(self.stage)

    def __getitem__(self, which: Ints) -> "Forces":
        return Forces(self.stage[which], self.attackers.take(which, axis=1), self.key[which])

    @property
    def level(self) -> Ints:
        """The attackers in all."""
        return np.asarray(self.attackers.sum(axis=0, dtype=np.int16))

    @property
    def rank(self) -> Ints:
        """A layer keeps its forces in this order: by stage, and then by level."""
        return self.stage * SPAN + self.level

    def on(self, territory: Ints) -> Ints:
        """The attackers on one territory of each force."""
        return self.attackers.take(territory * len(self) + np.arange(len(self)))

    def changed(self, which: Ints, territory: Ints, attackers: Ints) -> "Forces":
        """Copies of some forces, each with another number of attackers on one territory."""
        copies = self[which]
        copies.key[:] += (attackers - copies.on(territory)) * HASHES[territory]
        copies.attackers[territory, np.arange(len(which))] = attackers
        return copies


class StageTable:
    """The stages of one layer, as arrays."""

    def __init__(self, region: Region, stages: Sequence[Stage]) -> None:
        self.stages, self.nowhere = stages, region.size
        self._bits = (1 << np.arange(region.size + 1)).astype(np.int32)
        self.live = (self._bits[:, None] & np.array([stage.live for stage in stages])) > 0
        self.won = np.array([stage is WON for stage in stages])
        self.turns = [list(dict.fromkeys(source for source, _ in stage.attacks)) for stage in stages]
        self.sources = padded(self.turns, self.nowhere)
        needs = [
            [*stage.needs, stage.live if stage.instead else mask_of(turn)]
            for stage, turn in zip(stages, self.turns, strict=True)
        ]
        self._needs = padded(needs, -1).astype(np.int32)
        self._in_turn = np.array([stage.in_turn for stage in stages])
        self._full_dice = max(rules.attack.dice for rules in region.rules)
        self.conquests = np.array([stage.conquests for stage in stages])

    def hopeful(self, forces: Forces) -> Bools:
        """Whether each force has a move, and might reach the goal with perfect dice."""
        manned = np.einsum("t,tf->f", self._bits, forces.attackers > 0)
        enough = forces.level >= self.conquests[forces.stage]
        return np.asarray(enough & (self._needs.take(forces.stage, axis=1) & manned).all(axis=0))

    @property
    def takes_turns(self) -> bool:
        return bool((self._in_turn > 1).any())

    def may_attack(self, forces: Forces, turn: int) -> Bools:
        """For stacks that go in turn: all before this one are spent, but for one that is short of dice."""
        earlier = np.array([forces.on(source[forces.stage]) for source in self.sources[:turn]]).reshape(
            turn, len(forces)
        )
        spent = (earlier < self._full_dice).all(axis=0) & ((earlier > 0).sum(axis=0) <= 1)
        return np.asarray(spent | (turn >= self._in_turn)[forces.stage])


def weakened(table: StageTable, forces: Forces, whole_wars: bool) -> Counted[Forces]:
    """These forces, and all that losses can make of them while there is hope.

    One stack at a time, forces that differ only in that stack are gathered, and the largest is counted down to 0.
    A whole war that fails leaves a stack with nothing.
    """
    for turn, sources in enumerate(table.sources):
        source = sources[forces.stage]
        if table.takes_turns:
            source = np.where(table.may_attack(forces, turn), source, table.nowhere)
        count = forces.on(source)
        example, line = distinct(forces.key - count * HASHES[source])
        if whole_wars:
            spent = forces.changed(example, source[example], np.zeros_like(example))
            forces = Forces.joined([forces[count.nonzero()[0]], spent])
        else:
            largest = np.zeros(len(example), count.dtype)
            np.maximum.at(largest, line, count)
            if largest.sum() + len(largest) > MOST_A_LAYER:
                raise TooLarge
            line, left = runs(largest + 1)
            yield len(count)
            forces = forces.changed(example[line], source[example[line]], left)
        if len(forces) > MOST_A_LAYER:
            raise TooLarge
        yield len(forces)
    return forces[table.hopeful(forces).nonzero()[0]]
