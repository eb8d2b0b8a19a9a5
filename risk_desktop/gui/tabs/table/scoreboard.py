"""The battle on the table: both sides, the dice between them, what to do on the board, and the chance."""

from collections.abc import Callable
from enum import IntEnum

from PySide6.QtCore import QEasingCurve, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.game.move import Kind, Move
from risk_desktop.game.outlook import Outlook, outlook_of
from risk_desktop.game.table import Action
from risk_desktop.gui.motion import Motion
from risk_desktop.gui.question_tab import is_quick
from risk_desktop.gui.tabs.table import course_line
from risk_desktop.gui.tabs.table.actions import Actions
from risk_desktop.gui.tabs.table.dice_tray import DiceTray
from risk_desktop.gui.tabs.table.key_button import KeyButton
from risk_desktop.gui.tabs.table.side_card import SideCard
from risk_desktop.gui.theme import Space, Text, em, set_text
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.gui.widgets.messages import MessageSlot
from risk_desktop.gui.widgets.odds_bar import OddsBar
from risk_desktop.gui.worker import Worker
from risk_desktop.report import table_words

_TUMBLE_MS, _BLITZ_MS = 340, 650
_LINES_BESIDE_CHIPS = 14.5  # the height that all else needs


class Room(IntEnum):
    """How high the tab is. Each value is its least height, in lines of the usual text."""

    LOW = 0
    USUAL = 32
    HIGH = 36


_INSTRUCTION_TEXT = {Room.LOW: 1.4, Room.USUAL: 1.7, Room.HIGH: 2.5}  # times the usual text


