"""A battle on screen, beside the map or large: its two sides, its dice, and what its keys do."""
