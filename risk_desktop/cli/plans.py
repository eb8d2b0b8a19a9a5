"""`risk-odds route`, `needed` and `garrison`."""

from argparse import Namespace
from dataclasses import replace

from risk_desktop.cli.answer import Answer, edition_of, optional, page, seed_of
from risk_desktop.cli.terminal import with_progress
from risk_desktop.engine import limits
from risk_desktop.engine.plans.garrison import best_garrison
from risk_desktop.engine.plans.route import Route, Territory, attackers_needed, solve_route, stack_limit
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.simulate.routes import simulate_route
from risk_desktop.report import grammar, result_json, result_rows, words


def _territories(typed: list[str], arguments: Namespace, edition: Edition) -> tuple[Territory, ...]:
    leave = grammar.whole(arguments.leave, limits.LEAVE)
    stops = grammar.route(" ".join(typed), edition)
    return tuple(replace(stop, leave=leave).territory(edition, arguments.modifiers) for stop in stops)


def route_answer(arguments: Namespace) -> Answer:
    edition = edition_of(arguments)
    attackers, *rest = grammar.sides(arguments.words)
    territories = _territories(rest, arguments, edition)
    route = Route(grammar.whole(attackers, stack_limit(territories)), territories)
    times = optional(arguments.times, limits.ROUTES)
    seed = seed_of(arguments, times)
    run = with_progress(simulate_route(route, times, seed)) if times else None
    odds = with_progress(solve_route(route))
    document = result_json.route(odds) | ({"simulated": result_json.simulated_routes(run)} if run else {})
    sheet = result_rows.route(odds, run)
    text = page(words.route_headline(odds), words.route_details(odds), words.simulated(run), sheet)
    return Answer(document, text, sheet)


def needed_answer(arguments: Namespace) -> Answer:
    edition = edition_of(arguments)
    needed = with_progress(
        attackers_needed(_territories(arguments.words, arguments, edition), grammar.chance(arguments.chance))
    )
    sheet = result_rows.route(needed.odds)
    return Answer(
        result_json.needed(needed), page(words.needed_headline(needed), words.needed_details(needed), sheet), sheet
    )


def garrison_answer(arguments: Namespace) -> Answer:
    rules = edition_of(arguments).rules_with(arguments.modifiers)
    attackers = grammar.whole(arguments.attackers, rules.army_limit("Attackers", plan=True))
    armies = grammar.whole(arguments.armies, rules.army_limit("Armies", plan=True))
    territories = grammar.whole(arguments.territories, limits.TERRITORIES)
    garrison = with_progress(best_garrison(attackers, armies, territories, rules))
    sheet = result_rows.route(garrison.odds)
    text = page(words.garrison_headline(garrison), words.garrison_details(garrison), sheet)
    return Answer(result_json.garrison(garrison), text, sheet)
