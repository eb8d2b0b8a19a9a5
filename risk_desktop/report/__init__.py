"""Results as words, sheets, CSV and JSON, for both the window and the command line."""
