"""Long work as generators, so that callers can show progress and cancel between steps.

Exact work yields its `Progress` and returns its answer. A simulation also yields immutable
snapshots of its result so far, and returns the last one. Closing the generator cancels it.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Step = TypeVar("Step")
Told = TypeVar("Told")


@dataclass(frozen=True, slots=True)
class Progress:
    fraction: float  # of the work that is done, from 0 to 1


Work: TypeAlias = Generator[Progress, None, T]
Run: TypeAlias = Generator[Progress | T, None, T]


def finish(work: Generator[object, None, T]) -> T:
    """Do all of the work here and now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer


def retold(work: Generator[Step, None, T], tell: Callable[[Step], Told]) -> Generator[Told, None, T]:
    """The same work, which yields something else at each step."""
    with closing(work):
        while True:
            try:
                step = next(work)
            except StopIteration as end:
                answer: T = end.value
                return answer
            yield tell(step)


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """The work as the stretch from `start` to `end` of something larger."""
    return retold(work, lambda done: Progress(start + (end - start) * done.fraction))


def share(work: Work[T], index: int, count: int) -> Work[T]:
    """The work as one of `count` equal parts."""
    return part(work, index / count, (index + 1) / count)
