"""The part of the map that grows with the zoom: land, sea lanes, borders, the picture, and tints on marked land."""

from collections.abc import Iterable
from functools import reduce

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from risk_desktop.engine.board.position import Mark
from risk_desktop.gui.tabs.board.artwork import Artwork
from risk_desktop.gui.tabs.board.inks import Inks

_MOST_SMOOTH_LINES = 1_500  # more than these take too long to smooth while the map is dragged


def _hairline(colour: QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """As wide on screen at any zoom."""
    pen = QPen(QBrush(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def arrowhead(tip: QPointF, angle: float, length: float) -> QPolygonF:
    """It points `angle` degrees anticlockwise from the right."""
    left, right = (tip + QLineF.fromPolar(length, angle + turn).p2() for turn in (152, -152))
    return QPolygonF([tip, left, right])


class _Land(QGraphicsItem):
    """All that no mark changes. Qt keeps a picture of it until the zoom changes."""

    def __init__(self, art: Artwork, inks: Inks) -> None:
        super().__init__()
        self._art, self._inks = art, inks
        self._two_way: list[QLineF] = []
        self._one_way: list[QLineF] = []
        self._heads: list[QPolygonF] = []
        borders = set(art.board.borders) if art.dots else set()
        for start, end in borders:
            if (end, start) not in borders:
                self._one_way += (strokes := art.strokes(start, end))
                reach = art.shapes[end].boundingRect().width() / 2
                tip = strokes[-1].pointAt(1 - reach / max(strokes[-1].length(), reach))
                self._heads.append(arrowhead(tip, strokes[-1].angle(), 1.3 * reach))
            elif start < end and not art.picture:  # a picture shows its own
                self._two_way += art.strokes(start, end)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        """A sea lane runs on past the map's edge, into any spare room beside it."""
        return reduce(QRectF.united, (lane.boundingRect() for lane in self._art.lanes), self._art.bounds)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        art, inks = self._art, self._inks
        if art.picture:
            painter.drawImage(0, 0, art.picture)
        self._paint_borders(painter)
        painter.setPen(_hairline(inks.theme.named("muted"), 2, Qt.PenStyle.DotLine))
        for lane in art.lanes:
            painter.drawPolyline(lane)
        if not art.dots:
            drop = art.spacing / 28
            painter.translate(0, drop)
            for shape in art.shapes:
                painter.fillPath(shape, inks.shadow)
            painter.translate(0, -drop)
        for index, continent in enumerate(art.board.continents):
            painter.setPen(_hairline(inks.coast(index)))
            for shade, territory in enumerate(continent.territories):
                painter.setBrush(inks.dot(index) if art.dots else inks.land(index, shade))
                painter.drawPath(art.shapes[territory])

    def _paint_borders(self, painter: QPainter) -> None:
        painter.save()
        few = len(self._two_way) + len(self._one_way) <= _MOST_SMOOTH_LINES
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, few)
        painter.setPen(_hairline(self._inks.faint("muted", 0.55)))
        painter.drawLines(self._two_way)
        if self._art.picture and few:
            painter.setPen(_hairline(self._inks.faint("paper", 0.7), 3))
            painter.drawLines(self._one_way)
        painter.setPen(_hairline(self._inks.theme.named("ink"), style=Qt.PenStyle.DashLine))
        painter.drawLines(self._one_way)
        painter.setPen(_hairline(self._inks.theme.named("paper")))
        painter.setBrush(self._inks.theme.named("ink"))
        for head in self._heads:
            painter.drawPolygon(head)
        painter.restore()


class MapScene(QGraphicsScene):
    def set_artwork(self, art: Artwork, inks: Inks) -> None:
        self.clear()
        self._art, self._inks = art, inks
        self._tints: list[QGraphicsItem] = []
        self._land = _Land(art, inks)
        self.addItem(self._land)
        self.setBackgroundBrush(inks.sea)

    def tint(self, marks: Iterable[Mark], selected: int | None) -> None:
        """Marked land takes its mark's colour. The selected territory is outlined, or its borders are picked out."""
        art, inks = self._art, self._inks
        for item in self._tints:
            self.removeItem(item)
        self._tints = []
        if not art.dots:
            for mark in marks:
                edge = _hairline(inks.of(mark.role), 1.6)
                self._tints.append(self.addPath(art.shapes[mark.territory], edge, inks.marked_land(mark.role)))
        if selected is not None and art.dots:
            pen = _hairline(inks.faint("defender", 0.55), 3)
            for neighbour in art.board.neighbours[selected]:
                self._tints += [self.addLine(line, pen) for line in art.strokes(selected, neighbour)]
        elif selected is not None:
            self._tints.append(self.addPath(art.shapes[selected], _hairline(inks.theme.named("ink"), 3)))
