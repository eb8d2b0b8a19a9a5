"""A position: the territories of a map that matter this turn, with their armies. All others are closed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition, Party
from risk_desktop.engine.rules.turn_rules import Reach
from risk_desktop.language import N_, _

MOST_ARMIES = 1_000
MOST_MARKS = 50
ARMIES = Limit(N_("Armies"), 1, MOST_ARMIES)
REINFORCEMENTS = Limit(N_("Reinforcements"), 0, MOST_ARMIES)
ENEMY_REINFORCEMENTS = Limit(N_("The enemy's reinforcements"), 0, MOST_ARMIES)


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
    modifiers: tuple[str, ...] = ()  # each goes with the stack or stays on the territory, as its `side` says


@dataclass(frozen=True)
class Holding:
    """The enemy's turn follows mine, and must take none of `kept`, nor any wanted territory that I took."""

    kept: frozenset[int] = frozenset()
    enemy_reinforcements: int = 0


class Tied(NamedTuple):
    """So many of the reinforcements must be placed within these territories."""

    territories: frozenset[int]
    armies: int


class Border(NamedTuple):
    source: int
    target: int


Route = tuple[int, ...]  # territories, each with a border to the next


class Fortifying(NamedTuple):
    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class Position:
    map: Map
    marks: tuple[Mark, ...]
    edition: Edition
    reinforcements: int = 0
    goal: Goal = Goal.ALL
    modifiers: tuple[str, ...] = ()  # in every war
    holding: Holding | None = None
    fortify: Reach | None = None  # my one move at the end of the turn, if I may make one
    tied: tuple[Tied, ...] = ()  # no two share a territory
    may_attack: bool = True

    def __post_init__(self) -> None:
        for territory, times in Counter(mark.territory for mark in self.marks).items():
            if times > 1:
                cause = _("{territory} is marked twice.", territory=quoted(self.title(territory)))
                raise InputError(cause, _("Give each territory once."))
        if len(self.marks) > MOST_MARKS:
            cause = _("{count} territories are marked.", count=len(self.marks))
            raise InputError(cause, _("Mark at most {most}.", most=MOST_MARKS))
        if self.total > MOST_ARMIES:
            cause = _("That makes {total} armies in all, reinforcements included.", total=self.total)
            raise InputError(cause, _("Use at most {most}.", most=MOST_ARMIES))
        for mark in self.marks:
            self.edition.rules_with(mark.modifiers)

    @property
    def total(self) -> int:
        """The armies of both sides, with their reinforcements."""
        theirs = ENEMY_REINFORCEMENTS.check(self.holding.enemy_reinforcements) if self.holding else 0
        return REINFORCEMENTS.check(self.reinforcements) + theirs + sum(ARMIES.check(m.armies) for m in self.marks)

    @property
    def mine(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is Role.MINE)

    @property
    def enemies(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is not Role.MINE)

    @property
    def wanted(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.role is Role.WANTED)

    def name(self, territory: int) -> str:
        """As in files and JSON."""
        return self.map.territories[territory]

    def title(self, territory: int) -> str:
        """As the player reads it."""
        return self.map.title_of(territory)

    def modifiers_of(self, mark: Mark, side: Party) -> tuple[str, ...]:
        """Those that count when the territory is on this side of a war."""
        return tuple(sorted(each.name for each in map(self.edition.modifier, mark.modifiers) if each.side == side))

    def in_a_war(self, modifiers: Iterable[str]) -> tuple[str, ...]:
        """With those of every war. One that may be given only once counts once, whoever brings it."""
        counts = Counter(map(self.edition.modifier, (*self.modifiers, *modifiers)))
        return tuple(each.name for each, times in counts.items() for _time in range(times if each.most > 1 else 1))
