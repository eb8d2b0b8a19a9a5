"""`python dev.py bench [GROUP...]` prints the tables of docs/performance.md."""

import os
import platform
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

GROUPS = ("dice", "exact", "plans", "board", "advice", "window", "large_battle", "game_map", "looking_back", "download")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as both programs do
sys.path.insert(0, str(Path(__file__).parents[2] / "packaging"))
if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"There is no group called {unknown.pop()}: use {', '.join(GROUPS)}.")

with ExitStack() as stack:
    if sys.platform == "linux":
        os.environ.update(stack.enter_context(import_module("linux").display()))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for group in sys.argv[1:] or GROUPS:
        print(f"\n### {group.capitalize()}\n\n| work | measured | baseline | ratio | target |\n|---|---|---|---|---|")
        for row in import_module(f"tests.benchmarks.{group}").rows():
            print(row, flush=True)
