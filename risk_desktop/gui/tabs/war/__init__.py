"""The War tab: one war, and three views of it."""
