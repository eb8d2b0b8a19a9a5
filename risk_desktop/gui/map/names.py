"""Fitting the territories' names between the tokens.

Each name has some wordings (on one line, broken, shortened), and each wording some spots around the token. The name
with the fewest spots left chooses first. It takes the spot that reads best and takes least from the others.
Boxes are rows of (x, y, half the width, half the height), in pixels.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF

from risk_desktop.engine.arrays import Floats

PLACE = np.array([1, 1j, 0, 0])  # `boxes @ PLACE` is their middles, as complex numbers
_LONGEST_LINE, _MOST_LINES = 22, 4
_SHORTENINGS = {4: 12, 7: 9}  # the letters that are kept of a long word, and what that costs
_ELLIPSIS_COST = 15
_LINE_COST, _LETTER_COST = 0.5, 0.15  # of each line, and of each letter in the longest
_FOREIGN_COST, _SEA_COST, _RIVAL_COST, _CROWDING_COST, _TOUCHING_COST = 5, 1, 2.5, 4, 1.5
_AIR = np.array([2, 0.6])  # around a name's letters
_CLEAR = 6  # a name that is nearer to another token than this is less plainly its own token's
# Across and down from the token, where 1 is just clear of it, and what the spot costs. No two cost the same, or a
# name would flicker between them as the map is dragged.
_SPOTS = np.array(
    [(x, y, 2 * abs(x) + 0.4 * (y < 0) - 0.01 * x) for y in (1, -1) for x in (0, -0.2, 0.2, -0.4, 0.4, -0.65, 0.65)]
    + [(x, y, 1 + 1.5 * abs(y) - 0.01 * x - 0.02 * y) for x in (1, -1) for y in (0, -0.3, 0.3, -0.6, 0.6)]
)
_MANY = 70  # more territories than this in view try only the four plainest spots, or dragging the map would be slow


class Wording(NamedTuple):
    lines: list[tuple[QPointF, str]]  # each with the start of its baseline, from the middle of all the letters
    width: float
    height: float
    cost: float
    is_whole: bool


def as_rows(boxes: Iterable[QRectF]) -> Floats:
    rows = np.array([box.getRect() for box in boxes]).reshape(-1, 4)
    return np.hstack([rows[:, :2] + rows[:, 2:] / 2, rows[:, 2:] / 2])


def as_box(row: Floats) -> QRectF:
    x, y, across, down = row.tolist()
    return QRectF(x - across, y - down, 2 * across, 2 * down)


def gaps(these: Floats, those: Floats) -> Floats:
    """Between each of these boxes and each of those. Where two overlap, it is less than nothing."""
    across, down = (abs(these[:, x, None] - those[:, x]) - these[:, x + 2, None] - those[:, x + 2] for x in (0, 1))
    return np.asarray(np.maximum(across, down))


def elided(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "\u2026"


def _broken(name: str) -> Iterator[list[str]]:
    """The most even way onto each number of lines."""
    breaks = [gap.end() for gap in re.finditer(r"[ _-](?=.)", name)][:8]
    for count in range(min(len(breaks) + 1, _MOST_LINES)):
        ways = ([name[a:b].strip() for a, b in pairwise((0, *cuts, None))] for cuts in combinations(breaks, count))
        yield min(ways, key=lambda lines: max(map(len, lines)))


@lru_cache(maxsize=4_000)
def _wordings(name: str, loss: int, font: QFont) -> tuple[Wording, ...]:
    metrics, step, wordings = QFontMetricsF(font), QFontInfo(font).pixelSize(), []
    for whole_lines in _broken(name):
        lines = [*map(elided, whole_lines)]
        lost = loss + _ELLIPSIS_COST * (lines != whole_lines)
        letters, starts = QRectF(), []
        for row, line in enumerate(lines):
            box = metrics.tightBoundingRect(line)
            starts.append(QPointF(-box.center().x(), row * step))
            letters |= box.translated(starts[-1])
        placed = [(start - letters.center(), line) for start, line in zip(starts, lines, strict=True)]
        cost = lost + _LINE_COST * len(lines) + _LETTER_COST * max(map(len, lines))
        wordings.append(Wording(placed, letters.width(), letters.height(), cost, not lost))
    return tuple(wordings)


@lru_cache(maxsize=4)
def _shortenings(names: tuple[str, ...]) -> list[dict[str, int]]:
    """Each name itself and its shorter forms, with what they cost. One that two names would share is left out."""
    forms = [
        {re.sub(rf"([^\W\d_]{{{kept}}})[^\W\d_]{{3,}}", r"\1.", name): cost for kept, cost in _SHORTENINGS.items()}
        for name in names
    ]
    uses = Counter(form for each in forms for form in each)
    return [
        {form: cost for form, cost in each.items() if uses[form] == 1} | {name: 0}
        for name, each in zip(names, forms, strict=True)
    ]


def place_names(
    names: tuple[str, ...],
    font: QFont,
    territories: Sequence[int],
    taken: Floats,
    room: QRectF,
    land_under: Callable[[Floats], Floats],
) -> Iterator[tuple[int, QRectF, Wording]]:
    """`taken` begins with the tokens of the `territories`."""
    forms = _shortenings(names)
    options = [
        (token, wording)
        for token, territory in enumerate(territories)
        for form, loss in forms[territory].items()
        for wording in _wordings(form, loss, font)
    ]
    table = np.array([(token, each.width / 2, each.height / 2, each.cost) for token, each in options]).reshape(-1, 4)
    spots = _SPOTS[_SPOTS[:, 0] * _SPOTS[:, 1] == 0] if len(territories) > _MANY else _SPOTS
    option, spot = np.divmod(np.arange(len(options) * len(spots)), len(spots))
    token, half = table[option, 0].astype(int), table[option, 1:3] + _AIR
    boxes = np.hstack([taken[token, :2] + spots[spot, :2] * (taken[token, 2:] + half + 0.01), half])
    (view,) = as_rows([room])
    apart = gaps(boxes.astype(np.float32), taken.astype(np.float32))
    apart[np.arange(len(token)), token] = np.inf
    nearest = apart.min(axis=1)
    free = (nearest >= 0) & (abs(boxes[:, :2] - view[:2]) + half <= view[2:]).all(axis=1)
    option, spot, token, boxes, nearest = (each[free] for each in (option, spot, token, boxes, nearest))

    land = land_under(boxes)
    own, sea = (land == np.array(territories, int)[token, None]).mean(axis=1), (land < 0).mean(axis=1)
    rival = np.clip(1 - nearest / _CLEAR, 0, 1) * (1 - own)
    cost = table[option, 3] + spots[spot, 2] + _FOREIGN_COST * (1 - own - sea) + _SEA_COST * sea + _RIVAL_COST * rival
    is_nearest = abs((boxes @ PLACE)[:, None] - taken[: len(territories)] @ PLACE).argmin(axis=1) == token
    left = np.flatnonzero((own > 0.5) | (is_nearest & (own + sea > 0.3)))

    worth = np.exp(-cost / 2)
    while len(left):
        choice = np.bincount(token[left], worth[left])
        is_its = token[left] == np.where(choice > 0, choice, np.inf).argmin()
        its, others = left[is_its], left[~is_its]
        its = its[cost[its].argsort()[:8]]
        apart = gaps(boxes[its], boxes[others])
        best = (cost[its] + _CROWDING_COST * (apart < 0) @ (worth[others] / choice[token[others]])).argmin()
        yield territories[token[its[best]]], as_box(boxes[its[best]]), options[option[its[best]]][1]
        cost[others[apart[best] < _CLEAR / 2]] += _TOUCHING_COST  # two names might be read as one
        left = others[apart[best] >= 0]
