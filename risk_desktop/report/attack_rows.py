"""A plan of attack, its simulation and a way to hold, as rows."""

from risk_desktop.language import N_
from risk_desktop.report.spreadsheet import Chance, Row, Sheet, Words
from risk_desktop.search.best_play.simulation import AttackSimulation
from risk_desktop.search.plan import Plan


def course(plan: Plan) -> Sheet:
    """Its conquests."""
    rows: list[Row] = [
        (number, *(Words.by(plan.board.map.title_of, each) for each in step.border), step.move_in, step.left)
        for number, step in enumerate((step for step in plan.course if step.move_in), 1)
    ]
    return Sheet.of((N_("Step"), N_("From"), N_("Take"), N_("Move in"), N_("Leave")), rows)


def simulation(run: AttackSimulation) -> Sheet:
    """The armies are mine in all, just after so many conquests."""
    armies = zip(run.fell, run.armies.mean.tolist(), run.armies.low.tolist(), run.armies.high.tolist(), strict=False)
    rows: list[Row] = [(taken, Chance(share), *rest) for taken, (share, *rest) in enumerate(armies)]
    return Sheet.of(
        (N_("Territories taken"), N_("Turns that ended so"), N_("Mean armies then"), N_("Low (10%)"), N_("High (90%)")),
        rows,
    )


def hold(plan: Plan, territories: list[int]) -> Sheet:
    rows: list[Row] = []
    for territory in territories:
        armies, placed = plan.board.holdings[territory].armies or 1, plan.placement.get(territory, 0)
        rows.append((Words.by(plan.board.map.title_of, territory), armies, placed, armies + placed))
    return Sheet.of((N_("Territory"), N_("Armies"), N_("Place"), N_("Then")), rows)
