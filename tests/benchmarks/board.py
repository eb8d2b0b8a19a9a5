"""Best play. The baseline, a plain search in C++, is not part of the project: its rows need it beside the checkout."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean

from risk_desktop.engine.exact.roll import loss_chances
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Goal, Role
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.work import finish
from tests.benchmarks.measuring import Row, ms, peak_megabytes, seconds
from tests.positions import KNOWN, typed

BASELINE = Path(__file__).parents[3] / "shared" / "reference" / "best_play.cpp"
ASIA = "Ural Siberia Yakutsk Kamchatka Irkutsk Mongolia Japan Afghanistan China Middle-East India Siam"
SIXTEEN = f"{ASIA} Ukraine Egypt Indonesia Alaska"
SIX_STACKS = "Scandinavia Southern-Europe East-Africa New-Guinea Alberta Northern-Europe"


def marks(names, *armies):
    return " ".join(f"{name}={armies[place % len(armies)]}" for place, name in enumerate(names.split()))


AT_THE_LIMITS = {
    "6 stacks, 16 territories, 1,000 armies": f"--from {marks(SIX_STACKS, 80)} --reinforce 35 "
    f"--take {marks(SIXTEEN, 20, 31, 42)}",
    "the same, for any one": f"--from {marks(SIX_STACKS, 25)} --take {marks(SIXTEEN, 52)} --reinforce 18 --any",
    "2 stacks of 250 on one territory, Balanced Blitz": "--from Ukraine=250 Afghanistan=250 --take Ural=500 "
    "--rules global-domination --with balanced-blitz",
}


def baseline_input(position):
    """For classic rules with no modifiers."""
    rules, territories = position.edition.rules, [mark.territory for mark in position.marks]
    numbers = [len(territories), int(position.goal is Goal.ANY), position.reinforcements, rules.attack.dice, 0]
    for mark in position.marks:
        near = sum(
            1 << place for place, each in enumerate(territories) if each in position.map.neighbours[mark.territory]
        )
        numbers += [list(Role).index(mark.role), mark.armies, rules.defence.dice, near]
    rolls = [loss_chances(rules, attack, defence) for attack in (1, 2, 3) for defence in (1, 2)]
    numbers += [number for chances in rolls * len(territories) for number in (len(chances) - 1, *chances)]
    return " ".join(map(str, numbers))


def proofs():
    if not BASELINE.exists():
        yield f"| proofs | skipped: there is no {BASELINE.name} in ../shared/reference | | | |"
        return
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "best_play"
        subprocess.run(["c++", "-O2", BASELINE, "-o", program], check=True)
        for case in KNOWN:
            if case.get("states", 0) >= 100_000:
                yield proof(typed(case["args"]), case["states"], program)


def proof(position, states, program):
    text, plans = baseline_input(position), []
    theirs = seconds(lambda: subprocess.run([program], input=text, text=True, capture_output=True, check=True))
    ours = seconds(lambda: plans.append(finish(best_attack(position)).proven))
    work, met = f"proving a position of {states:,} states", all(plans) and ours <= 3 * theirs
    return Row(work, ms(ours), f"C++ at -O2: {ms(theirs)}", ours / theirs, "at most 3x", met)


def watched(line):
    """The plan, and the seconds to the first plan, to the last, and of the longest step, which delays a cancel."""
    position, first, longest = typed(line), None, 0.0
    start = latest = time.perf_counter()
    for step in best_attack(position):
        now = time.perf_counter()
        latest, longest = now, max(longest, now - latest)
        if isinstance(step, Plan):
            plan, first = step, first or now - start
    return plan, first, latest - start, longest


def limited(work, duration, target):
    return Row(work, ms(duration), f"the target: {ms(target)}", duration / target, "at most 1x", duration <= target)


def continents():
    cases = [case for case in KNOWN if "floor" in case]
    plans, firsts, totals, _ = zip(*(watched(case["args"]) for case in cases), strict=True)
    in_asia = [len(plan.position.enemies) == len(ASIA.split()) for plan in plans]
    yield limited(f"a first plan for a continent, the slowest of {len(cases)}", max(firsts), 0.2)
    for name, asia, target in (("a continent", False, 3), ("Asia", True, 10)):
        yield limited(
            f"{name} settled, the slowest", max(t for t, it in zip(totals, in_asia, strict=True) if it == asia), target
        )
    ours, floors = mean(plan.chance for plan in plans), mean(case["floor"] for case in cases)
    yield Row(
        "their mean chance", f"{ours:.2%}", f"known plans: {floors:.2%}", ours / floors, "at least 1x", ours >= floors
    )


def rows():
    yield from proofs()
    pair = typed("--from Ukraine=16 Afghanistan=14 --take Ural=30")
    yield limited(
        "two stacks on one territory, 30 armies a side", seconds(lambda: finish(best_attack(pair)), 10), 0.016
    )
    yield from continents()
    yield limited(
        "one stack of 300 through Asia", watched(f"--from Ukraine=300 --take {marks(ASIA, 15, 25, 35)}")[2], 3
    )
    for work, line in AT_THE_LIMITS.items():
        _, _, total, longest = watched(line)
        yield limited(work, total, 30)
        yield limited("its longest wait for a cancel", longest, 0.2)
        peak = peak_megabytes(lambda line=line: finish(best_attack(typed(line))))
        yield Row("its memory", f"{peak:,.0f} MB", "the target: 1,000 MB", peak / 1000, "at most 1x", peak <= 1000)
