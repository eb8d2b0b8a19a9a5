"""How the armies dwindle over many wars, tallied so that memory does not grow with their number."""

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.endings import Spread

_BIN_BITS = 11  # the 80% range is exact below 2,048 armies, and beyond that to a thousandth of them


class Dwindling:
    """One side's armies at each moment, over all wars so far."""

    def __init__(self, armies: int) -> None:
        self._armies, self._shift = armies, max(0, armies.bit_length() - _BIN_BITS)
        self._moments: list[Floats] = []  # the wars in each bin, then the sum of their armies

    def note(self, armies: Ints, wars: Floats | None = None) -> None:
        """The next moment: each war's armies, or with `wars`, how many wars have each of them."""
        bins = (self._armies >> self._shift) + 1
        moment = np.bincount(armies >> self._shift if self._shift else armies, wars, bins + 1).astype(np.float64)
        if not self._shift:
            moment[-1] = moment[:-1] @ np.arange(bins)
        else:
            moment[-1] = armies.sum(dtype=np.int64) if wars is None else armies @ wars
        self._moments.append(moment)

    def add(self, other: "Dwindling") -> None:
        if not self._moments:
            self._moments = other._moments
            return
        length = max(len(self._moments), len(other._moments))
        mine, theirs = (moments + moments[-1:] * (length - len(moments)) for moments in (self._moments, other._moments))
        self._moments = list(map(np.add, mine, theirs))

    def spread(self) -> Spread:
        moments = np.array(self._moments)
        counts = moments[:, :-1]
        binned = Spread.of(counts)
        high = np.minimum(((binned.high + 1) << self._shift) - 1, self._armies)
        low = binned.low << self._shift
        low[0] = self._armies
        return Spread(moments[:, -1] / counts.sum(axis=1), low, high)
