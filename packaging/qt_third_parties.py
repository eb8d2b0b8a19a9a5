"""Rewrite third_parties/Qt third parties.txt from Qt's own list of the code that it takes from others.

python packaging/qt_third_parties.py FOLDER     where FOLDER is the unpacked source of qtbase
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from licences import QT_THIRD_PARTIES, THIRD_PARTIES

_MODULES = ("qtcore", "qtdbus", "qtgui", "qtwaylandcompositor")  # Qt lists its client's protocols under the last


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _parts(source: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for path in sorted(source.glob("src/**/qt_attribution.json")):
        found = json.loads(path.read_text("utf-8"), strict=False)
        for part in found if isinstance(found, list) else [found]:
            if part["QDocModule"] in _MODULES and "libs" in part.get("QtParts", ["libs"]):
                yield path.parent, part


def notices(source: Path) -> str:
    """Parts that have the same licence text stand together above one copy of it."""
    holders = defaultdict(list)
    for folder, part in _parts(source):
        own = [folder / name for name in _listed(part.get("LicenseFiles") or part.get("LicenseFile", []))]
        files = own or [source / "LICENSES" / f"{part['LicenseId']}.txt"]
        copyrights = part.get("Copyright") or (folder / part["CopyrightFile"]).read_text("utf-8").strip()
        text = "\n\n".join(file.read_text("utf-8").strip("\n") for file in files)
        holders[text].append("\n".join([f"== {part['Name']} ==", *_listed(copyrights)]))
    version = re.findall(r'QT_REPO_MODULE_VERSION "(.+?)"', (source / ".cmake.conf").read_text("utf-8"))[0]
    opening = (
        f"Qt holds code by others, as listed in the source of Qt {version}. Not every part is used on every system.\n"
        "This software is based in part on the work of the Independent JPEG Group, and of the FreeType Team."
    )
    return "\n\n\n".join([opening, *("\n\n".join([*parts, text]) for text, parts in holders.items())]) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    (THIRD_PARTIES / f"{QT_THIRD_PARTIES}.txt").write_text(notices(Path(sys.argv[1])), "utf-8", newline="\n")
