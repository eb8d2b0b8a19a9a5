"""What the panel asks of a page, and what a page may ask of the Board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.board.actions import Attack, Trade
from risk_desktop.board.board import Board
from risk_desktop.board.terms import Terms
from risk_desktop.engine.limits import ARMIES, Limit
from risk_desktop.gui.battle.actions import Actions
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.tabs.board.guide import Guide
from risk_desktop.gui.theme import Space, Text
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.language import _, pgettext
from risk_desktop.report import guidance
from risk_desktop.session.focus import Focus
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.session import Session
from risk_desktop.session.table import Option, Table


class Offer(NamedTuple):
    """What a button at the foot of the panel says, and does. With nothing to do it is greyed out."""

    text: str
    do: Callable[[], object] | None = None


Offers = tuple[Offer | None, Offer | None]  # the filled button's, and that of the one beside it


@dataclass(frozen=True)
class Context:
    session: Session
    pointer: Pointer
    actions: Actions
    guide: Guide
    shows_advice: Callable[[], bool]

    @property
    def table(self) -> Table:
        return self.session.table

    def plan_offers(self) -> Offers:
        """The next step of the plan that is being followed."""
        table, found = self.table, self.guide.guidance
        if not (found and found.step):
            return Offer(_("Working\u2026")) if self.guide.worker.busy else None, None
        step, board = found.step, table.board

        def take(throw: Option | None) -> None:
            if table.board is board:  # and not changed by a key that was waiting before this one
                self.guide.keep_in_hand()
                self.pointer.take(step)
                self.actions.entry.reset()
                if throw:
                    self.actions.throw(throw)

        throws = isinstance(step, Attack) and not table.game.real_dice
        text = guidance.button(board, step, blitz=throws)
        main = Offer(text, partial(self.actions.do, partial(take, Option.BLITZ if throws else None)))
        roll = Offer(pgettext("button", "Roll"), partial(self.actions.do, partial(take, Option.ROLL)))
        rolls = throws and not Terms.at_best(board.edition, board.edition.among(board.modifiers)).rules.balanced_blitz
        return main, roll if rolls else None

    def trade_offer(self, armies: int) -> Offer:
        trade = Trade(armies)
        text = guidance.button(self.table.board, trade, blitz=False)
        return Offer(text, partial(self.actions.do, partial(self.pointer.take, trade)))


class Page(QWidget):
    shows_keypad = False  # always, and not only once a number is tapped

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.table, self.pointer = context, context.table, context.pointer
        self.boxes: list[CountBox] = []
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(Space.NEAR)

    @property
    def board(self) -> Board:
        return self.table.board

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        raise NotImplementedError

    def offers(self) -> Offers:
        return None, None

    def pointing(self) -> Pointing:
        """What the map shows for this page."""
        return Pointing()

    def is_for_the_button(self, box: CountBox | None) -> bool:
        """Whether Enter, after a number that was typed there, also presses the filled button."""
        return False

    def first_box(self) -> CountBox | None:
        """Where a digit goes while no box has the focus."""
        return None

    # For building a page

    def doing(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, to be done in its turn."""
        return partial(self.context.actions.do, action)

    def add_title(self) -> FittedLabel:
        self.column.addWidget(title := FittedLabel(size=Text.TITLE, bold=True))
        return title

    def count_box(self, name: str, entered: Callable[[int], object], *, zero: str = "", least: int = 0) -> CountBox:
        """`name` is marked with `N_`. The number takes effect as it is typed."""
        box = CountBox(Limit(name, least, ARMIES), least, zero=zero, digits=2, size=Text.TITLE)

        def changed() -> None:
            if not box.error:
                self.context.actions.do(partial(entered, box.value()))

        box.changed.connect(changed)
        self.boxes.append(box)
        return box


def show_number(box: CountBox, value: int) -> None:
    """A number that is being typed stays as it is typed."""
    if not box.is_typing:
        box.put(value)


def labelled(text: str, *controls: QWidget) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(Space.TIGHT)
    name = FittedLabel(2)
    name.setText(text)
    row.addWidget(name, 1)
    for control in controls:
        row.addWidget(control)
    return holder
