"""The frame around a chart or a list: a title, and a menu that copies or saves its figures."""

import re

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.gui.theme import colours, scaled
from risk_desktop.gui.widgets.labels import label, tell, tool_button
from risk_desktop.report.numbers import whole
from risk_desktop.report.spreadsheet import Sheet

_MOST_ROWS_COPIED = 2_000


class Card(QWidget):
    csv_wanted = Signal(object, str)  # the sheet, and a name for its file

    def __init__(self, title: str) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self.title = label(title)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.menu = QMenu(self)
        self.menu.addAction("&Copy figures", self.copy_figures)
        self.menu.addAction("Save figures as CS&V\u2026", self._save_figures)
        self.menu_button = tool_button("\u2026", f"Copy or save: {title}", "Copy or save", flat=True)
        self.menu_button.clicked.connect(self._open_menu)
        self.menu_button.setEnabled(False)
        self.setAccessibleName(title)
        heading = QHBoxLayout()
        heading.addWidget(self.title, 1)
        heading.addWidget(self.menu_button)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(8, 3, 4, 4)
        self.column.setSpacing(0)
        self.column.addLayout(heading)
        self.title.setFont(scaled(self.font(), 1, bold=True))

    @property
    def file_stem(self) -> str:
        return re.sub(r"\W+", "-", self.accessibleName().lower()).strip("-")

    def set_sheet(self, sheet: Sheet | None) -> None:
        self.sheet = sheet
        self.menu_button.setEnabled(sheet is not None)
        if sheet is None:
            self.menu.close()

    def clear(self) -> None:
        self.set_sheet(None)

    def copy_figures(self) -> None:
        if self.sheet:
            QGuiApplication.clipboard().setText(self.sheet.thinned(_MOST_ROWS_COPIED).tabbed())
            if self.sheet.length > _MOST_ROWS_COPIED:
                tell(self, f"Copied {whole(_MOST_ROWS_COPIED)} evenly spaced rows. Save as CSV for all of them.")

    def _save_figures(self) -> None:
        if self.sheet:
            self.csv_wanted.emit(self.sheet, self.file_stem)

    def _open_menu(self) -> None:
        self.menu.popup(self.menu_button.mapToGlobal(self.menu_button.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_figures()
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.title.setFont(scaled(self.font(), 1, bold=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours(self).named("grid"))
            painter.setBrush(colours(self).named("paper"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5, Qt.SizeMode.AbsoluteSize)
