"""The game in play: applies an action, saves it, tries again, and tells the views. No Qt."""
