"""A plan of attack and a way to hold as JSON. The keys are a promise to scripts."""

from risk_desktop.engine.planner.hold import Hold
from risk_desktop.engine.planner.moves import Move
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.simulate.attacks import AttackSimulation
from risk_desktop.report.result_json import Document


def _border(position: Position, source: int, target: int) -> Document:
    return {"from": position.name(source), "to": position.name(target)}


def _answer(answer: Plan | Hold) -> Document:
    place = {answer.position.name(territory): armies for territory, armies in answer.placement.items()}
    return {"chance": answer.chance, "proven": answer.proven, "place": place}


def _move(position: Position, move: Move) -> Document:
    until = {"armies": move.war.stop.attackers + 1, "defenders": move.look_again_at}
    return _border(position, move.source, move.target) | {"dice": move.dice, "until": until}


def attack(plan: Plan) -> Document:
    steps = [_border(plan.position, step.source, step.target) | {"move_in": step.move_in} for step in plan.course]
    next_move = plan.next and _move(plan.position, plan.next)
    return _answer(plan) | {"next": next_move, "steps": steps, "one_more": plan.one_more}


def simulated(run: AttackSimulation) -> Document:
    return {
        "chance": run.chance,
        "times": run.times,
        "seed": run.seed,
        "fell": run.fell,
        "armies": run.armies.mean.tolist(),
    }


def hold(answer: Hold) -> Document:
    return _answer(answer) | {"weakest": answer.weakest and _border(answer.position, *answer.weakest)}
