"""Prints the seconds that the Board's first opening takes, and how many of its modules were loaded before."""

import sys

from risk_desktop.gui.tab import TabName
from tests.benchmarks.watching import opened, until_painted

with opened() as window:
    loaded = sum(name.startswith("risk_desktop.") and "board" in name for name in sys.modules)
    print(until_painted(lambda: window.show_tab(TabName.BOARD), 1)[0], loaded)
