"""The odds map on one page, in black and white, to keep in the game's box."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from risk_desktop.engine.plans.odds_map import OddsMap
from risk_desktop.gui.charts.map_figure import MAP_LINES, map_number, staircase
from risk_desktop.language import N_, _
from risk_desktop.store.files import writing

_WIDTH, _HEIGHT = 2_000, 2_400  # the sheet's own units, scaled to fit the page
_LEFT, _TOP, _GRID = 130, 330, 1_860
_CENTRED = Qt.AlignmentFlag.AlignCenter
_NOTE = N_(
    "The chance to conquer, in percent. Count all the armies on each territory. "
    "Above the solid line it is 80% or more; above the dashed line, 50% or more. "
    "99 and 1 also stand for anything closer to certain."
)


def _use_font(painter: QPainter, pixels: float, *, bold: bool = False) -> None:
    font = QFont()
    font.setPixelSize(round(pixels))
    font.setBold(bold)
    painter.setFont(font)


def _cells(painter: QPainter, table: OddsMap, cell: float) -> None:
    """The row for one army stays empty, as that cannot attack."""
    _use_font(painter, min(cell * 0.46, 60))
    for row, chances in enumerate(table.chances[:-1].tolist(), 1):
        for column, chance in enumerate(chances):
            box = QRectF(column * cell, _GRID - (row + 1) * cell, cell, cell)
            painter.fillRect(box, QColor.fromHslF(0, 0, 1 - 0.24 * chance))
            painter.drawText(box, _CENTRED, map_number(chance))
    _use_font(painter, min(cell * 0.5, 44), bold=True)
    for place in range(table.size):
        painter.drawText(QRectF(place * cell, _GRID, cell, 60), _CENTRED, str(place + 1))
        painter.drawText(QRectF(-70, _GRID - (place + 1) * cell, 65, cell), _CENTRED, str(place + 1))
    painter.setPen(QPen(QColor("#888888"), 1))
    for place in (*range(0, table.size, 5), table.size):
        painter.drawLine(QPointF(place * cell, 0), QPointF(place * cell, _GRID))
        painter.drawLine(QPointF(0, _GRID - place * cell), QPointF(_GRID, _GRID - place * cell))


def paint(page: QPagedPaintDevice, table: OddsMap, rules_title: str) -> bool:
    """False if the device could not be drawn on."""
    painter = QPainter()
    if not painter.begin(page):
        return False
    scale, cell = min(page.width() / _WIDTH, page.height() / _HEIGHT), _GRID / table.size
    painter.scale(scale, scale)
    _use_font(painter, 64, bold=True)
    title = _("Odds map: {rules}", rules=rules_title)
    painter.drawText(_LEFT, 100, painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _GRID))
    _use_font(painter, 36)
    painter.drawText(QRectF(_LEFT, 140, _GRID, 180), Qt.TextFlag.TextWordWrap, _(_NOTE))
    painter.translate(_LEFT, _TOP)
    _cells(painter, table, cell)
    for chance, dash in MAP_LINES:
        style = Qt.PenStyle.SolidLine if dash == "solid" else Qt.PenStyle.DashLine
        painter.setPen(QPen(QColor("black"), min(7.0, cell / 8), style))
        corners = zip(*staircase(table, chance), strict=True)
        painter.drawPolyline([QPointF((x - 0.5) * cell, _GRID - (y - 0.5) * cell) for x, y in corners])
    _use_font(painter, 44, bold=True)
    painter.drawText(QRectF(0, _GRID + 65, _GRID, 60), _CENTRED, _("Their armies"))
    painter.rotate(-90)
    painter.drawText(QRectF(-_GRID, -_LEFT, _GRID, 60), _CENTRED, _("Your armies"))
    return painter.end()


def save_pdf(path: Path, table: OddsMap, rules_title: str) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    page = QPdfWriter(buffer)
    page.setTitle(_("Odds map"))
    page.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    page.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    paint(page, table, rules_title)
    with writing(path) as file:
        file.write(buffer.data().data())
