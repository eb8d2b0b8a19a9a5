"""Making house rules: start from any rules, change the dice, see what it does, and save it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from risk_desktop.engine.exact.roll import RollOdds, solve_roll
from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.file_format import LONGEST_NAME, RANGES, read_edition
from risk_desktop.engine.rules.rules import Edition, Rules, Side
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.answer import Answer
from risk_desktop.gui.widgets.buttons import Button, Fill
from risk_desktop.gui.widgets.inputs import CountBox, Stepper, TextBox
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.messages import MessageSlot, tell
from risk_desktop.gui.widgets.scrolling import room_on_screen, scrolling
from risk_desktop.gui.widgets.switch import Combo
from risk_desktop.gui.widgets.tick_box import TickBox
from risk_desktop.gui.worker import Worker
from risk_desktop.report import words
from risk_desktop.store import house_rules
from risk_desktop.store.house_rules import NameTakenError, SavedRules

_SIDES = ("attack", "defence")
_NUMBERS = {
    "dice": "Most dice",
    "faces": "Faces on a die",
    "highest_bonus": "Bonus, highest die",
    "every_bonus": "Bonus, every die",
}
_TIES = {"defender": "the defender", "attacker": "the attacker"}
_THROWS = {
    "most": "as many dice as allowed",
    "matched": "no more dice than the attacker",
    "look-first": "one die or two, after looking",
}
_MOVES_IN = {
    "dice-or-more": "as many as the last dice, or more",
    "one-to-three": "one to three armies",
    "one-to-dice": "from one up to the last dice",
}


class HouseRulesDialog(QDialog):
    saved = Signal(object)  # the file that was saved, or None after a deletion

    def __init__(self, parent: QWidget, shelf: SavedRules, chosen: Edition) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._shelf, self._starts, self._base = shelf, [*editions(), *shelf.editions], chosen
        self.worker, self.messages, self.effect = Worker(self), MessageSlot(), Answer(lines=1)
        self.start = Combo("Start from", {edition.name: edition.title for edition in self._starts})
        self.name = TextBox("Name", "Our rules", LONGEST_NAME)
        dice, form = QGridLayout(), QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        naming = QHBoxLayout()
        for title, control in (("Start &from", self.start), ("&Name", self.name)):
            naming.addWidget(caption := label(title))
            naming.addWidget(control, 1)
            caption.setBuddy(control)
        for column, side in enumerate(_SIDES, 1):
            dice.addWidget(label(side.capitalize(), bold=True), 0, column, Qt.AlignmentFlag.AlignHCenter)
        self.boxes: dict[tuple[str, str], CountBox] = {}
        for row, (key, title) in enumerate(_NUMBERS.items(), 1):
            dice.addWidget(label(title), row, 0)
            for column, side in enumerate(_SIDES, 1):
                self.boxes[side, key] = CountBox(Limit(f"{title} ({side})", *RANGES[key]), RANGES[key][0], digits=2)
                self.boxes[side, key].changed.connect(self._preview)
                dice.addWidget(Stepper(self.boxes[side, key]), row, column)
        self.ties, self.throws = Combo("Ties go to", _TIES), Combo("The defender throws", _THROWS)
        self.move_in = Combo("A conqueror moves in", _MOVES_IN)
        form.addRow("&Ties go to", self.ties)
        form.addRow("The &defender throws", self.throws)
        form.addRow("A conqueror &moves in", self.move_in)
        self.must_match = TickBox("The war stops if the attacker has fewer dice")
        self.within_faces = TickBox("Bonuses keep a die within its faces")
        for tick in (self.must_match, self.within_faces):
            tick.toggled.connect(self._preview)
            form.addRow(tick)
        self.import_button, self.export_button = (
            self._button("&Import\u2026", self._import),
            self._button("E&xport\u2026", self._export),
        )
        self.delete_button = self._button("Delete", self._delete)
        self.save_button = self._button("&Save", self._save, Fill.PRIMARY)
        buttons = QHBoxLayout()
        for each in (self.import_button, self.export_button, self.delete_button):
            buttons.addWidget(each)
        buttons.addStretch()
        buttons.addWidget(Button("Cancel", self.reject))
        buttons.addWidget(self.save_button)
        dice.setRowStretch(len(_NUMBERS) + 1, 1)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        for part in (dice, form):
            part.setSpacing(Space.TIGHT)
        rows = QVBoxLayout(content := QWidget())
        rows.addLayout(naming)
        rows.addLayout(columns := QHBoxLayout())
        columns.setSpacing(Space.WIDE)
        columns.addLayout(dice)
        columns.addLayout(form, 1)
        rows.addLayout(result := QHBoxLayout(), 1)
        result.addWidget(self.effect, 3)
        result.addWidget(self.messages, 2)
        rows.addLayout(buttons)
        self.effect.headline.setMaximumHeight(em(self, 2.4))
        frame = QVBoxLayout(self)
        frame.setContentsMargins(0, 0, 0, 0)
        frame.addWidget(scrolling(content))
        self.resize(content.sizeHint().boundedTo(room_on_screen(parent)))
        self.save_button.setDefault(True)
        for combo in (self.ties, self.throws, self.move_in):
            combo.currentIndexChanged.connect(self._preview)
        self.start.setCurrentIndex(self.start.findData(chosen.name))
        self.start.currentIndexChanged.connect(lambda index: self._load(self._starts[index]))
        self.worker.failed.connect(self.messages.say)
        self.finished.connect(self.worker.shut_down)
        self._load(chosen)
        self.messages.say(" ".join(shelf.problems[:3]))
        self.name.setFocus()

    def _button(self, text: str, action: Callable[[], None], fill: Fill = Fill.PLAIN) -> Button:
        def attempt() -> None:
            try:
                action()
            except InputError as error:
                tell(self, error)

        return Button(text, attempt, fill=fill)

    def _load(self, edition: Edition) -> None:
        self._base, rules = edition, edition.rules
        for (side, key), box in self.boxes.items():
            box.put(getattr(getattr(rules, side), key))
        self.ties.put(rules.ties)
        self.throws.put(rules.defender_throws)
        self.move_in.put(rules.move_in)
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
        return Rules(
            attack,
            defence,
            self.ties.currentData(),
            self.throws.currentData(),
            *ticks,
            move_in=self.move_in.currentData(),
        )

    def _edition(self) -> Edition:
        rules = self._rules()
        title = " ".join(self.name.text().split()) or self.name.placeholderText()
        description = self._base.description if rules == self._base.rules else ""
        return replace(self._base, title=title, description=description, rules=rules)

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
            self.effect.refuse(str(error))

    def _show_effect(self, dice: str, odds: RollOdds) -> None:
        self.effect.say(f"{words.roll_headline(odds)} at {dice}", words.roll_details(odds), odds.attacker, odds.tie)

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
            self.messages.say(f"Saved {path}", warning=False)

    def _delete(self) -> None:
        if questions.confirm(self, f"Delete the house rules {quoted(self._base.title)} for good?", "Delete"):
            self._shelf.delete(self._base)
            self._finish(None)

    def _finish(self, path: Path | None) -> None:
        self.saved.emit(path)
        self.accept()
