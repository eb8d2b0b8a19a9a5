"""The answer, first and large, with its details beneath."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.gui.theme import colours, em, scaled
from risk_desktop.gui.widgets.labels import label

_LARGEST, _SMALLEST = 4.2, 1.4  # times the usual text


class _ChanceBar(QWidget):
    """The attacker's share from the left and solid; the defender's from the right and hatched."""

    def __init__(self) -> None:
        super().__init__()
        self.shares: tuple[float, float] | None = None
        self.setFixedHeight(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, (attacker, defender) = colours(self), self.shares or (0.0, 0.0)
        width, height = self.width(), self.height()
        defending = QRectF(width * (1 - defender), 0, width * defender, height)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.named("neutral" if self.shares else "grid"))
            painter.fillRect(QRectF(0, 0, width * attacker, height), palette.named("attacker"))
            painter.fillRect(defending, palette.named("defender"))
            painter.fillRect(defending, QBrush(palette.named("paper"), Qt.BrushStyle.BDiagPattern))


class Answer(QWidget):
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.details, self.footnote = label(), label(wrap=True), label(wrap=True, muted=True)
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._bar, self.outdated = _ChanceBar(), False
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for part in (self.headline, self._bar, self.details, self.footnote):
            column.addWidget(part)
        for text in (self.headline, self.details, self.footnote):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def outdate(self) -> None:
        """What it says belongs to earlier inputs, until it is told something new."""
        self.outdated = True
        self.footnote.setText("")

    def say(self, headline: str, details: str = "", chance: float | None = None, tie: float = 0.0) -> None:
        """`chance` is the attacker's."""
        self.outdated = False
        self.headline.setText(headline)
        self.details.setText(details)
        self._bar.shares = None if chance is None else (chance, 1 - chance - tie)
        self._bar.update()
        self._fit()

    def _fit(self) -> None:
        """As large as the window affords, and smaller only where the words would not fit."""
        roomy = min(max(self.window().height() / em(self, 15), 2.2), _LARGEST)
        metrics = QFontMetricsF(scaled(self.font(), roomy, bold=True))
        fitting = roomy * min(1.0, 0.97 * self.width() / max(metrics.horizontalAdvance(self.headline.text()), 1))
        self.headline.setFont(scaled(self.font(), max(fitting, _SMALLEST), bold=True))
        self.headline.setFixedHeight(round(metrics.height()))
        self.details.setFont(scaled(self.font(), max(1.05, roomy / 2.6)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()
