"""The earlier games: reopen one, export it, or delete it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.game.dialog import Dialog
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.language import _, ngettext
from risk_desktop.report import table_rows
from risk_desktop.store.log import Log, Summary


class GamesDialog(Dialog):
    """Each signal carries a game's key in the log."""

    opened = Signal(int)
    exported = Signal(int)
    deleted = Signal(int)

    def __init__(self, parent: QWidget, log: Log) -> None:
        super().__init__(parent, _("Games"), _("Open"), _("Close"))
        self._log = log
        self._games: list[Summary] = []
        self.list = SheetList(_("Games"))
        self.list.menu_button.hide()
        self.export_button = Button(_("Export as CSV\u2026"), self._export)
        self.delete_button = Button(_("Delete\u2026"), self._delete)
        self.body.addWidget(self.list, 1)
        self.buttons.addWidget(self.export_button)
        self.buttons.addWidget(self.delete_button)
        self.finish_layout()
        self.list.view.doubleClicked.connect(self.accept_button.click)
        self.resize(em(self, 34), em(self, 20))
        self._read()
        self.list.view.setFocus()

    @property
    def _chosen(self) -> Summary:
        return self._games[self.list.row or 0]

    def apply(self) -> bool:
        self.opened.emit(self._chosen.key)
        return True

    def _read(self) -> None:
        self.messages.set_note(_("A game appears here once something has happened in it."))
        try:
            self._games = self._log.games()
        except InputError as error:
            self._games = []
            tell(self, error)
        if notice := self._log.take_notice():
            tell(self, notice)
        self.list.set_sheet(table_rows.games_sheet(self._games))
        self.list.view.selectRow(0)
        for each in (self.accept_button, self.export_button, self.delete_button):
            each.setEnabled(bool(self._games))

    def _export(self) -> None:
        self.reject()
        self.exported.emit(self._chosen.key)

    def _delete(self) -> None:
        game = self._chosen
        question = ngettext(
            "Delete this game and its {count} roll for good?",
            "Delete this game and its {count} rolls for good?",
            game.rolls,
        )
        if questions.confirm(self, question, _("Delete")):
            try:
                self._log.delete(game.key)
            except InputError as error:
                tell(self, error.after(_("The game was not deleted.")))
            else:
                self.deleted.emit(game.key)
                self._read()
