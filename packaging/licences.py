"""The licence texts of what the frozen app bundles, for its About box."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import Entry, is_from_linux_itself
from product import ROOT

# Qt, PySide6 and Shiboken ship no text in their wheels: theirs are in resources/licences.
PACKAGES = ("numpy", "pyqtgraph", "chardet", "imagesize", "platformdirs", "tomli-w", "colorama", "pyinstaller")


def _package_text(name: str) -> str:
    files = [file for file in metadata.files(name) or [] if ".dist-info" in file.parts[0]]
    texts = [file for file in files if file.name.upper().startswith(("LICEN", "COPYING"))]
    if not texts:
        raise FileNotFoundError(f"{name} has no licence text")
    return "\n\n".join(Path(file.locate()).read_text("utf-8") for file in texts)


def _python_text() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    places = (folder / name for folder in folders for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"))
    return next(place for place in places if place.exists()).read_text("utf-8")


def _debian_text(library: Path) -> tuple[str, str] | None:
    """The package that a library of the system came in, and its copyright file."""
    if not shutil.which("dpkg-query"):
        return None
    owners = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True).stdout
    copyright_file = Path("/usr/share/doc", owners.partition(":")[0], "copyright")
    return (
        (copyright_file.parent.name, copyright_file.read_text("utf-8")) if owners and copyright_file.exists() else None
    )


def gather(folder: Path, binaries: Iterable[Entry]) -> list[Entry]:
    """Write the texts into the folder, and give their entries."""
    texts = {name: _package_text(name) for name in PACKAGES}
    texts |= {"Risk Desktop": (ROOT / "LICENSE").read_text("utf-8"), "Python": _python_text()}
    for entry in filter(is_from_linux_itself, binaries):
        if found := _debian_text(Path(entry[1])):
            texts[found[0]] = found[1]
        else:
            print(f"No licence text was found for {entry[1]}: add it before you publish this build.", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [(f"risk_desktop/resources/licences/{name}.txt", str(folder / f"{name}.txt"), "DATA") for name in texts]
