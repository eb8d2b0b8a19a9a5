"""A turn on the map: what the player has marked, and the battles fought from it."""
