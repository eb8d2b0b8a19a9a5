"""The game's menu: the players, the rules of this game, its map, and files. Files are read on a worker."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from risk_desktop.board.actions import SetRules
from risk_desktop.board.board import Board
from risk_desktop.board.players import Seat
from risk_desktop.board.winning import Winning
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.map import BUILT_IN, Map, map_title
from risk_desktop.engine.rules.turn_rules import Cards, Reach
from risk_desktop.engine.work import Progress, Work
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.game.players_dialog import PlayersDialog
from risk_desktop.gui.map.artwork import decode_picture
from risk_desktop.gui.png import write_png
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import without_mnemonic
from risk_desktop.gui.worker import Worker
from risk_desktop.language import _
from risk_desktop.report import mission_words
from risk_desktop.session import marking, ways_to_win
from risk_desktop.session.focus import Copying, Past
from risk_desktop.store import maps
from risk_desktop.store.board_file import read_board, save_board

if TYPE_CHECKING:
    from risk_desktop.gui.tabs.game.tab import GameTab


def _read_and_keep(path: Path) -> Work[Map]:
    """Nothing is kept unless the picture can be decoded too."""
    file = maps.read_map_file(path)
    if file.picture:
        decode_picture(file.picture_data, file.picture.name)
    yield Progress(0.8)
    return maps.keep_map(file)


def _read_kept(name: str) -> Work[Map]:
    yield Progress(0)
    return maps.find_map(name)


def _read_board(path: Path) -> Work[Board]:
    yield Progress(0)
    return read_board(path)


def _tick(menu: QMenu, text: str, is_on: bool, chosen: Callable[[], object]) -> None:
    action = menu.addAction(text, chosen)
    action.setCheckable(True)
    action.setChecked(is_on)


class GameMenu(Button):
    def __init__(self, tab: "GameTab") -> None:
        super().__init__(_("Game"))
        self.add_key("Alt+G")
        self.shows_advice = True
        self._tab = tab
        self._reader, self.saver, self._menu = Worker(self), Worker(self), QMenu(self)
        self._maps, self._turns = QMenu(_("Map"), self), QMenu(_("Whose turn it is"), self)
        self._ways = QMenu(_("Won by"), self)
        for worker in (self._reader, self.saver):
            worker.failed.connect(tab.messages.say)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        menu, tab, board = self._menu, self._tab, self._tab.table.board
        rules, chosen, usual = board.rules, SetRules.of(board), board.edition.turn
        cards: Cards = "fixed" if rules.cards == "progressive" else "progressive"
        fortify: Reach = "connected" if rules.fortify == "adjacent" else "adjacent"
        other_cards = replace(chosen, cards=None if cards == usual.cards else cards)
        other_reach = replace(chosen, fortify=None if fortify == usual.fortify else fortify)

        def agree(action: SetRules) -> Callable[[], None]:
            return partial(tab.input.do, partial(tab.table.record, action))

        shown = tab.board_view.map.board if tab.board_view.is_looking_back and tab.board_view.map.board else board
        menu.clear()
        menu.addAction(_("New game"), partial(tab.input.do, tab.games.begin_next)).setEnabled(
            not tab.table.game.is_empty
        )
        menu.addAction(_("End game\u2026"), tab.games.end).setEnabled(not tab.table.game.is_empty)
        menu.addAction(_("Earlier games\u2026"), tab.games.show_earlier)
        menu.addAction(_("Look back"), self._look_back).setEnabled(len(tab.table.game.turn_ends) > 1)
        menu.addAction(_("What if\u2026"), self._try_out).setEnabled(not (shown.is_blank or shown.winner))
        menu.addSeparator()
        menu.addAction(_("Players\u2026"), partial(tab.open_dialog, PlayersDialog))
        menu.addMenu(self._turns).setEnabled(len(board.playing) > 1)
        self._turns.clear()
        for player in board.playing:
            give = partial(tab.input.do, partial(marking.give_turn, tab.table, player.id))
            _tick(self._turns, without_mnemonic(player.title), player.id == board.turn, give)
        menu.addAction(_("Copy the board from the table"), self._copy).setEnabled(bool(board.turn))
        menu.addSeparator()
        menu.addMenu(self._ways)
        _tick(menu, _("Sets have fixed values"), rules.cards == "fixed", agree(other_cards))
        _tick(menu, _("Fortify along any chain"), rules.fortify == "connected", agree(other_reach))
        deals = tab.table.game.deals_cards
        _tick(
            menu,
            _("The app deals the cards"),
            deals,
            partial(tab.input.do, partial(marking.deal_cards, tab.table, not deals)),
        )
        _tick(menu, _("Advice, and who is winning"), self.shows_advice, self._toggle_advice)
        menu.addSeparator()
        menu.addMenu(self._maps)
        menu.addAction(_("Open a board\u2026"), lambda: self.open_file(questions.open_path(self, "json")))
        menu.addAction(_("Save the board\u2026"), self._save_board)
        menu.addAction(_("Save as a picture\u2026"), self._save_picture).setEnabled(tab.board_view.isVisible())
        self._list_maps(board.map)
        self._list_ways(board)

    def _list_ways(self, board: Board) -> None:
        def choose(way: Winning) -> Callable[[], None]:
            return partial(self._tab.input.do, partial(ways_to_win.choose, self._tab.table, way))

        menu, now, usual = self._ways, board.winning, board.rules.lost_target
        menu.clear()
        for way in ways_to_win.choices(board):
            _tick(menu, mission_words.way_of_winning(way), way == now, choose(way))
        if now.by == "missions" and board.rules.colour_missions:
            menu.addSeparator()
            other = replace(
                now, lost_target="win" if now.lost_target != "win" else "territories" if usual == "win" else usual
            )
            _tick(menu, _("A mission wins whoever eliminates its target"), now.lost_target == "win", choose(other))

    def _list_maps(self, current: Map) -> None:
        menu, kept = self._maps, maps.kept_maps()
        menu.clear()
        for name in (*BUILT_IN, *kept):
            _tick(menu, without_mnemonic(map_title(name)), name == current.name, partial(self._choose_map, name))
        menu.addSeparator()
        menu.addAction(_("Open a map file\u2026"), self.ask_for_map)
        menu.addAction(_("Forget this map\u2026"), self._forget_map).setEnabled(current.name in kept)

    def _look_back(self) -> None:
        self._tab.games.turn_wanted.emit(len(self._tab.table.game.turn_ends))

    def _try_out(self) -> None:
        """From the board that is on the map."""
        tab = self._tab
        tab.show_map()
        focus = tab.board_view.pointer.focus
        tab.input.do(partial(tab.session.try_out, focus.turn if isinstance(focus, Past) else None))

    def _copy(self) -> None:
        view = self._tab.board_view
        self._tab.show_map()
        view.point(view.pointer.point_at, Copying(view.table.board.turn))

    def _toggle_advice(self) -> None:
        self.shows_advice = not self.shows_advice
        self._tab.advice_changed()

    def ask_for_map(self) -> None:
        if path := questions.open_path(self, "map"):
            self._reader.start(_read_and_keep(path), self._use_map)

    def open_file(self, path: Path | None) -> None:
        """A map, by its suffix, or else a board."""
        if path and path.suffix.lower() == ".map":
            self._reader.start(_read_and_keep(path), self._use_map)
        elif path:
            self._reader.start(_read_board(path), self._use_board)

    def _choose_map(self, name: str) -> None:
        self._reader.start(_read_kept(name), self._use_map)

    def _use_map(self, game_map: Map) -> None:
        self._tab.input.do(partial(self._begin_on, game_map))

    def _begin_on(self, game_map: Map) -> None:
        tab = self._tab
        if game_map != tab.table.board.map and self._may_end_this_game():
            tab.session.switch_to(tab.session.next_game(game_map))
            tab.show_map()

    def _may_end_this_game(self) -> bool:
        tab = self._tab
        question = _("That begins a new game. This one stays under Earlier games.")
        return (tab.table.board.is_blank or questions.confirm(self, question, _("New game"))) and tab.games.may_leave()

    def _use_board(self, board: Board) -> None:
        def lay() -> None:
            edition, tab = board.edition, self._tab
            if edition not in tab.host.editions:
                cause = _("Its rules, {name}, are in a file of their own.", name=quoted(edition.title))
                raise InputError(cause, _("Import them under House rules, and name them in the board."))
            if not tab.session.needs_new_game(board) or self._may_end_this_game():
                seats = {each.seat for each in board.players}
                tab.session.lay(board, dealt=Seat.COMPUTER in seats and Seat.ACROSS not in seats)
                tab.host.choose_edition(edition.name)
                tab.show_map()
                tab.start_afresh()

        self._tab.input.do(lay)

    def _save_board(self) -> None:
        if path := questions.save_path(self, "board.json"):
            try:
                save_board(path, self._tab.table.board)
            except InputError as error:
                self._tab.messages.say(error)
            else:
                self._say_saved(path)

    def _save_picture(self) -> None:
        if path := questions.save_path(self, "board.png"):
            self.saver.wait()
            self.saver.start(write_png(self._tab.board_view.picture(), path), lambda _result: self._say_saved(path))

    def _say_saved(self, path: Path) -> None:
        self._tab.messages.say(_("Saved {file}", file=path), warning=False)

    def _forget_map(self) -> None:
        name = self._tab.table.board.map.name
        question = _("Forget the map {name}? The file that you opened stays, and so do its games.", name=quoted(name))
        if questions.confirm(self, question, _("Forget")):
            try:
                maps.forget_map(name)
            except InputError as error:
                self._tab.messages.say(error)
