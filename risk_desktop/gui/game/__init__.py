"""The game as a whole: its session, the players, and the dialogs about games."""
