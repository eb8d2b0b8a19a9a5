"""An empty board: deal a game, copy a real deal, or just point at the map."""

from collections.abc import Callable
from random import SystemRandom

from risk_desktop.board.deal import before_the_deal, deal
from risk_desktop.board.players import Player
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page
from risk_desktop.gui.theme import Text
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.language import _
from risk_desktop.session import marking
from risk_desktop.session.focus import Focus, Paint

_PLAYERS, _USUAL_PLAYERS = range(2, 7), 4


class StartPage(Page):
    def __init__(self, context: Context, open_map: Callable[[], object]) -> None:
        super().__init__(context)
        self._open_map = open_map
        self._classic_for = ""  # the edition with no map of its own, for which the classic one has been chosen
        self.title, self.about = self.add_title(), label(wrap=True, size=Text.LARGE)
        self.players = Switch(_("Players"), {count: str(count) for count in _PLAYERS})
        self.players.changed.connect(lambda: setattr(self, "_is_chosen", True))
        self.players.setSizePolicy(
            self.about.sizePolicy().horizontalPolicy(), self.players.sizePolicy().verticalPolicy()
        )
        self.how_many, self.copy_button = label(_("Players")), Button(_("Copy a real deal"), self.doing(self._copy))
        self._is_chosen = False
        self.column.addWidget(self.about)
        self.column.addStretch()
        for part in (self.how_many, self.players, self.copy_button):
            self.column.addWidget(part)

    @property
    def _needs_a_map(self) -> bool:
        edition = self.board.edition
        return not edition.board and self.board.map.is_classic and self._classic_for != edition.name

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        seated = len(self.board.players)
        if is_new or not self._is_chosen:
            self._is_chosen = False
            self.players.put(min(seated, _PLAYERS[-1]) if seated > 1 else _USUAL_PLAYERS)
        for part in (self.how_many, self.players, self.copy_button):
            part.setVisible(not self._needs_a_map)
        if self._needs_a_map:
            self.title.setText(_("Which map?"))
            self.about.setText(_("The board of {rules} is not built in.", rules=self.board.edition.shown_title))
        else:
            self.title.setText(_("Tap a territory"))
            self.about.setText(
                _("Mark only what matters to your question or your next battle. Or set a whole game up.")
            )

    def offers(self) -> Offers:
        if self._needs_a_map:
            return Offer(_("Open a map file\u2026"), self._open_map), Offer(
                _("Classic map"), self.doing(self._use_classic)
            )
        return Offer(_("Deal"), self.doing(self._deal)), None

    def _use_classic(self) -> None:
        self._classic_for = self.board.edition.name

    def _seats(self) -> tuple[Player, ...]:
        """More players than the switch has room for all stay."""
        count = self.players.value if self._is_chosen or len(self.board.players) < 2 else len(self.board.players)
        return marking.first_players(self.board, count)

    def _deal(self) -> None:
        self.context.session.lay(deal(self.board, self._seats(), SystemRandom()))

    def _copy(self) -> None:
        self.context.session.lay(before_the_deal(self.board, self._seats()))
        self.pointer.point_at(Paint(self.board.turn))
