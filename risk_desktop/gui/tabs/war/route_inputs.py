"""A route's territories. The line of text has them all, and the defender's card has the chosen one."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.plans.route import stack_limit
from risk_desktop.gui.keys import add_shortcut, key_name
from risk_desktop.gui.question_tab import PAUSE_MS
from risk_desktop.gui.tab import Host
from risk_desktop.gui.widgets.inputs import TextBox
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import MessageSlot
from risk_desktop.gui.widgets.sides import ARMIES, DefenderCard
from risk_desktop.language import _, marks
from risk_desktop.report import plan_words, route_grammar
from risk_desktop.report.route_grammar import LONGEST_NAME, RouteStep
from risk_desktop.store.settings import stored, stored_list, stored_within

_LONGEST_TEXT = 8_000


class RouteInputs(QWidget):
    typed = Signal()  # the line holds another route

    def __init__(self, host: Host, card: DefenderCard, messages: MessageSlot) -> None:
        super().__init__()
        self._host, self._card, self._messages = host, card, messages
        self._steps, self.chosen = [RouteStep(1)], 0
        self.problem: InputError | None = None  # with the line, which then stands for no route
        self.note = ""  # on how the line was read
        example = _("Defenders, as in 3 1 4 or Brazil 3, Peru 2")
        self.line = TextBox(_("Defenders along the route"), example, _LONGEST_TEXT)
        self.line.setToolTip(_("The defenders of each territory in turn, as in 3 1 4, 1x10 or Brazil 3, Peru 2"))
        self.line.textEdited.connect(self._edited)
        add_shortcut(self, "Alt+R", self.line.setFocus).activated.connect(self.line.selectAll)
        self.setToolTip(key_name("Alt+R"))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)  # a half-typed name is no mistake yet
        self._pause.timeout.connect(lambda: self.problem and self.isVisible() and messages.say(self.problem))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label(_("Route")))
        row.addWidget(self.line, 1)

    @property
    def steps(self) -> list[RouteStep]:
        """Without the modifiers that the edition lacks. Those come back with their own edition."""
        return [replace(step, modifiers=self._host.edition.among(step.modifiers)) for step in self._steps]

    @property
    def names(self) -> list[str]:
        return [step.name for step in self._steps]

    def choose(self, place: int) -> None:
        self.chosen = min(place, len(self._steps) - 1)
        step = self.steps[self.chosen]
        self._card.title.setText(plan_words.place(self.chosen, self.names))
        self._card.put(step.defenders)
        self._card.chips.put(step.modifiers)

    def add(self) -> None:
        if len(self._steps) == limits.TERRITORIES.most:
            raise InputError(_("A route has at most {most} territories.", most=len(self._steps)))
        self._put([*self._steps, RouteStep(1)], len(self._steps))

    def drop(self) -> None:
        """The chosen territory, unless it is the only one."""
        self._put([*self._steps[: self.chosen], *self._steps[self.chosen + 1 :]] or self._steps, self.chosen)

    def read_card(self) -> None:
        """The attacker's modifiers can be typed for one territory. The card has no chips for those, and they stay."""
        step, card = self.steps[self.chosen], self._card
        attackers = [name for name in step.modifiers if self._host.edition.modifier(name).side == "attacker"]
        modifiers = (*card.chips.names, *attackers)
        if (card.box.value(), sorted(modifiers)) != (step.defenders, sorted(step.modifiers)):
            self._steps[self.chosen] = replace(step, defenders=card.box.value(), modifiers=modifiers)
            self._write()

    def edition_changed(self) -> None:
        """A line that was refused is read again, as these rules may have the modifier that it names."""
        if self.problem:
            self._read()
        else:
            self._write()
        self.choose(self.chosen)

    def state(self) -> list[dict[str, object]]:
        return [asdict(step) for step in self._steps]

    def restore(self, territories: Sequence[object], everywhere: Sequence[str]) -> None:
        """`everywhere` are modifiers for each of the territories, besides its own."""
        steps = [
            RouteStep(
                stored_within(each, "defenders", ARMIES, 1),
                (*stored_list(each, "modifiers", str), *everywhere),
                stored_within(each, "leave", limits.LEAVE, 0) or None,
                stored(each, "name", "")[:LONGEST_NAME],
            )
            for each in territories[: limits.TERRITORIES.most]
        ]
        self._put(steps, 0)

    def _put(self, steps: Sequence[RouteStep], chosen: int, *, write: bool = True) -> None:
        """Nothing is left behind on the last territory, as the route ends there."""
        self._steps = [*steps[:-1], replace(steps[-1], leave=None)]
        self.choose(chosen)
        if write:
            self._write()

    def _write(self) -> None:
        self.problem, self.note = None, ""
        self.line.setText(route_grammar.route_text(self.steps))
        self.line.setCursorPosition(0)

    def _read(self) -> None:
        edition = self._host.edition
        try:
            typed = route_grammar.route(self.line.text(), edition, marks.group)
            stack_limit([step.territory(edition, ()) for step in typed.steps])  # it refuses an empty route
        except InputError as error:
            self.problem = error
            self._pause.start()
        else:
            self.problem, self.note = None, typed.note
            self._put(typed.steps, len(typed.steps) - 1, write=False)

    def _edited(self) -> None:
        self._messages.hush()
        self._read()
        if not self.problem:
            self.typed.emit()
