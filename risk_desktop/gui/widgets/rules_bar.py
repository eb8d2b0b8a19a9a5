"""The choice of rules, with the chosen edition's modifiers and no others."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Edition, Modifier
from risk_desktop.gui.choice import Choice
from risk_desktop.gui.theme import em
from risk_desktop.gui.widgets.flow_layout import FlowLayout
from risk_desktop.gui.widgets.inputs import CountBox, TickBox, button
from risk_desktop.gui.widgets.labels import label, tip


def _in_a_row(holder: QWidget, *parts: QWidget) -> QWidget:
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(5)
    for part in parts:
        row.addWidget(part)
    return holder


class _Offer(QWidget):
    """One modifier: a tick box, or a number where it can repeat, and what it does."""

    changed = Signal()

    def __init__(self, modifier: Modifier, count: int) -> None:
        super().__init__()
        self.modifier = modifier
        self.control: TickBox | CountBox
        meaning = label(modifier.description, muted=True)
        meaning.setMinimumWidth(1)
        if modifier.most > 1:
            self.control = CountBox(Limit(modifier.title, 0, modifier.most), min(count, modifier.most))
            self.control.valueChanged.connect(self.changed)
            _in_a_row(self, self.control, label(modifier.title), meaning)
        else:
            self.control = TickBox(modifier.title)
            self.control.setChecked(count > 0)
            self.control.toggled.connect(self.changed)
            _in_a_row(self, self.control, meaning)
        self.control.setAccessibleDescription(modifier.description)
        self.setToolTip(tip(modifier.description))

    @property
    def count(self) -> int:
        return self.control.value() if isinstance(self.control, CountBox) else int(self.control.isChecked())


class RulesBar(QWidget):
    changed = Signal(object)  # a Choice
    house_rules_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.editions: list[Edition] = []
        self.offers: list[_Offer] = []
        self.combo = QComboBox(maxVisibleItems=20, minimumContentsLength=17)
        self.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.combo.setAccessibleName("Rules")
        self.house_button = button("House rules\u2026", self.house_rules_wanted.emit)
        self._description = label(muted=True)
        self._description.setMinimumWidth(em(self, 1))
        title = label("R&ules")
        title.setBuddy(self.combo)
        self._flow = FlowLayout(self)
        self._flow.addWidget(_in_a_row(QWidget(), title, self.combo, self.house_button))
        self._flow.addWidget(self._description)
        self.combo.currentIndexChanged.connect(lambda: self.set_modifiers(()))

    @property
    def choice(self) -> Choice:
        names = tuple(offer.modifier.name for offer in self.offers for _ in range(offer.count))
        return Choice(self.editions[self.combo.currentIndex()], names)

    def offer(self, house_rules: Sequence[Edition], chosen: str, modifiers: Sequence[str] = ()) -> None:
        """Fill the list, and choose these rules if they are on it."""
        self.editions = [*editions(), *house_rules]
        with QSignalBlocker(self.combo):
            self.combo.clear()
            self.combo.addItems([edition.title for edition in self.editions])
            self.combo.setCurrentIndex(next((i for i, each in enumerate(self.editions) if each.name == chosen), 0))
        self.set_modifiers(modifiers)

    def set_modifiers(self, names: Sequence[str]) -> None:
        edition = self.editions[self.combo.currentIndex()]
        for offer in self.offers:
            offer.hide()
            offer.deleteLater()
        self.offers = [_Offer(modifier, names.count(modifier.name)) for modifier in edition.modifiers]
        previous: QWidget = self.house_button
        for offer in self.offers:
            self._flow.addWidget(offer)
            offer.show()
            offer.changed.connect(self._announce)
            QWidget.setTabOrder(previous, offer.control)
            previous = offer.control
        self._description.setText(edition.description)
        self._description.setVisible(not edition.modifiers)
        self.combo.setToolTip(tip(edition.description))
        self._announce()

    def _announce(self) -> None:
        self.changed.emit(self.choice)
