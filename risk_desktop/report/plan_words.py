"""Routes, the armies that they take, and garrisons, in a player's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from risk_desktop.engine.plans.garrison import Garrison
from risk_desktop.engine.plans.needed import Needed
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.report.numbers import count, percent, whole
from risk_desktop.report.route_grammar import RouteStep
from risk_desktop.report.words import sentences, target

_MOST_PLACES_IN_WORDS = 4


def place(index: int, names: Sequence[str] = ()) -> str:
    return names[index] if index < len(names) and names[index] else f"territory {index + 1}"


def route_headline(odds: RouteOdds) -> str:
    length = len(odds.taken)
    return f"{percent(odds.conquest)} to take {'it' if length == 1 else 'both' if length == 2 else f'all {length}'}"


def _moving_in(odds: RouteOdds) -> str:
    most = odds.route.territories[0].rules.most_move_in
    if len(odds.taken) == 1 or most >= odds.route.attackers:
        return ""
    return f"Under these rules at most {count(most, 'army moves', 'armies move')} into a conquest."


def _course(odds: RouteOdds, names: Sequence[str]) -> str:
    if odds.route.attackers <= odds.route.retreat_at:
        return "No dice are thrown: the attackers are already down to the retreat limit."
    if odds.conquest == 0 and None in odds.arriving:
        return f"The stack runs out on the way: no attackers get beyond {place(odds.arriving.index(None) - 1, names)}."
    likely = sum(chance >= 0.5 for chance in odds.taken)
    if likely < len(odds.taken) or odds.survivors is None:
        return f"More often than not, the attack fails {'by' if likely else 'at'} {place(likely, names)}."
    return f"A win leaves {count(odds.survivors, 'attacker')} at the end, on average."


def route_details(odds: RouteOdds, names: Sequence[str] = ()) -> str:
    limit = odds.route.retreat_at
    retreat = f"You stop at {count(limit, 'attacker')}." if 0 < limit < odds.route.attackers else ""
    return sentences(retreat, _course(odds, names), _moving_in(odds))


def begin_with(attackers: int, defenders: int) -> str:
    """In armies on the territory, as the War tab shows them."""
    return f"Begin with {whole(attackers + 1)} against {whole(defenders)}"


def needed_headline(needed: Needed) -> str:
    attackers = count(needed.odds.route.attackers, "attacker")
    return f"{attackers if needed.attackers else f'More than {attackers}'} for {target(needed.chance)}"


def needed_details(needed: Needed) -> str:
    attackers = needed.odds.route.attackers
    gives = f"{count(attackers, 'attacker')} ({whole(attackers + 1)} on the territory)"
    return sentences(f"With {gives} the chance is {percent(needed.odds.conquest)}.", _moving_in(needed.odds))


def armies_needed(needed: Needed, *, theirs: bool = False) -> str:
    """In armies on the territory, as the window counts them."""
    if needed.attackers is None:
        return "No stack is enough"
    return f"{'They' if theirs else 'You'} need {whole(needed.attackers + 1)} armies"


def armies_to_spare(needed: Needed, attackers: int, *, theirs: bool = False) -> str:
    if needed.attackers is None:
        return f"{whole(needed.odds.route.attackers + 1)} armies: {percent(needed.odds.conquest)}"
    if needed.attackers > attackers:
        return f"{whole(needed.attackers - attackers)} more than {'they' if theirs else 'you'} have"
    return f"{whole(attackers - needed.attackers)} to spare" if attackers > needed.attackers else "Just enough"


def extras(step: RouteStep, edition: Edition) -> str:
    """All that a territory of a route has besides its defenders."""
    modifiers = Counter(edition.modifier(name).title for name in step.modifiers)
    titles = [title if times == 1 else f"{times} \u00d7 {title}" for title, times in modifiers.items()]
    return ", ".join([f"Leave {whole(step.leave)}"] * (step.leave > 1) + titles)


def chance_on_link(taken: float, *, theirs: bool) -> str:
    return f"Falls {percent(taken)}" if theirs else percent(taken)


def link(title: str, defenders: int, extras: str, taken: float | None) -> str:
    chance = "" if taken is None else f"Taken {percent(taken)} of the time."
    return sentences(f"{title}: {count(defenders, 'defender')}.", extras and f"{extras}.", chance)


def garrison_headline(garrison: Garrison) -> str:
    front, *behind = garrison.defenders
    if not behind:
        return f"All {whole(front)} on the one territory"
    runs = [(armies, len(list(alike))) for armies, alike in groupby(behind[:-1])]
    if len(runs) + 2 > _MOST_PLACES_IN_WORDS:
        return f"From front to back: {', '.join(map(str, garrison.defenders))}"
    middle = (
        f"{whole(armies)} next" if run == 1 else f"{whole(armies)} on each of the next {run}" for armies, run in runs
    )
    return ", ".join([f"{whole(front)} in front", *middle, f"{whole(behind[-1])} at the back"])


def garrison_details(garrison: Garrison) -> str:
    search = "No split does better." if garrison.proven else "A better split may exist: there are too many to try."
    return f"The stack takes them all {percent(garrison.odds.conquest)} of the time. {search}"
