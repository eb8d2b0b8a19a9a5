"""The chart of how the armies dwindle, roll by roll."""

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.attrition import Attrition
from risk_desktop.engine.simulate.wars import Trace
from risk_desktop.gui.charts.figure import Axis, Band, Dash, Dots, Figure, Line, Mark, armies_axis, nearest, thinned
from risk_desktop.report import result_rows, words
from risk_desktop.report.numbers import decimal, whole
from risk_desktop.report.spreadsheet import Sheet

_SIDES: tuple[tuple[str, Dash], ...] = (("attacker", "solid"), ("defender", "dashed"))
_MOST_DOTS = 30


def course_of(trace: Trace) -> Ints:
    shown = thinned(trace.rolls + 1)
    return np.column_stack([shown, trace.armies[shown]])


def _moments(usual: Attrition) -> Ints:
    """Those worth drawing: up to a little after the armies last change."""
    spreads = usual.attackers, usual.defenders
    moving = np.flatnonzero(np.diff(sum(spread.low + spread.high + spread.mean.round() for spread in spreads)))
    return thinned(min(len(usual.rolls), (int(moving[-1]) if moving.size else 0) + 4))


def attrition(
    exact: Attrition | None, course: Ints | None, least_rolls: float = 1, sampled: Attrition | None = None
) -> Figure:
    """`course` is one war, as rows of (rolls, attackers, defenders). It and the `sampled` means are drawn over the
    exact mean and range; without those, the sampled ones stand in their place."""
    usual, marks = exact or sampled, list[Mark]()
    key: list[Mark] = [Line(role, [], [], dash, name=f"{role}s") for role, dash in _SIDES]
    last, most = least_rolls, 1
    if usual:
        spreads, shown = (usual.attackers, usual.defenders), _moments(usual)
        rolls, last, most = usual.rolls[shown], usual.rolls[shown[-1]], max(spread.high[0] for spread in spreads)
        for (role, dash), spread in zip(_SIDES, spreads, strict=True):
            marks.append(Band(role, rolls, spread.low[shown], spread.high[shown]))
            marks.append(Line(role, rolls, spread.mean[shown], dash, 2.5 if course is None else 1))
        key.append(Band("neutral", [], [], [], "80% of wars" if exact else "80% of simulated wars"))
    if exact and sampled and course is None:
        dots = thinned(int(np.searchsorted(sampled.rolls, last, "right")), _MOST_DOTS)
        means = np.concatenate([sampled.attackers.mean[dots], sampled.defenders.mean[dots]])
        marks.append(Dots("ink", np.tile(sampled.rolls[dots], 2), means, 5, "simulated"))
    if course is not None:
        last, most = max(last, int(course[-1, 0])), int(course[0, 1:].max())
        marks += [Line(role, course[:, 0], course[:, 1 + side], dash, 3) for side, (role, dash) in enumerate(_SIDES)]
        marks += [Dots(role, course[-1:, 0], course[-1:, 1 + side], 8) for side, (role, _) in enumerate(_SIDES)]

    def describe(at: float, _: float) -> str:
        parts = []
        if course is not None:
            roll, attackers, defenders = course[nearest(course[:, 0], at)].tolist()
            parts.append(f"After roll {whole(roll)}: {words.versus(attackers, defenders)}.")
        if usual:
            i = nearest(usual.rolls, at)
            ranges = (f"{decimal(s.mean[i])} ({whole(s.low[i])} to {whole(s.high[i])})" for s in spreads)
            parts.append(f"On average {' v '.join(ranges)} after roll {whole(usual.rolls[i])}.")
        return words.sentences(*parts)

    rows = [] if course is None else course.tolist()
    sheet = result_rows.attrition(usual) if usual else Sheet.of(("Roll", "Attackers", "Defenders"), rows)
    across = Axis("Rolls", -0.02 * max(last, 1), 1.02 * max(last, 1), least=0)
    return Figure(across, armies_axis("", most), marks, sheet, describe, key=key)
