"""Whole games: ending this one, beginning the next, and going back to earlier ones."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from risk_desktop.game.game import Game
from risk_desktop.game.table import new_game
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.tab import Tab
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.tabs.table.end_card import EndDialog, Ending, ending_of
from risk_desktop.gui.tabs.table.games_dialog import GamesDialog
from risk_desktop.gui.worker import Worker
from risk_desktop.report import table_rows, table_words


class Games(QObject):
    switched = Signal()  # another game is on the table

    def __init__(self, tab: Tab, keeper: TableKeeper) -> None:
        super().__init__(tab)
        self._tab, self._keeper, self._worker = tab, keeper, Worker(self)
        self._worker.failed.connect(tab.messages.say)

    def may_leave(self, action: str) -> bool:
        """Save what waits, or ask."""
        return self._keeper.save() or questions.confirm(self._tab, table_words.UNSAVED_QUESTION, action)

    def end(self) -> None:
        game = self._keeper.table.game

        def show(ending: Ending) -> None:
            dialog = EndDialog(self._tab, game, ending)
            dialog.new_game_wanted.connect(self._begin_next)
            dialog.open()

        if game.moves:
            self._worker.start(ending_of(game.fought), show)

    def show_earlier(self) -> None:
        dialog = GamesDialog(self._tab, self._keeper.log)
        dialog.opened.connect(lambda key: self._load(key, self._reopen))
        dialog.exported.connect(lambda key: self._load(key, self._export))
        dialog.deleted.connect(self._deleted)
        dialog.open()

    def _load(self, key: int, then: Callable[[Game], None]) -> None:
        def loaded(game: Game | None) -> None:
            if game:
                then(game)
            else:
                self._tab.messages.say(self._keeper.take_notice() or "That game is no longer in the log.")

        self._keeper.save()
        self._worker.start(self._keeper.log.load(key), loaded)

    def _reopen(self, game: Game) -> None:
        """The bar follows the game's edition, if that still exists."""
        here, read = self._keeper.table.game.stored_as, game.stored_as
        if here and read and here[0] == read[0] and here[1] >= read[1]:  # the one on the table is at least as new
            game = self._keeper.table.game
        if game is self._keeper.table.game or self.may_leave("Leave it"):
            self._switch_to(game)
            if (edition := game.battle.terms.edition) and edition in self._tab.host.editions:
                self._tab.host.choose_edition(edition.name)

    def _export(self, game: Game) -> None:
        self._tab.host.save_csv(table_rows.log_sheet(game), "game")

    def _deleted(self, key: int) -> None:
        stored_as = self._keeper.table.game.stored_as
        if stored_as and stored_as[0] == key:
            self._switch_to(self._next_game())

    def _begin_next(self) -> None:
        if self.may_leave("Leave it"):
            self._switch_to(self._next_game())

    def _next_game(self) -> Game:
        last = self._keeper.table.game
        return new_game(self._tab.host.edition, last.players, real_dice=last.real_dice)

    def _switch_to(self, game: Game) -> None:
        self._keeper.switch_to(game)
        self.switched.emit()
