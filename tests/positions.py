"""Positions for tests and benchmarks: typed on the classic map, or random on small maps of their own."""

import json
import shlex
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from risk_desktop.board import board as boards
from risk_desktop.board.players import players_named
from risk_desktop.cli.arguments import parse
from risk_desktop.cli.attack import question_of
from risk_desktop.engine import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import USUAL, Edition, Modifier, SideChange
from risk_desktop.engine.work import finish
from risk_desktop.search.best_play import question, search
from risk_desktop.search.goal import Goal
from tests.strategies import house_rules

# `best` is the chance of the best play, from trying everything. `floor` is that of some known plan.
KNOWN = [json.loads(line) for line in (Path(__file__).parent / "samples" / "positions.jsonl").read_text().splitlines()]
MODIFIERS = (
    Modifier("wall", "Wall", defence=SideChange(highest_bonus=1)),
    Modifier("leader", "Leader", attack=SideChange(highest_bonus=1)),
    Modifier("city", "City", attack=SideChange(most_dice=2), defence=SideChange(every_bonus=1)),
    Modifier("blitz", "Blitz", balanced_blitz=True),
)


class Role(Enum):
    MINE = auto()
    WANTED = auto()
    IN_THE_WAY = auto()


@dataclass(frozen=True)
class Mark:
    territory: int
    role: Role
    armies: int
    modifiers: tuple[str, ...] = ()


class Holding(NamedTuple):
    kept: frozenset[int]
    enemy_reinforcements: int


@dataclass(frozen=True)
class Position:
    """A board and a goal as `risk-odds attack` words them, which is easy to vary and is all that the twins read."""

    map: Map
    marks: tuple[Mark, ...]
    edition: Edition
    reinforcements: int = 0
    any_one: bool = False
    modifiers: tuple[str, ...] = ()
    holding: Holding | None = None
    fortify: str | None = None

    @staticmethod
    def of(board, goal):
        def role(territory):
            return Role.MINE if board.is_mine(territory) else Role.WANTED if territory in wanted else Role.IN_THE_WAY

        wanted, fortify = goal.wanted(board), None if board.fortified else board.rules.fortify
        marks = tuple(
            Mark(t, role(t), each.armies, each.modifiers) for t, each in enumerate(board.holdings) if each.armies
        )
        holding = Holding(frozenset(goal.kept(board)), goal.enemy_places) if goal.and_hold else None
        return Position(
            board.map, marks, board.edition, board.to_place, goal.any_one, board.modifiers, holding, fortify
        )

    @property
    def asked(self):
        board = boards.Board.empty(self.map, self.edition, players_named(["Red", "Blue"]))
        for mark in self.marks:
            owner = board.players[mark.role is not Role.MINE].id
            board = board.with_holding(mark.territory, boards.Holding(owner, mark.armies, mark.modifiers))
        board = replace(
            board,
            to_place=self.reinforcements,
            modifiers=self.modifiers,
            fortify=self.fortify,
            fortified=int(not self.fortify),
        )
        kept, theirs = self.holding or (frozenset(), 0)
        wanted = frozenset(mark.territory for mark in self.wanted)
        return board, Goal(
            wanted, self.any_one, bool(self.holding), enemy_places=theirs, also_kept=kept, known_only=True
        )

    @property
    def region(self):
        return question.region_for(*self.asked)

    @property
    def mine(self):
        return tuple(mark for mark in self.marks if mark.role is Role.MINE)

    @property
    def enemies(self):
        return tuple(mark for mark in self.marks if mark.role is not Role.MINE)

    @property
    def wanted(self):
        return tuple(mark for mark in self.marks if mark.role is Role.WANTED)

    def name(self, territory):
        return self.map.territories[territory]


def position_of(plan):
    return Position.of(plan.board, plan.goal)


def best_attack(position, in_hand=None, **options):
    return search.best_attack(*position.asked, in_hand, **options)


def best_hold(position):
    return search.best_hold(*position.asked)


def typed(line):
    return Position.of(
        *question_of(parse(shlex.split(line if line.startswith(("attack", "hold")) else f"attack {line}")))[:2]
    )


