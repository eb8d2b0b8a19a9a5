"""Progress and Cancel in one button."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent

from risk_desktop.gui.keys import key_name
from risk_desktop.gui.theme import Space, colours
from risk_desktop.gui.widgets.buttons import Button, draw_panel
from risk_desktop.gui.worker import Worker
from risk_desktop.language import _
from risk_desktop.report.numbers import duration, short_percent

_PATIENCE_MS = 150  # shorter work comes and goes without it


def _text(seconds_left: float | None) -> str:
    return _("Cancel") if seconds_left is None else _("Cancel ({time})", time=duration(seconds_left))


class CancelButton(Button):
    """It shows while one of the workers is busy, with the first busy one's progress and time left."""

    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__(_("Cancel"), cancel, key_name("Esc"))
        self.fraction, self._workers = 0.0, list[Worker]()
        self._wait = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._wait.timeout.connect(self.show)
        self.hide()

    def watch(self, worker: Worker) -> None:
        self._workers.append(worker)
        worker.changed.connect(self._follow)

    def _follow(self) -> None:
        worker = next((worker for worker in self._workers if worker.busy), None)
        if worker is None:
            self._wait.stop()
            self.hide()
            return
        if self.isHidden() and not self._wait.isActive():
            self._wait.start()
        self.fraction, left = worker.fraction, worker.seconds_left
        self.setText(_text(left))
        self.setAccessibleDescription(_("{share} done", share=short_percent(round(self.fraction, 2))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(_text(88 * 60)) + Space.APART, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        track = QRectF(Space.NEAR, self.height() - Space.NEAR, self.width() - 2 * Space.NEAR, Space.TIGHT)
        with QPainter(self) as painter:
            draw_panel(painter, track, 2, colours(self).named("grid"), None)
            track.setWidth(track.width() * self.fraction)
            draw_panel(painter, track, 2, colours(self).named("accent"), None)
