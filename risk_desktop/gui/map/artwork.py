"""What a map looks like: a built-in map's drawing, or for a map file a dot on each territory and lines between them."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPainterPath, QPolygonF

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.layout import GOLDEN_ANGLE, USUAL_SPACING, Layout, layout_of, spiral
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.work import Progress, Work, part
from risk_desktop.language import _
from risk_desktop.resource_folder import RESOURCES
from risk_desktop.store.map_pictures import check_picture
from risk_desktop.store.maps import picture_of

_BUILT_IN_HUES = (52, 356, 236, 28, 116, 296)
_DOT = 0.14  # a dot's radius, as a share of the usual distance between territories
_MOST_BORDERS_AVOIDED = 2_000
_CELL = 3  # the side of a square in the grid of land, in the drawing's units


def arrowhead(tip: QPointF, angle: float, length: float) -> QPolygonF:
    """It points `angle` degrees anticlockwise from the right."""
    left, right = (tip + QLineF.fromPolar(length, angle + turn).p2() for turn in (152, -152))
    return QPolygonF([tip, left, right])


@dataclass(frozen=True)
class Borders:
    """The lines that are drawn between dots."""

    two_way: Sequence[QLineF] = ()
    one_way: Sequence[QLineF] = ()
    heads: Sequence[QPolygonF] = ()  # of the one-way lines
    length: float = 0  # of them all


@dataclass(frozen=True, eq=False)
class Artwork:
    board: Map
    bounds: QRectF
    spacing: float  # the usual distance from a territory to the nearest other
    points: Sequence[QPointF]  # where each territory's armies stand
    shapes: Sequence[QPainterPath]
    continent_points: dict[int, QPointF]  # where the names of the continents that have territories stand
    hues: Sequence[int]  # of the continents
    lanes: Sequence[QPolygonF] = ()
    continent_edges: Sequence[QLineF] = ()  # where the land of two continents meets
    picture: QImage | None = None
    dots: bool = False  # whether the shapes are dots, and not land
    borders: Borders = field(default_factory=Borders)

    @cached_property
    def _land_grid(self) -> Floats:
        """Each territory is painted in the shade of blue that is its number, from 1. The grid's rim is sea."""
        image = QImage((self.bounds.size() / _CELL).toSize(), QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(1 / _CELL, 1 / _CELL)
            for number, shape in enumerate(self.shapes, 1):
                painter.fillPath(shape, QColor(0, 0, number))
        return np.pad(np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 255, 1) - 1.0

    def land_at(self, points: Floats) -> Floats:
        """Roughly, the territory at each (x, y), or -1 at sea. A map of dots is all sea."""
        if self.dots:
            return np.full(points.shape[:-1], -1.0)
        cells = (points / _CELL + 1).astype(int)
        return np.asarray(self._land_grid.take(np.ravel_multi_index(cells.T[::-1], self._land_grid.shape, "clip")).T)

    def strokes(self, start: int, end: int) -> list[QLineF]:
        """The line between two territories. It is in two parts where it leaves by one side and returns by the other."""
        first, last, width = self.points[start], self.points[end], self.bounds.width()
        if abs(last.x() - first.x()) < (0.6 if self.board.wraps or self.board.built_in else 0.8) * width:
            return [QLineF(first, last)]
        leaves, returns = self.bounds.left(), self.bounds.right()
        if first.x() > last.x():
            leaves, returns = returns, leaves
        height = (first.y() + last.y()) / 2
        return [QLineF(first, QPointF(leaves, height)), QLineF(QPointF(returns, height), last)]


def _polygon(flat: list[float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in zip(flat[::2], flat[1::2], strict=True)])


def _shape(rings: list[list[float]]) -> QPainterPath:
    shape = QPainterPath()
    for ring in rings:
        shape.addPolygon(_polygon(ring))
    return shape


def _continent_edges(board: Map, outlines: dict[str, list[list[float]]]) -> Iterator[QLineF]:
    """A stretch of outline that two territories share runs one way round the first, and back round the second."""
    earlier: set[tuple[tuple[float, float], tuple[float, float]]] = set()
    for continent in board.continents:
        rings = (ring for each in continent.territories for ring in outlines[board.territories[each]])
        corners = [list(zip(ring[::2], ring[1::2], strict=True)) for ring in rings]
        yield from (QLineF(*a, *b) for ring in corners for a, b in earlier.intersection(pairwise(ring)))
        earlier.update(*(pairwise(reversed(ring)) for ring in corners))


def built_in_artwork(board: Map) -> Artwork:
    drawing = json.loads((RESOURCES / "maps" / f"{board.name}-drawing.json").read_bytes())
    return Artwork(
        board,
        QRectF(0, 0, *drawing["size"]),
        USUAL_SPACING,
        [QPointF(*drawing["points"][name]) for name in board.territories],
        [_shape(drawing["outlines"][name]) for name in board.territories],
        {index: QPointF(*drawing["continents"][each.name]) for index, each in enumerate(board.continents)},
        _BUILT_IN_HUES,
        [_polygon(lane) for lane in drawing["lanes"]],
        list(_continent_edges(board, drawing["outlines"])),
    )


def decode_picture(data: bytes, name: str) -> QImage:
    """The store has checked its size already."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    picture = QImageReader(buffer).read()
    if picture.isNull():
        cause = _("The picture {name} is damaged.", name=quoted(name))
        raise InputError(cause, _("Save it again, or move it away from the map."))
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def artwork_of(board: Map) -> Work[Artwork]:
    """Of any map. It is a diagram where the picture has been damaged, or the file gives no places on it."""
    if board.built_in:
        return built_in_artwork(board)
    layout, picture = (yield from part(layout_of(board), 0, 0.5)), None
    if layout.from_file and (path := picture_of(board)):
        with suppress(OSError, InputError):
            check_picture(data := path.read_bytes(), path.name)
            picture = decode_picture(data, path.name)
    yield Progress(0.5)
    return _file_artwork(board, layout, picture)


def _continent_points(board: Map, places: Floats, spacing: float, bounds: QRectF) -> Iterator[tuple[int, QPointF]]:
    """For each continent's name, the spot nearest its middle that hides the fewest territories and borders."""
    borders = np.array(board.borders, dtype=int).reshape(-1, 2)[:_MOST_BORDERS_AVOIDED]
    on_borders = [places[borders[:, 0]] * (1 - share) + places[borders[:, 1]] * share for share in (0.25, 0.5)]
    hidden, reach = np.vstack([places, *on_borders]), np.array([0.9, 0.4]) * spacing
    around = 0.4 * spacing * np.array([spiral(turn) for turn in range(60)])
    corners = np.array([bounds.left(), bounds.top()]) + reach, np.array([bounds.right(), bounds.bottom()]) - reach
    for index, continent in enumerate(board.continents):
        if continent.territories:
            spots = np.clip(places[list(continent.territories)].mean(axis=0) + around, *corners)
            covered = (np.abs(spots[:, None] - hidden) < reach).all(axis=2).sum(axis=1)
            yield index, QPointF(*spots[covered.argmin()].tolist())


def _borders(art: Artwork) -> Borders:
    """A picture shows its own two-way borders."""
    borders, radius = set(art.board.borders), _DOT * art.spacing
    two_way, one_way, heads = [], [], []
    for start, end in art.board.borders:
        if (end, start) not in borders:
            one_way += (strokes := art.strokes(start, end))
            tip = strokes[-1].pointAt(1 - radius / max(strokes[-1].length(), radius))
            heads.append(arrowhead(tip, strokes[-1].angle(), 1.3 * radius))
        elif start < end and not art.picture:
            two_way += art.strokes(start, end)
    return Borders(two_way, one_way, heads, sum(line.length() for line in two_way + one_way))


def _file_artwork(board: Map, layout: Layout, picture: QImage | None) -> Artwork:
    places, spacing = layout.points, layout.spacing
    points = [QPointF(x, y) for x, y in places.tolist()]
    margin = 0.4 * spacing if picture else spacing
    bounds = QPolygonF(points).boundingRect().adjusted(-margin, -margin, margin, margin)
    shapes = [QPainterPath() for _point in points]
    for shape, point in zip(shapes, points, strict=True):
        shape.addEllipse(point, _DOT * spacing, _DOT * spacing)
    bounds = bounds.united(QRectF(picture.rect())) if picture else bounds
    centres = dict(_continent_points(board, places, spacing, bounds))
    hues = [round(math.degrees(1 + index * GOLDEN_ANGLE)) % 360 for index in range(len(board.continents))]
    art = Artwork(board, bounds, spacing, points, shapes, centres, hues, picture=picture, dots=True)
    return replace(art, borders=_borders(art))
