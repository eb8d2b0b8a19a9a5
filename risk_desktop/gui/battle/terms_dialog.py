"""A battle's stop rule, dice and modifiers. They are set here, so that no box on the scoreboard can swallow a key."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from risk_desktop.engine.rules.stop_rules import StopKind
from risk_desktop.gui.game.dialog import Dialog, add_row
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.stop_control import StopControl
from risk_desktop.gui.widgets.switch import Switch
from risk_desktop.language import _
from risk_desktop.session.table import Table


def _dice_switch(name: str, most: int, chosen: int | None) -> Switch[int | None]:
    options: dict[int | None, str] = {dice: str(dice) for dice in range(1, most)}
    switch = Switch(name, options | {None: _("All")})
    switch.put(chosen if chosen in options else None)
    return switch


class TermsDialog(Dialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent, _("Stop rule and dice"), _("Done"))
        self._table, terms = table, table.terms_ahead
        self.stop = StopControl([kind for kind in StopKind if terms.rules.allows(kind)])
        self.stop.put(terms.stop)
        self.stop.kinds.setMinimumWidth(self.stop.kinds.sizeHint().width())
        self.attack = _dice_switch(_("Attack dice"), terms.rules.attack.dice, terms.most_dice[0])
        self.defence = _dice_switch(_("Defence dice"), terms.rules.defence.dice, terms.most_dice[1])
        self.chips = ModifierChips()
        form = QGridLayout()
        self.body.addLayout(form)
        add_row(form, _("Stop"), self.stop)
        add_row(form, _("Attack dice"), self.attack)
        add_row(form, _("Defence dice"), self.defence)
        if terms.edition.modifiers:
            add_row(form, _("Modifiers"), self.chips)
            self.chips.set_edition(terms.edition)
            self.chips.put(terms.modifiers)
        self.finish_layout()
        self.stop.setFocusProxy(self.stop.kinds)
        self.stop.setFocus()

    def apply(self) -> bool:
        if self.stop.box.isVisible() and not self.stop.box.settle():
            return False
        terms, dice = self._table.terms_ahead, (self.attack.value, self.defence.value)
        chosen = replace(terms.with_modifiers(self.chips.names), most_dice=dice)
        if self.stop.rule != terms.stop:
            chosen = chosen.with_stops(self.stop.rule)
        if chosen != terms:
            self._table.set_terms(chosen)
        return True
