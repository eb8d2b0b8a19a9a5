"""The part of the map that grows with the zoom: land, sea lanes, borders, the picture, and tints on marked land."""

from collections.abc import Iterable
from functools import reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from risk_desktop.engine.planner.position import Mark
from risk_desktop.gui.map.artwork import Artwork
from risk_desktop.gui.tabs.board.inks import Inks

_LONGEST_SMOOTH = 2_500  # all borders together, in usual distances between territories


def _hairline(colour: QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """As wide on screen at any zoom."""
    pen = QPen(QBrush(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


class _Land(QGraphicsItem):
    """All that no mark changes. Qt keeps a picture of it until the zoom changes."""

    def __init__(self, art: Artwork, inks: Inks) -> None:
        super().__init__()
        self._art, self._inks = art, inks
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
        """A tangle of them is drawn plainly, as smoothing and dashes would make dragging the map slow."""
        borders, inks = self._art.borders, self._inks
        plain = borders.length > _LONGEST_SMOOTH * self._art.spacing
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not plain)
        painter.setPen(_hairline(inks.theme.named("outline") if plain else inks.faint("muted", 0.55)))
        painter.drawLines(borders.two_way)
        if self._art.picture and not plain:
            painter.setPen(_hairline(inks.faint("paper", 0.7), 3))
            painter.drawLines(borders.one_way)
        painter.setPen(_hairline(inks.theme.named("ink"), 1, Qt.PenStyle.SolidLine if plain else Qt.PenStyle.DashLine))
        painter.drawLines(borders.one_way)
        painter.setPen(_hairline(inks.theme.named("paper")))
        painter.setBrush(inks.theme.named("ink"))
        for head in borders.heads:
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
