"""A player: income, cards and trading, and the chart of the game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.board import referee
from risk_desktop.board.actions import SetCards, SetToPlace, SetTurn, Trade
from risk_desktop.board.cards import armies_for_a_set
from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.gui.tabs.board.game_chart import GameChart
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page, labelled, show_number
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.language import N_, _
from risk_desktop.report import board_words, remarks, words
from risk_desktop.session import marking
from risk_desktop.session.focus import Focus, Paint, Seat


class PlayerRow(QWidget):
    """A player's cards, and the way into painting. The plan against a player has it too."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._player = page, NOBODY
        self.cards = page.count_box(N_("Cards"), self._count_cards)
        self.paint_button = Button(_("Paint"), page.doing(lambda: page.pointer.point_at(Paint(self._player))))
        self.paint_button.setToolTip(_("Tap this player's territories on the map"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        row.addWidget(labelled(_("Cards"), self.cards), 1)
        row.addWidget(self.paint_button, 1)

    def show_player(self, shown: PlayerId) -> None:
        self._player, player = shown, self._page.board.player(shown)
        show_number(self.cards, player.cards if player else 0)

    def _count_cards(self, cards: int) -> None:
        self._page.table.record(SetCards(self._player, cards), editing=("cards", self._player))


class PlayerPage(Page):
    def __init__(self, context: Context, end_game: Callable[[], object]) -> None:
        super().__init__(context)
        self._player, self._end_game = NOBODY, end_game
        self._typed_worth: int | None = None  # of the next set
        self.title, self.about = self.add_title(), FittedLabel(3)
        self.to_place = self.count_box(N_("Armies to place"), self._count_placing)
        self.worth = self.count_box(N_("Armies for the set"), partial(setattr, self, "_typed_worth"))
        self.row, self.turn_row, self.chart = PlayerRow(self), QWidget(), GameChart(context.table)
        turn = QHBoxLayout(self.turn_row)
        turn.setContentsMargins(0, 0, 0, 0)
        turn.addWidget(labelled(_("To place"), self.to_place), 1)
        turn.addWidget(labelled(_("A set gives"), self.worth), 1)
        for part in (self.about, self.turn_row, self.row):
            self.column.addWidget(part)
        self.column.addWidget(self.chart, 1)

    @property
    def _worth(self) -> int:
        return self._typed_worth or armies_for_a_set(self.board)

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        assert isinstance(focus, Seat)
        board, player = self.board, focus.player or self.board.turn
        if is_new or player != self._player:
            self._typed_worth = None
        self._player, name = player, board.title_of(player)
        if board.winner and not focus.player:
            self.title.setText(_("{player} has won.", player=board.title_of(board.winner)))
        elif player:
            self.title.setText(_("{player}'s turn", player=name) if player == board.turn else name)
        else:
            self.title.setText(_("Which is yours?"))
        self.about.setText(self._about(player))
        self.turn_row.setVisible(bool(player) and player == board.turn)
        self.row.setVisible(bool(player))
        self.row.show_player(player)
        show_number(self.to_place, board.to_place)
        show_number(self.worth, self._worth)
        self.chart.offer_winning(self.context.shows_advice() and board.is_whole)
        self.chart.follow()

    def _about(self, player: PlayerId) -> str:
        board = self.board
        if not player:
            return _("Tap a territory of yours, and mark it as yours.")
        if board.winner or board.is_out(player):
            return ""
        income = board_words.income(board, board_words.income_now(board, player))
        if player != board.turn:
            return words.sentences(income, board_words.cards(board, player))
        trade = remarks.sentence(board, due) if (due := referee.trade_due(board, ending=True)) else ""
        if board.to_place and not board.fortified:
            return words.sentences(income * (not board.conquests), trade or _("Tap a territory of yours to place."))
        if not referee.may_fortify(board):
            return trade or _("The fortifying move is made. Next turn passes the turn on.")
        if referee.attacks_ended(board):
            return trade or _("The attacks are over. Move armies, or pass the turn on with Next turn.")
        has_no_income = board.round == 1 and not (board.rules.first_round_income or board.attacked)
        hint = _("Tap a territory of yours, then a neighbour to attack or move to.")
        return trade or words.sentences(income * has_no_income, hint)

    def first_box(self) -> CountBox | None:
        return self.to_place if self._player and self._player == self.board.turn else None

    def offers(self) -> Offers:
        board, player = self.board, self.board.player(self._player)
        if board.winner:
            return Offer(_("Show the closing card"), self._end_game), None
        if player is None or player not in board.playing:
            return None, None
        if player.id != board.turn:
            give = self.doing(partial(self.table.record, SetTurn(player.id)))
            return None, Offer(_("It is {player}'s turn", player=player.title), give)
        if player.cards < CARDS_IN_A_SET and board.all_owners_known:  # on a part of a board, cards go uncounted
            doubtful = [each for each in board.territories_of(player.id) if board.holdings[each].doubtful]
            confirm = Offer(_("My counts are right"), self.doing(partial(marking.confirm, self.table, doubtful)))
            return None, confirm if doubtful else None
        trade = Offer(_("Trade a set for {armies}", armies=self._worth), self.doing(self._trade))
        if referee.trade_due(board, ending=True):
            return trade, None
        return None, trade if self._worth else None  # the limit on armies may leave no room for a set

    def _count_placing(self, armies: int) -> None:
        self.table.record(SetToPlace(armies), editing="placing")

    def _trade(self) -> None:
        worth, self._typed_worth = self._worth, None
        self.table.record(Trade(worth))
