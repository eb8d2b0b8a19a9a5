"""`risk-desktop`: its arguments, and what must be settled before Qt loads."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from risk_desktop import __version__
from risk_desktop.cli import terminal
from risk_desktop.gui import NO_DISPLAY


def _has_no_display() -> bool:
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return sys.platform not in ("win32", "darwin") and not chosen


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="risk-desktop", description="Exact and simulated odds for Risk, in a window.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--self-test", action="store_true", help="press every run button on throw-away data, and exit")
    parser.add_argument("--screenshots", metavar="DIR", type=Path, help="with --self-test, save a picture of each tab")
    arguments = parser.parse_args(words)
    if arguments.screenshots and not arguments.self_test:
        parser.exit(2, "--screenshots needs --self-test: add it.\n")
    terminal.prepare()
    if arguments.self_test and _has_no_display():
        terminal.complain("There is no display, so the self-test draws off screen.")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if _has_no_display():
        terminal.complain(NO_DISPLAY)
        return 1
    gc.disable()  # the imports are quicker without it, and the app then collects by a timer
    try:
        from risk_desktop.gui import app
    except ImportError as error:
        terminal.complain(f"Risk Desktop cannot load Qt ({error}). risk-odds gives the same answers in a terminal.")
        return 1
    return app.self_test(arguments.screenshots) if arguments.self_test else app.run()


if __name__ == "__main__":
    sys.exit(main())
