"""Damages: the ways in which defenders can have fallen in the stages of one layer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.attacks import Attacks
from risk_desktop.engine.planner.states.counting import Counted, TooLarge, runs, starts

_MOST_CELLS = 12_000_000


@dataclass(eq=False)
class Damages:
    """Within its stage, a damage's `number` has a digit for each open target: the defenders who have fallen there."""

    stride: Ints  # [territory, stage]: what one more fallen defender adds; 0 unless the target is open
    count: Ints  # for each stage
    stage: Ints
    number: Ints
    fallen: Ints  # [territory, damage]
    total: Ints  # all the defenders who have fallen in each damage
    full: Ints  # the defenders of each territory at the start
    _carried: Ints | None = None

    @cached_property
    def first(self) -> Ints:
        return starts(self.count)

    def lead_to(self, following: "Damages", attacks: Attacks) -> Counted[None]:
        """Work out what a conquest leaves of each damage in the following layer."""
        if np.count_nonzero(self.stride, axis=0).max() < 2:
            return
        onward = np.zeros_like(self.stride)  # a stage with several open targets leads on to only one for each
        onward[attacks.target, attacks.stage] = attacks.onward[0]
        self._carried = np.zeros(self.fallen.shape, np.int32)
        targets = np.flatnonzero(self.stride.any(axis=1))
        for target in targets:
            for other in targets:
                self._carried[target] += self.fallen[other] * following.stride[other, onward[target]][self.stage]
            yield len(self.stage) * len(targets) // 16

    def defenders(self, target: Ints, damage: Ints) -> Ints:
        return np.asarray(self.full[target] - self.fallen.take(target * len(self.stage) + damage))

    def carried(self, target: Ints, damage: Ints) -> Ints:
        """The number of the damage that remains once the target is taken."""
        return np.zeros_like(damage) if self._carried is None else self._carried.take(target * len(self.stage) + damage)


def damages_for(region: Region, open_targets: Ints) -> Counted[Damages]:
    """`open_targets`: for each stage, the set of those that may have been attacked."""
    full = np.array(region.defenders)
    is_open = (open_targets >> np.arange(region.size)[:, None] & 1) > 0
    radix = np.where(is_open, full[:, None], 1)
    if radix.prod(axis=0, dtype=np.float64).sum() * region.size > _MOST_CELLS:
        raise TooLarge
    products = radix.cumprod(axis=0)
    stage, number = runs(products[-1])
    fallen, rest = np.zeros((region.size, len(stage)), np.int16), number
    for target in np.flatnonzero(is_open.any(axis=1)):
        rest, fallen[target] = np.divmod(rest, radix[target, stage])
        yield len(stage) // 8
    return Damages(
        products // radix * is_open, products[-1], stage, number, fallen, fallen.sum(axis=0, dtype=np.int16), full
    )
