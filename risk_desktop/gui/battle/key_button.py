"""A button that shows the key which does the same."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent

from risk_desktop.gui.keys import key_name
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.theme import TOUCH, Radius, Space, scaled
from risk_desktop.gui.widgets.buttons import Button, Fill, draw_panel
from risk_desktop.gui.widgets.labels import draw_fitted
from risk_desktop.language import _

_KEY_TEXT = 0.72  # times the button's own text
_KEY_OPACITY = 0.62
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class KeyButton(Button):
    """It never takes the focus, or Space would press it. Where it is narrow, the key is left out."""

    def __init__(
        self, text: str, key: str, pressed: Callable[[], object], fill: Fill = Fill.PLAIN, *, repeats: bool = False
    ) -> None:
        super().__init__(text, pressed, key and _("Key: {key}", key=key_name(key)), fill)
        self.key, self.repeats = key and key_name(key), repeats
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def rename(self, text: str) -> None:
        self.setText(text)
        self.setAccessibleName(text)

    def event(self, event: QEvent) -> bool:
        if not self.isEnabled() and event.type() in _PRESSES:  # any tap finishes the motion, and Qt drops these
            finish_motion(self.window())
        return super().event(event)

    def _key_size(self) -> QSize:
        metrics = QFontMetrics(scaled(self.font(), _KEY_TEXT))
        return QSize(max(metrics.horizontalAdvance(self.key) + Space.NEAR, metrics.height() + 4), metrics.height() + 4)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_size().width() + Space.NEAR if self.key else 0, 0)

    def minimumSizeHint(self) -> QSize:
        least = super().sizeHint()
        return QSize(max(TOUCH, min(least.width() - Space.APART, 3 * TOUCH)), least.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        box, key = QRectF(self.rect()), self._key_size()
        room = self.width() - Space.NEAR
        text, words = self.text(), self.fontMetrics().horizontalAdvance(self.text())
        beside = key.width() + Space.NEAR if self.key and words + key.width() + 2 * Space.NEAR <= room else 0
        with QPainter(self) as painter:
            painter.setPen(ink := self.draw_body(painter, box, Radius.CONTROL))
            draw_fitted(
                painter,
                self.rect().adjusted(Space.TIGHT, 1, -beside - Space.TIGHT, -1),
                Qt.AlignmentFlag.AlignCenter,
                text,
            )
            if beside:
                left, top = (box.width() + words + beside) / 2 - key.width(), (box.height() - key.height()) / 2
                cap = QRectF(left, top, key.width(), key.height())
                painter.setOpacity(_KEY_OPACITY)
                draw_panel(painter, cap, Radius.SMALL - 1, None, ink)
                painter.setFont(scaled(self.font(), _KEY_TEXT))
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.key)
