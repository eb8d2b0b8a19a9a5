"""Results as JSON objects. Every key here is kept for good."""

from collections.abc import Iterable

from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.engine.plans.garrison import Garrison
from risk_desktop.engine.plans.needed import Needed
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.simulate.rolls import RollSimulation
from risk_desktop.engine.simulate.routes import RouteSimulation
from risk_desktop.engine.simulate.wars import WarSimulation

Document = dict[str, object]


def roll(odds: RollOdds) -> Document:
    return {
        "attacker": odds.attacker,
        "defender": odds.defender,
        "tie": odds.tie,
        "attacker_loses": odds.attacker_loses,
        "defender_loses": odds.defender_loses,
        "outcomes": odds.outcomes,
    }


def simulated_rolls(run: RollSimulation) -> Document:
    return roll(run.tally) | {"outcomes": run.tally.counts, "times": run.times, "seed": run.seed}


def war(odds: WarOdds) -> Document:
    return {
        "conquest": odds.conquest,
        "attackers_left": odds.attackers_left,
        "defenders_left": odds.defenders_left,
        "dropped": odds.dropped,
        "outcomes": odds.outcomes,
    }


def simulated_wars(run: WarSimulation) -> Document:
    endings = run.endings
    return {
        "conquest": run.conquest,
        "attackers_left": endings.mean(endings.attackers),
        "defenders_left": endings.mean(endings.defenders),
        "outcomes": [(attackers, defenders, round(wars)) for attackers, defenders, wars in endings.rows()],
        "times": run.times,
        "seed": run.seed,
    }


def route(odds: RouteOdds) -> Document:
    return {"taken": odds.taken}


def simulated_routes(run: RouteSimulation) -> Document:
    return {"taken": run.taken, "times": run.times, "seed": run.seed}


def needed(answer: Needed) -> Document:
    beyond = {} if answer.attackers else {"more_than": answer.odds.route.attackers}
    return {"attackers": answer.attackers, **beyond, "taken": answer.odds.taken}


def garrison(answer: Garrison) -> Document:
    return {"defenders": answer.defenders, "conquest": answer.odds.conquest, "proven": answer.proven}


def rules(editions: Iterable[Edition]) -> Document:
    return {
        "rules": [
            {
                "name": edition.name,
                "title": edition.title,
                "description": edition.description,
                "modifiers": [
                    {"name": each.name, "title": each.title, "description": each.description, "most": each.most}
                    for each in edition.modifiers
                ],
            }
            for edition in editions
        ]
    }
