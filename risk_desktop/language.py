"""The player's language: translating a sentence, and filling in its named values.

Whatever a player reads is one whole sentence, written out where it is used:

    _("Place {armies} on {territory}.", armies=12, territory=name)
    ngettext("{count} army", "{count} armies", armies)

A whole number gets the language's thousands mark. Pass one that must not, such as a seed, as text.
"""

import gettext
from dataclasses import dataclass


@dataclass
class Marks:
    """How numbers are written."""

    group: str = ","
    decimal: str = "."


marks = Marks()
_catalogue = gettext.NullTranslations()


def _filled(message: str, values: dict[str, object]) -> str:
    written = {name: f"{v:,}".replace(",", marks.group) if type(v) is int else v for name, v in values.items()}
    return message.format_map(written) if written else message


def _(message: str, /, **values: object) -> str:
    return _filled(_catalogue.gettext(message), values)


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that goes with the number, which is `{count}` in it."""
    return _filled(_catalogue.ngettext(one, several, count), {"count": int(count), **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a short text that means different things in different places, as "Roll" does."""
    return _filled(_catalogue.pgettext(context, message), values)


def N_(message: str) -> str:
    """Marks a constant for the catalogues. It is translated where it is shown, by `_`."""
    return message
