"""Questions about several wars: routes, armies needed, stopping, garrisons and the odds map."""
