"""What the Board's panel shows: one page for each thing that can be pointed at."""
