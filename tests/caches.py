"""Forgetting what was worked out, so that time and memory can be measured from nothing but the rules."""

import sys

from risk_desktop.engine.exact import look_first


def empty_caches():
    """Every bounded one. Those without a bound hold data that is read once, such as the editions."""
    look_first._tables.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith("risk_desktop"):
            for value in vars(module).values():
                if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
                    value.cache_clear()
