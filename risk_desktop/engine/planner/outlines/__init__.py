"""Choosing which moves to consider where there are too many to try them all.

An *outline* is a turn as a player would sketch it: which territories fall in which order, and from where.
A rough estimate (`estimate`) guides a search among outlines (`annealing`; `attempts` if any one territory will
do). The best of them become scopes (`scopes`), within which the best play is then found exactly. The estimate
only decides what is looked at: it is never shown.
"""
