"""Animation that can be turned off, and finished at once."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget


class Motion(QVariantAnimation):
    """Takes `progress` from 0 to 1, and repaints its widget on the way. At rest, `progress` is 1."""

    enabled: ClassVar[bool] = True  # the player's setting

    def __init__(
        self,
        widget: QWidget,
        milliseconds: int,
        easing: QEasingCurve.Type = QEasingCurve.Type.OutCubic,
        moved: Callable[[], None] | None = None,
    ) -> None:
        """`moved` is called at each step, in place of repainting the widget."""
        super().__init__(widget)
        self.progress = 1.0
        self._widget, self._moved = widget, moved or widget.update
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(milliseconds)
        self.setEasingCurve(easing)
        self.valueChanged.connect(self._move_to)

    @property
    def running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    def play(self) -> None:
        """From the start. With motion off, or out of sight, it is at its end at once."""
        self.stop()
        if Motion.enabled and self._widget.isVisible():
            self.start()
        self._move_to(0.0 if self.running else 1.0)

    def finish(self) -> None:
        if self.running:
            self.setCurrentTime(self.duration())

    def _move_to(self, progress: float) -> None:
        self.progress = progress
        self._moved()


def finish_motion(within: QWidget) -> None:
    for motion in within.findChildren(Motion):
        motion.finish()
