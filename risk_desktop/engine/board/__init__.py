"""Maps and their files, positions, best play and holding."""
