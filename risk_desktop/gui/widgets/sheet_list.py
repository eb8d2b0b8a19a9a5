"""A sheet as a list on screen. Only the rows in view are ever made."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.card import Card
from risk_desktop.gui.widgets.inputs import ENTER_KEYS
from risk_desktop.report.spreadsheet import Row, Sheet, cell_text

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_NOTHING = Sheet.of((), [])
_DISPLAY, _ALIGNMENT = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.TextAlignmentRole)
_CENTRED = Qt.AlignmentFlag.AlignCenter


class _Model(QAbstractTableModel):
    sheet = _NOTHING
    _row: Callable[[int], Row]

    def show(self, sheet: Sheet) -> None:
        self.beginResetModel()
        self.sheet, self._row = sheet, lru_cache(maxsize=128)(sheet.row)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self.sheet.length

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.sheet.headings)

    def data(self, index: _Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY:
            return cell_text(self._row(index.row())[index.column()])
        return _CENTRED if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        return self.sheet.headings[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None


class _View(QTableView):
    """Its columns share the width in proportion to what they hold."""

    def __init__(self, model: _Model) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._model = model
        self._needs: list[int] = []
        self.setModel(model)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setSectionsClickable(False)

    def measure(self) -> None:
        sheet, width = self._model.sheet, self.fontMetrics().horizontalAdvance
        lines = [sheet.headings, *sheet.thinned(12)]
        self._needs = [max(width(cell_text(cell)) for cell in cells) + 10 for cells in zip(*lines, strict=True)]
        if self.verticalHeader().defaultSectionSize() != em(self, 1.35):
            self.verticalHeader().setDefaultSectionSize(em(self, 1.35))
        self._share()
        self.updateGeometry()

    def _share(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._needs))
        for column, need in enumerate(self._needs):
            self.setColumnWidth(column, need + spare // len(self._needs))

    def sizeHint(self) -> QSize:
        return QSize(sum(self._needs) + self.verticalScrollBar().sizeHint().width(), em(self, 4))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(self, 5), em(self, 3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.measure()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) or event.text() or event.key() in ENTER_KEYS:
            event.ignore()  # a list has no use for typing, and the card or the tab may
        else:
            super().keyPressEvent(event)


class SheetList(Card):
    """With `shy`, it takes no room while it is empty."""

    chosen = Signal(int)

    def __init__(self, title: str, *, shy: bool = False) -> None:
        super().__init__(title)
        self._shy, self._model = shy, _Model(self)
        self.view = _View(self._model)
        self.view.setAccessibleName(title)
        self.view.selectionModel().selectionChanged.connect(self._selected)
        self.column.addWidget(self.view, 1)
        if shy:
            self.hide()

    def set_sheet(self, sheet: Sheet | None) -> None:
        if sheet is not self.sheet:
            super().set_sheet(sheet)
            self._model.show(sheet or _NOTHING)
            self.view.measure()
            if self._shy:
                self.setVisible(sheet is not None)

    @property
    def row(self) -> int | None:
        """The chosen one."""
        ranges = self.view.selectionModel().selection()
        return ranges.first().top() if ranges.count() else None

    def _selected(self) -> None:
        if self.row is not None:
            self.chosen.emit(self.row)
