"""Prints the seconds that the Game tab's first opening takes, and how many of its modules the start had loaded.

It imports nothing from the other benchmarks, which would load it early.
"""

import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest

from risk_desktop.gui.app import application
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.window import Window

with tempfile.TemporaryDirectory() as folder:
    app = application()
    window = Window(Path(folder))
    window.resize(1280, 720)
    window.show()
    QTest.qWait(1_500)
    loaded = sum(name.startswith("risk_desktop.") and ("board" in name or "game" in name) for name in sys.modules)
    begun = time.perf_counter()
    window.show_tab(TabName.GAME)
    for _ in range(3):  # lay out, then paint
        app.processEvents()
    print(time.perf_counter() - begun, loaded)
    window.close()
