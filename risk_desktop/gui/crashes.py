"""What happens to an exception that nothing expected: it is written down, and the player is told."""

import platform
import sys
import tempfile
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox

from risk_desktop import __version__
from risk_desktop.gui.dialogs.questions import message_box

FILE_NAME = "errors.log"
_LARGEST_LOG = 1_000_000

_folders: list[Path] = []


def note(error: BaseException) -> str:
    """Log the error, and give the words for the player."""
    summary = f"Something went wrong ({type(error).__name__}: {' '.join(str(error).split())[:200]})."
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}, {platform.platform()}"
    entry = "".join([f"\n{heading}\n", *traceback.format_exception(error)])
    for folder in _folders:
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LARGEST_LOG:
                path.replace(path.with_suffix(".old"))
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(entry)
        except OSError:
            continue
        return f"{summary} The details are in {path}"
    print(entry, file=sys.stderr)
    return summary


def _show(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    text = note(error)
    print(text, file=sys.stderr)
    if not isinstance(QApplication.activeModalWidget(), QMessageBox):  # a fault that repeats gets one dialog
        message_box(None, QMessageBox.Icon.Critical, text).exec()


def watch(data_folder: Path) -> None:
    _folders[:] = [data_folder, Path(tempfile.gettempdir()) / "risk-desktop"]
    sys.excepthook = _show
