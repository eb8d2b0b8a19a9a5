"""A move between two territories of one player: how many."""

from functools import partial

from risk_desktop.board import referee
from risk_desktop.board.actions import moving
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page, labelled, show_number
from risk_desktop.gui.theme import Text
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.language import N_, _
from risk_desktop.report import remarks
from risk_desktop.session.focus import Focus, Seat, Shift


class MovePage(Page):
    shows_keypad = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shift, self._moving = Shift(0, 0), 1
        self.title = FittedLabel(2, Text.TITLE, bold=True)
        self.armies = self.count_box(N_("Armies to move"), partial(setattr, self, "_moving"), least=1)
        self.result, self.remark = FittedLabel(2, Text.LARGE), FittedLabel(2, bold=True)
        for part in (self.title, labelled(_("Move"), Stepper(self.armies)), self.result, self.remark):
            self.column.addWidget(part)
        self.column.addStretch()

    @property
    def _most(self) -> int:
        return (self.board.holdings[self._shift.source].armies or 1) - 1

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        assert isinstance(focus, Shift)
        board, self._shift = self.board, focus
        names = {"source": board.map.title_of(focus.source), "target": board.map.title_of(focus.target)}
        if is_new:
            self._moving = referee.may_move(board, focus.source) or self._most
        show_number(self.armies, self._moving)
        self.title.setText(_("From {source} to {target}", **names))
        there = board.holdings[focus.target].armies
        left = {"here": self._most + 1 - self._moving, "there": (1 if there is None else there) + self._moving}
        is_possible = self._moving <= self._most
        self.result.setText(
            _("That leaves {here} in {source}, and {there} in {target}.", **names, **left) * is_possible
        )
        if not is_possible:
            self.remark.setText(_("One army must stay, so at most {armies} can move.", armies=self._most))
        else:
            self.remark.setText(remarks.on(board, moving(board, focus.source, focus.target, self._moving)))

    def is_for_the_button(self, box: CountBox | None) -> bool:
        return True

    def first_box(self) -> CountBox:
        return self.armies

    def offers(self) -> Offers:
        text = _(
            "Move {armies} to {territory}", armies=self._moving, territory=self.board.map.title_of(self._shift.target)
        )
        return Offer(text, self.doing(self._move) if self._moving <= self._most else None), None

    def pointing(self) -> Pointing:
        return Pointing([self._shift.source, self._shift.target], arrows=[(self._shift.source, self._shift.target)])

    def _move(self) -> None:
        if self.pointer.focus == self._shift and self._moving <= self._most:
            move = moving(self.board, self._shift.source, self._shift.target, self._moving)
            with self.table.together():
                self.pointer.point_at(Seat())
                self.table.record(move)
