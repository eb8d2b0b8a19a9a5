"""The game in play: its battles, its luck and its saved log. No Qt."""
