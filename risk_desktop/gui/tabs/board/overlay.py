"""Laying out the part of the map that keeps its size on screen: names, tokens, reinforcements and numbered arrows.

A name is left out where it would cover something more important. It appears when the map is zoomed in.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QRegion, QTransform

from risk_desktop.engine.planner.hold import Hold
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Mark, Role
from risk_desktop.gui.map.artwork import Artwork
from risk_desktop.gui.tabs.board.inks import centred
from risk_desktop.gui.theme import scaled
from risk_desktop.report import board_marks, numbers

_LINE_LETTERS, _LONGEST_LINE = 10, 22
_NAME_SHARE = 0.18  # a name's letters are this share of the distance between territories, within limits
_MOST_NAMES = 260  # with more territories than this in view, next to no name would have room


@dataclass(frozen=True)
class Advice:
    """What the answer puts on the map."""

    placement: Mapping[int, int] = field(default_factory=dict)
    attacks: Sequence[tuple[int, int]] = ()  # from, to; the first is drawn strongest
    threat: bool = False  # the one attack is the enemy's

    @staticmethod
    def of_plan(plan: Plan) -> "Advice":
        return Advice(plan.placement, [attack for attack, _ in board_marks.numbered_attacks(plan)])

    @staticmethod
    def of_hold(hold: Hold) -> "Advice":
        return Advice(hold.placement, [(hold.weakest.source, hold.weakest.target)] if hold.weakest else [], True)


@dataclass(frozen=True)
class Arrow:
    strokes: list[QLineF]  # from the middle of one token to the middle of the other
    reach: float  # from a token's middle to just beyond its edge
    label: str
    label_point: QPointF
    strong: bool


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LINE else name[: _LONGEST_LINE - 1] + "\u2026"


@lru_cache(maxsize=2_000)
def _wrapped(name: str) -> str:
    """On one line, or on the two most even ones."""
    splits = [(name[: gap.end()].rstrip(), name[gap.end() :]) for gap in re.finditer(r"[ _-](?=.)", name)]
    lines = min(splits, key=lambda pair: max(map(len, pair))) if splits and len(name) > _LINE_LETTERS else [name]
    return "\n".join(map(_shortened, lines))


def placing_point(token: QRectF) -> QPointF:
    """Where a stack's reinforcements are written."""
    return token.topRight() + QPointF(0.36, -0.08) * token.height()


