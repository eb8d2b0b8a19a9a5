"""The Table tab: it lays the scoreboard out, passes keys on, and shows every change of the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout

from risk_desktop.engine.limits import RETREAT, InputError
from risk_desktop.engine.rules import stop_rules
from risk_desktop.game.battle import Phase
from risk_desktop.game.guide import Setup
from risk_desktop.game.table import Action, Table
from risk_desktop.game.terms import Terms
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import Handover, Host, Tab, TabName
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.tabs.table.actions import Actions
from risk_desktop.gui.tabs.table.button_rows import BattleRow, TurnRow
from risk_desktop.gui.tabs.table.dialog import Dialog
from risk_desktop.gui.tabs.table.drawer import Drawer
from risk_desktop.gui.tabs.table.games import Games
from risk_desktop.gui.tabs.table.games_dialog import GamesDialog
from risk_desktop.gui.tabs.table.key_button import KeyButton
from risk_desktop.gui.tabs.table.keys import Command, Key, command_for
from risk_desktop.gui.tabs.table.players_dialog import PlayersDialog
from risk_desktop.gui.tabs.table.scoreboard import Room, Scoreboard
from risk_desktop.gui.tabs.table.terms_dialog import TermsDialog
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.report import table_rows, table_words
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored, stored, stored_list, stored_within

_LINES_A_PAGE = 10


class TableTab(Tab):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.keeper = TableKeeper.of(host)
        self.table, self.input, self.games = self.keeper.table, Actions(self, self.keeper), Games(self, self.keeper)
        self._moves_seen = self.table.game, len(self.table.game.moves)
        self._problem, self._tag_seen = "", ""
        self._remembered: Stored = {}  # empty until `restore`
        self.turn_row = TurnRow(self.input, partial(self._open_dialog, PlayersDialog))
        self.scoreboard = Scoreboard(self.input, partial(self._open_dialog, TermsDialog))
        self.drawer, self.battle_row = Drawer(self.table), BattleRow(self.input)
        self.drawer_button = KeyButton("Luck and log", "L", self.toggle_drawer, Fill.QUIET)
        self.rules_button = KeyButton("", "K", self._use_chosen_edition)
        self.games_button = KeyButton("Games\u2026", "G", self.games.show_earlier, Fill.QUIET)
        self.end_button = KeyButton("End game\u2026", "E", self.games.end, Fill.QUIET)
        self.messages.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The table")
        self._lay_out()
        self.keeper.changed.connect(self._show_change)
        self.keeper.news.connect(self._show_news)
        self.keeper.resumed_late.connect(self._resume_late)
        self.games.switched.connect(self._close_dialogs)
        self.games.switched.connect(self.take_focus)
        self.scoreboard.outlook_changed.connect(self._show_note)
        self.input.begun.connect(self._make_way)
        self.input.refused.connect(self._refuse)
        self.input.told.connect(self.scoreboard.prompt.say)
        for card in self.scoreboard.sides:
            card.wrong_player.connect(self.drawer.correct_players)
        self.input.done.connect(self._show_entry)
        self._show_change()
        self._show_news()

    def _lay_out(self) -> None:
        self._pages, foot = QStackedLayout(), QHBoxLayout()
        self._column = column = QVBoxLayout()
        self.fill_with(column)
        column.addWidget(self.turn_row)
        column.addLayout(self._pages, 1)
        column.addWidget(self.battle_row)
        column.addLayout(foot)
        self._pages.addWidget(self.scoreboard)
        self._pages.addWidget(self.drawer)
        foot.addWidget(self.drawer_button)
        foot.addWidget(self.messages, 1)
        foot.addWidget(self.rules_button)
        foot.addWidget(self.games_button)
        foot.addWidget(self.end_button)

    # What the window asks

    def edition_changed(self) -> None:
        if self._remembered:
            self.input.do(partial(self.table.choose_edition, self.host.edition))

    def state(self) -> Stored:
        """What was remembered for the last game is kept until that game has resumed."""
        return self._remembered if self.keeper.is_resuming else {"edition": self.host.edition.name}

    def restore(self, state: object) -> None:
        self._remembered = {"edition": self.host.edition.name} | (state if isinstance(state, dict) else {})
        self.keeper.when_ready(self._apply_remembered)

    def _apply_remembered(self) -> None:
        """A game keeps its edition, unless another has been chosen since this tab last saw the bar."""
        state, chosen = self._remembered, self.host.edition
        if stored(state, "edition", chosen.name) != chosen.name or not self.table.game.moves:
            self.table.choose_edition(chosen)
        if "modifiers" in state and not self.keeper.is_resuming:  # settings of format 1
            limit = stored_within(state, "retreat_at", RETREAT, 0)
            self.table.take_old_settings(stored_list(state, "modifiers", str), stop_rules.retreat_at(limit))

    def take_focus(self) -> None:
        self.setFocus()
        self.keeper.when_ready(self._start_afresh)

    def take_over(self, war: Handover) -> None:
        def begin() -> None:
            if self.table.battle.phase is Phase.FIGHTING:
                raise InputError(table_words.WAR_NOT_TAKEN)
            terms = Terms.of(self.host.edition, war.modifiers, war.stop)
            self.table.begin(Setup((war.attackers, war.defenders), terms))

        self.input.do(begin)

    def take_key(self, event: QKeyEvent) -> bool:
        others: dict[Key, Command] = {
            Key.Key_P: self.turn_row.players_button.click,
            Key.Key_O: self.scoreboard.terms_button.click,
            Key.Key_L: self.toggle_drawer,
            Key.Key_E: self.end_button.click,
            Key.Key_G: self.games.show_earlier,
            Key.Key_W: self.drawer.correct_players,
            Key.Key_K: self._use_chosen_edition,
        }
        if self.drawer_is_open:
            steps = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -_LINES_A_PAGE, Key.Key_PageDown: _LINES_A_PAGE}
            others |= {key: partial(self.drawer.move_in_log, lines) for key, lines in steps.items()}
        if not self.hasFocus() and event.key() in (Key.Key_Left, Key.Key_Right):
            return False  # they move along the window's tabs
        finish_motion(self)
        if command := command_for(event, self.input, others):
            self.setFocus()
            command()
        return command is not None

    def cancel(self) -> None:
        self.input.cancel()

    def sheet(self) -> Sheet | None:
        return table_rows.log_sheet(self.table.game) if self.table.game.moves else None

    def may_close(self) -> bool:
        may = self.games.may_leave("Close anyway")
        if may:
            self.keeper.stop_trying()
        return may

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_motion(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        room = max(room for room in Room if em(self, room) <= self.height())
        self.battle_row.fit(self.height())
        self.scoreboard.fit(room)
        self._column.setSpacing(Space.TIGHT if room is Room.LOW else Space.NEAR)
        self._column.setContentsMargins(Space.APART, self._column.spacing(), Space.APART, self._column.spacing())

    # What the buttons ask

    @property
    def drawer_is_open(self) -> bool:
        return self._pages.currentWidget() is self.drawer

    def toggle_drawer(self) -> None:
        finish_motion(self)
        self._show_drawer(not self.drawer_is_open)

    def _show_drawer(self, is_open: bool) -> None:
        self._pages.setCurrentWidget(self.drawer if is_open else self.scoreboard)
        self.drawer_button.rename("Hide luck and log" if is_open else "Luck and log")
        if is_open:
            self.drawer.show_table()
        else:
            self.drawer.stop()

    def _open_dialog(self, make: Callable[[Tab, Table], Dialog]) -> None:
        def open_it() -> None:
            if Action.SET_UP in self.table.legal:
                dialog = make(self, self.table)
                dialog.accepted.connect(self.input.return_from_dialog)
                dialog.open()

        self.input.do(open_it)

    def _use_chosen_edition(self) -> None:
        if not self.rules_button.isHidden():
            self.input.do(partial(self.table.choose_edition, self.host.edition, mid_battle=True))

    # Showing

    def _start_afresh(self) -> None:
        self.input.start_afresh()
        self._show_entry()

    def _close_dialogs(self) -> None:
        """Those about the game that has gone. One can be opened while another game is still being read."""
        for dialog in self.findChildren(Dialog):
            if not isinstance(dialog, GamesDialog):
                dialog.reject()

    def _resume_late(self) -> None:
        """Nothing that was typed or opened for the stand-in may reach the game that has taken its place."""
        self.input.drop_all()
        self._close_dialogs()
        self._apply_remembered()
        self._start_afresh()

    def _make_way(self) -> None:
        """For an action: nobody is to roll unseen, or to wait for the last roll's motion."""
        finish_motion(self)
        self.scoreboard.prompt.hush()
        self.messages.hush()
        if self.drawer_is_open:
            self._show_drawer(False)

    def _refuse(self, reason: str) -> None:
        self._show_change()  # a chip or a switch that was refused goes back
        self.scoreboard.prompt.say(reason)

    def _show_change(self) -> None:
        game, terms = self.table.game, self.table.terms_ahead
        (seen, moves), self._moves_seen = self._moves_seen, (game, len(game.moves))
        if self._tag_seen != game.battle.tag:
            self._tag_seen = game.battle.tag
            self.scoreboard.prompt.hush()
        if seen is game and moves < len(game.moves) and game.moves[-1].is_fought:
            self.scoreboard.show_new_move(game.moves[-1])
        else:
            self.scoreboard.show_table()
        if self.table.battle.tag:  # it came from the Board, which must follow it after a restart too
            self.host.built_tab(TabName.BOARD)
        self.turn_row.show_table()
        self.battle_row.show_table()
        self.end_button.setEnabled(bool(game.moves))
        chosen = self.host.edition
        self.rules_button.rename(f"Use {chosen.title}")
        self.rules_button.setVisible(terms.edition != chosen if terms.edition else terms.rules != chosen.rules)
        self._show_note()
        if self.drawer_is_open:
            self.drawer.show_table()

    def _show_entry(self) -> None:
        self.scoreboard.show_entry()
        self.battle_row.show_table()

    def _show_news(self) -> None:
        problem, told = self.keeper.problem, self._problem
        news = " ".join(filter(None, [self.keeper.take_notice(), problem if problem != told else ""]))
        if news or (told and problem != told and told in self.messages.message):
            self.messages.say(news, lasting=True)
        self._problem = problem
        self._show_note()

    def _show_note(self) -> None:
        luck = self.scoreboard.outlook.luck
        note = table_words.luck_sentence(*luck) if luck else ""
        if not self.rules_button.isHidden():
            note = table_words.other_rules(self.table.terms_ahead)
        self.messages.set_note(self._problem or note)
