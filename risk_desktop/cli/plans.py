"""`risk-odds route`, `needed` and `garrison`."""

from argparse import Namespace
from dataclasses import replace

from risk_desktop.cli.answer import Answer, edition_of, optional, page, seed_of
from risk_desktop.cli.terminal import complain, with_progress
from risk_desktop.engine import limits
from risk_desktop.engine.plans.garrison import best_garrison
from risk_desktop.engine.plans.needed import attackers_needed
from risk_desktop.engine.plans.route import Route, Territory, solve_route
from risk_desktop.engine.simulate.routes import simulate_route
from risk_desktop.language import N_
from risk_desktop.report import grammar, plan_words, result_json, result_rows, route_grammar, words


def _territories(typed: list[str], arguments: Namespace) -> tuple[tuple[Territory, ...], route_grammar.TypedRoute]:
    edition, leave = edition_of(arguments), optional(arguments.leave, limits.LEAVE)
    read = route_grammar.route(" ".join(typed), edition)
    steps = (replace(step, leave=step.leave or leave) for step in read.steps)
    return tuple(step.territory(edition, arguments.modifiers) for step in steps), read


def _names(read: route_grammar.TypedRoute) -> list[str]:
    """Call once there is an answer, as it also tells how the route was read: bad input gets one line and no more."""
    if read.note:
        complain(read.note)
    return [step.name for step in read.steps]


def route_answer(arguments: Namespace) -> Answer:
    first, *rest = grammar.sides(arguments.words)
    attackers = grammar.whole(first, edition_of(arguments).rules.army_limit(N_("Attackers"), plan=True))
    territories, read = _territories(rest, arguments)
    route = Route(attackers, territories, grammar.whole(arguments.retreat_at, limits.RETREAT))
    times = optional(arguments.times, limits.ROUTES)
    seed = seed_of(arguments, times)
    run = with_progress(simulate_route(route, times, seed)) if times else None
    odds = with_progress(solve_route(route))
    document = result_json.route(odds) | ({"simulated": result_json.simulated_routes(run)} if run else {})
    names = _names(read)
    sheet = result_rows.route(odds, run, names)
    details = words.sentences(plan_words.route_details(odds, names), plan_words.moving_in(odds))
    return Answer(
        document, page(plan_words.route_headline(odds), details, words.simulated(run, seed=True), sheet), sheet
    )


def needed_answer(arguments: Namespace) -> Answer:
    territories, read = _territories(arguments.words, arguments)
    chance, retreat_at = grammar.chance(arguments.chance), grammar.whole(arguments.retreat_at, limits.RETREAT)
    needed = with_progress(attackers_needed(territories, chance, retreat_at))
    sheet = result_rows.route(needed.odds, names=_names(read))
    text = page(plan_words.needed_headline(needed), plan_words.needed_details(needed), sheet)
    return Answer(result_json.needed(needed), text, sheet)


def garrison_answer(arguments: Namespace) -> Answer:
    rules = edition_of(arguments).rules_with(arguments.modifiers)
    attackers = grammar.whole(arguments.attackers, rules.army_limit(N_("Attackers"), plan=True))
    armies = grammar.whole(arguments.armies, rules.army_limit(N_("Armies"), plan=True))
    territories = grammar.whole(arguments.territories, limits.TERRITORIES)
    garrison = with_progress(best_garrison(attackers, armies, territories, rules))
    sheet = result_rows.route(garrison.odds)
    text = page(plan_words.garrison_headline(garrison), plan_words.garrison_details(garrison), sheet)
    return Answer(result_json.garrison(garrison), text, sheet)
