"""The map on screen, with its marks and advice, and which territory or continent a tap means."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPolygonF

from risk_desktop.engine.planner.position import Mark
from risk_desktop.gui.map.artwork import Artwork
from risk_desktop.gui.tabs.board.camera import Camera
from risk_desktop.gui.tabs.board.inks import Inks, centred
from risk_desktop.gui.tabs.board.overlay import Advice, Overlay
from risk_desktop.gui.tabs.board.overlay_painter import OverlayPainter
from risk_desktop.gui.tabs.board.scene import MapScene
from risk_desktop.gui.theme import TOUCH, Radius, Space, colours
from risk_desktop.gui.widgets.buttons import draw_panel

_WIDEST_SPACING, _FRAMED_SPACING = 330, 150  # the most pixels between territories: when zoomed in, and when framed


class MapView(Camera):
    territory_chosen = Signal(int)
    continent_chosen = Signal(int)
    sea_tapped = Signal()

    def __init__(self, art: Artwork) -> None:
        self._scene = MapScene()
        super().__init__(self._scene)
        self.setAccessibleName("Map")
        self.pressed.connect(self._tap)
        self.moved.connect(self._outdate)
        self.advice = Advice()
        self._overlay: Overlay | None = None  # laid out when it is next needed
        self.set_artwork(art)

    def set_artwork(self, art: Artwork) -> None:
        self.art = art
        self.marks: Sequence[Mark] = ()
        self.selected: int | None = None
        self.bounds, self.largest_scale = art.bounds, _WIDEST_SPACING / art.spacing
        self._restyle()
        self.frame(art.bounds)

    def show_marks(self, marks: Sequence[Mark], selected: int | None) -> None:
        self.marks, self.selected = marks, selected
        self._scene.tint(marks, selected)
        self._outdate()

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice
        self._outdate()

    def region_of(self, territories: Iterable[int]) -> QRectF:
        """The part of the map that shows these territories at their best; all of it if there are none."""
        points, spacing = [self.art.points[territory] for territory in territories], self.art.spacing
        if not points:
            return self.art.bounds
        region = QPolygonF(points).boundingRect().adjusted(-1.4 * spacing, -spacing, spacing, spacing)
        side = min(self.room.width(), self.room.height()) * spacing / _FRAMED_SPACING
        return region.united(centred(region.center(), side, side))

    def frame_marks(self) -> None:
        self.frame(self.region_of(mark.territory for mark in self.marks))

    def reframe(self) -> None:
        """Frame the marks; or the whole map, if they are framed already."""
        before = self.sceneRect()
        self.frame_marks()
        if self.sceneRect() == before:
            self.frame(self.art.bounds)

    def place_of(self, territory: int) -> QPointF:
        """In the viewport's pixels."""
        return self.viewportTransform().map(self.art.points[territory])

    def bring_into_view(self, territory: int) -> None:
        """The map moves as little as it can: not at all, unless the token is cut off or overlaps another."""
        tokens = self.overlay.tokens
        token, room = tokens[territory].adjusted(-Space.NEAR, -Space.NEAR, Space.NEAR, Space.NEAR), self.room
        if not self.in_view(territory) or sum(box.intersects(tokens[territory]) for box in tokens.values()) > 1:
            self.frame_marks()
        elif not room.contains(token):
            both = room.united(token)
            self.pan((room.center() - both.center()) * 2)

    def zoom_on_selected(self, factor: float) -> None:
        selected = self.selected
        self.zoom(factor, self.place_of(selected) if selected is not None and self.in_view(selected) else None)

    @property
    def is_whole(self) -> bool:
        return self.sceneRect().contains(self.art.bounds.adjusted(1, 1, -1, -1))

    def in_view(self, territory: int) -> bool:
        return self.room.contains(place := self.place_of(territory)) and not self.covered.contains(place)

    @property
    def overlay(self) -> Overlay:
        if self._overlay is None:
            self._overlay = Overlay(
                self.art, self.marks, self.advice, self.viewportTransform(), self.room, self.covered, self.font()
            )
        return self._overlay

    def territory_at(self, pixel: QPointF) -> int | None:
        """A token, or else the land there, or else the territory that a finger only just missed."""
        tokens = [territory for territory, box in self.overlay.tokens.items() if box.contains(pixel)]
        point = self.viewportTransform().inverted()[0].map(pixel)
        lands = [territory for territory, shape in enumerate(self.art.shapes) if shape.contains(point)]
        apart = [QLineF(point, each).length() * self.transform().m11() for each in self.art.points]
        near = [territory for territory, pixels in enumerate(apart) if pixels <= TOUCH]
        return min(tokens or lands or near, key=apart.__getitem__, default=None)

    def continent_at(self, pixel: QPointF) -> int | None:
        """Its name, or the open sea just above or beneath it."""
        at_sea = self.territory_at(pixel) is None
        for index, box in self.overlay.continents.items():
            spare = max(TOUCH - box.height(), 0) / 2 if at_sea else 0
            if box.adjusted(0, -spare, 0, spare).contains(pixel):
                return index
        return None

    def _tap(self, pixel: QPointF) -> None:
        if (continent := self.continent_at(pixel)) is not None:
            self.continent_chosen.emit(continent)
        elif (territory := self.territory_at(pixel)) is not None:
            self.territory_chosen.emit(territory)
        else:
            self.sea_tapped.emit()

    def _outdate(self) -> None:
        self._overlay = None
        self.viewport().update()

    def _restyle(self) -> None:
        self._inks = Inks(colours(self), self.art.hues)
        self._scene.set_artwork(self.art, self._inks)
        self.show_marks(self.marks, self.selected)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.setWorldTransform(self.viewportTransform().inverted()[0], combine=True)
        OverlayPainter(painter, self.overlay, self._inks).paint(self.selected)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """With a card's rounded corners and edge."""
        super().paintEvent(event)
        corners, theme = QPainterPath(), self._inks.theme
        corners.addRect(self.room)
        corners.addRoundedRect(self.room, Radius.CARD, Radius.CARD)
        edge, weight = ("accent", 2) if self.hasFocus() else ("grid", 1)
        with QPainter(self.viewport()) as painter:
            draw_panel(painter, self.room, Radius.CARD, None, theme.named(edge), weight)
            painter.fillPath(corners, theme.named("window"))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and hasattr(self, "art"):
            self._restyle()
