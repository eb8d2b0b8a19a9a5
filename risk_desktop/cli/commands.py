"""What each `risk-odds` command asks the engine, and what it prints."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from risk_desktop.cli.terminal import complain, with_progress
from risk_desktop.engine import limits
from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.engine.exact.war import War, WarOdds, attackers_for, solve_war
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.engine.plans.garrison import best_garrison
from risk_desktop.engine.plans.route import Route, Territory, attackers_needed, solve_route, stack_limit
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.editions import editions, find_edition
from risk_desktop.engine.rules.rules import Edition, Rules
from risk_desktop.engine.simulate.batches import check_work, chosen_seed
from risk_desktop.engine.simulate.rolls import simulate_rolls
from risk_desktop.engine.simulate.routes import simulate_route
from risk_desktop.engine.simulate.wars import rolls_each, simulate_wars, trace_war
from risk_desktop.report import grammar, result_json, result_rows, words
from risk_desktop.report.result_json import Document
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.files import data_folder
from risk_desktop.store.house_rules import SavedRules

_MOST_ENDINGS_SHOWN = 30


@dataclass(frozen=True)
class _Answer:
    document: Document
    text: Iterable[str]
    sheet: Sheet


def _optional(text: str | None, limit: Limit) -> int | None:
    return None if text is None else grammar.whole(text, limit)


def _seed(arguments: Namespace, throws_dice: object) -> int:
    seed = _optional(arguments.seed, limits.SEED)
    if seed is not None and not throws_dice:
        flags = "--times N, --trace or --list N" if "trace" in arguments else "--times N"
        raise InputError(f"--seed {seed} has no dice to throw: add {flags}.")
    return chosen_seed(seed)


def _page(*parts: str | Sheet | None) -> Iterator[str]:
    for part in filter(None, parts):
        yield from [part] if isinstance(part, str) else chain([""], part.aligned())


def _roll(arguments: Namespace, _: Edition, rules: Rules) -> _Answer:
    attack = grammar.whole(arguments.attack_dice, limits.ATTACK_DICE)
    defence = grammar.whole(arguments.defence_dice, limits.DEFENCE_DICE)
    times = _optional(arguments.times, limits.ROLLS)
    seed = _seed(arguments, times)
    odds = roll_odds(attack, defence, rules=rules)
    run = with_progress(simulate_rolls(attack, defence, rules, times, seed)) if times else None
    document = result_json.roll(odds) | ({"simulated": result_json.simulated_rolls(run)} if run else {})
    sheet = result_rows.roll_losses(odds, run)
    headline = f"{words.versus(attack, defence)}: {words.roll_headline(odds)}"
    details = words.roll_details(odds), words.rule_of_thumb(rules), words.simulated(run)
    return _Answer(document, _page(headline, *details, result_rows.roll_winners(odds, run), sheet), sheet)


def _war_text(odds: WarOdds, endings: Sheet, simulated: str | None) -> Iterator[str]:
    war = odds.war
    good = words.attackers_for(war, with_progress(attackers_for(war)))
    yield f"{words.versus(war.attackers, war.defenders)}: {words.war_headline(odds.conquest)}"
    note = words.BLITZ_NOTE if war.rules.balanced_blitz else None
    yield from _page(words.sentences(words.war_details(odds), good), words.means(odds), note, simulated)
    if endings.length <= _MOST_ENDINGS_SHOWN:
        yield from _page(endings)
    else:
        running = odds.endings.weights.cumsum()
        usual = (odds.outcomes[index] for index in np.searchsorted(running, [0.1, 0.5, 0.9]))
        worse, middle, better = (words.ending(attackers, defenders) for attackers, defenders, _ in usual)
        yield f"\n1 in 10 is this bad or worse:    {worse}\nThe middle outcome:              {middle}"
        yield f"1 in 10 is this good or better:  {better}\nAdd --json or --csv FILE for every outcome."


def _war(arguments: Namespace, _: Edition, rules: Rules) -> _Answer:
    attackers = grammar.whole(arguments.attackers, rules.army_limit("Attackers"))
    defenders = grammar.whole(arguments.defenders, rules.army_limit("Defenders"))
    war = War(attackers, defenders, rules, stop_rules.retreat_at(grammar.whole(arguments.retreat_at, limits.RETREAT)))
    times, listed = _optional(arguments.times, limits.WARS), _optional(arguments.list, limits.LISTED)
    seed = _seed(arguments, times or listed or arguments.trace)
    check_work(max(times or 0, listed or 0), rolls_each(war), "wars")
    trace = with_progress(trace_war(war, seed)) if arguments.trace else None
    odds = with_progress(solve_war(war))
    run = with_progress(simulate_wars(war, times, seed, listed or 1)) if times else None
    document = result_json.war(odds) | ({"simulated": result_json.simulated_wars(run)} if run else {})
    sheet = result_rows.endings(odds, run)
    text = [_war_text(odds, sheet, words.simulated(run))]
    if listed:
        if not run or run.times < listed:
            run = with_progress(simulate_wars(war, listed, seed, listed))
        finals = run.listed
        sheet = result_rows.listed_wars(finals)
        document |= {"wars": finals.tolist(), "seed": seed}
        text.append(_page(f"\nThe first wars of seed {seed}:", sheet))
    if trace:
        sheet = result_rows.rolls(trace)
        document |= {"trace": trace.armies.tolist(), "seed": seed}
        text.append(_page(f"\n{words.one_war(trace)}", sheet))
    return _Answer(document, chain(*text), sheet)


def _territories(arguments: Namespace, edition: Edition) -> tuple[Territory, ...]:
    leave = grammar.whole(arguments.leave, limits.LEAVE)
    stops = grammar.route(" ".join(arguments.route), edition)
    return tuple(replace(stop, leave=leave).territory(edition, arguments.modifiers) for stop in stops)


def _route(arguments: Namespace, edition: Edition, _: Rules) -> _Answer:
    territories = _territories(arguments, edition)
    route = Route(grammar.whole(arguments.attackers, stack_limit(territories)), territories)
    times = _optional(arguments.times, limits.ROUTES)
    seed = _seed(arguments, times)
    run = with_progress(simulate_route(route, times, seed)) if times else None
    odds = with_progress(solve_route(route))
    document = result_json.route(odds) | ({"simulated": result_json.simulated_routes(run)} if run else {})
    sheet = result_rows.route(odds, run)
    text = _page(words.route_headline(odds), words.route_details(odds), words.simulated(run), sheet)
    return _Answer(document, text, sheet)


def _needed(arguments: Namespace, edition: Edition, _: Rules) -> _Answer:
    needed = with_progress(attackers_needed(_territories(arguments, edition), grammar.chance(arguments.chance)))
    sheet = result_rows.route(needed.odds)
    return _Answer(
        result_json.needed(needed), _page(words.needed_headline(needed), words.needed_details(needed), sheet), sheet
    )


def _garrison(arguments: Namespace, _: Edition, rules: Rules) -> _Answer:
    attackers = grammar.whole(arguments.attackers, rules.army_limit("Attackers", plan=True))
    armies = grammar.whole(arguments.armies, rules.army_limit("Armies", plan=True))
    territories = grammar.whole(arguments.territories, limits.TERRITORIES)
    garrison = with_progress(best_garrison(attackers, armies, territories, rules))
    sheet = result_rows.route(garrison.odds)
    text = _page(words.garrison_headline(garrison), words.garrison_details(garrison), sheet)
    return _Answer(result_json.garrison(garrison), text, sheet)


def _rules(_: Namespace, chosen: Edition, __: Rules) -> _Answer:
    shelf = SavedRules.read(data_folder())
    for problem in shelf.problems:
        complain(problem)
    known = list(dict.fromkeys([*editions(), *shelf.editions, chosen]))
    text: list[str] = []
    rows: list[tuple[str, str, str]] = []
    for edition in known:
        text.append(f"{edition.name}: {edition.title.removesuffix('.')}. {edition.description}".rstrip())
        text += [f"    --with {modifier.name}: {modifier.description}" for modifier in edition.modifiers]
        rows.append((edition.name, "", edition.description))
        rows += [(edition.name, modifier.name, modifier.description) for modifier in edition.modifiers]
    return _Answer(result_json.rules(known), text, Sheet.of(("Rules", "Modifier", "Description"), rows))


_COMMANDS: dict[str, Callable[[Namespace, Edition, Rules], _Answer]] = {
    "roll": _roll,
    "war": _war,
    "route": _route,
    "needed": _needed,
    "garrison": _garrison,
    "rules": _rules,
}


def answer(arguments: Namespace) -> Iterable[str]:
    """The lines to print."""
    edition = editions()[0]
    if arguments.rules is not None:
        edition = find_edition(arguments.rules, SavedRules.read(data_folder()).editions)
    result = _COMMANDS[arguments.command](arguments, edition, edition.rules_with(arguments.modifiers))
    if arguments.csv is not None:
        with_progress(result.sheet.save_csv(Path(arguments.csv)))
    return [json.dumps(result.document)] if arguments.json else result.text
