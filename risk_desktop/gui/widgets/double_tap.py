"""Telling the second half of a double tap, by mouse or by finger, whatever each half lands on.

Qt's own double click is not enough: a finger wanders further than it allows, and a widget that takes touches gets none.
"""

from typing import ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QGuiApplication, QInputDevice, QPointerEvent


class Tap(NamedTuple):
    time: int  # in milliseconds
    place: QPointF  # on the screen
    target: object  # what was tapped


class DoubleTap:
    _last: ClassVar = Tap(0, QPointF(), None)

    @classmethod
    def begin(cls, press: QPointerEvent, target: object) -> None:
        """For every press that does something."""
        cls._last = Tap(press.timestamp(), press.point(0).globalPosition(), target)

    @classmethod
    def first_half(cls, press: QPointerEvent) -> Tap | None:
        """The tap that came just before this one, anywhere on the screen."""
        is_quick = 0 <= press.timestamp() - cls._last.time < QGuiApplication.styleHints().mouseDoubleClickInterval()
        if press.type() == QEvent.Type.MouseButtonDblClick:
            return Tap(cls._last.time, press.point(0).globalPosition(), cls._last.target if is_quick else None)
        return cls._last if is_quick and press.deviceType() == QInputDevice.DeviceType.TouchScreen else None
