"""The licence texts of what the frozen app bundles, for its About box. A file that none covers stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from contents import Entry, is_from_linux_itself
from product import PACKAGING, ROOT, WORK
from PySide6.QtCore import qVersion

Texts = dict[str, str]  # by their names in the About box

THIRD_PARTIES = PACKAGING / "third_parties"  # the texts that no installed package brings
QT_THIRD_PARTIES, _PYTHON_THIRD_PARTIES = "Qt third parties", "Python third parties"

_OWN_FOLDERS = (ROOT / "risk_desktop", ROOT / "resources", PACKAGING, WORK)
_QT_PACKAGES = ("pyside6_essentials", "shiboken6")
# The libraries in those that our list of Qt's third parties covers. contents.py keeps only plugins of the same modules.
_QT_LIBRARIES = re.compile(
    r"Qt6?(Core|DBus|Gui|OpenGL|OpenGLWidgets|PrintSupport|WaylandClient|Widgets|XcbQpa)\b|(pyside|shiboken)6?\.", re.I
)
# Libraries that come along with Qt or Python, and the texts for them, if Python's own does not serve.
_ALONG = {
    r"icu(data|i18n|uc)": "ICU",
    r"sqlite3": "SQLite",
    r"expat|ffi|mpdec|z|zlib1?": _PYTHON_THIRD_PARTIES,
    r"python[\d.]*|(msvcp|vcruntime)140\w*": None,  # on Windows, Python's text has the terms of Microsoft's runtime
}


def _kept(*names: str) -> Texts:
    return {name: (THIRD_PARTIES / f"{name}.txt").read_text("utf-8") for name in names}


@cache
def _packages() -> dict[Path, str]:
    """Each file that pip has installed, and the name of its package."""
    owners: dict[Path, str] = {}
    for package in metadata.distributions():
        folder, name = Path(str(package.locate_file(""))).resolve(), package.name
        owners |= {folder / file: name for file in package.files or []}
    return owners


@cache
def _package_texts(name: str) -> Texts:
    files = [file for file in metadata.files(name) or [] if ".dist-info" in file.parts[0]]
    texts = [file for file in files if "licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING"))]
    texts.sort(key=lambda file: len(file.parts))  # its own before those of its parts
    return {name: "\n\n".join(file.read_text("utf-8") for file in texts)} if texts else {}


@cache
def _python_texts() -> Texts:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    places = [folder / name for folder in folders for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")]
    found = [place.read_text("utf-8") for place in places if place.exists()]
    return {"Python": found[0], **_kept(_PYTHON_THIRD_PARTIES)} if found else {}


@cache
def _qt_texts() -> Texts:
    """Qt's wheels bring no text. The LGPL is in resources/licences."""
    qt, bindings = qVersion(), metadata.version("shiboken6")
    offer = (
        f"This download holds Qt {qt}, and PySide6 and Shiboken {bindings}, under the LGPL 3.\n"
        "Copyright (C) The Qt Company Ltd. and other contributors.\n\n"
        "They are unmodified, and their source is at\n"
        f"https://download.qt.io/archive/qt/{qt.rpartition('.')[0]}/{qt}/submodules/\n"
        f"https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{bindings}-src/\n"
    )
    return {"Qt": offer, **_kept(QT_THIRD_PARTIES)}


def _debian_texts(library: Path) -> Texts:
    """The copyright file of the package that a library of the system came in."""
    if not shutil.which("dpkg-query"):
        return {}
    owners = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True).stdout
    file = Path("/usr/share/doc", owners.partition(":")[0], "copyright")
    return {file.parent.name: file.read_text("utf-8")} if owners and file.exists() else {}


def _texts_for(entry: Entry) -> Texts:
    """Empty if none covers the file."""
    source, is_library = Path(entry[1]).resolve(), entry[2] == "BINARY"
    name, package = Path(entry[0].replace("\\", "/")).name.removeprefix("lib"), _packages().get(source)
    if is_library and is_from_linux_itself(entry) and (texts := _debian_texts(Path(entry[1]))):
        return texts
    if package and package.lower() not in _QT_PACKAGES:
        return _package_texts(package)
    if package and (not is_library or "plugins" in source.parts or _QT_LIBRARIES.match(name)):
        return _qt_texts()
    if is_library:
        for pattern, text in _ALONG.items():
            if re.match(rf"({pattern})([.-]|$)", name, re.I):
                return _kept(text) if text else _python_texts()
        return {}
    if any(map(source.is_relative_to, _OWN_FOLDERS)):
        return {"Risk Desktop": (ROOT / "LICENSE").read_text("utf-8")}
    return _python_texts() if source.is_relative_to(Path(sys.base_prefix).resolve()) else {}


def gather(folder: Path, entries: Iterable[Entry]) -> list[Entry]:
    """Write the texts for these modules, libraries and data into the folder, and give their entries."""
    files = [entry for entry in entries if entry[2] != "SYMLINK" and entry[1] != "-"]  # "-" is a namespace package
    found = {entry[1]: _texts_for(entry) for entry in files}
    if missing := [source for source, texts in found.items() if not texts]:
        sys.exit(
            "\n".join(["No licence text covers these. Add one as docs/releasing.md says, or leave them out:", *missing])
        )
    texts = {name: text for each in found.values() for name, text in each.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [(f"risk_desktop/resources/licences/{name}.txt", str(folder / f"{name}.txt"), "DATA") for name in texts]
