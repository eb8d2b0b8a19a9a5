"""Where the shipped rules, icons and texts are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# Inside the package in a wheel or a frozen app; beside it in a checkout.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
