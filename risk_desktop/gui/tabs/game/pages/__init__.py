"""What the panel beside the map shows: one page for each thing that can be pointed at."""
