"""The player's data folder, and writing a file without ever leaving half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from risk_desktop.engine.limits import InputError, one_line
from risk_desktop.language import _

DATA_VARIABLE = "RISK_DESKTOP_DATA"


def data_folder() -> Path:
    """Where settings, house rules, maps and games are kept. It may not exist yet."""
    chosen = os.environ.get(DATA_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_data_path("risk-desktop", appauthor=False)


@contextmanager
def writing(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """The file is replaced only once all of the new one is on the disk, and keeps its permissions."""
    draft = None
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise PermissionError(0, _("it is read-only, or not a plain file"))
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        with draft.open("xb") as file:
            with suppress(OSError):  # there may be no file yet, and some disks have no permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            draft.replace(target)
        except PermissionError as error:  # the folder could be written to, so on Windows a program holds the file
            cause = _("Cannot replace {file}, which another program may have open.", file=one_line(path))
            raise InputError(cause, _("Close it there, as in Excel, and save again.")) from error
    except OSError as error:
        cause = _("Cannot write {file} ({reason}).", file=one_line(path), reason=error.strerror)
        raise InputError(cause, _("Choose another name or folder.")) from error
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def unused_path(path: Path) -> Path:
    """The path itself, or the first of name-2, name-3... that is free."""
    free, number = path, 1
    while os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free
