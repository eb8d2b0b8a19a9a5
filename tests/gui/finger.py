"""Real touches. They go to the window, as a screen's do, so Qt finds the widget and makes mouse events as it would.

Points are in the widget's pixels. Qt stamps a touch with the real time, so the clock cannot say which taps are a double
tap. The system's double-click interval is set instead: to nothing for a deliberate tap, and to an hour for a quick one.
"""

from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPauseAnimation, QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScroller

_HOUR_MS = 3_600_000
_STEPS = 8


@cache
def _screen():
    return QTest.createTouchDevice()


def _in_window(widget, point):
    assert widget.isVisible()
    return widget.window().windowHandle(), widget.mapTo(widget.window(), QPointF(point).toPoint())


def _touch(window, action, *places):
    touches = QTest.touchEvent(window, _screen(), False)
    for finger, place in enumerate(places):
        getattr(touches, action)(finger, place, window)
    touches.commit()


@contextmanager
def _pace(quick):
    hints = QApplication.styleHints()
    usual = hints.mouseDoubleClickInterval()
    hints.setMouseDoubleClickInterval(_HOUR_MS if quick else 0)
    try:
        yield
    finally:
        hints.setMouseDoubleClickInterval(usual)


def _tap(window, place, quick):
    with _pace(quick):
        _touch(window, "press", place)
        _touch(window, "release", place)


def tap(widget, point=None, *, quick=False):
    """After a pause, or with `quick` straight after the tap before."""
    _tap(*_in_window(widget, widget.rect().center() if point is None else point), quick)


def double_tap(widget, point=None):
    """The second half lands a little aside, on whatever is there by then."""
    window, place = _in_window(widget, widget.rect().center() if point is None else point)
    _tap(window, place, False)
    _tap(window, place + QPoint(3, 2), True)


def _drag(widget, *paths):
    """One finger for each (start, end)."""
    steps = [
        [_in_window(widget, QPointF(start) + QPointF(end - start) * step / _STEPS)[1] for start, end in paths]
        for step in range(_STEPS + 1)
    ]
    window = widget.window().windowHandle()
    with _pace(False):
        _touch(window, "press", *steps[0])
    for places in steps[1:]:
        _touch(window, "move", *places)
    if QScroller.activeScrollers():
        _await_frame()
    _touch(window, "release", *steps[-1])
    for scroller in QScroller.activeScrollers():
        scroller.stop()


def _await_frame():
    """A scroller follows the finger on the animation timer's next tick."""
    (frame := QPauseAnimation(1)).start()
    while frame.state() == QPauseAnimation.State.Running:
        QTest.qWait(1)


def swipe(widget, by, start=None):
    """What is swiped stops where the finger lifts, and does not glide on."""
    start = widget.rect().center() if start is None else start
    _drag(widget, (start, start + by))


def pinch(widget, factor, around=None):
    """Two fingers, which end `factor` times as far apart as they began."""
    around = QPointF(widget.rect().center() if around is None else around)
    _drag(widget, *((around + gap, around + gap * factor) for gap in (QPointF(-30, 0), QPointF(30, 0))))
