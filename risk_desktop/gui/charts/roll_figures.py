"""The charts of a roll."""

from collections.abc import Sequence

import numpy as np

from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.simulate.rolls import RollSimulation
from risk_desktop.gui.charts.figure import Axis, Bars, Caption, Dash, Figure, Line, Mark, nearest, percent_axis
from risk_desktop.report import result_rows
from risk_desktop.report.numbers import count, percent, whole
from risk_desktop.report.spreadsheet import Sheet, cell_text

_ROLES = ("attacker", "neutral", "defender")
_DASHES: tuple[Dash, ...] = ("solid", "dotted", "dashed")


def _bars(title: str, names: Sequence[str], roles: Sequence[str], sheet: Sheet, told: Sequence[str]) -> Figure:
    """From a sheet that ends with the exact chance, or with that, the simulated one and its interval."""
    first = sheet.headings.index("Exact")
    exact, *sampled = np.array([row[first:] for row in sheet], dtype=np.float64).T
    x, role = np.arange(len(names)), np.array(roles)
    shift, width = (0.19, 0.36) if sampled else (0.0, 0.6)
    present = [each for each in _ROLES if each in roles]
    marks: list[Mark] = [Bars(each, x[role == each] - shift, exact[role == each], width) for each in present]
    key: list[Mark] = []
    if sampled:
        share, low, high = sampled
        marks += [Bars(each, x[role == each] + shift, share[role == each], width, pale=True) for each in present]
        strokes_x = np.add.outer(x + shift, [0, 0, -0.06, 0.06, -0.06, 0.06]).ravel()
        strokes_y = np.column_stack([low, high, low, low, high, high]).ravel()
        marks.append(Line("ink", strokes_x, strokes_y, width=1, pairs=True))
        key = [Bars("neutral", [], [], 0, name="exact"), Bars("neutral", [], [], 0, True, "simulated, 95% interval")]
    tops = np.maximum(exact, sampled[2]) if sampled else exact
    captions = [Caption(place, tops[place], percent(exact[place]), room=1) for place in range(len(names))]

    def describe(at: float, _: float) -> str:
        place = nearest(x, at)
        cells = [cell_text(cell) for cell in sheet.row(place)[first:]]
        return f"{told[place]}: {cells[0]}" + (f"; simulated {cells[1]} ({cells[2]} to {cells[3]})" if sampled else "")

    across = Axis(title, -0.55, len(names) - 0.45, lambda place: names[round(place)], named=True)
    return Figure(across, percent_axis("Chance", tops.max() * 1.25), marks, sheet, describe, captions, key)


def winners(odds: RollOdds, run: RollSimulation | None) -> Figure:
    told = ("The attacker wins", "A tie", "The defender wins")
    return _bars("Who loses fewer armies", result_rows.WINNERS, _ROLES, result_rows.roll_winners(odds, run), told)


def losses(odds: RollOdds, run: RollSimulation | None) -> Figure:
    splits = [(lost, won) for lost, won, _ in odds.counts]
    names = [f"{lost}:{won}" for lost, won in splits]
    roles = [_ROLES[1 + (lost > won) - (lost < won)] for lost, won in splits]
    told = [f"The attacker loses {lost} and the defender {won}" for lost, won in splits]
    return _bars("Attacker's : defender's", names, roles, result_rows.roll_losses(odds, run), told)


def settling(odds: RollOdds, run: RollSimulation) -> Figure:
    rolls = np.log10([tally.total for tally in run.history])
    shares, exact = np.array([result_rows.winners(tally) for tally in run.history]), result_rows.winners(odds)
    ends = [min(rolls[0], 1.0), max(np.log10(run.asked), 2.0)]
    shown = [place for place in range(3) if exact[place]]
    marks: list[Mark] = [Line(_ROLES[place], ends, [exact[place]] * 2, width=1) for place in shown]
    marks += [Line(_ROLES[i], rolls, shares[:, i], _DASHES[i], name=result_rows.WINNERS[i].lower()) for i in shown]
    settled = np.vstack([shares[rolls >= min(1.5, rolls[-1])], exact])[:, shown]

    def describe(at: float, _: float) -> str:
        place = nearest(rolls, at)
        parts = (f"{result_rows.WINNERS[each].lower()} {percent(shares[place, each])}" for each in shown)
        return f"After {count(run.history[place].total, 'roll')}: {', '.join(parts)}"

    down = percent_axis("Share", settled.max() + 0.02, settled.min() - 0.02)
    key = [Line("muted", [], [], width=1, name="exact")]
    return Figure(
        Axis("Rolls", ends[0], ends[1] * 1.04, lambda power: whole(10**power)),
        down,
        marks,
        result_rows.settling(run),
        describe,
        key=key,
    )
