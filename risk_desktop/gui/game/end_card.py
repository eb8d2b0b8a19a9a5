"""The card that a game ends in. A new game begins here alone, so that no slip can begin one."""

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from risk_desktop.board.actions import SetWinner
from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.work import finish
from risk_desktop.game.evening import Ending
from risk_desktop.game.game import Game
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.game.dialog import Dialog
from risk_desktop.gui.game.luck_bars import LuckBars
from risk_desktop.gui.game.player_bar import Emphasis, PlayerBar
from risk_desktop.gui.png import write_png
from risk_desktop.gui.theme import Radius, Space, Text, colours, em
from risk_desktop.gui.widgets.buttons import Button, draw_panel
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.language import _
from risk_desktop.report import luck_words, mission_words
from risk_desktop.session.table import Table

_PICTURE_SCALE = 2


class EndCard(QWidget):
    def __init__(self, game: Game, ending: Ending) -> None:
        super().__init__()
        self.title, self.bars = label(size=Text.TITLE, bold=True), LuckBars()
        self.bars.show_luck(ending.evening.luck, game.board.players)
        self.bars.setMinimumSize(em(self, 24), em(self, 1.5 * len(self.bars.rows)) + 1)
        self.unluckiest = label(luck_words.unluckiest(ending.evening), wrap=True, size=Text.LARGE, bold=True)
        self.upset = label(luck_words.biggest_upset(game.board, ending.upset), wrap=True, size=Text.LARGE)
        column = QVBoxLayout(self)
        column.setContentsMargins(*[Space.WIDE] * 4)
        column.setSpacing(Space.APART)
        self.how = label(wrap=True, size=Text.LARGE)
        column.addWidget(self.title)
        column.addWidget(self.how)
        column.addWidget(label(luck_words.game_title(game.started, ending.battles), muted=True))
        column.addWidget(label(_("Luck in armies"), bold=True))
        column.addWidget(self.bars, 1)
        column.addWidget(self.unluckiest)
        column.addWidget(self.upset)

    def picture(self) -> QImage:
        image = QImage(self.size() * _PICTURE_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_SCALE)
        image.fill(colours(self).named("window"))
        self.render(image, QPoint())
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours(self)
        with QPainter(self) as painter:
            draw_panel(painter, QRectF(self.rect()), Radius.CARD, palette.named("paper"), palette.named("grid"))


class EndDialog(Dialog):
    """Enter goes back to the game."""

    new_game_wanted = Signal()

    def __init__(self, parent: QWidget, table: Table, ending: Ending) -> None:
        super().__init__(parent, _("End of the game"), _("Keep playing"))
        self._table, self.card, self.winners = table, EndCard(table.game, ending), PlayerBar(self._name_winner)
        self.save_button = Button(_("Save picture\u2026"), self._save_picture)
        self.new_game_button = Button(_("Start a new game"), self._leave)
        self.new_game_button.add_key("Alt+G")
        self.body.addWidget(self.card, 1)
        if len(table.board.playing) > 1 and not mission_words.how_it_was_won(table.board):
            self.winners.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.winners.seat(table.board.playing)
            self.winners.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.body.addWidget(label(_("Who won?")))
            self.body.addWidget(self.winners)
        elif table.board.winner:
            self._button_texts = _("Close"), ""
        self.buttons.addWidget(self.save_button)
        self.buttons.addWidget(self.new_game_button)
        self.finish_layout()
        self.reject_button.hide()
        self.accept_button.setFocus()
        self._show_winner()

    def _name_winner(self, player: PlayerId) -> None:
        """A second tap takes it back."""
        try:
            self._table.record(
                SetWinner(NOBODY if player == self._table.board.named_winner else player), editing="winner"
            )
        except InputError as error:
            tell(self, error)
        self._show_winner()

    def _show_winner(self) -> None:
        winner, name = self._table.board.winner, self._table.board.title_of(self._table.board.winner)
        self.card.title.setText(_("{player} has won.", player=name) if winner else _("How the dice fell"))
        self.card.how.setText(how := mission_words.how_it_was_won(self._table.board))
        self.card.how.setVisible(bool(how))
        for chip in self.winners.chips:
            chip.put(Emphasis.FILLED if chip.player.id == winner else Emphasis.NONE)

    def _save_picture(self) -> None:
        if path := questions.save_path(self, "game.png"):
            try:
                finish(write_png(self.card.picture(), path))
            except InputError as error:
                tell(self, error)
            else:
                tell(self, _("Saved {file}", file=path), warning=False)

    def _leave(self) -> None:
        self.accept()
        self.new_game_wanted.emit()
