import csv
import json
import shlex
from pathlib import Path

import pytest

from risk_desktop.cli import attack as attack_command
from risk_desktop.search.plan import Plan
from tests.positions import KNOWN

ISLES = Path(__file__).parents[1] / "samples" / "maps-1" / "Isles" / "Isles.map"


@pytest.fixture
def run(odds):
    return lambda line: odds(*shlex.split(line))


@pytest.fixture
def answer(run):
    def read(line):
        status, out, err = run(f"{line} --json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return read


@pytest.mark.parametrize(
    "case", [case for case in KNOWN if case["args"].startswith("hold")], ids=lambda case: case["args"]
)
def test_known_holds_are_proven_at_their_best(answer, case):
    found = answer(case["args"])
    assert (found["chance"], found["proven"]) == (pytest.approx(case["best"], abs=1e-10), True)
    assert set(found["weakest"]) == {"from", "to"}


def test_an_attack_has_the_promised_keys(answer):
    found = answer("attack --from Siam=5 --take India=2 Middle=1 --reinforce 3 --times 1000 --seed 4")
    assert found["place"] == {"Siam": 3}
    assert found["next"] == {"from": "Siam", "to": "India", "dice": 3, "until": {"armies": 1, "defenders": 0}}
    assert [(step["from"], step["to"]) for step in found["steps"]] == [("Siam", "India"), ("India", "Middle East")]
    assert found["chance"] < found["one_more"]
    assert found["simulated"]["chance"] == pytest.approx(found["chance"], abs=0.05)
    assert (found["simulated"]["times"], found["simulated"]["seed"]) == (1000, 4)


@pytest.mark.parametrize(
    "line",
    [
        "--from north_africa=9 --take BRAZIL=3 --take venez=2",
        "--take Brazil=3 Venezuela=2 --from North Africa=9",
        "--from North-África = 9 --take 'Brazil=3,' Venezuela= 2",
    ],
)
def test_marks_may_be_typed_loosely(answer, line):
    assert answer(f"attack {line}") == answer("attack --from 'North Africa=9' --take Brazil=3 --take Venezuela=2")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack --from Siam=5 --take India=2 --via india=1", '"India" is marked twice'),
        ("attack --from Siam=5 --take Indai=2", "Did you mean India"),
        ("attack --from Siam=5 --take Ind=2", "fits more than one"),
        ("attack --from Siam=5 --take India=2 Peru=1", '"Peru" cannot be reached'),
        ("attack --from Siam=5 --take Peru=1", "No stack borders"),
        ("attack --from Siam=1 --take India=2", "No stack can attack"),
        ("attack --from Siam --take India=2", '"Siam" has no armies'),
        ("attack --from =5 --take India=2", "names no territory"),
        ("attack --from Siam=0 --take India=2", 'The armies on "Siam" cannot be 0'),
        ("attack --from Siam=5.5 --take India=2", "whole number"),
        ("attack --from Siam=5 --take India=2:capital", "not a modifier"),
        ("attack --from Siam=600 --take India=399 --reinforce 2", "1,001 armies in all"),
        ("attack --from Siam=5 --take India=2 --reinforce -1", "Reinforcements cannot be -1"),
        ("attack --from Siam=5 --take India=2 --fortify adjacent", "Add --and-hold"),
        ("attack --from Siam=5 --take India=2 --seed 3", "Add --times"),
        ("attack --take India=2", "--from"),
        ("hold --mine Siam=2 --enemy Peru=9 --reinforce 3", "No enemy stack can attack"),
        ("hold --mine Siam=2 --enemy India=9 --reinforce 500 --enemy-reinforce 500", "1,011 armies in all"),
    ],
)
def test_bad_input_gets_one_line(run, line, said):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "--from Ukraine=9 Afghanistan=6 --take Ural=10",
            "Stop once Afghanistan is down to 2. Then attack Ural from Ukraine.",
        ),
        ("--from Siam=9 --take India=2", "Attack India from Siam until it falls."),
        ("--from Siam=3 --take India=1 China=1 Ural=1", "3 more armies would make it even."),
        ("--from Ukraine=8 --take Ural=25", "Don't attack\n0.26% to take Ural"),
        ("--from Siam=30 --take India=1 Middle=9 --rules war-brazil --map classic", "at most 3 move into a conquest"),
        ("--from Siam=9 --take India=2 --rules teg --map classic", "differs from the classic map"),
        ("--from Siam=9 --take India=2 --rules global-domination --with balanced-blitz", "Blitz India from Siam."),
        ("--from Quebec=4 northwest=9 --take Ontario=2 westernun=6", "Throw only 1 die."),
    ],
)
def test_a_plan_is_told_in_words(run, line, said):
    assert said in run(f"attack {line}")[1]


def test_the_course_is_saved_as_csv_on_any_map(run, answer, tmp_path):
    isles = answer(f"map --map '{ISLES}'")
    source, target = (isles["territories"][each] for each in isles["borders"][0])
    run(f"attack --map '{ISLES}' --from '{source}=30' --take '{target}=1' --csv '{tmp_path / 'plan.csv'}'")
    rows = list(csv.reader((tmp_path / "plan.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["Step", "From", "Take", "Move in", "Leave"], ["1", source, target, "29", "1"]]


def test_ctrl_c_gives_the_best_plan_so_far(run, monkeypatch):
    def interrupted(board, goal, plain, search=attack_command.best_attack):
        yield next(step for step in search(board, goal, plain=plain) if isinstance(step, Plan))
        raise KeyboardInterrupt

    monkeypatch.setattr(attack_command, "best_attack", interrupted)
    status, out, err = run(f"{KNOWN[34]['args']} --times 100 --json")
    assert (status, err, json.loads(out)["proven"]) == (130, "Cancelled.\n", False)
    assert "simulated" not in out
