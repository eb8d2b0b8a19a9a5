"""Each result as rows and columns."""

from collections.abc import Sequence

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.attrition import Attrition
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.engine.plans.odds_map import OddsMap
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.plans.stopping import Retreat
from risk_desktop.engine.simulate.batches import interval
from risk_desktop.engine.simulate.rolls import RollSimulation
from risk_desktop.engine.simulate.routes import RouteSimulation
from risk_desktop.engine.simulate.wars import Trace, WarSimulation
from risk_desktop.report import words
from risk_desktop.report.spreadsheet import Chance, Row, Sheet

WINNERS = ("Attacker", "Tie", "Defender")
_SAMPLED = ("Simulated", "95% from", "95% to")


def winners(odds: RollOdds) -> tuple[float, float, float]:
    return odds.attacker, odds.tie, odds.defender


def _sampled(share: float, times: int) -> list[Chance]:
    return [Chance(value) for value in (share, *interval(share, times))]


def roll_winners(odds: RollOdds, run: RollSimulation | None) -> Sheet:
    rows: list[Row] = [(name, Chance(chance)) for name, chance in zip(WINNERS, winners(odds), strict=True)]
    if run:
        rows = [(*row, *_sampled(share, run.times)) for row, share in zip(rows, winners(run.tally), strict=True)]
    return Sheet.of(("Winner", "Exact", *(_SAMPLED if run else ())), rows)


def roll_losses(odds: RollOdds, run: RollSimulation | None) -> Sheet:
    shares = {(lost, won): share for lost, won, share in run.tally.outcomes} if run else {}
    rows = [
        (lost, won, Chance(chance), *(_sampled(shares[lost, won], run.times) if run else ()))
        for lost, won, chance in odds.outcomes
    ]
    return Sheet.of(("Attacker loses", "Defender loses", "Exact", *(_SAMPLED if run else ())), rows)


def settling(run: RollSimulation) -> Sheet:
    return Sheet.of(("Rolls", *WINNERS), [(tally.total, *map(Chance, winners(tally))) for tally in run.history])


def _with_counts(exact: Endings, counts: Endings) -> Sheet:
    every = exact + counts
    known: list[dict[tuple[int, int], float]] = []

    def row(index: int) -> Row:
        if not known:
            known.extend({(a, d): weight for a, d, weight in endings.rows()} for endings in (exact, counts))
        armies = int(every.attackers[index]), int(every.defenders[index])
        wars = known[1].get(armies, 0.0)
        return *armies, Chance(known[0].get(armies, 0.0)), Chance(wars / counts.total), round(wars)

    return Sheet(("Attackers left", "Defenders left", "Exact", "Simulated", "Wars"), len(every.weights), row)


def endings(odds: WarOdds, run: WarSimulation | None) -> Sheet:
    exact = odds.endings
    if run:
        return _with_counts(exact, run.endings)
    return Sheet(
        ("Attackers left", "Defenders left", "Exact"),
        len(exact.weights),
        lambda i: (int(exact.attackers[i]), int(exact.defenders[i]), Chance(exact.weights[i])),
    )


def attrition(course: Attrition) -> Sheet:
    columns = [column for side in (course.attackers, course.defenders) for column in (side.mean, side.low, side.high)]
    headings = [f"{side} {figure}" for side in ("Attackers", "Defenders") for figure in ("mean", "10%", "90%")]
    return Sheet(("Roll", *headings), len(course.rolls), lambda i: [c[i].item() for c in (course.rolls, *columns)])


def listed_wars(finals: Ints) -> Sheet:
    return Sheet(("War", "Attackers", "Defenders"), len(finals), lambda i: (i + 1, *finals[i].tolist()))


def rolls(trace: Trace) -> Sheet:
    def row(index: int) -> Row:
        throw, left = trace.throw(index), trace.armies[index + 1].tolist()
        return index + 1, words.dice(throw.attack), words.dice(throw.defence), words.versus(*left)

    return Sheet(("Roll", "Attack", "Defence", "Left"), trace.rolls, row)


def route(odds: RouteOdds, run: RouteSimulation | None = None, names: Sequence[str] = ()) -> Sheet:
    rows = []
    for index, territory in enumerate(odds.route.territories):
        name = names[index] if index < len(names) and names[index] else index + 1
        stack = (column[index + 1].item() for column in (odds.stack.mean, odds.stack.low, odds.stack.high))
        sampled = [Chance(run.taken[index])] if run else []
        rows.append((name, territory.defenders, Chance(odds.taken[index]), *sampled, *stack))
    sampled_heading = ["Simulated"] if run else []
    return Sheet.of(("Territory", "Defenders", "Taken", *sampled_heading, "Mean stack", "10%", "90%"), rows)


def curve(attackers: Ints, chances: Floats) -> Sheet:
    def row(index: int) -> Row:
        gain = (chances[index] - chances[index - 1]) / (attackers[index] - attackers[index - 1]) if index else None
        return int(attackers[index]), Chance(chances[index]), None if gain is None else 100 * float(gain)

    return Sheet(("Attackers", "Chance", "Points for the last army"), len(attackers), row)


def retreats(rows: Sequence[Retreat]) -> Sheet:
    return Sheet.of(
        ("Retreat at", "Chance", "Points lost", "Armies saved"),
        [(row.limit or "never", Chance(row.conquest), 100 * row.chance_lost, row.armies_saved) for row in rows],
    )


def odds_map(table: OddsMap) -> Sheet:
    headings = ("Attackers \\ Defenders", *map(str, range(1, table.size + 1)))
    return Sheet(headings, table.size, lambda row: (row + 1, *map(Chance, table.chances[row])))
