"""The route as the player has it so far. It knows nothing of Qt."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from itertools import takewhile

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.language import N_, marks
from risk_desktop.report.route_grammar import LONGEST_NAME, RouteStep, route, route_text
from risk_desktop.store.settings import stored, stored_list, stored_within

EXAMPLE = (RouteStep(3), RouteStep(1), RouteStep(4), RouteStep(2))
ARMIES = Limit(N_("Armies"), 1, limits.PLAN_ARMIES)


def _alike(old: Iterable[RouteStep], new: Iterable[RouteStep]) -> int:
    """How many territories, from the first on, are typed the same in both."""
    pairs = zip(old, new, strict=False)
    return len(list(takewhile(lambda pair: route_text([pair[0]]) == route_text([pair[1]]), pairs)))


class Draft:
    def __init__(self) -> None:
        self._steps = list(EXAMPLE)

    @property
    def is_own(self) -> bool:
        """Whether the player has put more into it than one war's numbers."""
        return tuple(self._steps) != EXAMPLE and (len(self._steps) > 1 or any(step.name for step in self._steps))

    def steps(self, edition: Edition) -> list[RouteStep]:
        """Without the modifiers that this edition lacks. They come back with theirs, unless the route is changed."""
        return [replace(step, modifiers=edition.among(step.modifiers)) for step in self._steps]

    def put(self, steps: Sequence[RouteStep]) -> None:
        """Nothing is left behind on the last territory, as the route ends there."""
        self._steps = [*steps[:-1], *(replace(step, leave=None) for step in steps[-1:])]

    def read(self, text: str, edition: Edition) -> str:
        """Take a typed route, and give any note on how it was read. Bad text raises InputError and changes nothing.

        The text cannot hold a name with a number in it. The territories before and after the edited part keep theirs.
        """
        typed = route(text, edition, marks.group)
        old, new = self.steps(edition), typed.steps
        front = _alike(old, new)
        back = _alike(reversed(old[front:]), reversed(new[front:]))
        self.put([*old[:front], *new[front : len(new) - back], *old[len(old) - back :]])
        return typed.note

    def state(self) -> list[dict[str, object]]:
        return [asdict(step) for step in self._steps]

    def restore(self, state: object, everywhere: Sequence[str] = ()) -> None:
        """`everywhere` are modifiers for each territory, as settings of format 1 have them."""
        steps = []
        for step in stored_list(state, "territories", dict)[: limits.TERRITORIES.most]:
            modifiers = (*stored_list(step, "modifiers", str), *everywhere)
            defenders = stored_within(step, "defenders", ARMIES, 1)
            leave = stored_within(step, "leave", limits.LEAVE, 0) or None
            steps.append(RouteStep(defenders, modifiers, leave, stored(step, "name", "")[:LONGEST_NAME]))
        self.put(steps or EXAMPLE)
