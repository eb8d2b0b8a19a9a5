"""The marked territories of a position, renumbered from 0 so that a set of them is the bits of one integer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.language import _
from risk_desktop.search.best_play.counting import Counted
from risk_desktop.search.best_play.position import Goal, Position, Role
from risk_desktop.search.best_play.throws import Throws, throws_of


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(territories: Iterable[int]) -> int:
    return sum(1 << territory for territory in set(territories))


def beside(borders: Sequence[int], territories: int) -> int:
    """All that one border leads to from any of these territories."""
    found = 0
    for territory in members(territories):
        found |= borders[territory]
    return found


def spread(borders: Sequence[int], start: int, through: int) -> int:
    """The start, and all that borders lead to from there, going on only through those others."""
    found = fresh = start
    while fresh:
        near = beside(borders, fresh)
        fresh, found = near & ~found & through, found | near
    return found


class Lands(NamedTuple):
    """The territories of the side in turn."""

    mine: int
    troops: tuple[int, ...]  # for each of the region's `troops`, those that it stands on

    def after(self, source: int, target: int) -> "Lands":
        return Lands(self.mine | 1 << target, tuple(each | (each >> source & 1) << target for each in self.troops))


class Armies(dict[int, Ints]):
    """For each territory, its armies on many boards at once. Each is worked out when it is first read."""

    def __init__(self, count: int, read: Callable[[int], Ints]) -> None:
        self.count, self._read = count, read

    def __missing__(self, territory: int) -> Ints:
        self[territory] = self._read(territory)
        return self[territory]

    @staticmethod
    def of(boards: Ints) -> "Armies":
        """From `[territory, board]`."""
        return Armies(boards.shape[1], boards.__getitem__)

    def only(self, which: Ints | slice) -> "Armies":
        count = len(range(self.count)[which] if isinstance(which, slice) else which)
        return Armies(count, lambda territory: self[territory][which])


class Region:
    """My weakest stack comes first, so that among equal moves a helper attacks before the main stack."""

    def __init__(self, position: Position) -> None:
        marks = sorted(position.mine, key=lambda mark: (mark.armies, mark.territory))
        marks += sorted(position.enemies, key=lambda mark: mark.territory)
        self.position, self.size, self.rules = position, len(marks), position.edition.rules
        self.on_map, self.armies = [mark.territory for mark in marks], [mark.armies for mark in marks]
        self.index = {territory: index for index, territory in enumerate(self.on_map)}
        self.neighbours = [position.map.neighbours[territory] for territory in self.on_map]
        self.targets_of = [self.among(near) for near in self.neighbours]
        self.sources_of = [
            mask_of(source for source, targets in enumerate(self.targets_of) if targets >> target & 1)
            for target in range(self.size)
        ]
        self.everything, self.any_will_do = (1 << self.size) - 1, position.goal is Goal.ANY
        self.wanted = mask_of(index for index, mark in enumerate(marks) if mark.role is Role.WANTED)
        self.reinforcements = position.reinforcements
        self.carried = [position.modifiers_of(mark, "attacker") for mark in marks]
        self.guards = [position.modifiers_of(mark, "defender") for mark in marks]
        self._rules: dict[tuple[str, ...], Rules] = {}  # by the modifiers of a war
        self.throws: dict[Rules, Throws] = {}  # filled by `count_dice`
        self.enemy_throws: dict[Rules, Throws] = {}
        self._take_side((1 << len(position.mine)) - 1)
        self.able *= position.may_attack

    def _take_side(self, mine: int) -> None:
        """A *troop* is the stacks that attack with the same modifiers."""
        self.mine, self.enemies = mine, self.everything & ~mine
        self.troops = sorted({self.carried[stack] for stack in members(mine)})
        stacks = (mask_of(stack for stack in members(mine) if self.carried[stack] == each) for each in self.troops)
        self.start = Lands(mine, tuple(stacks))
        # The stacks that have an enemy beside them and an army to attack with, or may be given one.
        facing = members(mine & beside(self.sources_of, self.enemies))
        self.able: int = mask_of(stack for stack in facing if self.armies[stack] + self.reinforcements > 1)

    def kept(self, mine: int) -> int:
        """Those of my territories that must be held."""
        return (self.among(self.position.holding.kept) | self.wanted) & mine if self.position.holding else 0

    def turned(self, mine: int) -> "Region":
        """As the enemy sees it once I have these territories: any one of those that I must hold will do."""
        assert self.position.holding
        theirs = copy(self)
        theirs.wanted, theirs.any_will_do, theirs.throws = self.kept(mine), True, self.enemy_throws
        theirs.reinforcements = self.position.holding.enemy_reinforcements
        theirs._take_side(self.everything & ~mine)
        return theirs

    def among(self, on_map: Iterable[int]) -> int:
        return mask_of(self.index[territory] for territory in on_map if territory in self.index)

    def untouched(self, count: int) -> Armies:
        return Armies(count, lambda territory: np.full(count, self.armies[territory], np.int16))

    def open_borders(self, mine: int, territory: int) -> int:
        """The number of its neighbours that are not mine, unmarked ones included."""
        return len(self.neighbours[territory]) - (self.targets_of[territory] & mine).bit_count()

    def exposed(self, mine: int, territory: int) -> bool:
        """Whether the rule about leaving armies on a border applies to it."""
        return self.rules.leave_on_border > 1 and self.open_borders(mine, territory) > 0

    def troop_on(self, lands: Lands, territory: int) -> int:
        return next(troop for troop, places in enumerate(lands.troops) if places >> territory & 1)

    def rules_for(self, troop: int, target: int) -> Rules:
        modifiers = self.troops[troop] + self.guards[target]
        if modifiers not in self._rules:
            self._rules[modifiers] = self.position.edition.rules_with(self.position.in_a_war(modifiers))
        return self._rules[modifiers]

    def throws_between(self, lands: Lands, source: int, target: int) -> Throws:
        return self.throws[self.rules_for(self.troop_on(lands, source), target)]

    def wars(self, targets: int) -> list[tuple[int, int]]:
        """Each (troop, target) that can meet, by way of these territories."""
        reach = (spread(self.targets_of, stacks, targets) & targets for stacks in self.start.troops)
        return [(troop, target) for troop, reached in enumerate(reach) for target in members(reached)]

    def largest_wars(self, targets: int, defenders: Sequence[int]) -> dict[Rules, tuple[int, int]]:
        """For each kind of dice, the most attackers and the most defenders."""
        largest: dict[Rules, tuple[int, int]] = {}
        for troop, target in self.wars(targets):
            attackers = max(self.armies[stack] for stack in members(self.start.troops[troop])) + self.reinforcements
            so_far = largest.get(rules := self.rules_for(troop, target), (0, 0))
            largest[rules] = max(so_far[0], attackers), max(so_far[1], defenders[target])
        return largest

    def count_dice(self) -> Counted[None]:
        """Work out every kind of dice that can be thrown, by either side."""
        for rules, armies in self.largest_wars(self.enemies * bool(self.able), self.armies).items():
            self.throws[rules] = yield from throws_of(rules, *armies)
        if self.position.holding:
            most = sum(sorted(self.armies[stack] for stack in members(self.mine))[-2:]) + self.reinforcements
            for rules, armies in self.turned(self.mine).largest_wars(self.everything, [most] * self.size).items():
                self.enemy_throws[rules] = yield from throws_of(rules, *armies)

    @property
    def all_is_tried(self) -> bool:
        """Under Balanced Blitz the attacker has choices that no table tries, and under look-first the defender."""
        return not any(rules.balanced_blitz or rules.look_first for rules in (*self.throws, *self.enemy_throws))

    @property
    def attackers(self) -> int:
        """All that I have, with the reinforcements."""
        return sum(self.armies[stack] - 1 for stack in members(self.able)) + self.reinforcements

    def check(self) -> None:
        """Refuse a position that asks no question."""
        if not self.wanted and not self.kept(self.mine):
            if not self.position.may_attack:
                raise InputError(_("There is nothing to hold."), _("Mark at least one territory as yours."))
            raise InputError(_("No territory is wanted."), _("Mark at least one to take."))
        if not self.mine:
            raise InputError(_("There is no stack to attack with."), _("Mark at least one territory as yours."))
        in_between = _("Mark the territories in between as in the way.")
        if self.wanted and not beside(self.targets_of, self.mine) & self.enemies:
            raise InputError(_("No stack borders a marked enemy."), in_between)
        if self.wanted and not self.able:
            fix = _("One that borders an enemy needs 2 armies or more, or reinforcements.")
            raise InputError(_("No stack can attack."), fix)
        cut_off = self.wanted & ~spread(self.targets_of, self.able, self.enemies)
        if cut_off and (not self.any_will_do or cut_off == self.wanted):
            name = quoted(self.position.title(self.on_map[next(members(cut_off))]))
            raise InputError(_("{name} cannot be reached from a stack that can attack.", name=name), in_between)
