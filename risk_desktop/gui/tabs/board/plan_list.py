"""The plan in sentences, under a title that says whether it is proven best."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit

from risk_desktop.gui.theme import Space, Text, em, scaled, set_text
from risk_desktop.gui.widgets.card import Card
from risk_desktop.report.spreadsheet import Sheet

_TITLE = "Plan"


class PlanList(Card):
    def __init__(self) -> None:
        super().__init__(_TITLE)
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setAccessibleName(_TITLE)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setAcceptDrops(False)
        self.text.document().setDocumentMargin(0)
        self.column.addWidget(self.text, 1)

    @property
    def lines(self) -> list[str]:
        return self.text.toPlainText().splitlines()

    def show_lines(self, title: str, lines: Iterable[str | None], sheet: Sheet | None = None) -> None:
        """A line that is too long goes on indented."""
        self.title.setText(title)
        self.set_sheet(sheet)
        if (said := [line for line in lines if line]) != self.lines:
            self.text.setPlainText("\n".join(said))
            hanging, everything = QTextBlockFormat(), QTextCursor(self.text.document())
            hanging.setLeftMargin(em(self, 1))
            hanging.setTextIndent(-em(self, 1))
            hanging.setBottomMargin(Space.TIGHT)
            everything.select(QTextCursor.SelectionType.Document)
            everything.mergeBlockFormat(hanging)
            self._fit()

    def _fit(self) -> None:
        """In the largest text that needs no scrolling, or else in small text."""
        trial = self.text.document().clone()
        trial.setTextWidth(self.text.width() - self.text.verticalScrollBar().sizeHint().width())
        for size in (Text.LARGE, Text.USUAL, (Text.USUAL + Text.SMALL) / 2, Text.SMALL):
            trial.setDefaultFont(scaled(self.font(), size))
            if trial.size().height() <= self.text.height():
                break
        set_text(self.text, size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def clear(self) -> None:
        self.show_lines(_TITLE, ())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, em(self, 3.2))
