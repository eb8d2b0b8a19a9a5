"""Laying out the part of the map that keeps its size on screen: the places of tokens, names and continents' names.

It depends on the view alone, so nothing moves as the game goes on. A name is left out where it would cover a token or
another name. It appears when the map is zoomed in.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QRegion, QTransform

from risk_desktop.gui.map.artwork import Artwork
from risk_desktop.gui.map.inks import centred
from risk_desktop.gui.theme import scaled

_LINE_LETTERS, _LONGEST_LINE = 10, 22
_NAME_SHARE, _COUNT_SHARE = 0.16, 0.3  # the height of the letters, as a share of the distance between territories
_MOST_NAMES = 260  # with more territories than this in view, next to no name would have room


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LINE else name[: _LONGEST_LINE - 1] + "\u2026"


@lru_cache(maxsize=2_000)
def _wrapped(name: str) -> str:
    """On one line, or on the two most even ones."""
    splits = [(name[: gap.end()].rstrip(), name[gap.end() :]) for gap in re.finditer(r"[ _-](?=.)", name)]
    lines = min(splits, key=lambda pair: max(map(len, pair))) if splits and len(name) > _LINE_LETTERS else [name]
    return "\n".join(map(_shortened, lines))


class Overlay:
    """Where everything lies in one view of the map, in pixels. `covered` is the part of the room under buttons."""

    def __init__(self, art: Artwork, to_screen: QTransform, room: QRectF, covered: QRectF, font: QFont) -> None:
        self.art, self._to_screen, self._room = art, to_screen, room
        usual, spacing = QFontInfo(font).pixelSize(), art.spacing * to_screen.m11()
        self.name_font = scaled(font, min(max(_NAME_SHARE * spacing / usual, 0.7), 1.1))
        self.token_font = scaled(font, min(max(_COUNT_SHARE * spacing / usual, 0.8), 1.7), bold=True)
        self.small_font = scaled(self.name_font, 1.1, bold=True)
        self._taken = QRegion(covered.toRect())
        side = 1.42 * QFontInfo(self.token_font).pixelSize()
        seen = to_screen.inverted()[0].mapRect(room.adjusted(-side, -side, side, side))
        self.tokens = {
            territory: centred(to_screen.map(point), side, side)
            for territory, point in enumerate(art.points)
            if seen.contains(point)
        }
        self.names: dict[int, QRectF] = {}
        self.continents: dict[int, QRectF] = {}
        if len(self.tokens) <= _MOST_NAMES:
            for box in self.tokens.values():
                self._take(box)
            self._place_continents()
            for territory in self.tokens:
                self._place_name(territory)
        else:
            self._place_continents()

    def name(self, territory: int) -> str:
        return _wrapped(self.art.board.title_of(territory))

    def continent_title(self, index: int) -> str:
        return f"{_shortened(self.art.board.continent_title(index))} {self.art.board.continents[index].bonus:+}"

    def strokes(self, source: int, target: int) -> list[QLineF]:
        return [self._to_screen.map(stroke) for stroke in self.art.strokes(source, target)]

    def _take(self, box: QRectF) -> None:
        self._taken += box.toRect()

    def _first_free(self, boxes: Iterable[QRectF]) -> QRectF | None:
        for box in boxes:
            if self._room.contains(box) and not self._taken.intersects(box.toRect().adjusted(2, 2, -2, -2)):
                self._take(box)
                return box
        return None

    def _place_name(self, territory: int) -> None:
        token = self.tokens[territory]
        size = QFontMetricsF(self.name_font).size(0, self.name(territory)) + QSizeF(2, -2)
        across, down = (token.width() + size.width()) / 2 + 2, (token.height() + size.height()) / 2 + 1
        shifts = [(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]
        boxes = (centred(token.center() + QPointF(*shift), size.width(), size.height()) for shift in shifts)
        if box := self._first_free(box for box in boxes if self._is_its_own(box, territory)):
            self.names[territory] = box

    def _is_its_own(self, box: QRectF, territory: int) -> bool:
        """Whether a name there could not be taken for another territory's."""
        middle, others = box.center(), self.art.board.neighbours[territory]
        if not self.art.dots:
            on_map = self._to_screen.inverted()[0].map(middle)
            return not any(self.art.shapes[other].contains(on_map) for other in others)
        own = QLineF(self.tokens[territory].center(), middle).length()
        return all(
            QLineF(self.tokens[other].center(), middle).length() >= own for other in others if other in self.tokens
        )

    def _place_continents(self) -> None:
        metrics, steps = QFontMetricsF(self.small_font), 40 if self.art.dots else 9  # on land it would take taps
        for index, place in self.art.continent_points.items():
            point, height = self._to_screen.map(place), (1.3 if self.art.dots else 1.8) * metrics.height()
            width = metrics.horizontalAdvance(self.continent_title(index)) + 0.8 * height
            turns = range(steps if self.art.dots else 200)  # on a small map, a name may have to look far for open sea
            shifts = (
                QLineF.fromPolar((step / 6 if step < steps else step**0.5 / 2) * height, step * 137.5).p2()
                for step in turns
            )
            boxes = (centred(point + shift, width, height) for shift in shifts)
            allowed = (box for step, box in enumerate(boxes) if step < steps or self._is_at_sea(box))
            if self._room.contains(point) and (box := self._first_free(allowed)):
                self.continents[index] = box

    def _is_at_sea(self, box: QRectF) -> bool:
        if not self._room.contains(box):
            return False
        on_map = self._to_screen.inverted()[0].mapRect(box)
        return not any(
            shape.controlPointRect().intersects(on_map) and shape.intersects(on_map) for shape in self.art.shapes
        )
