"""The icon in each system's format, drawn from the one SVG."""

import struct
from pathlib import Path

from product import ROOT
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SVG = ROOT / "resources" / "icons" / "risk-desktop.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    encoded = QBuffer()
    image.save(encoded, "PNG")  # type: ignore[call-overload]
    return bytes(encoded.data().data())


def ico() -> bytes:
    """Both formats are lists of PNGs. Qt would write only one size into each."""
    images = [png(size) for size in _ICO_SIZES]
    directory, offset = struct.pack("<HHH", 0, 1, len(images)), 6 + 16 * len(images)
    for size, image in zip(_ICO_SIZES, images, strict=True):
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return directory + b"".join(images)


def icns() -> bytes:
    images = ((kind, png(size)) for kind, size in _ICNS_KINDS.items())
    body = b"".join(kind + struct.pack(">I", 8 + len(image)) + image for kind, image in images)
    return b"icns" + struct.pack(">I", 8 + len(body)) + body


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "risk-desktop.ico").write_bytes(ico())
    (folder / "risk-desktop.icns").write_bytes(icns())
