"""The pop-up in which one territory of the route is changed."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.keys import key_name
from risk_desktop.gui.theme import Space, Text
from risk_desktop.gui.widgets.buttons import Button, Fill
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.inputs import ENTER_KEYS, CountBox, Stepper, TextBox
from risk_desktop.gui.widgets.labels import label
from risk_desktop.language import N_, _
from risk_desktop.report.route_grammar import LONGEST_NAME, RouteStep


class TerritoryEditor(QFrame):
    changed = Signal()
    moved = Signal(int)  # by so many places
    removed = Signal()
    war_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup, frameShape=QFrame.Shape.StyledPanel)
        self.row, self._usual_leave = 0, 1
        self._unoffered: tuple[str, ...] = ()  # the attacker's modifiers, which can be typed for one territory
        self.setAccessibleName(_("Change a territory"))
        self.defenders = CountBox(Limit(N_("Defenders"), 1, limits.PLAN_ARMIES), 1, digits=4, size=Text.TITLE)
        self.name = TextBox(_("Name of the territory"), _("if you like"), LONGEST_NAME)
        self.leave = CountBox(limits.LEAVE, 1, digits=4)
        self.chips = ModifierChips("defender")
        self._leave_row = label(_("Leave on it")), Stepper(self.leave)
        self.earlier = Button(_("Earlier"), lambda: self.moved.emit(-1))
        self.later = Button(_("Later"), lambda: self.moved.emit(1))
        self.remove = Button(_("Remove"), self.removed.emit)
        self.war = Button(_("See this war"), self.war_wanted.emit)
        self.done = Button(_("Done"), self.close, key_name("Enter"), Fill.PRIMARY)
        grid = QGridLayout(self)
        grid.setSpacing(Space.NEAR)
        rows = (label(_("Defenders")), Stepper(self.defenders)), (label(_("Name")), self.name), self._leave_row
        for number, (title, control) in enumerate(rows):
            grid.addWidget(title, number, 0)
            grid.addWidget(control, number, 1)
        grid.addWidget(self.chips, 3, 0, 1, 2)
        for number, buttons in enumerate([(self.earlier, self.later, self.remove), (self.war, self.done)], 4):
            grid.addLayout(line := QHBoxLayout(), number, 0, 1, 2)
            for button in buttons:
                line.addWidget(button)
        for signal in (self.defenders.changed, self.leave.changed, self.chips.changed, self.name.textEdited):
            signal.connect(self.changed)

    @property
    def step(self) -> RouteStep:
        name = " ".join(self.name.text().split())
        leave = None if self.leave.value() == self._usual_leave else self.leave.value()
        return RouteStep(self.defenders.value(), (*self.chips.names, *self._unoffered), leave, name)

    def edit(self, row: int, steps: list[RouteStep], edition: Edition) -> None:
        self.row, step, last = row, steps[row], row == len(steps) - 1
        self.defenders.put(step.defenders)
        self.name.setText(step.name)
        self._usual_leave = edition.rules.leave_on_border
        self.leave.put(step.leave or self._usual_leave)
        self.chips.set_edition(edition)
        self.chips.put(step.modifiers)
        self._unoffered = tuple(name for name in step.modifiers if name not in self.chips.names)
        for part in self._leave_row:
            part.setEnabled(not last)
            part.setToolTip(_("The route ends here, so all stay.") if last else _("Armies that stay once it is taken"))
        self.earlier.setEnabled(row > 0)
        self.later.setEnabled(not last)
        self.remove.setEnabled(len(steps) > 1)

    def open_at(self, link: QRect) -> None:
        """Beside the territory, so that its chance and the answer stay in view."""
        self.adjustSize()
        room = self.screen().availableGeometry()
        left = link.right() if link.right() + self.width() <= room.right() else link.left() - self.width()
        self.move(QPoint(max(left, room.left()), max(room.top(), min(link.top(), room.bottom() - self.height()))))
        self.show()
        self.defenders.setFocus()
        self.defenders.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER_KEYS:
            (focused if isinstance(focused, Button) else self.done).click()
        else:
            super().keyPressEvent(event)
