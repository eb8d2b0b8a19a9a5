"""The part of the map that keeps its size on screen: names, tokens, reinforcements and numbered arrows.

A name is left out where it would cover something more important. It appears when the map is zoomed in.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen, QRegion, QTransform

from risk_desktop.engine.board.hold import Hold
from risk_desktop.engine.board.plan import Plan
from risk_desktop.engine.board.position import Mark, Role
from risk_desktop.gui.tabs.board.artwork import Artwork
from risk_desktop.gui.tabs.board.inks import Inks, centred, paint_token, token_corner
from risk_desktop.gui.tabs.board.scene import arrowhead
from risk_desktop.gui.theme import scaled
from risk_desktop.report import board_marks, numbers

_LINE_LETTERS, _LONGEST_LINE = 10, 22
_NAME_SHARE = 0.18  # a name's letters are this share of the distance between territories, within limits
_CENTRE = Qt.AlignmentFlag.AlignCenter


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


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LINE else name[: _LONGEST_LINE - 1] + "\u2026"


@lru_cache(maxsize=2_000)
def _wrapped(name: str) -> str:
    """On one line, or on the two most even ones."""
    splits = [(name[: gap.end()].rstrip(), name[gap.end() :]) for gap in re.finditer(r"[ _-](?=.)", name)]
    lines = min(splits, key=lambda pair: max(map(len, pair))) if splits and len(name) > _LINE_LETTERS else [name]
    return "\n".join(map(_shortened, lines))


def _placing_point(token: QRectF) -> QPointF:
    """Where a stack's reinforcements are written."""
    return token.topRight() + QPointF(0.36, -0.08) * token.height()


