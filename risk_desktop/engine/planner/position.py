"""A position: the territories of a map that matter this turn, with their armies. All others are closed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from operator import and_

from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition, Rules, SideChange

MOST_ARMIES = 1_000
STACKS = Limit("The number of stacks", 1, 6)
ENEMIES = Limit("The number of enemy territories", 1, 16)
ARMIES = Limit("Armies", 1, MOST_ARMIES)
REINFORCEMENTS = Limit("Reinforcements", 0, MOST_ARMIES)
_MOST_MARKS = STACKS.most + ENEMIES.most  # conquests turn enemies into stacks, so only their sum stays within bounds


class Role(StrEnum):
    MINE = "mine"
    WANTED = "wanted"
    IN_THE_WAY = "in-the-way"  # may be taken if that helps


class Goal(StrEnum):
    """Which of the wanted territories must fall."""

    ALL = "all"
    ANY = "any"


@dataclass(frozen=True)
class Mark:
    territory: int
    role: Role
    armies: int  # as on the board, with the one that stays
    modifiers: tuple[str, ...] = ()


def check_armies(total: int) -> None:
    if total > MOST_ARMIES:
        raise InputError(f"That makes {total:,} armies in all, reinforcements included: use at most {MOST_ARMIES:,}.")


@dataclass(frozen=True)
class Position:
    map: Map
    marks: tuple[Mark, ...]
    edition: Edition
    reinforcements: int = 0
    goal: Goal = Goal.ALL
    modifiers: tuple[str, ...] = ()  # in every war

    def __post_init__(self) -> None:
        for territory, times in Counter(mark.territory for mark in self.marks).items():
            if times > 1:
                raise InputError(f"{quoted(self.name(territory))} is marked twice: give each territory once.")
        if self.enemies:
            ENEMIES.check(len(self.enemies))
        if len(self.marks) > _MOST_MARKS:
            raise InputError(f"{len(self.marks):,} territories are marked: mark at most {_MOST_MARKS}.")
        check_armies(REINFORCEMENTS.check(self.reinforcements) + sum(ARMIES.check(mark.armies) for mark in self.marks))
        for mark in self.marks:
            self.edition.rules_with(mark.modifiers)

    @property
    def mine(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is Role.MINE)

    @property
    def enemies(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is not Role.MINE)

    @property
    def wanted(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is Role.WANTED)

    @property
    def won(self) -> bool:
        """Whether nothing is wanted any more."""
        return not self.wanted

    def name(self, territory: int) -> str:
        return self.map.territories[territory]

    def mark(self, territory: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.territory == territory), None)

    def armies(self, territory: int) -> int:
        return next(mark.armies for mark in self.marks if mark.territory == territory)

    def _attacking(self, mark: Mark) -> Counter[str]:
        """Those of a stack's modifiers that count when it attacks. Its wall, say, does not."""
        modifiers = map(self.edition.modifier, mark.modifiers)
        return Counter(each.name for each in modifiers if each.attack != SideChange() or each.balanced_blitz)

    def _marching(self) -> tuple[str, ...]:
        """The modifiers that every stack has, which therefore go along into every conquest."""
        return tuple(reduce(and_, map(self._attacking, self.mine)).elements()) if self.mine else ()

    def modifiers_between(self, source: int, target: int) -> tuple[str, ...]:
        """The modifiers of a war. The source may be a territory that is yet to be conquered."""
        stack, defender = self.mark(source), self.mark(target)
        attacking = self._attacking(stack).elements() if stack and stack.role is Role.MINE else self._marching()
        given = (*self.modifiers, *attacking, *(defender.modifiers if defender else ()))
        counts = Counter(map(self.edition.modifier, given))
        return tuple(each.name for each, times in counts.items() for _ in range(times if each.most > 1 else 1))

    def rules_between(self, source: int, target: int) -> Rules:
        return self.edition.rules_with(self.modifiers_between(source, target))

    def placed(self, placement: Mapping[int, int]) -> "Position":
        """With the reinforcements on the board."""
        marks = tuple(replace(mark, armies=mark.armies + placement.get(mark.territory, 0)) for mark in self.marks)
        return replace(self, marks=marks, reinforcements=0)

    def after(self, source: int, target: int, attackers: int, defenders: int, moved_in: int = 0) -> "Position":
        """After a battle that left these attackers and defenders. Of those attackers, `moved_in` hold a conquest."""
        reached = not defenders and self.goal is Goal.ANY and any(mark.territory == target for mark in self.wanted)

        def changed(mark: Mark) -> Mark:
            if mark.territory == source:
                return replace(mark, armies=1 + attackers - moved_in)
            if mark.territory == target:
                conquest = Mark(target, Role.MINE, moved_in, self._marching())
                return replace(mark, armies=defenders) if defenders else conquest
            return replace(mark, role=Role.IN_THE_WAY) if reached and mark.role is Role.WANTED else mark

        return replace(self, marks=tuple(map(changed, self.marks)))
