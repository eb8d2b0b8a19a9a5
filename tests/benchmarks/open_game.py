"""Prints the longest stalls of a new process, in loading the tabs ahead and in the first visit to Game.

Then how many of that tab's modules the start had loaded. It imports nothing that would load them early.
"""

import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest

from risk_desktop.gui import tab_list
from risk_desktop.gui.app import application, collect_garbage_here
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.window import Window
from tests.benchmarks.stalls import longest_stall

with tempfile.TemporaryDirectory() as folder:
    collect_garbage_here(app := application())
    window = Window(Path(folder))
    window.resize(1280, 720)
    window.show()
    QTest.qWait(1_500)
    loaded = sum(name.startswith("risk_desktop.") and ("board" in name or "game" in name) for name in sys.modules)
    loading = longest_stall(window, lambda: None, is_busy=tab_list.load_ahead(app).isActive)
    print(loading, longest_stall(window, lambda: window.show_tab(TabName.GAME)), loaded)
    window.close()
