"""A player: income, cards and trading, and the chart of the game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.game import board_actions, remarks, turns
from risk_desktop.game.events import CardsCounted, PlacingCounted, Traded, TurnGiven
from risk_desktop.game.players import shown
from risk_desktop.gui.tabs.board.game_chart import GameChart
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page, labelled, show_number
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.language import N_, _
from risk_desktop.report import board_words, table_words, words
from risk_desktop.session.focus import Focus, Paint, Seat


class PlayerRow(QWidget):
    """A player's cards, and the way into painting. The plan against a player has it too."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._player = page, ""
        self.cards = page.count_box(N_("Cards"), self._count_cards)
        self.paint_button = Button(_("Paint"), page.doing(lambda: page.pointer.point_at(Paint(self._player))))
        self.paint_button.setToolTip(_("Tap this player's territories on the map"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        row.addWidget(labelled(_("Cards"), self.cards), 1)
        row.addWidget(self.paint_button, 1)

    def show_player(self, name: str) -> None:
        self._player, player = name, self._page.board.player(name)
        show_number(self.cards, player.cards if player else 0)

    def _count_cards(self, cards: int) -> None:
        self._page.table.record(CardsCounted(self._player, cards), editing=("cards", self._player))


class PlayerPage(Page):
    def __init__(self, context: Context, end_game: Callable[[], object]) -> None:
        super().__init__(context)
        self._player, self._end_game = "", end_game
        self._typed_worth: int | None = None  # of the next set
        self.title, self.about = self.add_title(), FittedLabel(3)
        self.to_place = self.count_box(N_("Armies to place"), self._count_placing)
        self.worth = self.count_box(N_("Armies for the set"), partial(setattr, self, "_typed_worth"), least=1)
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
        return self._typed_worth or turns.next_set_value(self.board, self.board.rules(self.table.edition))

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        assert isinstance(focus, Seat)
        board, name = self.board, focus.player or self.board.turn
        if is_new or name != self._player:
            self._typed_worth = None
        self._player = name
        if board.winner and not focus.player:
            self.title.setText(_("{player} has won.", player=shown(board.winner)))
        else:
            self.title.setText(table_words.turn(name) if name == board.turn else shown(name))
        if not name:
            self.title.setText(_("Which is yours?"))
        self.about.setText(self._about(name))
        self.turn_row.setVisible(bool(name) and name == board.turn)
        self.row.setVisible(bool(name))
        self.row.show_player(name)
        show_number(self.to_place, board.to_place)
        show_number(self.worth, self._worth)
        self.chart.offer_winning(self.context.shows_advice() and board.is_whole)
        self.chart.follow()

    def _about(self, name: str) -> str:
        board, edition = self.board, self.table.edition
        if not name:
            return _("Tap a territory of yours, and mark it as yours.")
        if board.winner or board.is_out(name):
            return ""
        income = board_words.income_now(board, edition, name)
        if name != board.turn:
            return words.sentences(
                board_words.income(board, income) * bool(income.held), board_words.cards(board, edition, name)
            )
        if board.fortified:
            return _("The fortifying move is made. Next turn passes the turn on.")
        if board.to_place:
            then = remarks.on_cards(board, edition) or _("Tap a territory of yours to place.")
            return words.sentences(board_words.income(board, income) * (not board.conquests), then)
        return remarks.on_cards(board, edition) or _("Tap a territory of yours, then a neighbour to attack or move to.")

    def first_box(self) -> CountBox | None:
        return self.to_place if self._player and self._player == self.board.turn else None

    def offers(self) -> Offers:
        board, player = self.board, self.board.player(self._player)
        if board.winner:
            return Offer(_("Show the closing card"), self._end_game), None
        if player is None or player not in board.playing:
            return None, None
        if player.name != board.turn:
            give = self.doing(partial(self.table.record, TurnGiven(player.name)))
            return None, Offer(_("It is {player}'s turn", player=shown(player.name)), give)
        if player.cards < CARDS_IN_A_SET and board.all_owners_known:  # on a part of a board, cards go uncounted
            doubtful = [each for each in board.territories_of(player.name) if board.holdings[each].doubtful]
            confirm = Offer(_("My counts are right"), self.doing(partial(board_actions.confirm, self.table, doubtful)))
            return None, confirm if doubtful else None
        trade = Offer(_("Trade a set for {armies}", armies=self._worth), self.doing(self._trade))
        return (trade, None) if remarks.on_cards(board, self.table.edition) else (None, trade)

    def _count_placing(self, armies: int) -> None:
        self.table.record(PlacingCounted(armies), editing="placing")

    def _trade(self) -> None:
        remark, worth, self._typed_worth = remarks.on_trading(self.board), self._worth, None
        self.table.record(Traded(worth))
        self.context.remark(remark)
