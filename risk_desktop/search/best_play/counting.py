"""Counting work, so that a search ends at the same point on every machine, and some array idioms."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TypeAlias, TypeVar

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.work import Progress, Run, Work

T = TypeVar("T")

Counted: TypeAlias = Generator[int, None, T]  # yields the work done since it last yielded

SECOND = 10**9  # about so much work takes a second on a modest computer
TIE = 1 - 1e-13  # a choice worth this share of the best is as good, as the rest may be rounding
_CALL = 1_000


class TooLarge(Exception):
    """The work or the memory that is asked for is more than was allowed."""


def passes(count: int, size: int = 0) -> int:
    """The work of so many numpy calls on arrays of this size. The unit is one element of one call."""
    return count * (_CALL + size)


class Allowance:
    """Work that may still be done."""

    def __init__(self, left: float) -> None:
        self.left = left

    def spend(self, work: Counted[T], share: float = 1) -> Counted[T | None]:
        """The answer, or None if it turns out to take more than this share of what is left."""
        kept = self.left * (1 - share)
        with closing(work):
            try:
                while self.left > kept:
                    self.left -= (done := next(work))
                    yield done
            except StopIteration as end:
                answer: T = end.value
                return answer
            except TooLarge:
                pass
        return None


def runs(counts: Ints) -> tuple[Ints, Ints]:
    """Runs of these lengths, end to end: each element's run, and its place in it. 2, 0, 1 gives 0 0 2 and 0 1 0."""
    run = np.arange(len(counts)).repeat(counts)
    return run, np.arange(len(run)) - starts(counts)[run]


def starts(counts: Ints) -> Ints:
    """Where each of such runs begins."""
    return np.asarray(counts.cumsum() - counts)


def groups(labels: Ints) -> Iterator[tuple[int, Ints | slice]]:
    """Each label, in rising order, with the places that have it. No label is negative."""
    if len(labels) and labels.min() == labels.max():
        yield int(labels[0]), slice(None)
    else:
        for label in np.bincount(labels).nonzero()[0].tolist():
            yield label, (labels == label).nonzero()[0]


def first_best(worths: Floats, counts: Ints) -> Ints:
    """For each run of worths, the index of the first that is as good as any. No run is empty."""
    first = starts(counts)
    good = (worths >= (np.maximum.reduceat(worths, first) * TIE).repeat(counts)).nonzero()[0]
    return good[good.searchsorted(first)]


def counted(work: Work[T], each: int) -> Counted[T]:
    """Work of the exact engine, as one piece of so much work. It can be cancelled wherever it tells its progress."""
    with closing(work):
        try:
            while True:
                next(work)
                yield 0
        except StopIteration as end:
            answer: T = end.value
    yield each
    return answer


def reported(search: Generator[int | T, None, T], usual: int) -> Run[T]:
    """A search as its callers see it: its answers so far, the last one too, and progress in place of work."""
    done = 0
    with closing(search):
        try:
            while True:
                if isinstance(step := next(search), int):
                    done += step
                yield Progress(done / (done + usual)) if isinstance(step, int) else step
        except StopIteration as end:
            answer: T = end.value
    yield answer
    return answer
