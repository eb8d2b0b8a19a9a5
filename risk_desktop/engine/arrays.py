"""Names for the array types that are passed around, and idioms for working on many things side by side."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

TIE = 1 - 1e-13  # a choice worth this share of the best is as good, as the rest may be rounding


class Batch:
    """A dataclass of arrays, or of further batches, whose last axes run over the same things."""

    def only(self, which: Ints | slice) -> Self:
        def part(each: Any) -> Any:
            if isinstance(each, Batch):
                return each.only(which)
            return each[..., which] if isinstance(which, slice) else each.take(which, axis=-1)

        return type(self)(*map(part, vars(self).values()))

    def but(self, where: Bools, other: Self) -> Self:
        """With the other's figures in these places."""
        pairs = zip(vars(other).values(), vars(self).values(), strict=True)
        return type(self)(*(np.where(where, *pair) for pair in pairs))

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        columns: Any = zip(*(vars(each).values() for each in batches), strict=True)
        return cls(*(c[0].joined(c) if isinstance(c[0], Batch) else np.concatenate(c, axis=-1) for c in columns))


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


def firsts(groups: Ints, scores: Floats | Singles) -> Ints:
    """The place of the best score of each group, in the order of the groups. Of equals it is the first."""
    order = np.lexsort((-scores, groups))
    return np.asarray(order[np.diff(groups[order], prepend=-1) != 0])


def best_of_each(figures: Any, most: int, allowed: Bools) -> tuple[Ints, Ints]:
    """Of `[choice, position]` figures, up to so many of the greatest for each position: the choices, the positions."""
    order = np.where(allowed, -figures, np.inf).argsort(axis=0, kind="stable")[:most]
    rank, position = np.take_along_axis(allowed, order, axis=0).nonzero()
    return order[rank, position], position
