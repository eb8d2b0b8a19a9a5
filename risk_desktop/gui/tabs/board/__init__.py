"""The Board tab: a map to mark, and the best play on it."""
