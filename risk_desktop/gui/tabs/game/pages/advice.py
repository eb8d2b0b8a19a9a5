"""The adviser's goals, best first. A tap on one shows its plan."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.tabs.game.pages.page import Offer, Offers, Page
from risk_desktop.gui.theme import Space, Text
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.language import _
from risk_desktop.report import advice_words, reason_words, words
from risk_desktop.search.advice import Suggestion, Trading
from risk_desktop.search.choices import MOST_GOALS
from risk_desktop.session import results
from risk_desktop.session.focus import Aim, Focus


class GoalButton(Button):
    """A goal's title and chance, with the reason beneath."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__("", pressed)
        self.title, self.chance = label(wrap=True, bold=True), label(bold=True)
        self.why = label(wrap=True, muted=True, size=Text.SMALL)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(Space.NEAR, Space.TIGHT, Space.NEAR, Space.TIGHT)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.title, 0, 0)
        grid.addWidget(self.chance, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.why, 1, 0, 1, 2)

    def sizeHint(self) -> QSize:
        return self._grid.minimumSize().expandedTo(super().sizeHint())


class AdvicePage(Page):
    def build(self) -> None:
        self.title, self.about = label(wrap=True, size=Text.LARGE, bold=True), label(wrap=True)
        self.threats = label(wrap=True)
        self.threats.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons = [GoalButton(self.doing(self._choose, place)) for place in range(MOST_GOALS)]
        for part in (self.title, self.threats, self.about, *self.buttons):
            self.column.addWidget(part)
        self.column.addStretch()

    @property
    def _goals(self) -> tuple[Suggestion, ...]:
        return advice.goals if (advice := self.guide.advice) else ()

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        board, guide = self.guide.board, self.guide
        self.title.setText(_("{player}'s next turn", player=board.title_of(board.turn)))
        threats = [f"\u2022 {advice_words.threat(board, each)}" for each in guide.threats]
        self.threats.setText("\n".join(threats) or _("No rival is a serious threat to you now."))
        for part in (self.title, self.threats):
            part.setVisible(guide.is_preparing and guide.advice is not None)
        if advice := guide.advice:
            self.about.setText(
                words.sentences(advice_words.trade(board, advice), *advice_words.not_known(board, advice.gaps))
            )
        else:
            self.about.setText(str(guide.refusal))
        self.about.setVisible(bool(self.about.text()))
        for button, goal in zip(self.buttons, self._goals, strict=False):
            button.title.setText(advice_words.title(board, goal))
            button.chance.setText(advice_words.chance(goal.plan) if goal.take else "")
            button.why.setText(words.sentences(advice_words.prospects(goal), reason_words.why(board, goal)))
            button.setAccessibleName(advice_words.heading(board, goal))
            button.setAccessibleDescription(button.why.text())
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._goals))

    def offers(self) -> Offers:
        advice = self.guide.advice
        if advice is None or self.guide.is_preparing:
            return self.plan_offers()
        trade = self.trade_offer(results.trade(self.board))
        best = Offer(_("Follow the best"), self.doing(self._choose, 0))
        if advice.first_trade:
            return trade, None if advice.trade is Trading.MUST else best
        return best, trade if advice.trade else None

    def pointing(self) -> Pointing:
        """The best goal's battles, and the way in of the gravest threat."""
        ways_in = (way for each in self.guide.threats for way in each.plan.borders if way[1] in each.territories)
        best = (
            Pointing(wanted=goal.take, arrows=goal.plan.borders, threat=next(ways_in, None)) for goal in self._goals
        )
        return next(best, Pointing())

    def note(self) -> str:
        if any(each.standing > self._goals[0].standing for each in self._goals):
            return _("The goal that you have begun is first.")
        return _("The best goal is first. Each has its chance to succeed this turn.") if self._goals else ""

    def spoken(self) -> str:
        parts = [part.text() for part in (self.title, self.threats, self.about) if not part.isHidden()]
        return "\n".join([*parts, *(button.accessibleName() for button in self.buttons[: len(self._goals)])])

    def _choose(self, place: int) -> None:
        if place < len(self._goals):  # and not gone with a key that was waiting before this one
            self.pointer.point_at(Aim(), self._goals[place].plan.goal)
