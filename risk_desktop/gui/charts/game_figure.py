"""Each player's armies, territories, income or chance to win, over a game."""

from collections.abc import Mapping, Sequence

from risk_desktop.game.course import Figures
from risk_desktop.game.players import shown
from risk_desktop.gui.charts.figure import Axis, Dash, Figure, Line, Role, armies_axis, nearest, percent_axis
from risk_desktop.language import N_, _
from risk_desktop.report import words
from risk_desktop.report.numbers import whole
from risk_desktop.report.spreadsheet import Chance, Row, Sheet

_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")


def course(turns: Sequence[Figures], roles: Mapping[str, Role], *, chances: bool) -> Figure:
    """The last figures are those of now. It has no legend: the players above the map name the colours."""
    known = [(turn, figures) for turn, figures in enumerate(turns, 1) if figures]
    across = [turn for turn, _figures in known]
    lines = {name: [figures.get(name, 0) for _turn, figures in known] for name in roles}
    marks = [
        Line(roles[name], across, line, _DASHES[seat % len(_DASHES)], 2.5)
        for seat, (name, line) in enumerate(lines.items())
    ]
    most = max(map(max, lines.values()))

    def describe(at: float, _height: float) -> str:
        turn, figures = known[nearest(across, at)]
        each = (
            f"{shown(name)} {words.target(round(value, 2)) if chances else whole(value)}"
            for name, value in figures.items()
        )
        return _("Turn {turn}: {values}", turn=turn, values=", ".join(each))

    rows: list[Row] = [
        (turn, *(map(Chance, each) if chances else each)) for turn, *each in zip(across, *lines.values(), strict=True)
    ]
    up = percent_axis("", min(1.1 * most, 1.02)) if chances else armies_axis("", most)
    return Figure(Axis(_("Turn"), across[0], across[-1]), up, marks, Sheet.of((N_("Turn"), *lines), rows), describe)
