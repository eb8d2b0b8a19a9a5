"""The rules value, the editions and their file format, stop rules, and judging a throw."""
