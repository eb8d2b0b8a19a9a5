"""Best play. The baselines, plain searches in C++, are not part of the project: they must be beside the checkout."""

import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from risk_desktop.engine.exact.roll import loss_chances
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.work import finish
from risk_desktop.search.goal import Goal
from risk_desktop.search.plan import Plan
from tests.benchmarks.measuring import Row, ms, peak_megabytes, seconds
from tests.game.playing import dealt
from tests.positions import KNOWN, Position, Role, best_attack, full_board, position_of, typed

BASELINES = Path(__file__).parents[3] / "shared" / "reference"
ASIA = "Ural Siberia Yakutsk Kamchatka Irkutsk Mongolia Japan Afghanistan China Middle-East India Siam"
SIXTEEN = f"{ASIA} Ukraine Egypt Indonesia Alaska"
SIX_STACKS = "Scandinavia Southern-Europe East-Africa New-Guinea Alberta Northern-Europe"


def marks(names, *armies):
    return " ".join(f"{name}={armies[place % len(armies)]}" for place, name in enumerate(names.split()))


def whole_board(armies, more=""):
    """Every third territory is mine, and all the others are wanted."""
    names = [name.replace(" ", "-") for name in classic_map().territories]
    theirs = " ".join(name for place, name in enumerate(names) if place % 3)
    return f"--from {marks(' '.join(names[::3]), *armies)} --take {marks(theirs, 6, 14, 22)} {more}"


BLITZ = "--rules global-domination --with balanced-blitz"
AT_THE_LIMITS = {
    "the whole board, 14 stacks": whole_board((20, 60, 35), "--reinforce 40"),
    "the same, under TEG": whole_board((20, 60, 35), "--reinforce 40 --rules teg --map classic"),
    "the same, under Balanced Blitz": whole_board((20, 60, 35), BLITZ),
    "take and hold Asia, 1,000 armies": f"--and-hold --from {marks(SIX_STACKS, 90)} --take {marks(ASIA, 15, 25, 35)} "
    "--enemy Ukraine=30 Egypt=30 Indonesia=30 Alaska=30 --reinforce 20 --enemy-reinforce 20 --fortify connected",
    "590 and zombies against 400, Balanced Blitz": f"{BLITZ} --from Ukraine=590 Southern-Europe=5:zombie-attacker "
    "--take Middle-East=400:capital",
    "6 stacks, 16 territories, 1,000 armies": f"--from {marks(SIX_STACKS, 80)} --reinforce 35 "
    f"--take {marks(SIXTEEN, 20, 31, 42)}",
    "the same, for any one": f"--from {marks(SIX_STACKS, 25)} --take {marks(SIXTEEN, 52)} --reinforce 18 --any",
    "2 stacks of 250 on one territory, Balanced Blitz": f"{BLITZ} --from Ukraine=250 Afghanistan=250 --take Ural=500",
}


def two_stacks(targets, seed):
    """Two stacks against a row of so many territories, with about as many armies as can be proven in a second.

    The search in C++ takes at most 127 on a territory.
    """
    random = Random(f"{targets} {seed}")
    attackers, defenders = {1: (60, 95), 2: (30, 22), 3: (20, 8), 4: (15, 4), 5: (13, 2.5)}[targets]
    names = ["Ural", "Afghanistan", "China", "Siberia", "India"][:targets]
    stacks, taken = ([round(armies * random.uniform(0.7, 1.3)) for _ in range(5)] for armies in (attackers, defenders))
    sources = "Ukraine Middle-East" if targets > 1 else "Ukraine China"
    return f"--from {marks(sources, *stacks)} --take {marks(' '.join(names), *taken)}"


def neighbours(position, mark):
    near = position.map.neighbours[mark.territory]
    return sum(1 << place for place, each in enumerate(position.marks) if each.territory in near)


def best_play_input(position):
    """For classic rules with no modifiers."""
    rules, size = position.edition.rules, len(position.marks)
    numbers = [size, int(position.any_one), position.reinforcements, rules.attack.dice, 0]
    for mark in position.marks:
        numbers += [list(Role).index(mark.role), mark.armies, rules.defence.dice, neighbours(position, mark)]
    rolls = [loss_chances(rules, attack, defence) for attack in (1, 2, 3) for defence in (1, 2)]
    return numbers + [number for chances in rolls * size for number in (len(chances) - 1, *chances)]


def take_and_hold_input(position):
    holding, fortifying = position.holding, [None, "adjacent", "connected"].index(position.fortify)
    numbers = [len(position.marks), position.reinforcements, holding.enemy_reinforcements, fortifying]
    numbers += [position.edition.rules.defence.dice, 1]
    for mark in position.marks:
        kind = 3 if mark.territory in holding.kept and mark.role is Role.MINE else list(Role).index(mark.role)
        numbers += [kind, mark.armies, neighbours(position, mark)]
    return numbers


def proofs(name, cases, numbers_of, most):
    if not (source := BASELINES / f"{name}.cpp").exists():
        yield f"| proofs | skipped: there is no {source.name} in ../shared/reference | | | |"
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["c++", "-O2", source, "-o", Path(folder) / name], check=True)
        for case in cases:
            yield proof(case, Path(folder) / name, numbers_of, most)


