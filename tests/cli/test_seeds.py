"""A seed that a player wrote down throws the same dice in every release.

seeded.jsonl has a checksum of what release 1.0 threw, for each way in which dice are batched and drawn. If
one of these fails, a constant that sizes a batch has changed: put it back. Never write the file anew.
"""

import json
import zlib
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "samples" / "seeded.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"])
def test_a_seed_throws_the_dice_that_it_always_did(odds, case):
    found = json.loads(odds(f"{case['args']} --json")[1])
    simulated = found.get("simulated", {})
    dice = [simulated.get("outcomes"), simulated.get("taken"), found.get("wars"), found.get("trace")]
    assert zlib.crc32(json.dumps(dice).encode()) == case["crc32"]
