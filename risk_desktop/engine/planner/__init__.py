"""The best play for one goal of a turn: to take territories, or to hold them."""
