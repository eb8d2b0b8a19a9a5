"""How the judge learns: `python dev.py fit`. The downloads leave this package out. docs/advice.md has the method."""
