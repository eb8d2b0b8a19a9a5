"""Who is winning: a position's `features`, `forces` and `race`, and the `network` that has learned their worth."""
