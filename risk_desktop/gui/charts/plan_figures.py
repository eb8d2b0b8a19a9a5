"""The charts of a plan."""

from collections.abc import Sequence

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.plans.needed import Needed
from risk_desktop.engine.plans.route import RouteOdds
from risk_desktop.engine.simulate.routes import RouteSimulation
from risk_desktop.gui.charts.figure import (
    Axis,
    Band,
    Bars,
    Caption,
    Dots,
    Figure,
    Line,
    Mark,
    armies_axis,
    nearest,
    percent_axis,
    thinned,
)
from risk_desktop.report import result_rows, words
from risk_desktop.report.numbers import count, decimal, percent, short, whole

_MOST_BARS = 100


def stack(odds: RouteOdds, run: RouteSimulation | None, names: Sequence[str]) -> Figure:
    spread, x = odds.stack, np.arange(len(odds.taken) + 1)
    marks: list[Mark] = [
        Band("attacker", x, spread.low, spread.high, "80% of the time"),
        Line("attacker", x, spread.mean, name="mean"),
    ]
    if run:
        marks.append(Dots("ink", x, run.stack.mean, name="simulated"))

    def describe(at: float, _: float) -> str:
        if not (step := nearest(x, at)):
            return f"At the start: {count(odds.route.attackers, 'attacker')}"
        usual = f"{decimal(spread.mean[step])} attackers ({whole(spread.low[step])} to {whole(spread.high[step])})"
        return f"{names[step - 1] or f'Territory {step}'} is taken {percent(odds.taken[step - 1])} of the time: {usual}"

    across = Axis("Territory", -0.1, len(x) - 0.9, lambda step: whole(step) if step else "start")
    return Figure(
        across, armies_axis("Attackers", odds.route.attackers), marks, result_rows.route(odds, run, names), describe
    )


def _rising_part(sizes: Ints, chances: Floats, keep: Sequence[int]) -> slice:
    """Where the chance is still changing, widened to the sizes that must be in view."""
    changing = sizes[(chances > 0.002) & (chances < 0.998)]
    shown = [*keep, *changing[:1], *changing[-1:]]
    return slice(max(0, int(np.searchsorted(sizes, min(shown))) - 2), int(np.searchsorted(sizes, max(shown))) + 3)


def needed_curve(needed: Needed, curve: tuple[Ints, Floats], have: int) -> Figure:
    sizes, chances = curve
    found = needed.odds.route.attackers
    near = [have] if have <= sizes[-1] else []
    part = _rising_part(sizes, chances, [found, *near])
    shown = thinned(len(sizes[part]))
    x, y = sizes[part][shown], chances[part][shown]
    ends = [x[0] - 0.5, x[-1] + 0.5]
    marks: list[Mark] = [
        Line("muted", ends, [needed.chance] * 2, "dashed", 1, name=words.target(needed.chance)),
        Line("attacker", x, y),
        Dots("attacker", [found], [needed.odds.conquest], 11, "needed" if needed.attackers else ""),
    ]
    marks += [Line("ink", [have, have], [0, 1], "dotted", 1, name="you have")] if near else []

    def describe(at: float, _: float) -> str:
        place = nearest(sizes, at)
        return f"{count(sizes[place], 'attacker')}: {percent(chances[place])}"

    across = Axis("Attackers", ends[0], ends[1])
    return Figure(across, percent_axis("Chance", 1.04), marks, result_rows.curve(sizes, chances), describe)


def gains(curve: tuple[Ints, Floats], across: Axis) -> Figure:
    """What each further army buys, over the same attackers as the curve."""
    sizes, chances = curve
    points = 100 * np.diff(chances, prepend=0) / np.diff(sizes, prepend=0)
    within = np.flatnonzero((sizes > across.low) & (sizes < across.high))
    shown = within[:: -(-len(within) // _MOST_BARS)]
    width = 0.8 * (np.diff(sizes[shown]).min() if len(shown) > 1 else 1)

    def describe(at: float, _: float) -> str:
        place = nearest(sizes, at)
        return f"Attacker {whole(sizes[place])} adds {decimal(points[place], 2)} points"

    down = Axis("Points", 0, max(points[shown].max(), 0.01) * 1.1, short, whole=False)
    marks = [Bars("attacker", sizes[shown], points[shown], width)]
    return Figure(across, down, marks, result_rows.curve(sizes, chances), describe)


def garrison(odds: RouteOdds) -> tuple[Figure, Figure]:
    """The armies on each territory, and the chance that the stack takes it."""
    defenders = [territory.defenders for territory in odds.route.territories]
    x = np.arange(1, len(defenders) + 1)
    across = Axis("Territory, in the order of attack", 0.4, len(x) + 0.6)

    def describe(at: float, _: float) -> str:
        i = nearest(x, at)
        return f"Territory {i + 1}: {count(defenders[i], 'defender')}, taken {percent(odds.taken[i])} of the time"

    def figure(down: Axis, role: str, heights: Sequence[float], texts: Sequence[str]) -> Figure:
        captions = [Caption(place + 1, heights[place], texts[place], room=1) for place in range(len(x))]
        return Figure(across, down, [Bars(role, x, heights, 0.6)], result_rows.route(odds), describe, captions)

    return (
        figure(armies_axis("Defenders", max(defenders) * 1.15), "defender", defenders, list(map(whole, defenders))),
        figure(percent_axis("Chance", 1.22), "attacker", odds.taken, list(map(percent, odds.taken))),
    )
