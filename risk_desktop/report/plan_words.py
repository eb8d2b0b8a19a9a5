"""Routes, the armies that they take, and garrisons, in a player's words."""

from collections import Counter
from collections.abc import Sequence

from risk_desktop.engine.plans.garrison import Garrison
from risk_desktop.engine.plans.needed import Needed
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.language import _, ngettext
from risk_desktop.report import war_words
from risk_desktop.report.numbers import percent, whole
from risk_desktop.report.route_grammar import RouteStep
from risk_desktop.report.words import sentences, target


def place(index: int, names: Sequence[str] = ()) -> str:
    """A territory's name, or else its number."""
    return names[index] if index < len(names) and names[index] else _("Territory {number}", number=index + 1)


def route_headline(odds: RouteOdds) -> str:
    chance = percent(odds.conquest)
    match len(odds.taken):
        case 1:
            return _("{chance} to take it", chance=chance)
        case 2:
            return _("{chance} to take both", chance=chance)
    return _("{chance} to take all {territories}", chance=chance, territories=len(odds.taken))


def moving_in(odds: RouteOdds) -> str:
    """What the rules hold back from the next war."""
    route, rules = odds.route, odds.route.territories[0].rules
    if len(odds.taken) == 1:
        return ""
    if rules.most_move_in < route.attackers:
        return ngettext(
            "Under these rules at most {count} army moves into a conquest.",
            "Under these rules at most {count} armies move into a conquest.",
            rules.most_move_in,
        )
    if rules.leave_on_border > 1 and route.leaves_by_rule(0):
        return _("Under these rules {armies} armies stay behind on each move.", armies=rules.leave_on_border)
    return ""


def route_details(odds: RouteOdds, names: Sequence[str]) -> str:
    if odds.route.attackers <= odds.route.retreat_at:
        return _("No dice are thrown: the limit is reached.")
    if odds.conquest == 0 and None in odds.arriving:
        return _(
            "The stack runs out: it never gets beyond {territory}.",
            territory=place(odds.arriving.index(None) - 1, names),
        )
    likely = sum(chance >= 0.5 for chance in odds.taken)
    if likely < len(odds.taken) or odds.armies_at_end is None:
        return _("More often than not, {territory} is not taken.", territory=place(likely, names))
    armies = round(odds.armies_at_end)
    return ngettext(
        "A win leaves about {count} army at the end.", "A win leaves about {count} armies at the end.", armies
    )


def needed_headline(needed: Needed) -> str:
    attackers, chance = needed.odds.route.attackers, target(needed.chance)
    if needed.attackers is None:
        return _("More than {attackers} attackers for {chance}", attackers=attackers, chance=chance)
    return ngettext("{count} attacker for {chance}", "{count} attackers for {chance}", attackers, chance=chance)


def needed_details(needed: Needed) -> str:
    gives = ngettext(
        "With {count} attacker ({armies} on the territory) the chance is {chance}.",
        "With {count} attackers ({armies} on the territory) the chance is {chance}.",
        needed.odds.route.attackers,
        armies=needed.odds.route.attackers + 1,
        chance=percent(needed.odds.conquest),
    )
    return sentences(gives, moving_in(needed.odds))


def armies_needed(needed: Needed, attackers: int) -> str:
    """In armies on the territory, as the window counts them."""
    return war_words.armies_for(needed.chance, needed.attackers, attackers, needed.odds.route.attackers)


def chance_with(armies: int, chance: float) -> str:
    return _("{armies} armies: {chance}", armies=armies, chance=percent(chance))


def extras(step: RouteStep, edition: Edition) -> str:
    """All that a territory of a route has besides its defenders."""
    modifiers = Counter(edition.modifier(name).shown_title for name in step.modifiers)
    titles = [title if times == 1 else f"{times} \u00d7 {title}" for title, times in modifiers.items()]
    staying = [ngettext("{count} stays", "{count} stay", step.leave)] if step.leave else []
    return ", ".join(staying + titles)


def link(title: str, defenders: int, extras: str, taken: float | None) -> str:
    held = ngettext("{territory}: {count} defender.", "{territory}: {count} defenders.", defenders, territory=title)
    chance = "" if taken is None else _("Taken {chance} of the time.", chance=percent(taken))
    return sentences(held, extras and f"{extras}.", chance)


def garrison_headline(garrison: Garrison) -> str:
    match garrison.defenders:
        case (only,):
            return _("All {armies} on the one territory", armies=only)
        case (front, back):
            return _("{front} in front, {back} at the back", front=front, back=back)
        case (front, middle, back):
            return _("{front} in front, {middle} next, {back} at the back", front=front, middle=middle, back=back)
        case (front, *between, back) if len(set(between)) == 1:
            values = {"front": front, "middle": between[0], "territories": len(between), "back": back}
            return _("{front} in front, {middle} on each of the next {territories}, {back} at the back", **values)
    return _("From front to back: {armies}", armies=", ".join(map(whole, garrison.defenders)))


def garrison_details(garrison: Garrison) -> str:
    search = (
        _("No split does better.") if garrison.proven else _("A better split may exist: there are too many to try.")
    )
    return sentences(
        _("The stack takes them all {chance} of the time.", chance=percent(garrison.odds.conquest)), search
    )
