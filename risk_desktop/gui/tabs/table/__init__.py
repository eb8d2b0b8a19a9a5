"""The Table tab: roll the battle, follow real dice, and settle who was unlucky."""

from risk_desktop.gui.tabs.table.tab import TableTab

__all__ = ["TableTab"]
