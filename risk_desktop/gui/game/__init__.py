"""What the Board and the Table share of the whole game: the session, the players, and the dialogs about games."""
