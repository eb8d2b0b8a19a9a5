"""A plan of attack and a way to hold as JSON. The keys are a promise to scripts."""

from risk_desktop.report.result_json import Document
from risk_desktop.search.best_play.course import Move, Step
from risk_desktop.search.best_play.plan import Plan
from risk_desktop.search.best_play.position import Position
from risk_desktop.search.best_play.simulation import AttackSimulation


def _border(position: Position, source: int, target: int) -> Document:
    return {"from": position.name(source), "to": position.name(target)}


def _answer(plan: Plan) -> Document:
    place = {plan.position.name(territory): armies for territory, armies in plan.placement.items()}
    position, move = plan.position, plan.fortify
    return {
        "chance": plan.chance,
        "proven": plan.proven,
        "exact": plan.exact,
        "place": place,
        "fortify": move and _border(position, move.source, move.target) | {"armies": move.armies},
        "weakest": _border(position, plan.weakest[0], plan.weakest[-1]) if plan.weakest else None,
    }


def _move(position: Position, move: Move) -> Document:
    until = {"armies": move.war.stop.attackers + 1, "defenders": move.look_again_at}
    return _border(position, move.source, move.target) | {"dice": move.dice, "until": until}


def _step(position: Position, step: Step) -> Document:
    return _border(position, *step.border) | {"move_in": step.move_in}


def attack(plan: Plan) -> Document:
    return _answer(plan) | {
        "take_chance": plan.take_chance,
        "next": plan.next and _move(plan.position, plan.next),
        "steps": [_step(plan.position, step) for step in plan.course if step.move_in],
        "battles": [_step(plan.position, step) | {"dice": step.move.dice} for step in plan.course],
        "one_more": plan.one_more,
        "advised": plan.advised,
        "to_even": plan.to_even or None,
    }


def simulated(run: AttackSimulation) -> Document:
    return {
        "chance": run.chance,
        "times": run.times,
        "seed": run.seed,
        "fell": run.fell,
        "armies": run.armies.mean.tolist(),
    }


def hold(plan: Plan) -> Document:
    return _answer(plan)
