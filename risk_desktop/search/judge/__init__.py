"""Who is winning a position: its `features`, and the `network` that has learned from self-play what they are worth."""
