"""A plan of attack, its simulation and a way to hold, as rows."""

from risk_desktop.engine.planner.hold import Hold
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.simulate.attacks import AttackSimulation
from risk_desktop.report.spreadsheet import Chance, Row, Sheet


def course(plan: Plan) -> Sheet:
    name = plan.position.name
    rows: list[Row] = [
        (number, name(step.source), name(step.target), step.move_in, step.left)
        for number, step in enumerate(plan.course, 1)
    ]
    return Sheet.of(("Step", "From", "Take", "Move in", "Leave"), rows)


def simulation(run: AttackSimulation) -> Sheet:
    """The armies are mine in all, just after so many conquests."""
    armies = zip(run.fell, run.armies.mean.tolist(), run.armies.low.tolist(), run.armies.high.tolist(), strict=False)
    rows: list[Row] = [(taken, Chance(share), *rest) for taken, (share, *rest) in enumerate(armies)]
    return Sheet.of(("Territories taken", "Turns that ended so", "Mean armies then", "Low (10%)", "High (90%)"), rows)


def hold(answer: Hold) -> Sheet:
    rows: list[Row] = []
    for mark in answer.position.mine:
        placed = answer.placement.get(mark.territory, 0)
        rows.append((answer.position.name(mark.territory), mark.armies, placed, mark.armies + placed))
    return Sheet.of(("Territory", "Armies", "Place", "Then"), rows)
