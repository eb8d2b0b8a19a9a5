"""The facts about the product that every download repeats."""

import platform
import sys
from pathlib import Path

from risk_desktop import __version__

VERSION = __version__
NAME = "Risk Desktop"
SUMMARY = "Odds, plans and advice for the board game Risk"
APP_ID = "app.riskdesktop.RiskDesktop"

# The README gives these too. Windows is Qt's limit, and macOS the oldest that the Release workflow can self-test on.
OLDEST_MACOS = "15"
OLDEST_WINDOWS, OLDEST_WINDOWS_BUILD = "Windows 10 version 1809", 17763

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
PREPARED = WORK / "prepared"  # icons and licence texts, made before freezing
FROZEN = WORK / "frozen"


def download(suffix: str) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return DIST / f"risk-desktop-{VERSION}-{system}-{platform.machine().lower()}{suffix}"
