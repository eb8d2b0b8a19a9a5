"""What the War tab says."""

from collections.abc import Sequence

from risk_desktop.engine.exact.war import GOOD_CHANCE, War, WarOdds
from risk_desktop.engine.plans.stopping import Retreat, Sendings
from risk_desktop.engine.simulate.wars import Trace
from risk_desktop.report import words
from risk_desktop.report.numbers import count, decimal, whole

_SMALL_COST = 0.05  # of the chance


def mean_losses(attacker: float, defender: float, places: int = 1) -> str:
    return f"On average you lose {decimal(attacker, places)}, they {decimal(defender, places)}."


def losses(odds: WarOdds) -> str:
    """Or, where no dice are thrown, why not."""
    return mean_losses(odds.attacker_loses, odds.defender_loses) if odds.begins else words.war_details(odds)


def armies_needed(war: War, attackers: int | None) -> str:
    """As armies on the territory, which is the number that the player has typed."""
    if attackers is None:
        most = war.rules.army_limit("", stop=war.stop).most
        return f"You need more than {whole(most + 1)} armies for {words.target(GOOD_CHANCE)}."
    if attackers <= war.attackers:
        return f"{whole(attackers + 1)} armies are enough for {words.target(GOOD_CHANCE)}."
    return f"You need {whole(attackers + 1)} armies for {words.target(GOOD_CHANCE)}."


def counts_attackers(war: War) -> str:
    versus = words.versus(war.attackers, war.defenders)
    return f"{versus} counts attackers: with the one that stays, that is {whole(war.attackers + 1)} armies."


def result(trace: Trace) -> str:
    return words.ending(*trace.armies[-1].tolist())


def single_war(trace: Trace) -> str:
    """Of a war that belongs to no list of simulated ones, and so has no number."""
    return f"One war (seed {trace.seed}): {result(trace)} after {count(trace.rolls, 'roll')}."


def listed_war(trace: Trace) -> str:
    return f"War {whole(trace.index + 1)}: {result(trace)} after {count(trace.rolls, 'roll')}."


def stopping_costs(odds: WarOdds, never: Retreat) -> str:
    return f"Stopping costs {decimal(100 * (never.conquest - odds.conquest))} points of chance"


def stopping_saves(odds: WarOdds, never: Retreat) -> str:
    return f"It saves {decimal(odds.attackers_left - never.attackers_left)} attackers on average"


def cheap_stop(rows: Sequence[Retreat]) -> tuple[str, str]:
    """The highest limit that gives up little of the chance, or else the lowest: its cost, and what it saves."""
    cheap = [row for row in rows[1:] if row.chance_lost <= _SMALL_COST * rows[0].conquest]
    row = cheap[-1] if cheap else rows[1]
    cost = (
        f"Stopping at {whole(row.limit)} would cost {'only ' if cheap else ''}{decimal(100 * row.chance_lost)} points"
    )
    return cost, f"It would save {decimal(row.armies_saved)} attackers on average"


def sure_win(sendings: Sendings) -> str:
    if sendings.sure is None:
        return "No number of attackers is sure to win"
    return f"Send {count(sendings.sure, 'attacker')} for a sure win"


def sending_loses(sent: int, lost: float) -> str:
    return f"Sending {whole(sent)} loses {decimal(lost)} on average"
