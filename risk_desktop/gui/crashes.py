"""What happens to an exception that nothing expected: it is written down, and the player is told."""

import logging
import platform
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox

from risk_desktop import __version__
from risk_desktop.gui.dialogs.questions import message_box
from risk_desktop.language import _

FILE_NAME = "errors.log"
_LARGEST_LOG = 1_000_000

_log = logging.getLogger("risk_desktop")  # with no handler, it writes to standard error


def note(error: BaseException) -> str:
    """Log the error, and give the words for the player."""
    _log.error("version %s, %s", __version__, platform.platform(), exc_info=error)
    summary = _(
        "Something went wrong ({error}).", error=f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
    )
    files = [handler.baseFilename for handler in _log.handlers if isinstance(handler, logging.FileHandler)]
    where = _("The details are in {file}", file=files[0]) if files and Path(files[0]).is_file() else ""
    return f"{summary} {where}".strip()


def _show(_kind: type[BaseException], error: BaseException, _traceback: TracebackType | None) -> None:
    text = note(error)
    print(text, file=sys.stderr)
    if not isinstance(QApplication.activeModalWidget(), QMessageBox):  # a fault that repeats gets one dialog
        message_box(None, QMessageBox.Icon.Critical, text).exec()


def watch(data_folder: Path) -> None:
    """Where the log cannot be written, `logging` says so on standard error, with the error itself."""
    with suppress(OSError):
        data_folder.mkdir(parents=True, exist_ok=True)
    file = RotatingFileHandler(data_folder / FILE_NAME, "a", _LARGEST_LOG, 1, "utf-8", delay=True, errors="replace")
    file.setFormatter(logging.Formatter("\n%(asctime)s, %(message)s"))
    _log.addHandler(file)
    sys.excepthook = _show
