"""The two buttons beside the defender, which add a territory and drop one."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.gui.theme import Radius, Space, colours
from risk_desktop.gui.widgets.buttons import Button, Fill, Symbol, SymbolButton
from risk_desktop.language import _


class _AddButton(Button):
    """The outline of one more defender's card, so that it is not taken for the plus of the number beside it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        box, blue = QRectF(self.rect()), colours(self).named("defender")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(blue, 1.5, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), Radius.CARD, Radius.CARD)
            self.draw_body(painter, box, Radius.CARD)
            Symbol.PLUS.draw(painter, box.center(), box.width() / 4.5, blue)


class RouteButtons(QWidget):
    """The room for `drop` is kept while it is hidden, so that it never appears where `add` was just tapped."""

    def __init__(self, add: Callable[[], object], drop: Callable[[], object]) -> None:
        super().__init__()
        self.add = _AddButton("", add, _("Add the next territory"), Fill.QUIET)
        self.add.setAccessibleName(self.add.toolTip())
        self.add.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        self.drop = SymbolButton(Symbol.CROSS, _("Drop this territory"), drop)
        self.drop.setToolTip(self.drop.accessibleName())
        self.drop.add_key("Alt+D")
        policy = self.drop.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.drop.setSizePolicy(policy)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(Space.TIGHT)
        column.addWidget(self.add, 1)
        column.addWidget(self.drop)
