"""One step of a battle as it is remembered: a roll, a blitz or a retreat."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.fixed_dice import Chances
from risk_desktop.engine.rules.judge import Throw, judge_written
from risk_desktop.engine.rules.rules import MOST_DICE, Rules

Kind = Literal["roll", "real", "blitz", "retreat"]
Pair = tuple[int, int]  # the attacker's, then the defender's

ALL_DICE: Pair = (MOST_DICE, MOST_DICE)


class Cost(NamedTuple):
    """So many rolls, each with these chances that a side loses 0, 1, 2... armies."""

    attacker: Chances
    defender: Chances
    rolls: int


def record_width(rules: Rules) -> int:
    return 1 + max(rules.attack.dice, rules.defence.dice)


@dataclass(frozen=True, eq=False)
class Move:
    battle: int
    kind: Kind
    rules: Rules
    rules_title: str
    before: Pair
    after: Pair
    position: int  # on the tape, before the move
    asked: Pair = ALL_DICE  # the most dice that each side wanted to throw
    costs: tuple[Cost, ...] = ()
    record: bytes = b""  # [roll, side]: the armies lost, then the faces, with 0 for a die not thrown
    rolls: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rolls", len(self.record) // (2 * record_width(self.rules)))

    @property
    def tape_used(self) -> int:
        return max(self.rolls, 1) if self.kind in ("roll", "blitz") else 0

    @property
    def rows(self) -> Ints:
        return np.frombuffer(self.record, dtype=np.uint8).reshape(self.rolls, 2, record_width(self.rules))

    @cached_property
    def armies(self) -> Ints:
        """`[roll, side]`: the armies left after each roll."""
        return np.column_stack([self.before[side] - self.rows[:, side, 0].cumsum(dtype=np.int32) for side in (0, 1)])

    def throw(self, roll: int) -> Throw:
        return judge_written(self.rules, self.rows[roll, :, 1:])
