"""The window."""

from risk_desktop.language import N_

NO_DISPLAY = N_("Risk Desktop found no display to open its window on. risk-odds gives the same answers in a terminal.")
