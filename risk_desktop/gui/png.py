"""Saving a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from risk_desktop.engine.work import Progress, Work
from risk_desktop.store.files import writing


def write_png(image: QImage, path: Path) -> Work[None]:
    """Raises InputError where the file cannot be written."""
    encoded = QBuffer()
    image.save(encoded, "PNG")  # type: ignore[call-overload]
    yield Progress(0.9)
    with writing(path) as file:
        file.write(encoded.data().data())
