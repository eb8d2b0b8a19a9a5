"""A view of a scene that is zoomed and panned by wheel, drag, pinch and keys, and tells a tap from a drag."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPointerEvent,
    QResizeEvent,
    QTouchEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from risk_desktop.gui.widgets.double_tap import DoubleTap

ZOOM_STEP = 1.4
_DRAG_PIXELS = 10  # a tap may wander this far
_KEY_PIXELS = 60
_WHEEL_NOTCH = 120
_PANS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_ZOOMS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}


class Camera(QWidget):
    """Its scale is screen pixels to one unit of the scene."""

    pressed = Signal(QPointF)  # a tap or a click, in the widget's pixels
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.to_screen = QTransform()
        self.bounds, self.largest_scale = QRectF(0, 0, 1, 1), 1.0
        self._corner, self._scale = QPointF(), 1.0
        self._framed = self.bounds  # what to keep in view as the view's size changes
        self._fingers: list[QPointF] = []
        self._dragging, self._is_second_half, self._is_whole = False, False, True
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def room(self) -> QRectF:
        return QRectF(self.rect())

    @property
    def covered(self) -> QRectF:
        """The part of the room that buttons lie on."""
        covered = QRectF()
        for button in self.findChildren(QAbstractButton):
            covered |= QRectF(button.geometry())
        return covered

    def frame(self, region: QRectF) -> None:
        """Show all of this part of the scene, as large as it can be."""
        scale = self._allowed(self._fitting(region))
        self._look(region.center() - self.room.center() / scale, scale)
        self._framed = region

    def frame_whole(self) -> None:
        self.frame(self.bounds)

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        around, scale = self.room.center() if around is None else around, self._allowed(self._scale * factor)
        self._look(self._corner + around / self._scale - around / scale, scale)

    def pan(self, pixels: QPointF) -> None:
        """It may go a little past the scene's left edge, to bring out what lies under the buttons there."""
        self._look(self._corner - pixels / self._scale, self._scale, self.covered.right() / self._scale)

    def _fitting(self, region: QRectF) -> float:
        return min(max(self.room.width(), 1) / region.width(), max(self.room.height(), 1) / region.height())

    def _allowed(self, scale: float) -> float:
        return max(min(scale, self.largest_scale), self._fitting(self.bounds))

    def _look(self, corner: QPointF, scale: float, slack: float = 0) -> None:
        """The scene fills the view, or else lies in its middle."""
        spare = self.bounds.size() - self.room.size() / scale
        shift = corner - self.bounds.topLeft()
        x, y = (
            min(max(wanted, min(most / 2, 0) - beyond), max(most / 2, most))
            for wanted, most, beyond in ((shift.x(), spare.width(), slack), (shift.y(), spare.height(), 0))
        )
        self._corner, self._scale = self.bounds.topLeft() + QPointF(x, y), scale
        self._is_whole = scale <= self._fitting(self.bounds)
        self._framed = QRectF(self._corner, self.room.size() / scale)
        self.to_screen = QTransform.fromScale(scale, scale).translate(-self._corner.x(), -self._corner.y())
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_whole:
            self.frame_whole()
        else:
            self.frame(self._framed)

    def target_at(self, pixel: QPointF) -> object:
        """What a tap there means. Two quick taps that mean the same are one."""
        return None

    def _press(self, event: QPointerEvent) -> None:
        self._fingers, self._dragging, self._is_second_half = [], False, False
        if first := DoubleTap.first_half(event):
            before, now = self.mapFromGlobal(first.place), event.point(0).position()
            is_same = self.room.contains(before) and self.target_at(before) == self.target_at(now)
            self._is_second_half = is_same or QLineF(before, now).length() <= _DRAG_PIXELS
        if not self._is_second_half:
            DoubleTap.begin(event, id(self))

    def _touch(self, fingers: list[QPointF]) -> None:
        """The fingers that are down now. A mouse is one finger."""
        before = self._fingers
        if len(fingers) != len(before):
            if self._dragging:
                DoubleTap.cancel()
            elif not fingers and not self._is_second_half:
                self.pressed.emit(before[0])
            self._dragging = len(fingers) > 1 or bool(fingers and before)
        elif len(fingers) > 1:
            was, now = QLineF(*before[:2]), QLineF(*fingers[:2])
            self.zoom(max(now.length(), 1) / max(was.length(), 1), was.center())
            self.pan(now.center() - was.center())
        elif fingers and (self._dragging or QLineF(before[0], fingers[0]).length() > _DRAG_PIXELS):
            self._dragging = True
            self.pan(fingers[0] - before[0])
        else:
            return
        self._fingers = fingers

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent) and event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            if event.type() == QEvent.Type.TouchBegin:
                self._press(event)
            self._dragging |= event.type() == QEvent.Type.TouchCancel and bool(self._fingers)
            self._touch([point.position() for point in event.points() if point.state() != point.State.Released])
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
        else:
            return super().event(event)
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press(event)
            self._touch([event.position()])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._fingers:
            self._touch([event.position()])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._touch([])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.2 ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PANS:
            self.pan(QPointF(*_PANS[key]) * _KEY_PIXELS)
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        else:
            event.ignore()
