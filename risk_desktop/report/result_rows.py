"""Each result as rows and columns. A file's columns are kept for good: new ones go at the end."""

from collections.abc import Sequence
from dataclasses import replace

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.attrition import Attrition
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.engine.plans.odds_map import OddsMap
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.plans.stopping import Retreat, Sending
from risk_desktop.engine.simulate.batches import interval
from risk_desktop.engine.simulate.rolls import RollSimulation
from risk_desktop.engine.simulate.routes import RouteSimulation
from risk_desktop.engine.simulate.wars import Trace, WarSimulation
from risk_desktop.language import N_
from risk_desktop.report import war_words, words
from risk_desktop.report.spreadsheet import Chance, Row, Sheet, Words

WINNERS = (N_("Attacker"), N_("Tie"), N_("Defender"))
_ARMIES = N_("Armies on the territory")  # after a column that counts attackers
_SAMPLED = (N_("Simulated"), N_("95% from"), N_("95% to"))


def versus(attackers: int, defenders: int) -> Words:
    return Words(words.VERSUS, attackers=attackers, defenders=defenders)


def winners(odds: RollOdds) -> tuple[float, float, float]:
    return odds.attacker, odds.tie, odds.defender


def _sampled(share: float, times: int) -> list[Chance]:
    return [Chance(value) for value in (share, *interval(share, times))]


def roll_winners(odds: RollOdds, run: RollSimulation | None) -> Sheet:
    rows: list[Row] = [(Words(name), Chance(chance)) for name, chance in zip(WINNERS, winners(odds), strict=True)]
    if run:
        rows = [(*row, *_sampled(share, run.times)) for row, share in zip(rows, winners(run.tally), strict=True)]
    return Sheet.of((N_("Winner"), N_("Exact"), *(_SAMPLED if run else ())), rows)


def roll_losses(odds: RollOdds, run: RollSimulation | None) -> Sheet:
    shares = {(lost, won): share for lost, won, share in run.tally.outcomes} if run else {}
    rows = [
        (lost, won, Chance(chance), *(_sampled(shares[lost, won], run.times) if run else ()))
        for lost, won, chance in odds.outcomes
    ]
    return Sheet.of((N_("Attacker loses"), N_("Defender loses"), N_("Exact"), *(_SAMPLED if run else ())), rows)


def settling(run: RollSimulation) -> Sheet:
    return Sheet.of((N_("Rolls"), *WINNERS), [(tally.total, *map(Chance, winners(tally))) for tally in run.history])


def _with_counts(exact: Endings, counts: Endings) -> Sheet:
    every = exact + counts
    known: list[dict[tuple[int, int], float]] = []

    def row(index: int) -> Row:
        if not known:
            known.extend({(a, d): weight for a, d, weight in endings.rows()} for endings in (exact, counts))
        armies = int(every.attackers[index]), int(every.defenders[index])
        wars = known[1].get(armies, 0.0)
        return *armies, Chance(known[0].get(armies, 0.0)), Chance(wars / counts.total), round(wars)

    return Sheet(
        (N_("Attackers left"), N_("Defenders left"), N_("Exact"), N_("Simulated"), N_("Wars")), len(every.weights), row
    )


def endings(odds: WarOdds, run: WarSimulation | None) -> Sheet:
    exact = odds.endings
    if run:
        return _with_counts(exact, run.endings)
    return Sheet(
        (N_("Attackers left"), N_("Defenders left"), N_("Exact")),
        len(exact.weights),
        lambda i: (int(exact.attackers[i]), int(exact.defenders[i]), Chance(exact.weights[i])),
    )


def attrition(course: Attrition) -> Sheet:
    columns = [column for side in (course.attackers, course.defenders) for column in (side.mean, side.low, side.high)]
    headings = (
        N_("Attackers mean"),
        N_("Attackers 10%"),
        N_("Attackers 90%"),
        N_("Defenders mean"),
        N_("Defenders 10%"),
        N_("Defenders 90%"),
    )
    return Sheet((N_("Roll"), *headings), len(course.rolls), lambda i: [c[i].item() for c in (course.rolls, *columns)])