def proof(case, program, numbers_of, most):
    position, plans = typed(case["args"]), []
    text = " ".join(map(str, numbers_of(position)))
    theirs = seconds(lambda: subprocess.run([program], input=text, text=True, capture_output=True, check=True))
    ours = seconds(lambda: plans.append(finish(best_attack(position)).proven))
    work, met = (
        f"proving {case.get('name') or format(case['states'], ',') + ' states'}",
        all(plans) and ours <= most * theirs,
    )
    return Row(work, ms(ours), f"{program.name}.cpp at -O2: {ms(theirs)}", ours / theirs, f"at most {most}x", met)


class Watched(NamedTuple):
    plan: Plan
    first: float  # seconds to the first plan
    settled: float
    ended: float  # after that, a chance that is not exact is made sharper, and a poor plan gets its armies to even
    longest: float  # step, which delays a cancel


def watched(position, plain=False):
    first, settled, longest = None, None, 0.0
    start = latest = time.perf_counter()
    for step in best_attack(position, plain=plain):
        now = time.perf_counter()
        latest, longest = now, max(longest, now - latest)
        if isinstance(step, Plan):
            plan, first, settled = step, first or now - start, settled or (step.settled and now - start)
    return Watched(plan, first, settled, latest - start, longest)


def limited(work, duration, target):
    return Row(work, ms(duration), f"the target: {ms(target)}", duration / target, "at most 1x", duration <= target)


def settling(work, runs, first, settled):
    yield limited(f"{work}: a first plan, the slowest of {len(runs)}", max(each.first for each in runs), first)
    yield limited(f"{work}: settled, the slowest", max(each.settled for each in runs), settled)


def against_floors(runs, cases):
    ours, floors = mean(each.plan.chance for each in runs), mean(case["floor"] for case in cases)
    return Row(
        "their mean chance", f"{ours:.2%}", f"known plans: {floors:.2%}", ours / floors, "at least 1x", ours >= floors
    )


def conquests():
    floors = [case for case in KNOWN if "floor" in case]
    cases = [case for case in floors if len(typed(case["args"]).enemies) <= len(ASIA.split())]
    runs = [watched(typed(case["args"])) for case in cases]
    asia = [each for each in runs if len(position_of(each.plan).enemies) == len(ASIA.split())]
    yield from settling("taking a continent", [each for each in runs if each not in asia], 0.2, 3)
    yield from settling("taking Asia", asia, 0.2, 10)
    yield against_floors(runs, cases)
    sweeps = [case for case in floors if case not in cases]
    runs = [watched(typed(case["args"])) for case in sweeps]
    yield from settling("a sweep", runs, 0.5, 10)
    yield against_floors(runs, sweeps)


def tapped():
    """Each continent taken and held as the window asks: in the middle of a game, and on a fresh deal."""
    continents = classic_map().continents
    played = [full_board(each.name, seed) for each in continents for seed in (1, 2)]
    fresh = [
        Position.of(dealt("classic", 4, seed), Goal(frozenset(each.territories), and_hold=True, enemy_places=9))
        for each in continents
        for seed in (1, 2)
    ]
    for work, positions in (("taking and holding a continent", played), ("the same on a fresh deal", fresh)):
        runs = [watched(each, True) for each in positions]
        yield limited(f"{work}: a first plan, the slowest of {len(runs)}", max(each.first for each in runs), 0.2)
        yield limited(f"{work}: ended, the slowest", max(each.ended for each in runs), 3)
        peak = max(peak_megabytes(lambda each=each: finish(best_attack(each, plain=True))) for each in positions)
        yield Row("its memory", f"{peak:,.0f} MB", "the target: 300 MB", peak / 300, "at most 1x", peak <= 300)


def rows():
    large = [case for case in KNOWN if case.get("states", 0) >= 100_000 and case["args"].startswith("attack")]
    holds = [case for case in large if "--and-hold" in case["args"]]
    yield from proofs("best_play", [case for case in large if case not in holds], best_play_input, 1)
    pairs = [
        {"args": two_stacks(targets, seed), "name": f"two stacks against {targets}"}
        for targets in range(1, 6)
        for seed in (3, 4)
    ]
    yield from proofs("best_play", pairs, best_play_input, 1)
    holds = sorted((case for case in holds if case["must_prove"]), key=lambda case: case["states"])
    yield from proofs("take_and_hold", holds[-3:], take_and_hold_input, 1)
    pair = typed("--from Ukraine=16 Afghanistan=14 --take Ural=30")
    yield limited(
        "two stacks on one territory, 30 armies a side", seconds(lambda: finish(best_attack(pair)), 10), 0.016
    )
    yield from conquests()
    yield from tapped()
    asia = typed(f"--from Ukraine=300 --take {marks(ASIA, 15, 25, 35)}")
    yield limited("one stack of 300 through Asia", watched(asia).settled, 3)
    for work, line in AT_THE_LIMITS.items():
        run = watched(typed(line))
        yield limited(work, run.ended, 30)
        yield limited("its longest wait for a cancel", run.longest, 0.2)
        peak = peak_megabytes(lambda line=line: finish(best_attack(typed(line))))
        yield Row("its memory", f"{peak:,.0f} MB", "the target: 1,000 MB", peak / 1000, "at most 1x", peak <= 1000)
