"""What the Board and the Table have in common: each is a view of the window's one game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.battle.actions import Actions
from risk_desktop.gui.game.dialog import Dialog
from risk_desktop.gui.game.games import Games
from risk_desktop.gui.game.games_dialog import GamesDialog
from risk_desktop.gui.game.link import Link
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import Host, Tab
from risk_desktop.language import _
from risk_desktop.report import table_rows
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.session.table import Option, Table


class GameTab(Tab):
    """A subclass shows the game in `show_game`, which is called after every change while the tab is in view."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.link = Link.of(host)
        self.session, self.table = self.link.session, self.link.session.table
        self.input, self.games = Actions(self, self.link), Games(self, self.link)
        self._problem_told = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.link.changed.connect(self._game_changed)
        self.link.news.connect(self._show_news)
        self.link.switched.connect(self._switched)
        tell = partial(self.messages.say, _("The rules of this game were changed."), warning=False)
        self.games.rules_changed.connect(lambda: self.input.do(tell))  # after what waits, which would hush it

    def show_game(self) -> None:
        raise NotImplementedError

    def start_afresh(self) -> None:
        """The tab has come into view, or another game has."""
        self.input.start_afresh()

    def note(self) -> str:
        """What stands in the place of a message while there is none, and nothing is wrong with the log."""
        return ""

    def show_note(self) -> None:
        self.messages.set_note(self.session.problem or self.note())

    def open_dialog(self, make: Callable[[QWidget, Table], Dialog]) -> None:
        def open_it() -> None:
            if Option.SET_UP in self.table.options:
                dialog = make(self, self.table)
                dialog.accepted.connect(self.input.return_from_dialog)
                dialog.open()

        self.input.do(open_it)

    def _game_changed(self) -> None:
        if self.isVisible():
            self.host.show_edition()
            self.show_game()

    def _switched(self) -> None:
        """Nothing that was typed or opened for the last game may reach this one."""
        if self.session.is_ready:  # until then, keys have waited for this very game
            self.input.drop_all()
        for dialog in self.findChildren(Dialog):
            if not isinstance(dialog, GamesDialog):
                dialog.reject()
        self.start_afresh()

    def _show_news(self) -> None:
        if not self.isVisible():
            return
        problem, told = self.session.problem, self._problem_told
        news = " ".join(filter(None, [self.session.take_notice(), problem if problem != told else ""]))
        if news or (told and problem != told and told in self.messages.message):
            self.messages.say(news, lasting=True)
        self._problem_told = problem
        self.show_note()

    # What the window asks

    @property
    def edition(self) -> Edition:
        return self.table.board.edition

    def choose_edition(self, edition: Edition) -> None:
        self.input.do(partial(self.games.choose_edition, edition))

    def edition_changed(self) -> None:
        self.input.do(self.link.follow_the_window)

    def take_focus(self) -> None:
        self.setFocus()

    def sheet(self) -> Sheet | None:
        sheet = table_rows.log_sheet(self.table.game, from_the_window=True)
        return sheet if sheet.length else None

    def may_close(self) -> bool:
        return self.link.may_close(self)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # as it is when the window comes back from being minimised
            self.start_afresh()
        self.show_game()
        self._show_news()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_motion(self)
