"""A game as it is recorded: its actions, its battles, its dice and its luck. No Qt and no files."""
