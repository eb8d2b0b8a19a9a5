"""The charts of when to stop."""

from collections.abc import Sequence

from risk_desktop.engine.plans.stopping import Retreat
from risk_desktop.gui.charts.figure import (
    Axis,
    Dots,
    Figure,
    Line,
    Mark,
    nearest,
    percent_axis,
)
from risk_desktop.report import result_rows, words
from risk_desktop.report.numbers import short


def retreats(rows: Sequence[Retreat], chosen: int) -> tuple[Figure, Figure]:
    """The chance that each limit leaves, and the armies that it saves."""
    x = [row.limit for row in rows]
    across = Axis("Retreat at", -0.5, x[-1] + 0.5, least=0)

    def figure(down: Axis, values: list[float]) -> Figure:
        marks: list[Mark] = [Line("attacker", x, values), Dots("ink", [x[chosen]], [values[chosen]], 10)]
        return Figure(
            across, down, marks, result_rows.retreats(rows), lambda at, _: words.retreat_details(rows[nearest(x, at)])
        )

    chances, saved = [row.conquest for row in rows], [row.armies_saved for row in rows]
    armies = Axis("Attackers saved", min(saved) - 0.03 * max(*saved, 1), max(*saved, 1) * 1.08, short, whole=False)
    return figure(percent_axis("Chance", max(*chances, 0.001) * 1.08), chances), figure(armies, saved)
