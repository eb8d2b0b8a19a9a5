"""The Linux downloads: a tarball and a .deb."""

import os
import platform
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from string import Template

import icons
from product import APP_ID, FROZEN, PACKAGING, ROOT, SUMMARY, VERSION, WORK, download

FOLDER = FROZEN / "risk-desktop"
PROGRAMS = FOLDER / "risk-desktop", FOLDER / "risk-odds"

# What contents.py leaves to the system.
_DEPENDS = (
    "libstdc++6, libgcc-s1, zlib1g, libzstd1, libuuid1, libegl1, libgl1, libdbus-1-3, libfontconfig1, libfreetype6, "
    "libglib2.0-0, libx11-6, libx11-xcb1, libxcb1, libxcb-randr0, libxcb-render0, libxcb-shape0, libxcb-shm0, "
    "libxcb-sync1, libxcb-xfixes0, libxcb-xkb1, libwayland-client0, libwayland-cursor0, xkb-data"
)


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment for a screen of its own. The offscreen platform would never load the X11 plugin."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with open(reader) as announced:
                yield {"DISPLAY": f":{announced.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def _put(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_desktop_files(share: Path) -> None:
    metainfo = Template((PACKAGING / "metainfo.xml").read_text("utf-8"))
    _put(share / "applications" / "risk-desktop.desktop", (PACKAGING / "risk-desktop.desktop").read_bytes())
    _put(
        share / "metainfo" / f"{APP_ID}.metainfo.xml",
        metainfo.substitute(id=APP_ID, summary=SUMMARY, version=VERSION, date=date.today()),
    )
    _put(share / "icons/hicolor/scalable/apps/risk-desktop.svg", icons.SVG.read_bytes())
    for size in (48, 128, 256):
        _put(share / f"icons/hicolor/{size}x{size}/apps/risk-desktop.png", icons.png(size))


def _tarball() -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    path = download(".tar.xz")
    with tarfile.open(path, "w:xz") as archive:
        archive.add(FOLDER, FOLDER.name, filter=anonymous)
        archive.add(WORK / "share", f"{FOLDER.name}/share", filter=anonymous)
    return path


def _deb() -> Path:
    tree = WORK / "deb"
    shutil.copytree(FOLDER, tree / "usr/lib/risk-desktop", symlinks=True)
    shutil.copytree(WORK / "share", tree / "usr/share")
    _put(tree / "usr/share/doc/risk-desktop/copyright", (ROOT / "LICENSE").read_bytes())
    (tree / "usr/bin").mkdir()
    for program in PROGRAMS:
        (tree / "usr/bin" / program.name).symlink_to(f"../lib/risk-desktop/{program.name}")
    files = [path for path in tree.rglob("*") if not path.is_symlink()]
    control = {
        "Package": "risk-desktop",
        "Version": VERSION,
        "Architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
        "Maintainer": "The Risk Desktop contributors",
        "Installed-Size": sum(path.stat().st_size for path in files) // 1024,
        "Depends": f"libc6 (>= {platform.libc_ver()[1]}), {_DEPENDS}",
        "Recommends": "libcups2",  # to print the odds map
        "Section": "games",
        "Priority": "optional",
        "Description": f"{SUMMARY}\n Keeps a game on its map, advises what to go for, and rolls battles.",
    }
    _put(tree / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()))
    for path in (*files, tree, tree / "DEBIAN"):
        path.chmod(0o755 if path.is_dir() or path.name in ("risk-desktop", "risk-odds") else 0o644)
    package_file = download(".deb")
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package_file], check=True)
    return package_file


def package() -> list[Path]:
    # A Python built from source carries 25 MB of debugging symbols. The wheels' libraries do not survive stripping.
    python_itself = [*FOLDER.glob("_internal/libpython*"), *FOLDER.glob("_internal/python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *python_itself], check=True)
    write_desktop_files(WORK / "share")
    with ThreadPoolExecutor() as pool:  # compressing is most of the build's time
        return [made.result() for made in [pool.submit(_tarball), pool.submit(_deb)]]
