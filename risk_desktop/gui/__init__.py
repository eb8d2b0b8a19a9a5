"""The window."""

NO_DISPLAY = "Risk Desktop found no display to open its window on. risk-odds gives the same answers in a terminal."
