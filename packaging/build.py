"""`python dev.py build`: freeze the app, make this system's downloads, and self-test what was frozen."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import linux
import macos
import windows
from product import DIST, FROZEN, PACKAGING, WORK

from risk_desktop.engine import war_odds

SYSTEM = {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def freeze() -> None:
    places = ["--distpath", str(FROZEN), "--workpath", str(WORK / "pyinstaller")]
    spec = str(PACKAGING / "risk-desktop.spec")
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, spec], check=True)


def _answer(odds: Path, *words: str) -> Any:
    return json.loads(subprocess.run([odds, *words, "--json"], stdout=subprocess.PIPE, check=True, timeout=60).stdout)


def self_test(desktop: Path, odds: Path) -> None:
    if abs(_answer(odds, "war", "15", "15")["conquest"] - war_odds(15, 15).conquest) > 1e-12:
        sys.exit("The frozen risk-odds disagrees with the source.")
    old_map = WORK / "self-test.map"  # only a file in an old encoding needs all of the library that decodes text
    old_map.write_text("[Continents]\nNorth=1\n[Territories]\nTromsø,1,1,North\n", "cp1252")
    if _answer(odds, "map", "--map", str(old_map))["territories"] != ["Tromsø"]:
        sys.exit("The frozen risk-odds misreads a map file.")
    with ExitStack() as stack:
        screen = stack.enter_context(linux.display()) if sys.platform == "linux" else {}
        command = [str(desktop), "--self-test", "--screenshots", str(WORK / "self-test")]
        subprocess.run(command, env=os.environ | screen, check=True, timeout=300)


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    freeze()
    downloads = SYSTEM.package()
    try:
        self_test(*SYSTEM.PROGRAMS)
    except BaseException:
        for path in downloads:  # nothing that failed may lie about, ready to be published
            path.unlink()
        raise
    for path in downloads:
        checksum = f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n"
        path.with_name(f"{path.name}.sha256").write_bytes(checksum.encode())
        print(f"dist/{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    try:
        main()
    except subprocess.SubprocessError as error:
        sys.exit(f"The build failed: {error}")
