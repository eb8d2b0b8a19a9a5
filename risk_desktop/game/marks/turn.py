"""All that is marked on the map, as one frozen value, and the question that it asks of the engine."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.planner.position import ENEMIES, STACKS, Goal, Mark, Position, Role
from risk_desktop.engine.rules.rules import Edition


class Stance(StrEnum):
    """The values are stored, so they never change."""

    ATTACK = "attack"
    HOLD = "hold"


@dataclass(frozen=True)
class Outcome:
    """The armies that a battle has left on its two territories."""

    on_source: int
    on_target: int
    conquered: bool


@dataclass(frozen=True)
class Fight:
    """A battle that was taken to the table. It changes the map once it has had a roll, and not before."""

    tag: str  # by which the table knows it
    source: Mark  # as marked before the battle, and before placing
    target: Mark
    placement: tuple[tuple[Mark, int], ...] = ()  # the stacks that are reinforced first, and by how many
    follows: tuple[str, ...] = ()  # the modifiers that move into the conquest
    outcome: Outcome | None = None  # as the map shows it

    @property
    def conquered(self) -> bool:
        return self.outcome is not None and self.outcome.conquered

    @property
    def marks(self) -> list[Mark]:
        """Those that it changes, as its outcome leaves them. Of two for one territory the later counts."""
        if not (outcome := self.outcome):
            return [*(mark for mark, _ in self.placement), self.source, self.target]
        target = replace(self.target, role=Role.MINE, modifiers=self.follows) if outcome.conquered else self.target
        return [
            *(replace(mark, armies=mark.armies + added) for mark, added in self.placement),
            replace(self.source, armies=outcome.on_source),
            replace(target, armies=outcome.on_target),
        ]


@dataclass(frozen=True)
class Turn:
    map: Map
    marks: tuple[Mark, ...] = ()  # in the order in which they were made
    reinforcements: int = 0
    enemy_reinforcements: int = 0
    stance: Stance = Stance.ATTACK
    goal: Goal = Goal.ALL
    modifiers: tuple[str, ...] = ()  # of every war of the turn, as Balanced Blitz is
    fights: tuple[Fight, ...] = ()

    def mark(self, territory: int | None) -> Mark | None:
        return next((mark for mark in self.marks if mark.territory == territory), None)

    def territories(self, *roles: Role) -> list[int]:
        return [mark.territory for mark in self.marks if mark.role in roles]

    def with_marks(self, marks: Iterable[Mark]) -> "Turn":
        """Each takes the place of its territory's earlier mark."""
        return replace(self, marks=tuple({mark.territory: mark for mark in (*self.marks, *marks)}.values()))

    def with_outcome(self, fight: Fight, outcome: Outcome | None) -> "Turn":
        """None takes the battle back, and with it the placing of reinforcements."""
        fought, reinforcements = replace(fight, outcome=outcome), self.reinforcements
        if fight.placement:
            reinforcements = 0 if outcome else sum(added for _, added in fight.placement)
        fights = tuple(fought if each.tag == fight.tag else each for each in self.fights)
        return replace(self.with_marks(fought.marks), reinforcements=reinforcements, fights=fights)

    @property
    def begun(self) -> bool:
        """Whether dice have been thrown."""
        return any(fight.outcome for fight in self.fights)

    @property
    def won(self) -> bool:
        """Whether battles at the table have taken what was wanted."""
        taken = any(fight.conquered and fight.target.role is Role.WANTED for fight in self.fights)
        return taken and (self.goal is Goal.ANY or not self.territories(Role.WANTED))

    def attacks_from(self, role: Role) -> bool:
        return (role is Role.MINE) == (self.stance is Stance.ATTACK)

    def marks_under(self, edition: Edition) -> tuple[Mark, ...]:
        """With the modifiers that count now. The rest wait, unseen, for their edition or for the other stance."""
        return tuple(
            replace(mark, modifiers=_offered(mark.modifiers, edition, attacking=self.attacks_from(mark.role)))
            for mark in self.marks
        )

    def position(self, edition: Edition) -> Position:
        """Raises InputError where it is past the engine's limits."""
        mine, theirs = self.territories(Role.MINE), self.territories(Role.WANTED, Role.IN_THE_WAY)
        stacks, defenders = (mine, theirs) if self.stance is Stance.ATTACK else (theirs, mine)
        if not self.begun:  # each conquest is one more stack
            for count, limit, what in ((len(stacks), STACKS, "attack"), (len(defenders), ENEMIES, "defend")):
                if count > limit.most:
                    raise InputError(f"{count} marked territories {what}: remove marks until {limit.most} are left.")
        modifiers = _offered(self.modifiers, edition, attacking=True)
        return Position(self.map, self.marks_under(edition), edition, self.reinforcements, self.goal, modifiers)


def _offered(names: tuple[str, ...], edition: Edition, *, attacking: bool) -> tuple[str, ...]:
    """Those of the modifiers that the edition has for this side."""
    return tuple(
        modifier.name
        for modifier in edition.modifiers
        if (modifier.side == "attacker") == attacking
        for _ in range(min(names.count(modifier.name), modifier.most))
    )
