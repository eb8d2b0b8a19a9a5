"""The row above the map: the selected territory, its mark, armies and modifiers, then Undo and Clear."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from risk_desktop.engine.planner.position import ARMIES, Role
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Stance
from risk_desktop.gui.tabs.board.finder import Finder
from risk_desktop.gui.tabs.board.inks import Inks, centred, paint_token
from risk_desktop.gui.theme import Space, Text, colours, em, scaled
from risk_desktop.gui.widgets.buttons import Button, Symbol, SymbolButton
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.switch import Switch


class RoleSwitch(Switch[Role]):
    """Each choice shows its token, so this is the map's legend too."""

    def __init__(self) -> None:
        super().__init__("Mark", {Role.MINE: "Mine", Role.WANTED: "Wanted", Role.IN_THE_WAY: "In the way"})
        for index, key in enumerate("MWI"):
            self.setTabToolTip(index, f"Alt+{key}")

    def show_role(self, role: Role, stance: Stance) -> None:
        """To one who holds, all enemies are alike."""
        holding = stance is Stance.HOLD
        self.put(Role.WANTED if holding and role is Role.IN_THE_WAY else role)
        self.setTabText(self.index_of(Role.WANTED), "Enemy" if holding else "Wanted")
        self.setTabEnabled(self.index_of(Role.IN_THE_WAY), not holding)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return super().minimumTabSizeHint(index) + QSize(em(self, 1), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, side = colours(self), em(self, 0.9)
        with QPainter(self) as painter:
            self.draw_track(painter, QRectF(self.tabRect(self.currentIndex())))
            for index, role in enumerate(Role):
                chosen = self.isEnabled() and index == self.currentIndex()
                painter.setFont(scaled(self.font(), 1, bold=chosen))
                painter.setOpacity(1 if self.isEnabled() and self.isTabEnabled(index) else 0.5)
                box, width = QRectF(self.tabRect(index)), painter.fontMetrics().horizontalAdvance(self.tabText(index))
                token = centred(box.center() - QPointF((width + Space.TIGHT) / 2, 0), side, side)
                paint_token(painter, Inks(theme), role, token)
                box.setLeft(token.right() + Space.TIGHT)
                painter.setPen(theme.named("ink" if chosen else "muted"))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, self.tabText(index))


class MarkBar(QWidget):
    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking = marking
        self.finder, self.role = Finder(marking.turn.map), RoleSwitch()
        self.armies = CountBox(ARMIES, 1, digits=3, size=Text.TITLE)
        self.stepper = Stepper(self.armies)
        self.remove_button = SymbolButton(Symbol.CROSS, "Remove the mark", marking.remove)
        self.remove_button.setToolTip("Remove the mark (Alt+R)")
        self.attacker_chips, self.defender_chips = ModifierChips("attacker"), ModifierChips("defender")
        self._chips = QStackedWidget()
        self._chips.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.undo_button = Button("Undo", marking.undo, "Ctrl+Z")
        self.clear_button = Button("&Clear", marking.clear, "Remove all marks. Undo brings them back.")
        self.beneath, self._within = QVBoxLayout(), QVBoxLayout()  # the chips' two places. The tab lays the first out
        self._within.addWidget(self._chips)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(Space.NEAR)
        for part in (self.finder, self.role, self.stepper, self.remove_button):
            row.addWidget(part)
        row.addLayout(self._within)
        row.addStretch()
        row.setStretchFactor(self._within, 100)
        row.addWidget(self.undo_button)
        row.addWidget(self.clear_button)
        for chips in (self.attacker_chips, self.defender_chips):
            self._chips.addWidget(chips)
            chips.changed.connect(self._modifiers_chosen)
        self.role.changed.connect(lambda: marking.set_role(self.role.value))
        self.armies.changed.connect(lambda: marking.set_armies(self.armies.value()))
        self._shown: int | None = None

    def set_edition(self, edition: Edition) -> None:
        for chips in (self.attacker_chips, self.defender_chips):
            chips.set_edition(edition)
        self._place_chips()
        self.follow()

    def follow(self) -> None:
        """Show the selected mark. A number that is being typed is left as it is."""
        marking, turn, mark = self._marking, self._marking.turn, self._marking.mark
        self.finder.show_name(turn.map, marking.selected)
        role, armies = (mark.role, mark.armies) if mark else (Role.MINE, 1)
        self.role.show_role(role, turn.stance)
        if armies != self.armies.value() or marking.selected != self._shown:
            self.armies.put(armies)
        moved, self._shown = marking.selected != self._shown, marking.selected
        shown = self.attacker_chips if turn.attacks_from(role) else self.defender_chips
        self._chips.setCurrentWidget(shown)
        for chips in (self.attacker_chips, self.defender_chips):
            chips.put((mark.modifiers if mark else ()) + turn.modifiers)
            chips.setVisible(chips is shown)
        for part in (self.role, self.stepper, self.remove_button, self._chips):
            part.setEnabled(mark is not None)
        self.undo_button.setEnabled(marking.can_undo)
        self.clear_button.setEnabled(bool(turn.marks or turn.reinforcements or turn.enemy_reinforcements))
        if moved and self.isVisible():
            self.take_focus()

    def take_focus(self) -> None:
        """Be ready for the selected territory's armies, or else for a name."""
        box = self.armies if self._marking.mark else self.finder
        box.setFocus()
        box.selectAll()

    def _modifiers_chosen(self) -> None:
        names = self.attacker_chips.names + self.defender_chips.names
        shared = [chip.modifier.name for chip in self.attacker_chips.chips if chip.modifier.balanced_blitz]
        self._marking.set_modifiers(tuple(n for n in names if n not in shared), tuple(n for n in names if n in shared))

    def _place_chips(self) -> None:
        """Within the row if both sides' chips would fit there, and otherwise beneath it."""
        sides = (self.attacker_chips.chips, self.defender_chips.chips)
        needed = max(sum(chip.sizeHint().width() + Space.TIGHT for chip in chips) for chips in sides)
        parts = self.finder, self.role, self.stepper, self.remove_button, self.undo_button, self.clear_button
        fits = needed <= max(self.width() - sum(part.sizeHint().width() + Space.NEAR for part in parts), 0)
        if (place := self._within if fits else self.beneath).indexOf(self._chips) < 0:
            place.addWidget(self._chips)
        for earlier, later in pairwise((self.remove_button, *sides[0], *sides[1], self.undo_button, self.clear_button)):
            QWidget.setTabOrder(earlier, later)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_chips()
