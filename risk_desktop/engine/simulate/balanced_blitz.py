"""Balanced Blitz has no dice: it is defined as a draw from its reshaped endings."""

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.simulate.batches import Stream
from risk_desktop.engine.simulate.dice_sets import raw_words


def draw_endings(endings: Endings, stream: Stream, count: int) -> tuple[Ints, Ints]:
    """The attackers and the defenders left by each of so many wars."""
    shares = (raw_words(stream, count, 64) >> 11) * 2.0**-53
    drawn = np.searchsorted(endings.weights.cumsum()[:-1], shares * endings.total, side="right")
    return endings.attackers[drawn], endings.defenders[drawn]
