"""Making house rules: start from any rules, change the dice, see what it does, and save it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from risk_desktop.engine.exact.roll import RollOdds, solve_roll
from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.file_format import LONGEST_NAME, RANGES, read_edition
from risk_desktop.engine.rules.rules import Edition, Rules, Side
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.inputs import CountBox, TickBox, button
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import MessageSlot, tell
from risk_desktop.gui.worker import Worker
from risk_desktop.report import words
from risk_desktop.store import house_rules
from risk_desktop.store.house_rules import NameTakenError, SavedRules

_SIDES = ("attack", "defence")
_NUMBERS = {
    "dice": "Most dice",
    "faces": "Faces on a die",
    "highest_bonus": "Bonus to the highest die",
    "every_bonus": "Bonus to every die",
}
_TIES = {"defender": "the defender", "attacker": "the attacker"}
_THROWS = {
    "most": "as many dice as allowed",
    "matched": "no more dice than the attacker",
    "look-first": "one die or two, after looking",
}


def _combo(name: str, choices: dict[str, str]) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    for value, text in choices.items():
        combo.addItem(text, value)
    return combo


class HouseRulesDialog(QDialog):
    saved = Signal(object)  # the file that was saved, or None after a deletion

    def __init__(self, parent: QWidget, shelf: SavedRules, chosen: Edition) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._shelf, self._starts, self._base = shelf, [*editions(), *shelf.editions], chosen
        self.worker, self.messages, self.effect = Worker(self), MessageSlot(), Answer()
        self.start = _combo("Start from", {edition.name: edition.title for edition in self._starts})
        self.name = QLineEdit(maxLength=LONGEST_NAME, placeholderText="Friday night")
        self.name.setAccessibleName("Name")
        form = QFormLayout()
        form.addRow("Start &from", self.start)
        form.addRow("&Name", self.name)
        self._add_row(form, "", [label(side.capitalize()) for side in _SIDES])
        self.boxes: dict[tuple[str, str], CountBox] = {}
        for key, title in _NUMBERS.items():
            for side in _SIDES:
                self.boxes[side, key] = CountBox(Limit(f"{title} ({side})", *RANGES[key]), RANGES[key][0])
                self.boxes[side, key].changed.connect(self._preview)
            self._add_row(form, title, [self.boxes[side, key] for side in _SIDES])
        self.ties, self.throws = _combo("Ties go to", _TIES), _combo("The defender throws", _THROWS)
        form.addRow("&Ties go to", self.ties)
        form.addRow("The &defender throws", self.throws)
        self.must_match = TickBox("The war stops if the attacker has fewer dice")
        self.within_faces = TickBox("Bonuses keep a die within its faces")
        for tick in (self.must_match, self.within_faces):
            tick.toggled.connect(self._preview)
            form.addRow(tick)
        self.import_button, self.export_button = (
            self._button("&Import\u2026", self._import),
            self._button("E&xport\u2026", self._export),
        )
        self.delete_button, self.save_button = self._button("Delete", self._delete), self._button("&Save", self._save)
        buttons = QHBoxLayout()
        for each in (self.import_button, self.export_button, self.delete_button):
            buttons.addWidget(each)
        buttons.addStretch()
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.save_button)
        column = QVBoxLayout(self)
        column.addLayout(form)
        column.addWidget(self.effect)
        column.addStretch()
        column.addWidget(self.messages)
        column.addLayout(buttons)
        self.save_button.setDefault(True)
        for combo in (self.ties, self.throws):
            combo.currentIndexChanged.connect(self._preview)
        self.start.setCurrentIndex(self.start.findData(chosen.name))
        self.start.currentIndexChanged.connect(lambda index: self._load(self._starts[index]))
        self.worker.failed.connect(self.messages.say)
        self.finished.connect(self.worker.shut_down)
        self._load(chosen)
        self.messages.say(" ".join(shelf.problems[:3]))
        self.name.setFocus()

    @staticmethod
    def _add_row(form: QFormLayout, title: str, parts: list[QWidget]) -> None:
        row = QHBoxLayout()
        for part in parts:
            row.addWidget(part, 1)
        form.addRow(title, row)

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        def attempt() -> None:
            try:
                action()
            except InputError as error:
                tell(self, error)

        return button(text, attempt)

    def _load(self, edition: Edition) -> None:
        self._base, rules = edition, edition.rules
        for (side, key), box in self.boxes.items():
            box.put(getattr(getattr(rules, side), key))
        self.ties.setCurrentIndex(self.ties.findData(rules.ties))
        self.throws.setCurrentIndex(self.throws.findData(rules.defender_throws))
        self.must_match.setChecked(rules.attacker_must_match)
        self.within_faces.setChecked(rules.keep_within_faces)
        if edition not in editions():
            self.name.setText(edition.title)
        self.delete_button.setVisible(edition in self._shelf.paths)
        self._preview()

    def _side(self, side: str) -> Side:
        dice, faces, highest_bonus, every_bonus = (self.boxes[side, key].value() for key in _NUMBERS)
        return Side(dice, faces, highest_bonus, every_bonus)

    def _rules(self) -> Rules:
        if problem := next((box.problem for box in self.boxes.values() if box.problem), ""):
            raise InputError(problem)
        attack, defence = map(self._side, _SIDES)
        ticks = self.must_match.isChecked(), self.within_faces.isChecked()
        return Rules(attack, defence, self.ties.currentData(), self.throws.currentData(), *ticks)

    def _edition(self) -> Edition:
        rules = self._rules()
        description = self._base.description if rules == self._base.rules else ""
        return replace(self._base, title=" ".join(self.name.text().split()), description=description, rules=rules)

    def _preview(self) -> None:
        self.worker.stop()
        self.messages.hush()
        self.effect.say("Working\u2026")
        try:
            rules = self._rules()
            most = rules.attack.dice, rules.defence.dice
            dice = rules.dice_for(*most) or most
            self.worker.start(solve_roll(*dice, rules), partial(self._show_effect, words.versus(*dice)))
        except InputError as error:
            self.effect.say("No answer", str(error))

    def _show_effect(self, dice: str, odds: RollOdds) -> None:
        self.effect.say(f"{dice}: {words.roll_headline(odds)}", words.roll_details(odds), odds.attacker, odds.tie)

    def _save(self) -> None:
        try:
            path = self._shelf.save(self._edition())
        except NameTakenError as taken:
            edited = self._base in self._shelf.paths and self._base.title == self._edition().title
            if not edited and not questions.confirm(self, f"{taken} Replace them?", "Replace"):
                return
            path = self._shelf.save(self._edition(), replacing=True)
        self._finish(path)

    def _import(self) -> None:
        if path := questions.open_path(self, "toml"):
            edition = read_edition(path)
            self._load(replace(edition, name=""))
            self.messages.say(f"Read {quoted(edition.title)}. Save to keep it.")

    def _export(self) -> None:
        edition = self._edition()
        if path := questions.save_path(self, house_rules.file_name(edition)):
            house_rules.export(edition, path)
            self.messages.say(f"Saved {path}")

    def _delete(self) -> None:
        if questions.confirm(self, f"Delete the house rules {quoted(self._base.title)} for good?", "Delete"):
            self._shelf.delete(self._base)
            self._finish(None)

    def _finish(self, path: Path | None) -> None:
        self.saved.emit(path)
        self.accept()
