"""Positions for tests and benchmarks: typed on the classic map, or random on small maps of their own."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from risk_desktop.cli.arguments import parse
from risk_desktop.cli.attack import attack_position
from risk_desktop.engine import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.planner.position import Goal, Mark, Position, Role
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.rules.rules import USUAL, Edition, Modifier, SideChange
from tests.strategies import house_rules

# `best` is the chance of the best play, from trying everything. `floor` is that of some known plan.
KNOWN = [json.loads(line) for line in (Path(__file__).parent / "samples" / "positions.jsonl").read_text().splitlines()]
MODIFIERS = (
    Modifier("wall", "Wall", defence=SideChange(highest_bonus=1)),
    Modifier("leader", "Leader", attack=SideChange(highest_bonus=1)),
    Modifier("blitz", "Blitz", balanced_blitz=True),
)


def typed(line):
    return attack_position(parse(shlex.split(line if line.startswith("attack") else f"attack {line}")))


@st.composite
def small_positions(
    draw, most_enemies=4, modifiers=("wall", "leader", "blitz"), throws=("most", "most", "matched", "look-first")
):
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
    rules = draw(st.just(USUAL) | house_rules(3, throws))
    rules = replace(
        rules, move_in=draw(st.sampled_from(["dice-or-more", "dice-or-more", "one-to-three", "one-to-dice"]))
    )
    offered = [name for name in modifiers if name != "blitz" or not rules.look_first]
    some = st.sampled_from([(), (), (), *((name,) for name in offered)])
    marks = [Mark(stack, Role.MINE, draw(st.integers(1, 12 // stacks)), draw(some)) for stack in range(stacks)]
    roles = [
        *(draw(st.sampled_from([Role.WANTED, Role.WANTED, Role.IN_THE_WAY])) for _ in range(enemies - 1)),
        Role.WANTED,
    ]
    marks += [Mark(stacks + place, role, draw(st.integers(1, 3)), draw(some)) for place, role in enumerate(roles)]
    edition, goal = (
        Edition("house", "House", "", rules, MODIFIERS),
        draw(st.sampled_from([Goal.ALL, Goal.ALL, Goal.ANY])),
    )
    position = Position(board, tuple(marks), edition, draw(st.sampled_from([0, 0, 1, 2])), goal)
    try:
        Region(position).check()
    except InputError:
        assume(False)
    return position
