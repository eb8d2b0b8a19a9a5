"""Risk Desktop: exact and simulated odds for Risk. The public API is `risk_desktop.engine`."""

__version__ = "2.0.0"
