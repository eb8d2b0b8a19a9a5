"""The exact odds of a roll and of a war."""
