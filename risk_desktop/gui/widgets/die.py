"""Drawing one die: a cube with pips, or the outline of a die with more faces and its number."""

from math import cos, radians, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from risk_desktop.gui.theme import Colours

# The cells of a three-by-three grid that hold a pip.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
# Of dice that are not cubes: the corners of the outline and of the face that is up, and that face's size.
_SOLIDS = {8: (6, 3, 1.0), 10: (10, 5, 0.7), 12: (10, 5, 0.7), 20: (6, 3, 0.75)}
_ROUND = (12, 12, 0.75)  # any other number of faces above six


def draw_number(painter: QPainter, box: QRectF, text: str, colour: QColor, height: float) -> None:
    font = QFont(painter.font())
    font.setPixelSize(max(1, round(height)))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _corners(centre: QPointF, radius: float, count: int) -> list[QPointF]:
    angles = (radians(360 * corner / count) for corner in range(count))
    return [centre + QPointF(sin(angle), -cos(angle)) * radius for angle in angles]


def draw_die(
    painter: QPainter, box: QRectF, face: int, faces: int, role: str | int, palette: Colours, *, hollow: bool = False
) -> None:
    """A die of so many `faces` that shows `face`, or nothing for 0. `role` is a colour of the theme or a player's."""
    side, centre, colour = box.width(), box.center(), palette.named(role)
    body, ink = (palette.named("paper"), palette.as_text(role)) if hollow else (colour, palette.on(role))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, side / 24, j=Qt.PenJoinStyle.RoundJoin))
    if faces <= len(_PIPS):
        painter.setBrush(body)
        painter.drawRoundedRect(box, side / 5.5, side / 5.5)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for cell in map(int, _PIPS.get(face, "")):
            painter.drawEllipse(centre + QPointF(cell % 3 - 1, cell // 3 - 1) * side * 0.255, side / 11, side / 11)
    else:
        outer, inner, reach = _SOLIDS.get(faces, _ROUND)
        outline, top = _corners(centre, side * 0.56, outer), _corners(centre, side * 0.56 * reach, inner)
        painter.setBrush(palette.tint(role, 0.16 if hollow else 0.7))
        painter.drawPolygon(QPolygonF(outline))
        painter.drawLines([QLineF(corner, outline[place * outer // inner]) for place, corner in enumerate(top)])
        painter.setBrush(body)
        painter.drawPolygon(QPolygonF(top))
        if face:
            draw_number(painter, box, str(face), ink, side * (0.44 if face < 10 else 0.3))
    painter.restore()
