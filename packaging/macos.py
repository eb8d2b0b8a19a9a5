"""The macOS download: a disk image with the app, for the processor that builds it."""

import os
import subprocess
import time
from pathlib import Path

from product import FROZEN, NAME, OLDEST_MACOS, VERSION, WORK, download

from risk_desktop.language import LANGUAGES

IDENTITY_VARIABLE = "RISK_DESKTOP_SIGNING_IDENTITY"
NOTARY_VARIABLE = "RISK_DESKTOP_NOTARY_PROFILE"
_RETRY_AFTER_SECONDS = (2, 5, 15, 30, 60)

APP = FROZEN / f"{NAME}.app"
PROGRAMS = APP / "Contents" / "MacOS" / "risk-desktop", APP / "Contents" / "MacOS" / "risk-odds"
INFO_PLIST = {
    "CFBundleName": NAME,
    "CFBundleDisplayName": NAME,
    "CFBundleExecutable": "risk-desktop",
    "CFBundleVersion": VERSION,
    # macOS offers an app only the languages that it declares, for its own dialogs and menus too.
    "CFBundleDevelopmentRegion": "en",
    "CFBundleLocalizations": [language.locale.replace("_", "-") for language in LANGUAGES.values()],
    "LSApplicationCategoryType": "public.app-category.board-games",
    "LSBackgroundOnly": False,  # PyInstaller would set it, as risk-odds is a console program
    "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
    "NSHighResolutionCapable": True,
    "NSRequiresAquaSystemAppearance": False,
}


def _run(*command: str | Path) -> None:
    subprocess.run(list(map(str, command)), check=True)


def _create_image(staging: Path, image: Path) -> None:
    """hdiutil fails now and then with "Resource busy", while the system is still scanning the new files."""
    command = ("hdiutil", "create", "-volname", NAME, "-srcfolder", str(staging), "-format", "ULMO", "-ov", str(image))
    for seconds in _RETRY_AFTER_SECONDS:
        try:
            return _run(*command)
        except subprocess.CalledProcessError:
            time.sleep(seconds)
    return _run(*command)


def package() -> list[Path]:
    image, staging = download(".dmg"), WORK / "dmg"
    _run("codesign", "--verify", "--deep", "--strict", APP)
    staging.mkdir()
    _run("ditto", APP, staging / APP.name)
    (staging / "Applications").symlink_to("/Applications")
    _create_image(staging, image)
    if identity := os.environ.get(IDENTITY_VARIABLE):
        _run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get(NOTARY_VARIABLE):
            _run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            _run("xcrun", "stapler", "staple", image)
    return [image]
