"""The flags of each command. Values stay text, and numpy is not loaded, so `--help` is quick."""
