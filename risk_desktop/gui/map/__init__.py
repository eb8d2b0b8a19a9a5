"""A map on the screen."""
