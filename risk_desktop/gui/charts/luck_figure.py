"""Each player's luck over the evening."""

from collections.abc import Mapping

import numpy as np

from risk_desktop.gui.charts.figure import Axis, Dash, Figure, Line, Mark, thinned
from risk_desktop.report.numbers import decimal, short, whole
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.table.luck import Account

_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")
_POINTS_A_PLAYER = 100
_MOST_PLAYERS = 12


def luck(accounts: Mapping[str, Account], rolls: int) -> Figure:
    lines = []
    for index, (name, account) in enumerate(list(accounts.items())[-_MOST_PLAYERS:]):
        shown = thinned(len(account.running), _POINTS_A_PLAYER).tolist()
        x, y = [0], [0.0]
        for place in shown:  # level while others roll
            x += account.spans[place]
            y += [account.running[place - 1] if place else 0.0, account.running[place]]
        x.append(rolls)
        y.append(y[-1])
        lines.append(Line(index, x, y, _DASHES[index % len(_DASHES)], name=name))
    reach = max(1.0, *(float(np.abs(line.y).max()) for line in lines)) * 1.1

    def describe(at: float, _: float) -> str:
        values = (
            f"{line.name} {decimal(float(np.interp(at, np.asarray(line.x), np.asarray(line.y))))}" for line in lines
        )
        return f"After roll {whole(at)}: {', '.join(values)}"

    points = [
        (line.name, *point)
        for line in lines
        for point in zip(np.asarray(line.x).tolist(), np.asarray(line.y).tolist(), strict=True)
    ]
    marks: list[Mark] = [Line("muted", [0, rolls], [0, 0], width=1), *lines]
    down = Axis("Armies", -reach, reach, short, whole=False)
    return Figure(
        Axis("Rolls", 0, max(rolls, 1)), down, marks, Sheet.of(("Player", "Roll", "Armies"), points), describe
    )
