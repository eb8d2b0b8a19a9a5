"""The last roll, drawn large: the attack above the defence, pair by pair, each loser crossed out."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from risk_desktop.engine.rules.judge import Die, Throw
from risk_desktop.gui.theme import Colours, colours, em
from risk_desktop.report import words

# The cells of a three-by-three grid that hold a pip.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568", 7: "0234568", 8: "01235678", 9: "012345678"}
_GAP = 0.24  # of a die's side


def _text(painter: QPainter, box: QRectF, text: str, colour: QColor, height: float) -> None:
    font = QFont(painter.font())
    font.setPixelSize(max(1, round(height)))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _badge(painter: QPainter, centre: QPointF, radius: float, palette: Colours) -> QRectF:
    painter.setPen(QPen(palette.named("window"), radius / 5))
    painter.setBrush(palette.named("ink"))
    painter.drawEllipse(centre, radius, radius)
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def _die(painter: QPainter, box: QRectF, die: Die, role: str, palette: Colours, *, beaten: bool, paired: bool) -> None:
    """A die that won is filled; one that lost is hollow, with a cross; one without a pair is grey."""
    side, colour = box.width(), palette.named(role if paired else "neutral")
    hollow = beaten or not paired
    painter.setPen(QPen(colour, side / 22))
    painter.setBrush(palette.named("paper") if hollow else colour)
    painter.drawRoundedRect(box, side / 6, side / 6)
    pips = colour if hollow else palette.named("paper")
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pips)
    for cell in map(int, _PIPS.get(die.face, "")):
        painter.drawEllipse(box.center() + QPointF(cell % 3 - 1, cell // 3 - 1) * side * 0.26, side / 11, side / 11)
    if die.face not in _PIPS:
        _text(painter, box, str(die.face), pips, side * 0.5)
    if beaten:
        cross = _badge(painter, box.topRight() + QPointF(-1, 1) * side * 0.04, side * 0.17, palette)
        cross.adjust(side * 0.1, side * 0.1, -side * 0.1, -side * 0.1)
        painter.setPen(QPen(palette.named("paper"), side / 22))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())
    if die.counts != die.face:
        badge = _badge(painter, box.bottomRight() - QPointF(1, 1) * side * 0.06, side * 0.2, palette)
        _text(painter, badge, f"={die.counts}", palette.named("paper"), side * (0.2 if 0 <= die.counts < 10 else 0.15))


class DiceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.throw: Throw | None = None
        self._hint = ""
        self.setAccessibleName("The last roll")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_throw(self, throw: Throw | None, hint: str = "") -> None:
        self.throw, self._hint = throw, hint
        self.setAccessibleDescription(f"{words.dice(throw.attack)} v {words.dice(throw.defence)}" if throw else hint)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(self, 12), em(self, 7))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, throw = colours(self), self.throw
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.named("muted"))
            if throw is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._hint)
                return
            columns, label = max(len(throw.attack), len(throw.defence), 3), em(self, 1.3)
            side = min((self.width() - label) / (columns * (1 + _GAP)), self.height() / (2 + 2.2 * _GAP))
            step = side * (1 + _GAP)
            left, top = (self.width() + label - columns * step) / 2, (self.height() - side - step) / 2
            for row, (role, dice) in enumerate((("attacker", throw.attack), ("defender", throw.defence))):
                for column, die in enumerate(dice):
                    box = QRectF(left + column * step, top + row * step, side, side)
                    beaten, paired = throw.losers[column : column + 1] == (role,), column < len(throw.losers)
                    painter.save()
                    _die(painter, box, die, role, palette, beaten=beaten, paired=paired or not throw.defence)
                    painter.restore()
                painter.save()
                painter.translate(left - label, top + row * step + side)
                painter.rotate(-90)
                painter.setPen(palette.named(role))
                name = ("Attack", "Defence")[row]
                painter.drawText(QRectF(-side, 0, 3 * side, label - 4), Qt.AlignmentFlag.AlignCenter, name)
                painter.restore()
