"""The chance as a bar, which eases to each new value."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from risk_desktop.gui.motion import Motion
from risk_desktop.gui.theme import colours, em
from risk_desktop.language import _
from risk_desktop.report.numbers import percent

_EASE_MS = 260


class OddsBar(QWidget):
    """The attacker's share from the left and solid; the defender's from the right and hatched."""

    def __init__(self) -> None:
        super().__init__()
        self.shares: tuple[float, float] | None = None
        self.roles: tuple[str | int, str | int] = ("attacker", "defender")  # the theme's colours, or players'
        self._from = self._to = (0.5, 0.5)
        self._motion = Motion(self, _EASE_MS)
        self.setAccessibleName(_("The attacker's chance"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_chance(self, chance: float | None, draw: float = 0.0) -> None:
        """The attacker's chance, and that of neither side winning. None empties the bar."""
        self.shares = None if chance is None else (chance, 1 - chance - draw)
        self.setAccessibleDescription("" if chance is None else percent(chance))
        if self.shares and self.shares != self._to:
            self._from, self._to = self._shown(), self.shares
            self._motion.play()
        self.update()

    def _shown(self) -> tuple[float, float]:
        left, right = (old + (new - old) * self._motion.progress for old, new in zip(self._from, self._to, strict=True))
        return left, right

    def sizeHint(self) -> QSize:
        return QSize(em(self, 6), em(self, 0.9))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, width, height, outline = colours(self), self.width(), self.height(), QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), height / 2, height / 2)

        def fill(start: float, end: float, *brushes: QBrush) -> None:
            part, gaps = QPainterPath(), (1.0 if start > 0 else 0.0, 1.0 if end < 1 else 0.0)
            part.addRect(QRectF(width * start + gaps[0], -1, max(width * (end - start) - sum(gaps), 0), height + 2))
            for brush in brushes:
                painter.fillPath(outline.intersected(part), brush)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.shares is None:
                painter.fillPath(outline, palette.named("grid"))
                return
            attacker, defender = self._shown()
            hatching = QBrush(palette.tint("paper", 0.55, self.roles[1]), Qt.BrushStyle.BDiagPattern)
            fill(0, attacker, QBrush(palette.named(self.roles[0])))
            fill(attacker, 1 - defender, QBrush(palette.tint("neutral", 0.6)))
            fill(1 - defender, 1, QBrush(palette.named(self.roles[1])), hatching)
