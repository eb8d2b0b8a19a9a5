"""A battle on screen, for the Board and the Table: its two sides, its dice, and what its keys do."""
