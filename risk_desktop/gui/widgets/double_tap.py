"""Telling the second half of a double tap, by mouse or by finger, whatever each half lands on.

For a finger, Qt's own double click will not do. It comes for some quick taps that are far apart, not for all that are
close together, and never to a widget that takes touches.
"""

import math
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QGuiApplication, QInputDevice, QPointerEvent


class Tap(NamedTuple):
    time: float  # in milliseconds
    place: QPointF  # on the screen
    target: object  # what was tapped. None is a widget that keeps no record here, such as a menu, and may be elsewhere


_NO_TAP = Tap(-math.inf, QPointF(), None)


class DoubleTap:
    _last: ClassVar = _NO_TAP

    @classmethod
    def begin(cls, press: QPointerEvent, target: object) -> None:
        """For every press that does something."""
        cls._last = Tap(press.timestamp(), press.point(0).globalPosition(), target)

    @classmethod
    def cancel(cls) -> None:
        """The last press has turned out to be no tap."""
        cls._last = _NO_TAP

    @classmethod
    def first_half(cls, press: QPointerEvent) -> Tap | None:
        """The tap that came just before this one, anywhere on the screen."""
        is_double, here = press.type() == QEvent.Type.MouseButtonDblClick, press.point(0).globalPosition()
        if press.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return cls._last._replace(place=here) if is_double else None
        if 0 <= press.timestamp() - cls._last.time < QGuiApplication.styleHints().mouseDoubleClickInterval():
            return cls._last
        return Tap(0, here, None) if is_double else None
