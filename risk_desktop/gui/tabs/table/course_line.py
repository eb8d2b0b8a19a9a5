"""The battle so far, small: both sides' armies from the first roll until now."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from risk_desktop.engine.arrays import Ints
from risk_desktop.gui.tabs.table.player_bar import Role
from risk_desktop.gui.theme import Radius, Space, colours, em
from risk_desktop.gui.widgets.buttons import draw_panel

MOST_POINTS = 60
_LEAST_ROLLS_SHOWN = 4


class CourseLine(QWidget):
    """The attacker's line is solid and the defender's dotted."""

    def __init__(self) -> None:
        super().__init__()
        self.course: Ints = np.ones((1, 2), dtype=np.int32)
        self._roles: tuple[Role, Role] = ("attacker", "defender")
        self.setAccessibleName("The battle so far")
        self.setToolTip("The armies so far: the attacker's solid, the defender's dotted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_course(self, course: Ints, roles: tuple[Role, Role]) -> None:
        self.course, self._roles = course + np.array([1, 0]), roles
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(self, 7), em(self, 1.8))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, box = colours(self), QRectF(self.rect()).adjusted(Space.NEAR, Space.TIGHT, -Space.NEAR, -Space.TIGHT)
        across = box.width() / max(len(self.course) - 1, _LEAST_ROLLS_SHOWN)
        up = box.height() / int(self.course.max())
        with QPainter(self) as painter:
            draw_panel(painter, QRectF(self.rect()), Radius.SMALL, palette.named("paper"), palette.named("grid"))
            for side, style in enumerate((Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine)):
                armies, colour = self.course[:, side].tolist(), palette.named(self._roles[side])
                points = [QPointF(box.left() + across * at, box.bottom() - up * left) for at, left in enumerate(armies)]
                painter.setPen(QPen(colour, 2, style, Qt.PenCapStyle.RoundCap))
                painter.drawPolyline(QPolygonF(points))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                painter.drawEllipse(points[-1], 2.5, 2.5)