class Scoreboard(QWidget):
    """A move's dice show at once. Its result shows when they have stopped, or at the next key or tap."""

    outlook_changed = Signal()

    def __init__(self, actions: Actions, edit_terms: Callable[[], object]) -> None:
        super().__init__()
        self._actions, self._table = actions, actions.table
        self.outlook = Outlook()
        self.in_motion: Move | None = None
        self._motion = Motion(self, _TUMBLE_MS, QEasingCurve.Type.Linear, self._run_counts_down)
        self._worker = Worker(self)
        self.sides, self.tray = (SideCard(0, actions), SideCard(1, actions)), DiceTray(actions)
        self.prompt, self.instruction = MessageSlot(), FittedLabel(bold=True)
        self.advice = FittedLabel(size=Text.LARGE, bold=True)
        self.chance, self.bar, self.course = (
            FittedLabel(size=Text.TITLE, bold=True),
            OddsBar(),
            course_line.CourseLine(),
        )
        self.swap_button = KeyButton("Swap", "S", actions.swap_sides)
        self.terms_button = KeyButton("", "O", edit_terms)
        self.terms_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for text in (self.prompt, self.instruction, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._verdict, self._odds = QVBoxLayout(), QHBoxLayout()
        self._lay_out()
        self._worker.failed.connect(self.prompt.set_note)
        self._table.advice_watchers.append(self._show_advice)
        actions.thrower.changed.connect(self._show_progress)
        for card in self.sides:
            card.chips.changed.connect(self._modifiers_chosen)

    def _lay_out(self) -> None:
        settings, middle, cards, odds = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(), self._odds
        settings.addWidget(self.swap_button)
        settings.addWidget(self.terms_button, 1)
        middle.setSpacing(Space.TIGHT)
        middle.addWidget(self.tray, 1)
        middle.addWidget(self.prompt)
        middle.addLayout(settings)
        cards.setSpacing(Space.APART)
        cards.addWidget(self.sides[0], 5)
        cards.addLayout(middle, 7)
        cards.addWidget(self.sides[1], 5)
        odds.setSpacing(Space.APART)
        odds.addWidget(self.chance, 5)
        odds.addWidget(self.bar, 9, Qt.AlignmentFlag.AlignVCenter)
        odds.addWidget(self.course, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(Space.NEAR)
        column.addWidget(self.advice)
        column.addLayout(cards, 1)
        column.addLayout(self._verdict)
        self._verdict.addWidget(self.instruction)
        self._verdict.addLayout(odds)

    def show_new_move(self, move: Move) -> None:
        self._motion.finish()
        self._worker.stop()
        self.tray.show_entry()  # first, as dice tumble only while they are in view
        self.tray.show_last_roll(tumble=True)
        self.prompt.set_note("")
        for card in self.sides:
            card.caption.clear()
        self.in_motion = move
        self._motion.setDuration({Kind.BLITZ: _BLITZ_MS, Kind.ROLL: _TUMBLE_MS}.get(move.kind, 1))
        self._motion.play()

    def show_table(self) -> None:
        table, battle = self._table, self._table.battle
        if self.in_motion and self.in_motion is table.game.last_move and self._motion.running:
            return  # it is all shown when the dice stop
        self.in_motion = None
        for card in self.sides:
            card.show_table(table)
        self._show_terms()
        self.tray.show_last_roll()
        self._show_advice()
        self.instruction.setText(table_words.instruction(battle))
        self._share_verdict_row()
        for button in (self.swap_button, self.terms_button):
            button.setEnabled(Action.SET_UP in table.legal)
        self.bar.roles = self.tray.roles
        self.course.show_course(battle.course(course_line.MOST_POINTS), self.tray.roles)
        self.outlook = Outlook()
        quick = is_quick(battle.terms.rules, max(sum(battle.start), sum(battle.armies)))
        self.show_entry()
        self._worker.start(outlook_of(table.game), self._show_outlook, quick=quick)
        if self.outlook == Outlook():  # no figure that belongs to other armies stays in view meanwhile
            self._show_chance()

    def show_entry(self) -> None:
        """Where digits go, and the faces so far."""
        entry = self._actions.entry
        self.tray.show_entry()
        if not self.in_motion:
            for side, card in enumerate(self.sides):
                card.count.mark(side == entry.marked_side)
            self.prompt.set_note(table_words.prompt(self._table.game, entry, self.outlook))

    def _show_advice(self) -> None:
        """It waits for the dice to stop, as it may give the result away."""
        if not self.in_motion:
            self.advice.setText(self._table.advice)
            self.advice.setVisible(bool(self._table.battle.tag))

    def _show_outlook(self, outlook: Outlook) -> None:
        self.outlook = outlook
        if outlook.seen:
            self.tray.show_attack(outlook.seen)
        self._show_chance()
        self.prompt.set_note(table_words.prompt(self._table.game, self._actions.entry, outlook))

    def _show_chance(self) -> None:
        battle = self._table.battle
        self.chance.setText(table_words.chance(battle, self.outlook))
        self.bar.show_chance(float(battle.conquered) if battle.ended else self.outlook.conquest)
        self.outlook_changed.emit()

    def _show_progress(self) -> None:
        if self._actions.thrower.busy:
            self.prompt.set_note(table_words.throwing(self._actions.thrower.fraction))

    def _run_counts_down(self) -> None:
        move, progress = self.in_motion, self._motion.progress
        if move is None:
            return
        if progress < 1:
            shown = int(progress * move.rolls) if move.rolls > 1 else 0
            attackers, defenders = move.armies[shown - 1].tolist() if shown else move.before
            for card, armies in zip(self.sides, (attackers + 1, defenders), strict=True):
                card.count.put(armies)
            return
        self.in_motion = None
        self.show_table()
        for card, before, after in zip(self.sides, move.before, move.after, strict=True):
            card.count.float_off(before - after)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.instruction, self.instruction.text()))

    def _modifiers_chosen(self) -> None:
        names = self.sides[0].chips.names + self.sides[1].chips.names
        self._actions.do(lambda: self._table.set_modifiers(names))

    def _share_verdict_row(self) -> None:
        """Where the two stand side by side, the closing instruction needs the room that the chance had."""
        beside = self._verdict.direction() == QVBoxLayout.Direction.LeftToRight
        shown = not (beside and self._table.battle.ended)
        self._verdict.setStretch(1, 3 if beside and shown else 0)
        for part in (self.chance, self.bar):
            part.setVisible(shown)

    def fit(self, room: Room) -> None:
        """In a low window the chance stands beside the instruction."""
        low = room is Room.LOW
        set_text(self.instruction, _INSTRUCTION_TEXT[room], bold=True)
        self._verdict.setDirection(QVBoxLayout.Direction.LeftToRight if low else QVBoxLayout.Direction.TopToBottom)
        self._verdict.setStretch(0, 4 * low)
        self._share_verdict_row()
        self._odds.setStretch(1, 3 if low else 9)
        self.course.setVisible(not low)
        set_text(self.chance, Text.LARGE if low else Text.TITLE, bold=True)
        self._show_terms()

    def _show_terms(self) -> None:
        """The two counts stay of one size, though one side has more modifiers.

        Where chips would leave the counts small, the modifiers are named on the button that sets them instead.
        """
        height = max(card.chips_height for card in self.sides)
        crowded = self.height() - height < em(self, _LINES_BESIDE_CHIPS)
        self.terms_button.rename(table_words.stop_and_dice(self._table.terms_ahead, with_modifiers=crowded))
        for card in self.sides:
            card.keep_room_for_chips(0 if crowded else height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_terms()
