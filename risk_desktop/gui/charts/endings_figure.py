"""The chart of how a war ends.

An ending's place on the x axis is minus the attacker's armies after a conquest, and otherwise the defenders left.
So the attacker's best is at the left, as in the odds bar, and a bar with all those to its left is one plain question.
"""

from functools import lru_cache

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.war import WarOdds
from risk_desktop.engine.simulate.wars import WarSimulation
from risk_desktop.gui.charts.figure import Axis, Bars, Caption, Dots, Figure, Mark, nearest, percent_axis
from risk_desktop.language import _
from risk_desktop.report import result_rows, words
from risk_desktop.report.numbers import percent, whole

_MOST_BARS = 100
_UNSEEN = 1e-5  # in a large war, this much at each end is left off the chart


def _places(endings: Endings) -> Ints:
    return np.where(endings.won, -endings.attackers - 1, endings.defenders)


class Bins:
    """Bars of equally many armies, counted outwards from zero, so that none mixes wins with losses."""

    def __init__(self, endings: Endings) -> None:
        places = _places(endings)
        if places.max() - places.min() > _MOST_BARS:
            running = endings.weights.cumsum()
            places = places[(running > _UNSEEN) & (running - endings.weights < 1 - _UNSEEN)]
        self.size = -(-int(places.max() - places.min()) // _MOST_BARS) or 1
        self._first, last = self._numbers(np.array([places.min(), places.max()])).tolist()
        numbers = np.arange(self._first, last + 1)
        self._real = (numbers > 0) | (numbers * self.size < -1)  # a conquest leaves the attacker two armies or more
        self.x = (numbers * self.size - np.sign(numbers) * (self.size - 1) / 2)[self._real]
        self.thresholds: list[int] = np.rint(self.x + (self.size - 1) / 2).astype(int).tolist()  # each bar's last place
        self.exact = self.shares(endings)

    def _numbers(self, places: Ints) -> Ints:
        return np.asarray(np.sign(places) * -(-np.abs(places) // self.size))

    def shares(self, endings: Endings) -> Floats:
        numbers = self._numbers(_places(endings)) - self._first
        shown = (numbers >= 0) & (numbers < len(self._real))
        weights = np.bincount(numbers[shown], endings.weights[shown], len(self._real))
        return np.asarray(weights[self._real] / endings.total)


@lru_cache(maxsize=1)
def bars(odds: WarOdds) -> Bins:
    return Bins(odds.endings)


def endings(odds: WarOdds, run: WarSimulation | None, chosen: int = 0) -> Figure:
    """The bars to the right of the `chosen` place are pale."""
    bins = bars(odds)
    x, exact = bins.x, bins.exact
    beyond = x > chosen if chosen else np.zeros(len(x), dtype=bool)
    marks: list[Mark] = [
        Bars(role, x[own], exact[own], 0.82 * bins.size, pale)
        for role, side in (("attacker", x < 0), ("defender", x > 0))
        for pale in (False, True)
        if (own := side & (beyond == pale)).any()
    ]
    sampled = bins.shares(run.endings) if run else np.zeros(len(x))
    if run:
        for role, own in (("attacker", (x < 0) & (sampled > 0)), ("defender", (x > 0) & (sampled > 0))):
            marks.append(Dots(role, x[own], sampled[own], 6 if len(x) < 50 else 4, hollow=True))
    top = max(exact.max(), sampled.max()) * 1.16
    margin = max(bins.size * 0.8, (5 - len(x)) / 2)
    low, high = x[0] - margin, x[-1] + margin
    captions = [Caption(low, top, " " + _("You win"), "attacker", 0, 0)] if x[0] < 0 else []
    captions += [Caption(high, top, _("They hold"), "defender", 1, 0)] if x[-1] > 0 else []

    def describe(at: float, _height: float) -> str:
        bar = nearest(x, at)
        armies = "\u2013".join(dict.fromkeys(whole(abs(x[bar]) + end * (bins.size - 1) / 2) for end in (-1, 1)))
        chance = percent(min(max(exact[bar], 1e-300), 1.0))
        if x[bar] < 0:
            ending = _("You win with {armies} left: {chance}.", armies=armies, chance=chance)
        else:
            ending = _("They hold with {armies} left: {chance}.", armies=armies, chance=chance)
        return words.sentences(ending, _("Simulated: {share}.", share=percent(sampled[bar])) if run else "")

    across = Axis(
        _("Armies left"),
        low,
        high,
        lambda place: whole(abs(place)) if not -2 < place < 1 else "",
        least=x[0] - bins.size / 2,
        most=x[-1] + bins.size / 2,
    )
    key: list[Mark] = [Bars("neutral", [], [], 0, name=_("exact") if run else _("choose a bar to add up chances"))]
    key += [Dots("neutral", [], [], name=_("simulated"), hollow=True)] if run else []
    return Figure(across, percent_axis("", top), marks, result_rows.endings(odds, run), describe, captions, key)
