"""Set up and run Risk Desktop from a checkout, with nothing but Python 3.11 or later.

python dev.py run           open the window
python dev.py test          ruff, mypy, import-linter, and pytest on every core; with arguments, pytest alone
python dev.py build         make this system's downloads in dist/
python dev.py bench         measure speed and memory; name groups to run only those
python dev.py fit           let the judge learn by self-play, and save it in resources/; --race for missions
python dev.py screenshots   remake the pictures in docs/
python dev.py translations  bring the catalogues up to date and compile them; name a language to begin one
python dev.py pin           rewrite requirements.txt from pyproject.toml; --upgrade takes the newest versions
"""

import ctypes
import hashlib
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PINS = "requirements.txt"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"

# The libraries that Qt's wheels expect of Linux, with the package that holds each for apt, dnf and pacman.
# The first group is needed even with no display.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
BUILD_PROGRAMS = {
    "objdump": ("binutils", "binutils", "binutils"),
    "dpkg-deb": ("dpkg", "dpkg", "dpkg"),
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
}
BENCH_PROGRAMS = {"cc": ("gcc", "gcc", "gcc"), "c++": ("g++", "gcc-c++", "gcc")}
INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}
# The dependency groups in pyproject.toml that each task needs. The app itself is installed with "app".
GROUPS = {
    "run": ["app"],
    "screenshots": ["app"],
    "test": ["app", "test", "translations", "fit"],
    "fit": ["app", "fit"],
    "build": ["app", "build"],
    "bench": ["app", "test", "build", "bench", "fit"],
    "translations": ["app", "translations"],
    "pin": ["pin"],
}


def call(*command: object, **variables: str) -> None:
    """Run a command in the checkout, and end with its status if it fails."""
    environment = os.environ | variables | {"PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    if status := subprocess.call([str(word) for word in command], cwd=ROOT, env=environment):
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(task: str) -> dict[str, tuple[str, str, str]]:
    libraries = QT_LIBRARIES | (X11_LIBRARIES if task in ("run", "build", "bench") else {})
    programs = {"build": BUILD_PROGRAMS, "bench": BUILD_PROGRAMS | BENCH_PROGRAMS}.get(task, {})
    missing = {name: packages for name, packages in libraries.items() if not loads(name)}
    if not find_spec("ensurepip"):
        missing["Python's venv module"] = ("python3-venv", "python3-pip", "python-pip")
    return missing | {name: packages for name, packages in programs.items() if not shutil.which(name)}


def install_system_packages(missing: dict[str, tuple[str, str, str]]) -> None:
    """As root, install them; otherwise stop with the one command that does."""
    if not missing:
        return
    for column, (manager, install) in enumerate(INSTALLERS.items()):
        if shutil.which(manager):
            command = [*install, *dict.fromkeys(packages[column] for packages in missing.values())]
            if sys.platform == "linux" and os.geteuid() != 0:
                sys.exit(f"This system lacks {', '.join(missing)}. Run this, then try again:\nsudo {' '.join(command)}")
            os.environ["DEBIAN_FRONTEND"] = "noninteractive"
            if manager == "apt-get":
                subprocess.call(["apt-get", "update", "-qq"])  # one unreachable source need not stop the install
            call(*command)
            return
    sys.exit(f"This system lacks {', '.join(missing)}: install them with its package manager, then try again.")


def make_environment() -> None:
    if PYTHON.exists() and (VENV / "made").exists() and (VENV / "made").read_text("utf-8") == str(ROOT):
        return
    call(sys.executable, "-m", "venv", "--clear", VENV)
    (VENV / "made").write_text(str(ROOT), "utf-8")  # a moved or half-made environment does not work


def pip_install(*arguments: object) -> None:
    call(*PIP_INSTALL, "--constraint", PINS, *arguments)


def set_up(task: str) -> None:
    """Install what the task needs, unless a stamp shows that just that is installed."""
    if sys.platform == "linux":
        install_system_packages(missing_packages(task))
    make_environment()
    digest = hashlib.sha256((ROOT / PINS).read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    for group in GROUPS[task]:
        stamp = VENV / f"installed-{group}"
        if not stamp.exists() or stamp.read_text() != digest:
            print(f"Installing the {group} packages into .venv", flush=True)
            pip_install("pip>=25.1")  # the first that reads dependency groups
            pip_install("--group", group)
            if group == "app":
                pip_install("--no-build-isolation", "--editable", ".")
            stamp.write_text(digest)


def pin(arguments: list[str]) -> None:
    """Resolve for every system and Python at once. Versions that are pinned stay, unless --upgrade is given."""
    groups = sorted({group for groups in GROUPS.values() for group in groups})
    call(
        *(PYTHON, "-m", "uv", "pip", "compile", "pyproject.toml", *(f"--group={group}" for group in groups)),
        *("--universal", f"--python-version={OLDEST_PYTHON}", "--no-annotate", "--quiet"),
        *("--output-file", PINS, "--custom-compile-command", "python dev.py pin", *arguments),
    )


def type_check_other_numpy() -> None:
    """The oldest Python is pinned to an older numpy than the rest, and the two have different type hints."""
    older, newer = re.findall(r"^numpy==\S+", (ROOT / PINS).read_text("utf-8"), re.MULTILINE)
    python, numpy = (NEWEST_PYTHON, newer) if sys.version_info < (3, 12) else (OLDEST_PYTHON, older)
    folder = VENV / numpy.replace("==", "-")
    if not folder.exists():
        call(*PIP_INSTALL, "--target", folder, "--python-version", python, "--only-binary=:all:", numpy)
    call(PYTHON, "-m", "mypy", "--python-version", python, "--cache-dir", ".mypy_cache/other", PYTHONPATH=str(folder))


def lint() -> None:
    call(PYTHON, "-m", "ruff", "check")
    call(PYTHON, "-m", "ruff", "format", "--check")
    for platform in ("linux", "darwin", "win32"):  # mypy sees only one platform's branches and functions at a time
        call(PYTHON, "-m", "mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}")
    type_check_other_numpy()
    call(BIN / "lint-imports")


def main(task: str, arguments: list[str]) -> None:
    set_up(task)
    if task == "pin":
        pin(arguments)
        return
    if task == "test" and not arguments:
        lint()
        arguments = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]
    programs = {
        "run": ["-m", "risk_desktop.launch"],
        "test": ["-m", "pytest"],
        "build": ["packaging/build.py"],
        "translations": ["packaging/translations.py"],
        "fit": ["-m", "risk_desktop.search.training.fit"],
        "bench": ["-m", "tests.benchmarks"],
        "screenshots": ["-m", "tests.screenshots"],
    }
    call(PYTHON, *programs[task], *arguments, **{"OPENBLAS_NUM_THREADS": "1"} if task == "fit" else {})


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Risk Desktop needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in GROUPS:
        print(__doc__)
        sys.exit(0 if sys.argv[1:] in (["-h"], ["--help"]) else 2)
    try:
        main(sys.argv[1], sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
