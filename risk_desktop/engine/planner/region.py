"""The marked territories of a position, renumbered from 0 so that a set of them is the bits of one integer."""

from collections.abc import Iterable, Iterator, Mapping

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.planner.position import Goal, Position, Role


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(territories: Iterable[int]) -> int:
    return sum(1 << territory for territory in set(territories))


class Region:
    """The stacks come first, the weakest in front: among equal moves, a helper then attacks before the main stack."""

    def __init__(self, position: Position, extra_defenders: Mapping[int, int] | None = None) -> None:
        """`extra_defenders` are added to some territories of the map, beyond any limit."""
        stacks = sorted(position.mine, key=lambda mark: (mark.armies, mark.territory))
        marks = [*stacks, *sorted(position.enemies, key=lambda mark: mark.territory)]
        self.position, self.size, self.stacks = position, len(marks), len(stacks)
        self.on_map = [mark.territory for mark in marks]
        self.attackers = [mark.armies - 1 for mark in stacks]
        self.defenders = [0] * self.stacks + [
            mark.armies + (extra_defenders or {}).get(mark.territory, 0) for mark in marks[self.stacks :]
        ]
        rules = position.edition.rules
        self.most_move_in = None if rules.move_in == "dice-or-more" else rules.most_move_in
        self.any_will_do = position.goal is Goal.ANY
        self.mine = (1 << self.stacks) - 1
        self.enemies = (1 << self.size) - 1 - self.mine
        self.wanted = mask_of(index for index, mark in enumerate(marks) if mark.role is Role.WANTED)
        borders = {
            (source, target): position.rules_between(self.on_map[source], self.on_map[target])
            for source in range(self.size)
            for target in members(self.enemies & ~(1 << source))
            if self.on_map[target] in position.map.neighbours[self.on_map[source]]
        }
        self.rules = list(dict.fromkeys(borders.values()))  # each kind of dice that is thrown anywhere
        self.borders = {border: self.rules.index(dice) for border, dice in borders.items()}
        self.targets_of = [mask_of(t for s, t in borders if s == source) for source in range(self.size)]
        self.sources_of = [mask_of(s for s, t in borders if t == target) for target in range(self.size)]

    def leading_to(self, targets: int, through: int) -> int:
        """The targets, and every territory from which a march through those others reaches one of them."""
        found = fresh = targets
        while fresh:
            beside = 0
            for territory in members(fresh):
                beside |= self.sources_of[territory]
            fresh = beside & ~found & through
            found |= beside
        return found

    @property
    def able(self) -> int:
        """The stacks that have an army to attack with, or may be given one."""
        return mask_of(stack for stack, count in enumerate(self.attackers) if count or self.position.reinforcements)

    def check(self) -> None:
        """Refuse a position that asks no question."""
        if not self.wanted:
            raise InputError("No territory is wanted: mark at least one to take.")
        if not self.stacks:
            raise InputError("There is no stack to attack with: mark at least one territory as yours.")
        if not any(self.targets_of[stack] for stack in range(self.stacks)):
            raise InputError("No stack borders a marked enemy: mark the territories in between as in the way.")
        if not any(self.targets_of[stack] for stack in members(self.able)):
            raise InputError(
                "No stack can attack: one that borders an enemy needs 2 armies or more, or reinforcements."
            )
        cut_off = [each for each in members(self.wanted) if not self.leading_to(1 << each, self.enemies) & self.able]
        if cut_off and (not self.any_will_do or len(cut_off) == self.wanted.bit_count()):
            raise InputError(
                f"{quoted(self.position.name(self.on_map[cut_off[0]]))} cannot be reached from a stack that can "
                "attack: mark the territories in between as in the way."
            )
