"""The game in play: its players, battles and luck, and which actions are legal. No Qt and no files."""
