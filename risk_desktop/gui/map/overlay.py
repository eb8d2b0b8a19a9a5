"""Laying out the part of the map that keeps its size on screen: the places of tokens, names and continents' names.

It depends on the view alone, so nothing moves as the game goes on, until a count of three figures needs more room.
Tokens make way for each other. A name that has no room is left out, and appears when the map is zoomed in.
"""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTransform

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.maps.layout import spiral
from risk_desktop.gui.map.artwork import Artwork
from risk_desktop.gui.map.names import PLACE, Wording, as_box, as_rows, elided, gaps, place_names
from risk_desktop.gui.theme import scaled

_NAME_SHARE, _COUNT_SHARE = 0.16, 0.3  # the height of the letters, as a share of the distance between territories
_MOST_TOKENS = 260  # with more than this in view, there is room neither to part them nor to name them
_CORNERS = (1, 1, 1.14, 1.2)  # a player's shape may stick out of its box so far
_SAMPLES = np.array([(x, y) for x in (-0.85, -0.4, 0, 0.4, 0.85) for y in (-0.6, 0.6)])  # of the land under a box
_AROUND = np.array([spiral(turn) for turn in range(300)])  # ever further from a point


def _part(tokens: Floats) -> None:
    """Push those that overlap apart, each pair the shorter way."""
    one, other = np.nonzero(np.triu(gaps(tokens, tokens) < 2 * tokens[:, 3], 1))
    reach = tokens[one, 2:] + tokens[other, 2:]
    for _round in range(60):
        apart = tokens[other, :2] - tokens[one, :2]
        depth = np.maximum(reach - abs(apart), 0)
        push = np.copysign(0.6 * depth + 0.1, apart) * ((depth > 0) & (depth <= depth[:, ::-1]))
        if not push.any():
            return
        np.add.at(tokens[:, :2], other, push)
        np.subtract.at(tokens[:, :2], one, push)


class Overlay:
    """Where everything lies in one view of the map, in pixels.

    `covered` is the part of the room under buttons, and `long_counts` has the length of each count above two figures.
    """

    def __init__(
        self,
        art: Artwork,
        to_screen: QTransform,
        room: QRectF,
        covered: QRectF,
        font: QFont,
        long_counts: Mapping[int, int],
    ) -> None:
        self.art, self._to_screen, self.room = art, to_screen, room
        usual, spacing = QFontInfo(font).pixelSize(), art.spacing * to_screen.m11()
        self.name_font = scaled(font, round(min(max(_NAME_SHARE * spacing, 0.7 * usual), 1.1 * usual)) / usual)
        self.token_font = scaled(font, min(max(_COUNT_SHARE * spacing / usual, 0.8), 1.7), bold=True)
        self.small_font = scaled(self.name_font, 1.1, bold=True)
        self.side = side = 1.42 * QFontInfo(self.token_font).pixelSize()
        figure, seen = QFontMetricsF(self.token_font).horizontalAdvance("0"), room.adjusted(-side, -side, side, side)
        rows = {
            territory: (place.x(), place.y(), (long_counts.get(territory, 2) * figure + 0.22 * side) / 2, side / 2)
            for territory, place in enumerate(map(to_screen.map, art.points))
            if seen.contains(place)
        }
        tokens, has_room = np.array([*rows.values()]).reshape(-1, 4), 0 < len(rows) <= _MOST_TOKENS
        if has_room:
            _part(tokens)
        self.tokens = dict(zip(rows, map(as_box, tokens), strict=True))  # each as wide as its count may be
        self.names: dict[int, QRectF] = {}
        self.wordings: dict[int, Wording] = {}
        self.continents: dict[int, QRectF] = {}
        self.taken = np.vstack([tokens * _CORNERS if has_room else tokens[:0], as_rows([covered])])
        taken = self._place_continents(self.taken) if art.dots else self.taken  # a diagram has no sea to spare them
        if has_room:
            titles = tuple(map(art.board.title_of, range(len(art.points))))
            sheet = room | to_screen.mapRect(art.bounds)  # names slide out of view with the land, and do not hop
            for territory, box, wording in place_names(titles, self.name_font, [*rows], taken, sheet, self._land):
                self.names[territory], self.wordings[territory] = box, wording
        if not art.dots:
            self._place_continents(np.vstack([taken, as_rows(self.names.values())]))

    def continent_title(self, index: int) -> str:
        return f"{elided(self.art.board.continent_title(index))} {self.art.board.continents[index].bonus:+}"

    def strokes(self, source: int, target: int) -> list[QLineF]:
        return [self._to_screen.map(stroke) for stroke in self.art.strokes(source, target)]

    def boxes_near(self, point: QPointF, width: float, height: float, step: float) -> Floats:
        """Within the room, the nearest first. They are about `step` times their height apart."""
        half = np.array([width, height]) / 2
        middles = _AROUND * step * height + (point.x(), point.y())
        middles = np.clip(middles, half + 2, (self.room.width(), self.room.height()) - half - 2)
        return np.hstack([middles, np.broadcast_to(half, middles.shape)])

    def _land(self, boxes: Floats) -> Floats:
        """The territories at some points of each box."""
        pixels = boxes[:, None, :2] + boxes[:, None, 2:] * _SAMPLES
        return self.art.land_at((pixels - (self._to_screen.dx(), self._to_screen.dy())) / self._to_screen.m11())

    def _place_continents(self, taken: Floats) -> Floats:
        """Each near its place and its own tokens, and at sea, as on land it would take taps. Gives what is taken."""
        metrics = QFontMetricsF(self.small_font)
        height = (1.3 if self.art.dots else 1.5) * metrics.height()
        for index, place in self.art.continent_points.items():
            if not self.room.contains(point := self._to_screen.map(place)):
                continue
            width = metrics.horizontalAdvance(self.continent_title(index)) + 0.8 * height
            boxes = self.boxes_near(point, width, height, 0.33)
            boxes = boxes[(gaps(boxes, taken[gaps(boxes[:1], taken)[0] < 7 * height]) > 1).all(axis=1)]
            members = self.tokens.keys() & self.art.board.continents[index].territories
            if len(boxes):
                middles, own = boxes @ PLACE, as_rows(self.tokens[each] for each in members) @ PLACE
                cost = abs(middles - middles[0]) + 1.5 * abs(middles[:, None] - own).min(axis=1, initial=9_999)
                best = boxes[(cost + 4 * height * (self._land(boxes * _CORNERS) >= 0).sum(axis=1)).argmin()]
                self.continents[index], taken = as_box(best), np.vstack([taken, best])
        return taken