class Overlay:
    """Where everything lies in one view of the map, in pixels. `covered` is the part of the room under buttons."""

    def __init__(
        self,
        art: Artwork,
        marks: Sequence[Mark],
        advice: Advice,
        to_screen: QTransform,
        room: QRectF,
        covered: QRectF,
        font: QFont,
    ) -> None:
        self.art, self.marks, self.advice, self._to_screen, self._room = art, marks, advice, to_screen, room
        usual, spacing = QFontInfo(font).pixelSize(), art.spacing * to_screen.m11()
        self.name_font = scaled(font, min(max(_NAME_SHARE * spacing / usual, 0.72), 1.15))
        self.token_font = scaled(self.name_font, 1.35, bold=True)
        self.small_font = scaled(self.name_font, 1.05, bold=True)
        self._taken = QRegion(covered.toRect())
        self.tokens = {mark.territory: self._token_box(mark) for mark in marks}
        self.names: dict[int, QRectF] = {}
        self.continents: dict[int, QRectF] = {}
        for mark in marks:
            self._take(box := self.tokens[mark.territory])
            if mark.role is Role.MINE:
                self._take(centred(placing_point(box), box.height(), 0.7 * box.height()))
        for territory in self.tokens:
            self._place_name(territory)
        seen = to_screen.inverted()[0].mapRect(room)
        unmarked = [each for each, point in enumerate(art.points) if seen.contains(point) and each not in self.tokens]
        if len(unmarked) <= _MOST_NAMES:
            for territory in unmarked if art.dots else ():
                self._take(to_screen.mapRect(art.shapes[territory].boundingRect()).adjusted(1, 1, -1, -1))
            for territory in unmarked:
                self._place_name(territory)
        self._place_continents()
        self.arrows = [
            self._arrow(*attack, index)
            for index, attack in enumerate(advice.attacks)
            if self.tokens.keys() >= set(attack)  # not so while another map's artwork is on its way
        ]

    def name(self, territory: int) -> str:
        return _wrapped(self.art.board.territories[territory])

    def _point(self, territory: int) -> QPointF:
        return self._to_screen.map(self.art.points[territory])

    def _token_box(self, mark: Mark) -> QRectF:
        metrics = QFontMetricsF(self.token_font)
        height = 1.45 * metrics.height()
        width = max(height, metrics.horizontalAdvance(numbers.whole(mark.armies)) + 0.3 * height)
        return centred(self._point(mark.territory) - QPointF(0, 0 if self.art.dots else 0.3 * height), width, height)

    def _take(self, box: QRectF) -> None:
        self._taken += box.toRect()

    def _first_free(self, boxes: Iterable[QRectF]) -> QRectF | None:
        for box in boxes:
            if self._room.contains(box) and not self._taken.intersects(box.toRect().adjusted(2, 2, -2, -2)):
                self._take(box)
                return box
        return None

    def _place_name(self, territory: int) -> None:
        if not self._room.contains(point := self._point(territory)):
            return
        size = QFontMetricsF(self.name_font).size(0, self.name(territory)) + QSizeF(4, 0)
        if territory in self.tokens or self.art.dots:
            beside = self.tokens.get(territory) or self._to_screen.mapRect(self.art.shapes[territory].boundingRect())
            across, down = (beside.width() + size.width()) / 2 + 1, (beside.height() + size.height()) / 2 + 2
            point, shifts = beside.center(), [(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]
        else:
            shifts = [(0.0, step * size.height() / 4) for step in (0, 1, -1, 2, -2)]
        boxes = [centred(point + QPointF(*shift), size.width(), size.height()) for shift in shifts]
        if territory in self.tokens:
            boxes = [box for box in boxes if self._nearest_token(box) == territory]  # or it would name another's
            paths = self._arrow_paths(territory)
            boxes.sort(key=lambda box: any(map(box.contains, paths)))
        if box := self._first_free(boxes):
            self.names[territory] = box

    def _nearest_token(self, box: QRectF) -> int:
        return min(self.tokens, key=lambda marked: QLineF(self.tokens[marked].center(), box.center()).length())

    def _arrow_paths(self, territory: int) -> list[QPointF]:
        """Points on every arrow that could be drawn here. A name avoids them all, so as not to move with the plan."""
        near, mine = self.art.board.neighbours, {mark.territory for mark in self.marks if mark.role is Role.MINE}
        others = [other for other in self.tokens if other in near[territory] or territory in near[other]]
        strokes = [self._strokes(territory, other)[0] for other in others if not {territory, other} <= mine]
        return [stroke.pointAt(step / 16) for stroke in strokes for step in range(16)]

    def _strokes(self, source: int, target: int) -> list[QLineF]:
        strokes = [self._to_screen.map(stroke) for stroke in self.art.strokes(source, target)]
        strokes[0].setP1(self.tokens[source].center())
        strokes[-1].setP2(self.tokens[target].center())
        return strokes

    def continent_title(self, index: int) -> str:
        continent = self.art.board.continents[index]
        return board_marks.continent_title(replace(continent, name=_shortened(continent.name)))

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

    def _arrow(self, source: int, target: int, index: int) -> Arrow:
        """Its number is as near its middle as the names, tokens and other numbers allow."""
        strokes, reach = self._strokes(source, target), 0.62 * self.tokens[target].height()
        first = strokes[0]
        along = [first.pointAt(0.5 + step / 10) for step in (0, -1, 1, -2, 2, -3, 3)]
        aside = QLineF.fromPolar(0.6 * reach, first.angle() + 90).p2()
        places = along + [point + aside * side for point in along[:5] for side in (1, -1)]
        box = self._first_free(centred(place, reach, reach) for place in places)
        label = "!" if self.advice.threat else str(index + 1)
        return Arrow(strokes, reach, label, box.center() if box else along[0], strong=index == 0)
