"""The Windows downloads: a per-user installer and a portable zip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from product import FROZEN, NAME, OLDEST_WINDOWS, OLDEST_WINDOWS_BUILD, PACKAGING, PREPARED, VERSION, download

FOLDER = FROZEN / "risk-desktop"
PROGRAMS = FOLDER / "risk-desktop.exe", FOLDER / "risk-odds.exe"


def version_file(program: str) -> str:
    """The version resource, in the form that PyInstaller reads."""
    numbers = (*map(int, VERSION.split(".")), 0)
    strings = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
        "LegalCopyright": "MIT licence",
    }
    table = ", ".join(f"StringStruct({key!r}, {value!r})" for key, value in strings.items())
    path = PREPARED / f"{program}-version.txt"
    path.write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{table}])]), VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )
    return str(path)


def package() -> list[Path]:
    makensis = shutil.which("makensis") or shutil.which("makensis", path=rf"{os.environ.get('PROGRAMFILES(X86)')}\NSIS")
    if makensis is None:
        sys.exit("The installer needs NSIS. Run this, then try again:\nwinget install NSIS.NSIS")
    portable = shutil.make_archive(str(download("-portable")), "zip", FROZEN, FOLDER.name)
    installer = download("-setup.exe")
    values = {"VERSION": VERSION, "SOURCE": FOLDER, "ICON": PREPARED / "risk-desktop.ico", "OUTPUT": installer}
    values |= {"OLDEST_WINDOWS": OLDEST_WINDOWS.replace("version ", ""), "OLDEST_WINDOWS_BUILD": OLDEST_WINDOWS_BUILD}
    defines = [f"-D{key}={value}" for key, value in values.items()]
    subprocess.run([makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, str(PACKAGING / "installer.nsi")], check=True)
    return [Path(portable), installer]
