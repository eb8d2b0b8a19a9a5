"""The rules of play: a frozen board, the actions on it, what they break, and a loop that plays whole games."""
