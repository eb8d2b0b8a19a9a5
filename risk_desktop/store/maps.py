"""The maps in the player's data folder, and finding a map by name or file.

A kept map is a folder, maps/NAME, with unchanged copies of its file, as NAME.map, and of its picture.
"""

import os
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from risk_desktop.engine.limits import InputError, one_line, quoted
from risk_desktop.engine.maps import files as map_files
from risk_desktop.engine.maps.map import CLASSIC, Map, classic_map
from risk_desktop.engine.maps.names import name_key
from risk_desktop.store import map_pictures
from risk_desktop.store.files import data_folder, writing

_LONGEST_NAME = 50


@dataclass(frozen=True)
class MapFile:
    """A map file and its picture, as they were when they were checked."""

    board: Map
    data: bytes
    picture: Path | None = None
    picture_data: bytes = b""


def _folder() -> Path:
    return data_folder() / "maps"


def _kept_file(name: str) -> Path:
    return _folder() / name / f"{name}.map"


def kept_maps() -> list[str]:
    """Their names, in alphabetical order. The classic map is not among them."""
    try:
        names = [path.name for path in _folder().iterdir() if os.path.isfile(_kept_file(path.name))]
    except OSError:
        return []
    return sorted(names, key=str.casefold)


def _kept_name(typed: str) -> str | None:
    alike = [name for name in kept_maps() if name_key(name) == name_key(typed)]
    return typed if typed in alike else next(iter(alike), None)


def find_map(name_or_file: str) -> Map:
    """The classic map, a kept one, or the one in a file."""
    if name_key(name_or_file) == CLASSIC:
        return classic_map()
    if name := _kept_name(name_or_file):
        path = _kept_file(name)
    elif os.path.exists(name_or_file) or name_or_file.lower().endswith(".map") or os.path.dirname(name_or_file):
        path = Path(name_or_file)
        name = _name_of(path)
    else:
        names = ", ".join(map(one_line, [CLASSIC, *kept_maps()]))
        raise InputError(f"There is no map called {quoted(name_or_file)}: use a .map file, or one of these: {names}.")
    with _reading(path):
        return map_files.parse_map(_read(path, map_files.LARGEST_FILE), name)


def picture_of(board: Map) -> Path | None:
    """The picture of a kept map, if it came with one."""
    return map_pictures.picture_beside(_kept_file(board.name), board.picture)


def read_map_file(path: Path) -> MapFile:
    """Read and check a map and the picture beside it. Nothing is kept yet."""
    with _reading(path):
        data = _read(path, map_files.LARGEST_FILE)
        board = map_files.parse_map(data, _name_of(path))
        picture = map_pictures.picture_beside(path, board.picture)
        if picture is None:
            return MapFile(board, data)
        picture_data = _read(picture, map_pictures.LARGEST_FILE, f"its picture {quoted(picture.name)}")
        map_pictures.check_picture(picture_data, picture.name)
        return MapFile(board, data, picture, picture_data)


def keep_map(file: MapFile) -> Map:
    """Copy a map and its picture into the data folder, and give it under the name that it is kept by.

    A map that is already kept is not kept twice, but gets the picture. A different map of the same name gets a number.
    """
    board = _with_own_name(file.board)
    kept = _kept_file(board.name)
    if not os.path.isfile(kept):
        picture = {file.picture.name: file.picture_data} if file.picture else {}
        _write_folder(kept.parent, {kept.name: file.data} | picture)
    elif file.picture:
        with writing(picture_of(board) or kept.with_name(file.picture.name)) as copy:
            copy.write(file.picture_data)
    return board


def forget_map(name: str) -> None:
    """Delete the copy in the data folder. The file that it was copied from stays."""
    kept = _kept_name(name)
    if kept is None:
        raise InputError(f"No map called {quoted(name)} is kept, so there is nothing to forget.")
    folder = _folder() / kept
    try:
        shutil.rmtree(folder)
    except OSError as error:
        raise InputError(f"Cannot delete {one_line(folder)} ({error.strerror}): remove it by hand.") from error


def _name_of(path: Path) -> str:
    name = unicodedata.normalize("NFC", one_line(path.stem))[:_LONGEST_NAME].strip(". ")
    return name if name_key(name) else "map"


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot use {one_line(path.name or path)}: {error}") from error


def _read(path: Path, most: int, what: str = "it") -> bytes:
    """One byte more than the limit at most, so that a huge file costs nothing."""
    if "\0" in str(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError(f"{what} is not a file: choose a map file, which ends in .map.")
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError(f"{what} cannot be read ({error.strerror}): check the name and the folder.") from error


def _with_own_name(board: Map) -> Map:
    """The kept map that is the same as this one, or else this one under the first name that is free."""
    names = chain([board.name], (f"{board.name} ({number})" for number in count(2)))
    while True:
        name = next(names)
        if kept := _kept_name(name):
            with suppress(InputError):  # a damaged copy is left as it is
                if find_map(kept) == replace(board, name=kept):
                    return replace(board, name=kept)
        elif name_key(name) != CLASSIC and not os.path.lexists(_folder() / name):
            return replace(board, name=name)


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """The folder appears only once all of its files are on the disk."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", ".", folder.parent) as scratch:
            draft = Path(scratch, "map")
            for name, content in files.items():
                with writing(draft / name, make_folder=True) as file:
                    file.write(content)
            draft.rename(folder)
    except OSError as error:
        raise InputError(f"Cannot keep the map in {one_line(folder.parent)} ({error.strerror}).") from error
