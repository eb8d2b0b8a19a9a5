"""The charts of a war: how it ends, and how the armies dwindle."""

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.attrition import Attrition
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.engine.simulate.wars import WarSimulation
from risk_desktop.gui.charts.figure import (
    Axis,
    Band,
    Bars,
    Caption,
    Dash,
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
from risk_desktop.report.numbers import decimal, percent, whole
from risk_desktop.report.spreadsheet import Sheet

_MOST_BARS = 100
_UNSEEN = 1e-5  # in a large war, this much at each end is left off the chart
_SIDES: tuple[tuple[str, Dash], ...] = (("attacker", "solid"), ("defender", "dashed"))


def _places(endings: Endings) -> Ints:
    """The attackers left by a conquest, and otherwise minus the defenders left."""
    return np.where(endings.won, endings.attackers, -endings.defenders)


class _Bins:
    """Bars of equally many armies, counted outwards from zero, so that none mixes wins with losses."""

    def __init__(self, endings: Endings) -> None:
        places = _places(endings)
        if places.max() - places.min() > _MOST_BARS:
            running = endings.weights.cumsum()
            places = places[(running > _UNSEEN) & (running - endings.weights < 1 - _UNSEEN)]
        self.size = -(-int(places.max() - places.min()) // _MOST_BARS) or 1
        self._first, last = self._numbers(np.array([places.min(), places.max()])).tolist()
        numbers = np.arange(self._first, last + 1)
        self._real = numbers != 0
        self.x = (numbers * self.size - np.sign(numbers) * (self.size - 1) / 2)[self._real]

    def _numbers(self, places: Ints) -> Ints:
        return np.asarray(np.sign(places) * -(-np.abs(places) // self.size))

    def shares(self, endings: Endings) -> Floats:
        numbers = self._numbers(_places(endings)) - self._first
        shown = (numbers >= 0) & (numbers < len(self._real))
        weights = np.bincount(numbers[shown], endings.weights[shown], len(self._real))
        return np.asarray(weights[self._real] / endings.total)


def endings(odds: WarOdds, run: WarSimulation | None) -> Figure:
    bins = _Bins(odds.endings)
    x, exact = bins.x, bins.shares(odds.endings)
    sides = (("defender", x < 0), ("attacker", x > 0))
    marks: list[Mark] = [Bars(role, x[own], exact[own], 0.82 * bins.size) for role, own in sides if own.any()]
    sampled = bins.shares(run.endings) if run else np.zeros(len(x))
    if run:
        marks.append(Dots("ink", x[sampled > 0], sampled[sampled > 0], 6 if len(x) < 50 else 4, "simulated"))
    top = max(exact.max(), sampled.max()) * 1.22
    margin = max(bins.size * 0.8, (5 - len(x)) / 2)
    low, high = x[0] - margin, x[-1] + margin
    captions = [Caption(low, top, " Defender holds", "defender", 0, 0)] if x[0] < 0 else []
    captions += [Caption(high, top, "Attacker wins", "attacker", 1, 0)] if x[-1] > 0 else []
    title = "Attackers left" if x[0] > 0 else "Defenders left" if x[-1] < 0 else "Defenders left  |  Attackers left"

    def describe(at: float, _: float) -> str:
        bar = nearest(x, at)
        armies = " to ".join(dict.fromkeys(whole(abs(x[bar]) + end * (bins.size - 1) / 2) for end in (-1, 1)))
        who = "attacker wins" if x[bar] > 0 else "defender holds"
        chance = percent(min(max(exact[bar], 1e-300), 1.0))
        return f"The {who} with {armies} left: {chance}" + (f"; simulated {percent(sampled[bar])}" if run else "")

    across = Axis(
        title, low, high, lambda place: whole(abs(place)), least=x[0] - bins.size / 2, most=x[-1] + bins.size / 2
    )
    key = [Bars("neutral", [], [], 0, name="exact")]
    return Figure(across, percent_axis("Chance", top), marks, result_rows.endings(odds, run), describe, captions, key)


def attrition(usual: Attrition | None, course: Ints | None, least_rolls: float = 1) -> Figure:
    """`course` is one war, as rows of (rolls, attackers, defenders); it is drawn over the usual range."""
    marks: list[Mark] = []
    key: list[Mark] = [Line(role, [], [], dash, name=f"{role}s") for role, dash in _SIDES]
    last, most = least_rolls, 1
    if usual:
        spreads = usual.attackers, usual.defenders
        moving = np.flatnonzero(np.diff(sum(spread.low + spread.high + spread.mean.round() for spread in spreads)))
        shown = thinned(min(len(usual.rolls), (int(moving[-1]) if moving.size else 0) + 4))
        rolls, last, most = usual.rolls[shown], usual.rolls[shown[-1]], max(spread.high[0] for spread in spreads)
        for (role, dash), spread in zip(_SIDES, spreads, strict=True):
            marks.append(Band(role, rolls, spread.low[shown], spread.high[shown]))
            marks.append(Line(role, rolls, spread.mean[shown], dash, 2 if course is None else 1))
        key.append(Band("neutral", [], [], [], "mean and 80% of wars"))
    if course is not None:
        last, most = max(last, course[-1, 0]), course[0, 1:].max()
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
            parts.append(f"Usually {' v '.join(ranges)} after roll {whole(usual.rolls[i])}.")
        return words.sentences(*parts)

    rows = [] if course is None else course.tolist()
    sheet = result_rows.attrition(usual) if usual else Sheet.of(("Roll", "Attackers", "Defenders"), rows)
    across = Axis("Rolls", -0.02 * max(last, 1), 1.02 * max(last, 1), least=0)
    return Figure(across, armies_axis("Armies", most), marks, sheet, describe, key=key)
