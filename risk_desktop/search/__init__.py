"""From a board to what the player in turn should do, by way of the engine's adviser and its planner."""
