"""Counting work, so that a search ends at the same point on every machine."""

from collections.abc import Generator
from contextlib import closing
from typing import TypeAlias, TypeVar

from risk_desktop.engine.work import Progress, Run, Work, retold

T = TypeVar("T")

Counted: TypeAlias = Generator[int, None, T]  # yields the work done since it last yielded

SECOND = 10**9  # about so much work takes a second on a modest computer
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


def counted(work: Work[T], each: int) -> Counted[T]:
    """Work of the exact engine, as one piece of so much work. It can be cancelled wherever it tells its progress."""
    answer = yield from retold(work, lambda _: 0)
    yield each
    return answer


def quietly(search: Generator[int | T, None, T]) -> Counted[T]:
    """A search without its answers on the way."""
    return retold(search, lambda step: step if isinstance(step, int) else 0)


def reported(search: Generator[int | T, None, T], usual: int) -> Run[T]:
    """A search as its callers see it: its answers so far, the last one too, and progress in place of work."""
    done = 0

    def told(step: int | T) -> Progress | T:
        nonlocal done
        if not isinstance(step, int):
            return step
        done += step
        return Progress(done / (done + usual))

    answer = yield from retold(search, told)
    yield answer
    return answer
