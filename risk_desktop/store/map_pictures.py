"""A map's picture: finding it beside the map, and checking its size without decoding it."""

from io import BytesIO
from pathlib import Path
from unicodedata import normalize

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.language import _

LARGEST_FILE = 20 * 1024 * 1024
LONGEST_SIDE = 5_000  # pixels: 100 MB once decoded
_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png")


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
    """A refusal follows a sentence that names the map."""
    import imagesize  # here, as it is slow to load

    name = quoted(name)
    if len(data) > LARGEST_FILE:
        cause = _("Its picture {name} is larger than {size} MB.", name=name, size=LARGEST_FILE // 2**20)
        raise InputError(cause, _("Save it as a JPEG, or move it away to get a diagram."))
    width, height = imagesize.get(BytesIO(data), exif_rotation=False)
    if min(width, height) <= 0:
        cause = _("Its picture {name} is not a whole JPEG, PNG, GIF or BMP file.", name=name)
        raise InputError(cause, _("Save it as one, or move it away to get a diagram."))
    if max(width, height) > LONGEST_SIDE:
        cause = _("Its picture {name} is {width} by {height} pixels.", name=name, width=width, height=height)
        raise InputError(cause, _("Use at most {most} a side, or move it away to get a diagram.", most=LONGEST_SIDE))
