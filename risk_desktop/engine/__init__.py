"""The public API: exact odds of a roll, a war and a route.

What is exported here, with the members that docs/command-line.md lists, keeps working in every
release. The submodules are internal.
"""

from risk_desktop.engine.exact.roll import roll_odds
from risk_desktop.engine.exact.war import war_odds
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.plans.route import Territory, route_odds
from risk_desktop.engine.rules.editions import load_rules

__all__ = ["InputError", "Territory", "load_rules", "roll_odds", "route_odds", "war_odds"]