def listed_wars(finals: Ints) -> Sheet:
    return Sheet((N_("War"), N_("Attackers"), N_("Defenders")), len(finals), lambda i: (i + 1, *finals[i].tolist()))


def rolls(trace: Trace) -> Sheet:
    def row(index: int) -> Row:
        throw, left = trace.throw(index), trace.armies[index + 1].tolist()
        return index + 1, words.dice(throw.attack), words.dice(throw.defence), versus(*left)

    return Sheet((N_("Roll"), N_("Attack"), N_("Defence"), N_("Left")), trace.rolls, row)


def _in_armies(sheet: Sheet, kept: int, sides: Ints) -> Sheet:
    """For the window: so many of the first columns, and then the armies on the two territories.

    Its file has all of the columns, and those armies after them.
    """
    shown = Sheet(
        (*sheet.headings[:kept], N_("Armies")),
        sheet.length,
        lambda i: (*sheet.row(i)[:kept], war_words.standing(*sides[i].tolist())),
    )
    saved = Sheet(
        (*sheet.headings, N_("Attacker's armies"), N_("Defender's armies")),
        sheet.length,
        lambda i: (*sheet.row(i), int(sides[i, 0]) + 1, int(sides[i, 1])),
    )
    return replace(shown, in_file=saved)


def listed_wars_in_armies(finals: Ints) -> Sheet:
    return _in_armies(listed_wars(finals), 1, finals)


def rolls_in_armies(trace: Trace) -> Sheet:
    return _in_armies(rolls(trace), 3, trace.armies[1:])


def route(odds: RouteOdds, run: RouteSimulation | None = None, names: Sequence[str] = ()) -> Sheet:
    rows = []
    for index, territory in enumerate(odds.route.territories):
        name = names[index] if index < len(names) and names[index] else index + 1
        stack = (column[index + 1].item() for column in (odds.stack.mean, odds.stack.low, odds.stack.high))
        sampled = [Chance(run.taken[index])] if run else []
        rows.append((name, territory.defenders, Chance(odds.taken[index]), *sampled, *stack))
    sampled_heading = [N_("Simulated")] if run else []
    return Sheet.of(
        (N_("Territory"), N_("Defenders"), N_("Taken"), *sampled_heading, N_("Mean stack"), N_("10%"), N_("90%")), rows
    )


def curve(attackers: Ints, chances: Floats) -> Sheet:
    def row(index: int) -> Row:
        gain = (chances[index] - chances[index - 1]) / (attackers[index] - attackers[index - 1]) if index else None
        size = int(attackers[index])
        return size, Chance(chances[index]), None if gain is None else 100 * float(gain), size + 1

    return Sheet((N_("Attackers"), N_("Chance"), N_("Points for the last army"), _ARMIES), len(attackers), row)


def retreats(rows: Sequence[Retreat]) -> Sheet:
    return Sheet.of(
        (N_("Retreat at"), N_("Chance"), N_("Points lost"), N_("Armies saved"), _ARMIES),
        [
            (
                row.limit or Words(N_("never")),
                Chance(row.conquest),
                100 * row.chance_lost,
                row.armies_saved,
                row.limit + 1,
            )
            for row in rows
        ],
    )


def sendings(rows: Sequence[Sending]) -> Sheet:
    headings = N_("Sent"), N_("Chance"), N_("Mean losses"), _ARMIES
    return Sheet.of(headings, [(row.sent, Chance(row.conquest), row.lost, row.sent + 1) for row in rows])


def odds_map(table: OddsMap) -> Sheet:
    headings = (N_("Attackers \\ Defenders"), *map(str, range(1, table.size + 1)))
    return Sheet(headings, table.size, lambda row: (row + 1, *map(Chance, table.chances[row])))
