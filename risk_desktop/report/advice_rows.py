"""The goals of some advice, as rows."""

from risk_desktop.board.board import Board
from risk_desktop.language import N_
from risk_desktop.report.spreadsheet import Chance, Sheet
from risk_desktop.search.advice import Advice


def goals(board: Board, advice: Advice) -> Sheet:
    names = board.map.territories
    return Sheet.of(
        (N_("Goal"), N_("Take"), N_("Chance"), N_("Defenders"), N_("Mean losses"), N_("Chance to win")),
        [
            (
                goal.kind.value,
                ", ".join(names[each] for each in goal.take),
                Chance(goal.plan.chance),
                goal.plan.defenders,
                goal.outlook.losses,
                Chance(goal.standing),
            )
            for goal in advice.goals
        ],
    )