def full_board(continent, seed):
    """To take and hold a continent in the middle of a game, with about enough armies. A third of the rest is mine."""
    random, blank = Random(f"{continent} {seed}").random, typed("--from Siam=2 --take India=1")
    inside = next(each.territories for each in blank.map.continents if each.name == continent)
    marks = []
    for territory in range(len(blank.map.territories)):
        is_mine = territory == inside[0] or (territory != inside[-1] and random() < 0.3 + 0.15 * (territory in inside))
        role = Role.MINE if is_mine else Role.WANTED if territory in inside else Role.IN_THE_WAY
        marks.append(Mark(territory, role, 1 + int(random() ** 3 * 7)))
    kept = frozenset(mark.territory for mark in marks if mark.role is Role.MINE and mark.territory in inside)
    armies = sum(mark.armies + 1 for mark in marks if mark.role is Role.WANTED) + 10 + 2 * len(inside)
    return replace(blank, marks=tuple(marks), reinforcements=armies, holding=Holding(kept, 6), fortify="adjacent")


def settled(position, *, proofs=True, plain=False):
    """With fewer thrown turns, and without the searches for what would make a poor plan even."""
    with pytest.MonkeyPatch.context() as patch:
        if not proofs:
            patch.setattr(search, "_proven", lambda *_: iter(()))
        patch.setattr(search, "_TO_EVEN", 0)
        patch.setattr(search, "_FINAL_TURNS", 100_000)
        return finish(best_attack(position, plain=plain) if position.wanted else best_hold(position))


@st.composite
def small_positions(draw, most_enemies=4, most_armies=12, *, provable=False):
    """Borders may be one-way. There is always something to attack."""
    stacks, enemies = draw(st.integers(1, 3)), draw(st.integers(1, most_enemies))
    size = stacks + enemies
    borders = {(draw(st.integers(0, target - 1)), target) for target in range(stacks, size)}
    borders |= {(a, b) for a in range(size) for b in range(size) if a != b and draw(st.booleans())}
    board = Map(
        "small",
        tuple("ABCDEFGHIJ"[:size]),
        (),
        tuple(tuple(b for b in range(size) if (a, b) in borders) for a in range(size)),
    )
    throws = ("most", "matched") if provable else ("most", "most", "matched", "look-first")
    rules = replace(
        draw(st.just(USUAL) | house_rules(3, throws, rare_dice=True)),
        move_in=draw(st.sampled_from(["dice-or-more", "dice-or-more", "one-to-three", "one-to-dice"])),
        leave_on_border=draw(st.sampled_from([1, 1, 2])),
    )
    offered = [each.name for each in MODIFIERS if not (each.balanced_blitz and (provable or rules.look_first))]
    some = st.sampled_from([(), (), (), *((name,) for name in offered)])
    marks = [Mark(stack, Role.MINE, draw(st.integers(1, most_armies // stacks)), draw(some)) for stack in range(stacks)]
    roles = [
        *(draw(st.sampled_from([Role.WANTED, Role.WANTED, Role.IN_THE_WAY])) for _ in range(enemies - 1)),
        Role.WANTED,
    ]
    marks += [Mark(stacks + place, role, draw(st.integers(1, 3)), draw(some)) for place, role in enumerate(roles)]
    edition, any_one = (
        Edition("house", "House", "", rules, MODIFIERS),
        draw(st.sampled_from([False, False, True])),
    )
    position = Position(board, tuple(marks), edition, draw(st.sampled_from([0, 0, 1, 2])), any_one)
    try:
        question.region_for(*position.asked)
    except InputError:
        assume(False)
    return position


@st.composite
def positions_to_hold(draw, *, provable=True):
    """To take and hold. Some of my stacks must be kept, and others may fall."""
    position = draw(small_positions(3, 8, provable=provable))
    kept = draw(st.frozensets(st.sampled_from([mark.territory for mark in position.mine])))
    fortify = draw(st.sampled_from([None, "adjacent", "connected"]))
    return replace(position, holding=Holding(kept, draw(st.integers(0, 2))), fortify=fortify)


def with_more(position, armies):
    marks = tuple(replace(mark, armies=mark.armies + armies.get(mark.territory, 0)) for mark in position.marks)
    return replace(position, marks=marks, reinforcements=0)


def marked(position):
    return {mark.territory: mark for mark in position.marks}


def after_a_battle(position, source, target, attackers, defenders, moved_in=0):
    """Of the attackers who are left, `moved_in` hold a conquest. For a position with nothing to hold."""
    marks = marked(position)
    if not defenders and marks[target].role is Role.WANTED and position.any_one:
        marks |= {mark.territory: replace(mark, role=Role.IN_THE_WAY) for mark in position.wanted}
    carried = position.edition.in_battle((), marks[source].modifiers, marks[target].modifiers)
    marks[source] = replace(marks[source], armies=1 + attackers - moved_in)
    marks[target] = (
        replace(marks[target], armies=defenders) if defenders else Mark(target, Role.MINE, moved_in, carried)
    )
    return replace(position, marks=tuple(marks.values()))
