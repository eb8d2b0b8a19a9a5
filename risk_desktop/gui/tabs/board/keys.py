"""The Board's keys, which mean the same wherever the focus is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from risk_desktop.engine.planner.position import Role
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Stance
from risk_desktop.gui.tabs.board.map_view import MapView
from risk_desktop.gui.tabs.board.mark_bar import MarkBar
from risk_desktop.gui.tabs.board.panel import Panel
from risk_desktop.gui.widgets.inputs import CountBox

_ROLE_KEYS = {Qt.Key.Key_M: Role.MINE, Qt.Key.Key_W: Role.WANTED, Qt.Key.Key_I: Role.IN_THE_WAY}
_STEP_KEYS = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


def _type_into(box: QLineEdit | CountBox, event: QKeyEvent | None = None) -> None:
    box.setFocus()
    box.selectAll()
    if event:
        box.keyPressEvent(event)


def go_on(marking: Marking, bar: MarkBar, panel: Panel) -> bool:
    """Enter goes through the marks to the reinforcements, and on to Fight it. False if the focus is elsewhere."""
    turn = marking.turn
    if bar.armies.hasFocus() and marking.mark != turn.marks[-1]:
        marking.select_next()
    elif bar.armies.hasFocus():  # a digit can begin a name only in the box for names
        _type_into(bar.finder if any(name[0].isdigit() for name in turn.map.territories) else panel.reinforcements)
    elif panel.reinforcements.hasFocus() and turn.stance is Stance.ATTACK:
        panel.focus_fight()
    else:
        return False
    return True


def take_key(event: QKeyEvent, marking: Marking, bar: MarkBar, reinforcements: CountBox) -> bool:
    """A letter begins a name, a digit the selected territory's armies, and + the reinforcements."""
    key, focused = Qt.Key(event.key()), bar.window().focusWidget()
    with_alt = event.modifiers() == Qt.KeyboardModifier.AltModifier
    text = "" if event.modifiers() & _COMMAND else event.text()
    if event.matches(QKeySequence.StandardKey.Undo):
        marking.undo()
    elif event.matches(QKeySequence.StandardKey.Find):
        _type_into(bar.finder)
    elif with_alt and key in _ROLE_KEYS:
        marking.set_role(_ROLE_KEYS[key])
    elif with_alt and key == Qt.Key.Key_R:
        marking.remove()
    elif key in _STEP_KEYS and focused in (bar.finder, bar.armies):
        marking.select_next(_STEP_KEYS[key])
    elif text == "+" and not isinstance(focused, MapView):
        _type_into(reinforcements)
    elif text.isalpha() and focused is not bar.finder:
        if isinstance(focused, CountBox):  # as in "brazil 3, peru 2"
            focused.lineEdit().setText(focused.text().rstrip(", "))
        _type_into(bar.finder, event)
    elif text.isdigit() and marking.mark and not isinstance(focused, QLineEdit | CountBox):
        _type_into(bar.armies, event)
    else:
        return False
    return True
