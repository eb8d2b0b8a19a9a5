"""Keeps the plan for the game's goal up to date, on a worker."""

from PySide6.QtCore import QObject, Signal

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.planner.advice import best_move_in
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.game import question
from risk_desktop.game.table import Action, Table
from risk_desktop.gui.worker import Worker
from risk_desktop.report.guidance import Guidance, guidance_for


class Guide(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, table: Table) -> None:
        super().__init__(parent)
        self._table, self.worker = table, Worker(self)
        self.guidance: Guidance | None = None  # always for the board as it is now
        self.refusal: str | InputError = ""
        self._asked: object = None
        self._in_hand: Plan | None = None  # the plan that the last step was taken from
        self.worker.failed.connect(self._refuse)

    def keep_in_hand(self) -> None:
        """A step of the plan is being taken, so the rest of it is what the player expects next."""
        self._in_hand = self.guidance.plan if self.guidance else None

    def forget(self) -> None:
        self._in_hand = None

    def follow(self) -> None:
        """Ask anew if the board, the goal or the edition has changed."""
        table, goal = self._table, self._table.game.goal
        if (asked := (goal, goal and table.board, goal and table.edition)) == self._asked:
            return
        self._asked, self.guidance, self.refusal = asked, None, ""
        self.worker.stop()
        if goal is None:
            self.forget()
        else:
            self.worker.start(guidance_for(table.board, table.edition, goal, self._in_hand), self._show)

    def suggest_move_in(self) -> None:
        """For a conquest that has just been made. It is part of that action, so it is worked out here and now."""
        table, battle, goal = self._table, self._table.battle, self._table.game.goal
        if (
            goal
            and self._in_hand
            and battle.on_board
            and Action.MOVE_IN in table.legal
            and not battle.suggested_move_in
        ):
            before = question.position_of(table.game.board_before, table.edition, goal)
            source, target = table.game.places(battle)
            table.suggest_move_in(
                best_move_in(self._in_hand, before, source, target, battle.armies[0], battle.may_move_in)
            )

    def pause(self) -> None:
        """While the Board is out of sight."""
        if self.worker.busy:
            self._asked = None
            self.worker.stop()

    def _show(self, guidance: Guidance) -> None:
        self.guidance = guidance
        self.changed.emit()

    def _refuse(self, reason: str | InputError) -> None:
        self.refusal = reason
        self.changed.emit()
