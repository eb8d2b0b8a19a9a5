"""Kept for the form-based Table."""

from risk_desktop.gui.charts.attrition_figure import attrition

__all__ = ["attrition"]
