"""Scrolling, for long lists, and for all else only where large text on a small screen leaves no other way."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollArea, QWidget

_FRAME_SIZE = QSize(20, 40)  # room for any system's border and title bar
_SCROLL_BAR = """
    QScrollBar { background: transparent; }
    QScrollBar:vertical { width: 12px; }
    QScrollBar:horizontal { height: 12px; }
    QScrollBar::handle { background: #80888888; border-radius: 4px; margin: 2px; min-height: 8px; min-width: 8px; }
    QScrollBar::handle:vertical { min-height: 28px; }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0; width: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


def room_on_screen(window: QWidget) -> QSize:
    return window.screen().availableSize() - _FRAME_SIZE


def slim_scroll_bars(area: QAbstractScrollArea) -> None:
    """A thin grey handle, which suits light and dark alike. It is styled when first needed, as that is slow."""
    for bar in (area.verticalScrollBar(), area.horizontalScrollBar()):
        bar.rangeChanged.connect(
            lambda *_, bar=bar: bar.setStyleSheet(_SCROLL_BAR), Qt.ConnectionType.SingleShotConnection
        )


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    slim_scroll_bars(area)
    area.setWidget(content)
    return area
