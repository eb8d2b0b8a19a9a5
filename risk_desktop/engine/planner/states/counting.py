"""Counting work, so that a search ends at the same point on every machine, and two array idioms."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

import numpy as np

from risk_desktop.engine.arrays import Ints

T = TypeVar("T")

# Yields the work done since it last yielded. The unit is the weighing of one roll in one state.
Counted: TypeAlias = Generator[int, None, T]


SPAN = 1024  # more than any number of armies, so that two numbers can share one integer


class TooLarge(Exception):
    """The work asked for is more than was allowed."""


def runs(counts: Ints) -> tuple[Ints, Ints]:
    """Runs of these lengths, end to end: each element's run, and its place in it. 2, 0, 1 gives 0 0 2 and 0 1 0."""
    run = np.arange(len(counts)).repeat(counts)
    return run, np.arange(len(run)) - starts(counts)[run]


def starts(counts: Ints) -> Ints:
    """Where each of such runs begins."""
    return np.asarray(counts.cumsum() - counts)


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The index of one example of each key, and for each key the place of its example among those."""
    order = keys.argsort()
    ordered = keys[order]
    new = np.ones(len(keys), dtype=np.bool_)
    new[1:] = ordered[1:] != ordered[:-1]
    places = np.empty_like(order)
    places[order] = new.cumsum() - 1
    return order[new], places
