"""Curves from a score to a chance, on whole arrays."""

from typing import Any

import numpy as np

from risk_desktop.engine.arrays import Floats


def normal_chance(deviations: Any) -> Any:
    """The share of a normal curve that lies below so many standard deviations, to within 0.0002."""
    return 0.5 + 0.5 * np.tanh(deviations * (0.7979 + 0.0357 * deviations * deviations))


def chances_of(scores: Any) -> Floats:
    """The softmax along the first axis."""
    odds = np.exp((scores - scores.max(axis=0)).astype(np.float64))
    return np.asarray(odds / odds.sum(axis=0))


def chance_of_odds(logarithm: Any) -> Floats:
    """The logistic curve."""
    return np.asarray(0.5 + 0.5 * np.tanh(logarithm / 2), np.float64)
