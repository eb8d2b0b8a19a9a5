"""The earlier games: reopen one, export it, or delete it."""

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine.limits import InputError
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.inputs import button
from risk_desktop.gui.widgets.messages import MessageSlot, tell
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.report import table as report
from risk_desktop.report.numbers import count
from risk_desktop.store.log import Log, Summary


class GamesDialog(QDialog):
    """Each signal carries a game's key in the log."""

    opened = Signal(int)
    exported = Signal(int)
    deleted = Signal(int)

    def __init__(self, parent: QWidget, log: Log) -> None:
        super().__init__(parent)
        self.setWindowTitle("Games")
        self._log = log
        self._games: list[Summary] = []
        self.list, self.messages = SheetList("Games"), MessageSlot()
        self.list.menu_button.hide()
        self.open_button = button("&Open", lambda: self._leave_with(self.opened))
        self.export_button = button("E&xport as CSV\u2026", lambda: self._leave_with(self.exported))
        self.delete_button = button("&Delete\u2026", self._delete)
        buttons = QHBoxLayout()
        buttons.addWidget(self.export_button)
        buttons.addWidget(self.delete_button)
        buttons.addStretch()
        buttons.addWidget(button("Close", self.reject))
        buttons.addWidget(self.open_button)
        column = QVBoxLayout(self)
        column.addWidget(self.list, 1)
        column.addWidget(self.messages)
        column.addLayout(buttons)
        self.open_button.setDefault(True)
        self.list.view.doubleClicked.connect(self.open_button.click)
        self.resize(em(self, 34), em(self, 20))
        self._read()

    @property
    def _chosen(self) -> Summary:
        return self._games[self.list.row or 0]

    def _read(self) -> None:
        self._games = self._log.games()
        self.list.set_sheet(report.games_sheet(self._games))
        self.list.view.selectRow(0)
        for each in (self.open_button, self.export_button, self.delete_button):
            each.setEnabled(bool(self._games))
        self.messages.say("" if self._games else self._log.problem or "A game appears here after its first roll.")

    def _leave_with(self, signal: SignalInstance) -> None:
        self.accept()
        signal.emit(self._chosen.key)

    def _delete(self) -> None:
        game = self._chosen
        if questions.confirm(self, f"Delete this game and its {count(game.rolls, 'roll')} for good?", "Delete"):
            try:
                self._log.delete(game.key)
            except InputError as error:
                tell(self, error)
            else:
                self.deleted.emit(game.key)
                self._read()
