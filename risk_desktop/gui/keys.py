"""Keys as each system has them, and names them."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # the key that a Mac calls delete is the latter


def key_name(keys: str) -> str:
    """Keys as the player's keyboard has them: "Ctrl+S" is "Strg+S" in German, and the command sign and S on a Mac."""
    if sys.platform == "darwin":  # where Enter is only the key of the number pad
        keys = keys.replace("Enter", "Return")  # not shown
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def add_shortcut(widget: QWidget, keys: str, act: Callable[[], object]) -> QShortcut:
    """It works throughout the window while the widget is visible and enabled.

    Use it in place of an ampersand in a button's text, which a Mac ignores and a translation may move.
    """
    shortcut = QShortcut(QKeySequence(keys), widget)
    shortcut.activated.connect(act)
    return shortcut
