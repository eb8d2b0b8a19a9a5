"""The Plan tab: territories in a row, from the attacker's side or the defender's."""

from risk_desktop.gui.tabs.plan.tab import PlanTab

__all__ = ["PlanTab"]
