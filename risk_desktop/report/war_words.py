"""What the War tab says. It counts the armies on a territory, which for the attacker is one more than attack."""

from risk_desktop.engine.exact.endings import Spread
from risk_desktop.engine.exact.war import GOOD_CHANCE, War, WarOdds
from risk_desktop.engine.plans.stopping import Retreat, Sending, Sendings
from risk_desktop.engine.simulate.wars import Trace
from risk_desktop.language import _, ngettext
from risk_desktop.report import words
from risk_desktop.report.numbers import decimal, percent, whole


def mean_losses(attacker: float, defender: float, places: int = 1) -> str:
    return _(
        "On average you lose {yours}, they {theirs}.", yours=decimal(attacker, places), theirs=decimal(defender, places)
    )


def losses(odds: WarOdds) -> str:
    """Or, where no dice are thrown, why not."""
    return mean_losses(odds.attacker_loses, odds.defender_loses) if odds.begins else words.why_no_dice(odds)


def armies_for(chance: float, needed: int | None, attackers: int, most: int) -> str:
    """The three counts are of attackers. `needed` is None where even `most` fall short."""
    wanted = words.target(chance)
    if needed is None:
        return _("You need more than {armies} armies for {chance}.", armies=most + 1, chance=wanted)
    if needed <= attackers:
        return _("{armies} armies are enough for {chance}.", armies=needed + 1, chance=wanted)
    return _("You need {armies} armies for {chance}.", armies=needed + 1, chance=wanted)


def armies_needed(war: War, attackers: int | None) -> str:
    return armies_for(GOOD_CHANCE, attackers, war.attackers, war.rules.army_limit("", stop=war.stop).most)


def counts_attackers(war: War) -> str:
    sides, armies = words.versus(war.attackers, war.defenders), war.attackers + 1
    return _("{sides} counts attackers: with the one that stays, that is {armies} armies.", sides=sides, armies=armies)


def standing(attackers: int, defenders: int) -> str:
    """The armies on the two territories, as a score."""
    return f"{whole(attackers + 1)} : {whole(defenders)}"


def mean_and_range(armies: Spread, moment: int) -> str:
    mean, low, high = decimal(armies.mean[moment]), armies.low[moment], armies.high[moment]
    return _("{mean} ({low} to {high})", mean=mean, low=low, high=high)


def at_least(odds: WarOdds, attackers: int) -> str:
    return _("{armies} or more armies left: {chance}", armies=attackers + 1, chance=percent(odds.at_least(attackers)))


def result(trace: Trace) -> str:
    attackers, defenders = trace.armies[-1].tolist()
    if not defenders:
        return _("You win with {armies} armies left", armies=attackers + 1)
    if not attackers:
        return ngettext("They hold with {count} army left", "They hold with {count} armies left", defenders)
    return _("You stop at {armies} armies against {defenders}", armies=attackers + 1, defenders=defenders)


def single_war(trace: Trace) -> str:
    """Of a war that belongs to no list of simulated ones, and so has no number."""
    return ngettext("This war took {count} roll.", "This war took {count} rolls.", trace.rolls)


def stopping(odds: WarOdds, never: Retreat) -> tuple[str, str]:
    """What the chosen stop rule costs, and what it saves."""
    cost, saved = 100 * (never.conquest - odds.conquest), odds.attackers_left - never.attackers_left
    return _("Stopping costs {points} points of chance", points=decimal(cost)), _saves(saved)


def _saves(armies: float) -> str:
    return _("It saves {armies} armies on average", armies=decimal(armies))


def advice(paying: Retreat | None) -> tuple[str, str]:
    """The limit that pays with its cost, and what it saves."""
    if paying is None:
        return _("No limit pays in this war"), ""
    armies, points = paying.limit + 1, decimal(100 * paying.chance_lost)
    return _("Stopping at {armies} pays: it costs {points} points", armies=armies, points=points), _saves(
        paying.armies_saved
    )


def retreat_details(row: Retreat) -> str:
    chance = percent(row.conquest)
    if not row.limit:
        return _(
            "Fighting to the end: {chance} to conquer, and {armies} armies left on average.",
            chance=chance,
            armies=decimal(row.attackers_left + 1),
        )
    return _(
        "Stopping at {armies} armies: {chance} to conquer. It costs {points} points and saves {saved} armies.",
        armies=row.limit + 1,
        chance=chance,
        points=decimal(100 * row.chance_lost),
        saved=decimal(row.armies_saved),
    )


def sure_win(sendings: Sendings) -> str:
    if sendings.sure is None:
        return _("No stack is sure to win")
    return _("{armies} armies are sure to win", armies=sendings.sure + 1)


def sending_loses(sent: int, lost: float) -> str:
    return _("With {armies} armies you lose {lost} on average", armies=sent + 1, lost=decimal(lost))


def sending_details(row: Sending) -> str:
    chance, lost = percent(row.conquest), decimal(row.lost)
    return _(
        "With {armies} armies: {chance} to conquer, and {lost} lost on average.",
        armies=row.sent + 1,
        chance=chance,
        lost=lost,
    )
