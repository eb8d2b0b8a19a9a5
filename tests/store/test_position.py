import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.planner.position import Goal, Mark, Role
from risk_desktop.game.marks.turn import Fight, Outcome, Stance, Turn
from risk_desktop.store.position import FILE_NAME, NewerFormatError, save_turn, stored_turn

SAMPLE = Path(__file__).parent.parent / "samples" / "position-1.json"
SIAM, INDONESIA, GUINEA, CHINA = map(classic_map().territories.index, ("Siam", "Indonesia", "New Guinea", "China"))
STACK, TARGET = Mark(SIAM, Role.MINE, 6, ("zombie-attacker",)), Mark(INDONESIA, Role.WANTED, 2, ("wall",))
FIGHT = Fight("5be1c0de5be1c0de", STACK, TARGET, ((STACK, 3),), ("zombie-attacker",))
TURN = Turn(
    classic_map(),
    (STACK, TARGET, Mark(GUINEA, Role.WANTED, 4, ("capital",)), Mark(CHINA, Role.IN_THE_WAY, 1)),
    3,
    2,
    Stance.ATTACK,
    Goal.ALL,
    ("balanced-blitz",),
    (FIGHT,),
).with_outcome(FIGHT, Outcome(1, 7, True))


def holding(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_text(text)
    return folder


def test_format_1_opens_whole(data):
    assert stored_turn(holding(data, SAMPLE.read_text())) == TURN


def test_a_turn_comes_back_as_it_was_saved(data):
    assert stored_turn(data) is None
    save_turn(data, TURN)
    assert stored_turn(data) == TURN


def test_a_newer_format_is_told_from_damage(data):
    with pytest.raises(NewerFormatError):
        stored_turn(holding(data, '{"format": 2}'))


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, SAMPLE.read_text().replace('"classic"', '"gone"')], ids=len)
def test_a_damaged_file_gets_one_line(data, text):
    with pytest.raises(InputError, match="mark it again"):
        stored_turn(holding(data, text))


@given(drawing=st.data(), junk=st.sampled_from([None, -1, 1e400, 10**9, "x", [], {}, [[]]]))
def test_any_one_wrong_value_is_refused_or_gives_a_turn_that_can_be_saved(data, drawing, junk):
    holder = document = json.loads(SAMPLE.read_text())
    while True:
        key = drawing.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list)):
            break
        holder = holder[key]
    holder[key] = junk
    try:
        turn = stored_turn(holding(data, json.dumps(document)))
    except InputError:
        return
    save_turn(data, turn)
    assert stored_turn(data) == turn


def test_a_kill_while_saving_leaves_a_whole_turn(data):
    script = (
        "import dataclasses, itertools, pathlib; from risk_desktop.store.position import *\n"
        f"folder = pathlib.Path({str(holding(data, SAMPLE.read_text()))!r}); turn = stored_turn(folder)\n"
        "for n in itertools.count(): save_turn(folder, dataclasses.replace(turn, reinforcements=1 + n % 9)); "
        "print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as saving:
        saving.stdout.read(20)
        saving.kill()
    turn = stored_turn(data)
    assert turn.marks == TURN.marks
    assert turn.reinforcements > 0
