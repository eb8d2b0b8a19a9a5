"""All that is kept in the data folder: settings, house rules, maps and the log of games."""
