"""The two sides of a war: one large number each, with the modifiers that change that side."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine import limits
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.rules import Party
from risk_desktop.gui.theme import Radius, Space, Text, colours, em
from risk_desktop.gui.widgets.buttons import draw_panel
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import FittedLabel, label


class SideCard(QWidget):
    """A title, a large number between minus and plus, and the side's chips, on a card of the side's colour."""

    changed = Signal()  # the number or the modifiers

    def __init__(self, side: Party, title: str, limit: Limit, value: int) -> None:
        super().__init__()
        self.role: str | int = side  # a colour of the theme, or a player's
        self.title = FittedLabel(bold=True)
        self.title.setText(title)
        self.box = CountBox(limit, value, digits=2, size=Text.COUNT)
        self.boxes = [self.box]
        self.stepper, self.chips = Stepper(self.box), ModifierChips(side)
        self.heading = QHBoxLayout()
        self.heading.setSpacing(Space.TIGHT)
        self.heading.addStrut(em(self, 1) + Space.NEAR)
        self.heading.addWidget(self.title, 1)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(Space.APART, Space.NEAR, Space.APART, Space.NEAR)
        self.column.setSpacing(Space.TIGHT)
        self.column.addLayout(self.heading)
        self.column.addWidget(self.stepper)
        self.column.addWidget(self.chips)
        self.column.addStretch()
        self.box.changed.connect(self._box_changed)
        self.chips.changed.connect(self.changed)

    def _box_changed(self) -> None:
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours(self)
        with QPainter(self) as painter:
            draw_panel(
                painter, QRectF(self.rect()), Radius.CARD, palette.tint(self.role, 0.1), palette.named(self.role), 1.5
            )


def _on_the_territory(attackers: Limit) -> Limit:
    return replace(attackers, what="Armies on the territory", least=attackers.least + 1, most=attackers.most + 1)


class AttackerCard(SideCard):
    """The large number is the armies on the territory. The attackers, one fewer, sit small beside the title."""

    def __init__(self, attackers: int, most: int = limits.ARMIES) -> None:
        limit = Limit("Attackers", 1, most)
        super().__init__("attacker", "Attacker", _on_the_territory(limit), attackers + 1)
        self.box.setToolTip("All the armies on your territory. One of them must stay behind.")
        self.attackers_box = CountBox(limit, attackers, digits=2, small=True)
        self.attackers_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.attackers_box.changed.connect(self._attackers_changed)
        self.boxes.append(self.attackers_box)
        self.heading.addWidget(self.attackers_box)
        self.heading.addWidget(label("can attack", muted=True, size=Text.SMALL))

    @property
    def attackers(self) -> int:
        return self.box.value() - 1

    def put(self, attackers: int) -> None:
        """Without a signal."""
        self.attackers_box.put(attackers)
        self.box.put(attackers + 1)

    def set_limit(self, attackers: Limit) -> None:
        self.attackers_box.set_limit(attackers)
        self.box.set_limit(_on_the_territory(attackers))

    def _box_changed(self) -> None:
        self.attackers_box.put(self.attackers)
        self.changed.emit()

    def _attackers_changed(self) -> None:
        self.box.put(self.attackers_box.value() + 1)
        self.changed.emit()


class DefenderCard(SideCard):
    def __init__(self, defenders: int, most: int = limits.ARMIES) -> None:
        super().__init__("defender", "Defender", Limit("Defenders", 1, most), defenders)
