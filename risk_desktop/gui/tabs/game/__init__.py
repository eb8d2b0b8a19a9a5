"""The Game tab: the game on the table, as its map, its battle and its log."""