class Overlay:
    """It is laid out for one view of the map, then painted, and asked what lies under a finger."""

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
        self._art, self._marks, self._advice, self._to_screen, self._room = art, marks, advice, to_screen, room
        usual, spacing = QFontMetricsF(font).height() / 1.17, art.spacing * to_screen.m11()
        self._name_font = scaled(font, min(max(_NAME_SHARE * spacing / usual, 0.72), 1.15))
        self._token_font = scaled(self._name_font, 1.35, bold=True)
        self._small_font = scaled(self._name_font, 1.05, bold=True)
        self._taken = QRegion(covered.toRect())
        self.tokens = {mark.territory: self._token_box(mark) for mark in marks}
        self.names: dict[int, QRectF] = {}
        self.continents: dict[int, QRectF] = {}
        for mark in marks:
            self._take(box := self.tokens[mark.territory])
            if mark.role is Role.MINE:
                self._take(centred(_placing_point(box), box.height(), 0.7 * box.height()))
        for territory in self.tokens:
            self._place_name(territory)
        if art.dots:
            self._keep_clear_of_dots()
        for territory in range(len(art.points)):
            if territory not in self.tokens:
                self._place_name(territory)
        self._place_continents()

    def _point(self, territory: int) -> QPointF:
        return self._to_screen.map(self._art.points[territory])

    def _token_box(self, mark: Mark) -> QRectF:
        metrics = QFontMetricsF(self._token_font)
        height = 1.45 * metrics.height()
        width = max(height, metrics.horizontalAdvance(numbers.whole(mark.armies)) + 0.3 * height)
        return centred(self._point(mark.territory) - QPointF(0, 0 if self._art.dots else 0.3 * height), width, height)

    def _take(self, box: QRectF) -> None:
        self._taken += box.toRect()

    def _first_free(self, boxes: Iterable[QRectF]) -> QRectF | None:
        for box in boxes:
            if self._room.contains(box) and not self._taken.intersects(box.toRect().adjusted(2, 2, -2, -2)):
                self._take(box)
                return box
        return None

    def _keep_clear_of_dots(self) -> None:
        for shape in self._art.shapes:
            if self._room.intersects(dot := self._to_screen.mapRect(shape.boundingRect())):
                self._take(dot.adjusted(1, 1, -1, -1))

    def _place_name(self, territory: int) -> None:
        if not self._room.contains(point := self._point(territory)):
            return
        name = _wrapped(self._art.board.territories[territory])
        size = QFontMetricsF(self._name_font).size(0, name) + QSizeF(4, 0)
        if territory in self.tokens or self._art.dots:
            beside = self.tokens.get(territory) or self._to_screen.mapRect(self._art.shapes[territory].boundingRect())
            across, down = (beside.width() + size.width()) / 2 + 1, (beside.height() + size.height()) / 2 + 2
            point, shifts = beside.center(), [(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]
        else:
            shifts = [(0.0, step * size.height() / 4) for step in (0, 1, -1, 2, -2)]
        boxes = [centred(point + QPointF(*shift), size.width(), size.height()) for shift in shifts]
        if territory in self.tokens:
            paths = self._arrow_paths(territory)
            boxes.sort(key=lambda box: any(map(box.contains, paths)))
        if box := self._first_free(boxes):
            self.names[territory] = box

    def _arrow_paths(self, territory: int) -> list[QPointF]:
        """Points on every arrow that could be drawn here. A name avoids them all, so as not to move with the plan."""
        near, mine = self._art.board.neighbours, {mark.territory for mark in self._marks if mark.role is Role.MINE}
        others = [other for other in self.tokens if other in near[territory] or territory in near[other]]
        strokes = [self._strokes(territory, other)[0] for other in others if not {territory, other} <= mine]
        return [stroke.pointAt(step / 16) for stroke in strokes for step in range(16)]

    def _strokes(self, source: int, target: int) -> list[QLineF]:
        strokes = [self._to_screen.map(stroke) for stroke in self._art.strokes(source, target)]
        strokes[0].setP1(self.tokens[source].center())
        strokes[-1].setP2(self.tokens[target].center())
        return strokes

    def _continent_title(self, index: int) -> str:
        continent = self._art.board.continents[index]
        return board_marks.continent_title(replace(continent, name=_shortened(continent.name)))

    def _place_continents(self) -> None:
        metrics = QFontMetricsF(self._small_font)
        for index, place in self._art.continent_points.items():
            point, height = self._to_screen.map(place), (1.3 if self._art.dots else 1.8) * metrics.height()
            width = metrics.horizontalAdvance(self._continent_title(index)) + 0.8 * height
            shifts = (QLineF.fromPolar(step * height / 6, step * 137.5).p2() for step in range(40))
            if self._room.contains(point) and (
                box := self._first_free(centred(point + shift, width, height) for shift in shifts)
            ):
                self.continents[index] = box

    def paint(self, painter: QPainter, inks: Inks, selected: int | None) -> None:
        self._paint_continents(painter, inks)
        self._paint_names(painter, inks, marked=False)
        attacks = [each for each in enumerate(self._advice.attacks) if self.tokens.keys() >= set(each[1])]
        labels = [(index, self._paint_arrow(painter, inks, *attack, index)) for index, attack in reversed(attacks)]
        self._paint_names(painter, inks, marked=True)
        for mark in self._marks:
            self._paint_mark(painter, inks, mark, selected=mark.territory == selected)
        for index, centre in labels:
            text, strong = "!" if self._advice.threat else str(index + 1), index == 0
            ink, paper = inks.theme.named("ink"), inks.theme.named("paper")
            self._paint_pill(painter, centre, text, *((paper, ink) if strong else (ink, paper)))
        for territory, added in self._advice.placement.items():
            if token := self.tokens.get(territory):
                corner = _placing_point(token)
                self._paint_pill(
                    painter, corner, f"+{added}", inks.of(Role.MINE), inks.theme.named("paper"), self._token_font
                )

    def _paint_continents(self, painter: QPainter, inks: Inks) -> None:
        painter.setFont(self._small_font)
        for index, box in self.continents.items():
            painter.setPen(QPen(inks.coast(index), 1))
            painter.setBrush(inks.land(index))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(inks.theme.named("ink"))
            painter.drawText(box, _CENTRE, self._continent_title(index))

    def _paint_names(self, painter: QPainter, inks: Inks, *, marked: bool) -> None:
        painter.setFont(self._name_font)
        plate = inks.faint("paper", 0.85)
        for territory, box in self.names.items():
            if (territory in self.tokens) == marked:
                if marked or self._art.picture:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(plate)
                    painter.drawRoundedRect(box, 3, 3)
                painter.setPen(inks.theme.named("ink"))
                painter.drawText(box, _CENTRE, _wrapped(self._art.board.territories[territory]))

    def _paint_mark(self, painter: QPainter, inks: Inks, mark: Mark, *, selected: bool) -> None:
        box = self.tokens[mark.territory]
        if selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(inks.theme.named("ink"))
            ring = box.adjusted(-3, -3, 3, 3)
            painter.drawRoundedRect(ring, corner := token_corner(mark.role, box) + 3, corner)
        painter.setFont(self._token_font)
        paint_token(painter, inks, mark.role, box, numbers.whole(mark.armies))
        if mark.modifiers:
            self._paint_pill(painter, box.topLeft(), "\u2605", inks.theme.named("ink"), inks.theme.named("warning"))

    def _paint_pill(
        self, painter: QPainter, centre: QPointF, text: str, ink: QColor, fill: QColor, font: QFont | None = None
    ) -> None:
        painter.setFont(font or self._small_font)
        metrics = QFontMetricsF(painter.font())
        height = 1.12 * metrics.height()
        box = centred(centre, max(height, metrics.horizontalAdvance(text) + height / 3), height)
        painter.setPen(QPen(ink, 1.2))
        painter.setBrush(fill)
        painter.drawRoundedRect(box, height / 2, height / 2)
        painter.drawText(box, _CENTRE, text)

    def _paint_arrow(self, painter: QPainter, inks: Inks, source: int, target: int, index: int) -> QPointF:
        """From token to token. Gives the place for its number."""
        strokes = self._strokes(source, target)
        reach, last = self.tokens[target].height() * 0.62, strokes[-1]
        width = reach * (0.15 if index else 0.33)
        head_length = 2.2 * width + 0.3 * reach
        last.setLength(max(last.length() - reach, head_length))
        head = arrowhead(last.p2(), last.angle(), head_length)
        last.setLength(max(last.length() - 0.7 * head_length, 1))
        ink = inks.theme.named("muted" if index else "ink")
        for colour, edge in ((inks.theme.named("paper"), 3.0), (ink, 0.0)):
            painter.setPen(QPen(QBrush(colour), width + edge, c=Qt.PenCapStyle.FlatCap))
            painter.drawLines(strokes)
            painter.setPen(QPen(QBrush(colour), edge + 0.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour)
            painter.drawPolygon(head)
        return self._number_place(strokes[0], reach)

    def _number_place(self, stroke: QLineF, reach: float) -> QPointF:
        """On the arrow, as near its middle as the names, tokens and other numbers allow."""
        middle = 0.5 + 0.4 * reach / max(stroke.length(), reach)
        along = [stroke.pointAt(middle + step / 10) for step in (0, 1, -1, 2, -2, 3, -3)]
        aside = QLineF.fromPolar(0.6 * reach, stroke.angle() + 90).p2()
        places = along + [point + aside * side for point in along[:5] for side in (1, -1)]
        box = self._first_free(centred(place, reach, reach) for place in places)
        return box.center() if box else along[0]
