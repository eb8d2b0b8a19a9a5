"""The few questions that need a dialog. What the player typed is always shown as plain text."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from risk_desktop.language import N_, _

_KINDS = {
    "csv": N_("Spreadsheet"),
    "png": N_("Picture"),
    "pdf": N_("PDF document"),
    "toml": N_("House rules"),
    "map": N_("Map"),
}

_last_folder: list[str] = []


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Risk Desktop", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    return box


def confirm(parent: QWidget, question: str, action: str) -> bool:
    box = message_box(parent, QMessageBox.Icon.Warning, question)
    yes = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def pick(parent: QWidget, question: str, note: str, answers: Sequence[str]) -> int | None:
    """The place of the answer, or None for Cancel."""
    box = message_box(parent, QMessageBox.Icon.Question, f"{question}\n\n{note}")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return next((place for place, button in enumerate(buttons) if button is box.clickedButton()), None)


def _choose(parent: QWidget, title: str, suffix: str, name: str | None) -> Path | None:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = next((each for each in (*_last_folder, documents) if Path(each).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, title, folder)
    dialog.setNameFilters([f"{_(_KINDS.get(suffix, suffix))} (*.{suffix})", _("All files") + " (*)"])
    if name is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        _last_folder[:] = [str(path.parent)]
    return path


def save_path(parent: QWidget, name: str) -> Path | None:
    """`name` is the suggestion, and its suffix the kind of file."""
    return _choose(parent, _("Save"), name.rpartition(".")[2], name)


def open_path(parent: QWidget, suffix: str) -> Path | None:
    return _choose(parent, _("Open"), suffix, None)
