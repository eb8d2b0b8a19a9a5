"""Painting owners: each tap gives a territory to one player."""

from functools import partial

from PySide6.QtGui import QMouseEvent

from risk_desktop.board.players import NOBODY
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page
from risk_desktop.gui.theme import Text
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.language import _, ngettext
from risk_desktop.session import marking
from risk_desktop.session.focus import Focus, Paint, Seat


class _RestButton(Button):
    """It appears where "Copy a real deal" was, and must not take the second half of a double tap on that."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class PaintPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._player = NOBODY
        self.title, self.about = self.add_title(), label(wrap=True, size=Text.LARGE)
        self.rest_button = _RestButton("", self.doing(self._paint_the_rest))
        self.column.addWidget(self.about)
        self.column.addStretch()
        self.column.addWidget(self.rest_button)

    @property
    def _unowned(self) -> list[int]:
        return [territory for territory, holding in enumerate(self.board.holdings) if holding.owner is None]

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        assert isinstance(focus, Paint)
        self._player, name, left = focus.player, self.board.title_of(focus.player), len(self._unowned)
        self.title.setText(_("Painting {player}", player=name))
        self.about.setText(
            _("Tap each of {player}'s territories. Then tap the next player, above the map.", player=name)
        )
        self.rest_button.setText(ngettext("Paint the last {count}", "Paint the other {count}", left))
        self.rest_button.setAccessibleName(self.rest_button.text())
        self.rest_button.setEnabled(left > 0)

    def offers(self) -> Offers:
        return Offer(_("Done painting"), self.doing(partial(self.pointer.point_at, Seat()))), None

    def _paint_the_rest(self) -> None:
        marking.give(self.table, self._unowned, self._player)
