"""The macOS download: a disk image with the app, for the processor that builds it."""

import os
import subprocess
from pathlib import Path

from product import FROZEN, NAME, VERSION, WORK, download

IDENTITY_VARIABLE = "RISK_DESKTOP_SIGNING_IDENTITY"
NOTARY_VARIABLE = "RISK_DESKTOP_NOTARY_PROFILE"

APP = FROZEN / f"{NAME}.app"
PROGRAMS = APP / "Contents" / "MacOS" / "risk-desktop", APP / "Contents" / "MacOS" / "risk-odds"
INFO_PLIST = {
    "CFBundleName": NAME,
    "CFBundleDisplayName": NAME,
    "CFBundleExecutable": "risk-desktop",
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.board-games",
    "LSBackgroundOnly": False,  # PyInstaller would set it, as risk-odds is a console program
    "NSHighResolutionCapable": True,
    "NSRequiresAquaSystemAppearance": False,
}


def _run(*command: str | Path) -> None:
    subprocess.run(list(map(str, command)), check=True)


def package() -> list[Path]:
    image, staging = download(".dmg"), WORK / "dmg"
    _run("codesign", "--verify", "--deep", "--strict", APP)
    staging.mkdir()
    _run("ditto", APP, staging / APP.name)
    (staging / "Applications").symlink_to("/Applications")
    _run("hdiutil", "create", "-volname", NAME, "-srcfolder", staging, "-format", "ULMO", "-ov", image)
    if identity := os.environ.get(IDENTITY_VARIABLE):
        _run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get(NOTARY_VARIABLE):
            _run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            _run("xcrun", "stapler", "staple", image)
    return [image]
