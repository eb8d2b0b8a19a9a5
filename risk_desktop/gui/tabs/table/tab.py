"""The Table tab: the battle, large, with the players' luck and the log."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.battle.key_button import KeyButton
from risk_desktop.gui.battle.keys import Command, Key, command_for
from risk_desktop.gui.battle.terms_dialog import TermsDialog
from risk_desktop.gui.game.game_tab import GameTab
from risk_desktop.gui.game.players_dialog import PlayersDialog
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import Host, TabName
from risk_desktop.gui.tabs.table.button_rows import BattleRow, TurnRow
from risk_desktop.gui.tabs.table.drawer import Drawer
from risk_desktop.gui.tabs.table.scoreboard import Room, Scoreboard
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.language import _
from risk_desktop.report import luck_words, table_words

_LINES_A_PAGE = 10


class TableTab(GameTab):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.turn_row = TurnRow(self.input, partial(self.open_dialog, PlayersDialog))
        self.drawer, self.battle_row = Drawer(self.input), BattleRow(self.input)
        self.scoreboard = Scoreboard(self.input, partial(self.open_dialog, TermsDialog), self.drawer.correct_players)
        self.drawer_button = KeyButton(_("Luck and log"), "L", self.toggle_drawer, Fill.QUIET)
        self.rules_button = KeyButton("", "K", self._take_up_rules)
        self.games_button = KeyButton(_("Games\u2026"), "G", self.games.show_earlier, Fill.QUIET)
        self.end_button = KeyButton(_("End game\u2026"), "E", self.games.end, Fill.QUIET)
        self.messages.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(_("The table"))
        self._lay_out()
        self.scoreboard.outlook_changed.connect(self.show_note)
        self.input.begun.connect(self._make_way)
        self.input.refused.connect(self._refuse)
        self.input.told.connect(self.scoreboard.prompt.say)
        self.input.remarked.connect(self.scoreboard.prompt.say)
        self.input.done.connect(self.battle_row.show_table)
        self.input.board_wanted.connect(lambda: host.show_tab(TabName.BOARD))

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

    def take_key(self, event: QKeyEvent) -> bool:
        actions = self.input
        letters: dict[Key, Command] = {
            Key.Key_B: actions.blitz,
            Key.Key_R: actions.retreat,
            Key.Key_U: actions.undo,
            Key.Key_N: actions.next_territory,
            Key.Key_S: actions.swap_sides,
            Key.Key_T: actions.next_turn,
            Key.Key_D: actions.use_real_dice,
            Key.Key_P: self.turn_row.players_button.click,
            Key.Key_O: self.scoreboard.terms_button.click,
            Key.Key_L: self.toggle_drawer,
            Key.Key_E: self.end_button.click,
            Key.Key_G: self.games.show_earlier,
            Key.Key_W: self.drawer.correct_players,
            Key.Key_K: self._take_up_rules,
            Key.Key_Right: partial(actions.next_defender, 1),
            Key.Key_Left: partial(actions.next_defender, -1),
        }
        if self.drawer_is_open:
            steps = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -_LINES_A_PAGE, Key.Key_PageDown: _LINES_A_PAGE}
            letters |= {key: partial(self.drawer.move_in_log, lines) for key, lines in steps.items()}
        if not self.hasFocus() and event.key() in (Key.Key_Left, Key.Key_Right):
            return False  # they move along the window's tabs
        finish_motion(self)
        if command := command_for(event, actions, letters):
            self.setFocus()
            command()
        return command is not None

    def cancel(self) -> None:
        self.input.cancel()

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
        self.drawer_button.rename(_("Hide luck and log") if is_open else _("Luck and log"))
        if is_open:
            self.drawer.show_table()
        else:
            self.drawer.stop()
            self.scoreboard.show_entry()

    def _take_up_rules(self) -> None:
        if not self.rules_button.isHidden():
            self.input.do(self.table.take_up_rules)

    # Showing

    def start_afresh(self) -> None:
        super().start_afresh()
        self.scoreboard.forget_moves()
        self.scoreboard.prompt.hush()

    def _make_way(self) -> None:
        """For an action: nobody is to roll unseen, or to wait for the last roll's motion."""
        finish_motion(self)
        self.scoreboard.prompt.hush()
        self.messages.hush()
        if self.drawer_is_open:
            self._show_drawer(False)

    def _refuse(self, reason: str | InputError) -> None:
        self.show_game()  # a chip or a switch that was refused goes back
        self.scoreboard.prompt.say(reason)

    def show_game(self) -> None:
        self.rules_button.rename(_("Use {rules}", rules=self.edition.shown_title))
        self.rules_button.setVisible(not self.table.terms_ahead.is_under(self.edition))
        self.scoreboard.show_table()
        self.turn_row.show_table()
        self.battle_row.show_table()
        self.end_button.setEnabled(not self.table.game.is_empty)
        self.show_note()
        if self.drawer_is_open:
            self.drawer.show_table()

    def note(self) -> str:
        if not self.rules_button.isHidden():
            return table_words.other_rules(self.table.terms_ahead)
        luck = self.scoreboard.outlook.luck
        return luck_words.in_this_battle(*luck) if luck else ""
