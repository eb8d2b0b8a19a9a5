"""A map's picture: finding it beside the map, and checking its size without decoding it."""

import struct
from pathlib import Path
from unicodedata import normalize

from risk_desktop.engine.limits import InputError, quoted

LARGEST_FILE = 20 * 1024 * 1024
LONGEST_SIDE = 5_000  # pixels: 100 MB once decoded
_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png")
_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000
_OLD_BMP_HEADER = 12


def picture_beside(map_file: Path, name: str) -> Path | None:
    """The picture of that name, in any letter case, in the map's own folder. A link, which leads elsewhere, is none."""
    wanted = name.casefold()
    if not wanted.endswith(_SUFFIXES):
        return None
    try:
        alike = [path for path in map_file.parent.iterdir() if normalize("NFC", path.name).casefold() == wanted]
        files = [path for path in alike if not path.is_symlink() and path.is_file()]
    except OSError:
        return None
    return min(files, key=lambda path: (path.name != name, path.name), default=None)


def check_picture(data: bytes, name: str) -> None:
    """A refusal is the end of a sentence that begins by naming the map."""
    picture, fix = f"its picture {quoted(name)}", "or move it away to get a diagram."
    if len(data) > LARGEST_FILE:
        raise InputError(f"{picture} is larger than {LARGEST_FILE // 2**20} MB: save it as a JPEG, {fix}")
    try:
        width, height = _pixels(data)
    except struct.error:  # the file ends within its header
        width = height = 0
    if min(width, height) <= 0:
        raise InputError(f"{picture} is not a whole JPEG, PNG, GIF or BMP file: save it as one, {fix}")
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"{picture} is {width:,} by {height:,} pixels: use one of {LONGEST_SIDE:,} a side, {fix}")


def _pixels(data: bytes) -> tuple[int, int]:
    """The width and height that the header gives. Zeros for an unknown kind of file."""
    width = height = 0
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        width, height = struct.unpack_from(">II", data, 16)
    elif data.startswith((b"GIF87a", b"GIF89a")):
        width, height = struct.unpack_from("<HH", data, 6)
    elif data.startswith(b"BM"):
        (header,) = struct.unpack_from("<I", data, 14)
        width, height = struct.unpack_from("<HH" if header == _OLD_BMP_HEADER else "<ii", data, 18)
    elif data.startswith(b"\xff\xd8"):
        width, height = _jpeg_pixels(data)
    return width, abs(height)  # a BMP stored from the top down has a negative height


def _jpeg_pixels(data: bytes) -> tuple[int, int]:
    """Step over the segments before the frame's header. Each is 0xFF, a marker and its own length."""
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        start, marker, length = struct.unpack_from(">BBH", data, at)
        if start != 0xFF or marker == 0xFF:  # padding
            at += 1
        elif marker in _JPEG_FRAME_MARKERS:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        else:
            at += 2 + length
    return 0, 0
