"""The adviser: what a turn should be for, and who is winning. docs/advice.md has the method."""
