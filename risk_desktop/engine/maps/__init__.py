"""Maps: territories, continents and borders, their names, and the files that they come from."""
