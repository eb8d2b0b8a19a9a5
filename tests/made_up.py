"""A made-up language: English with an accent on every letter, and 40% longer.

So whatever a player sees in plain letters has not been through a catalogue.
"""

import re
from functools import cache
from math import ceil
from string import ascii_letters

import translations

from risk_desktop import language

MADE_UP = language.Language("xx", "xx", "Ṁáðé üþ", percent="\u00a0%")
_LONGER = 0.4
_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒğĥïĵķļɱñöþɋŕšţüṽŵẋýžÅƁÇĐÉƑĞĤÏĴĶĻṀÑÖÞɊŔŠŢÜṼŴẊÝŽ")
_KEPT = re.compile(f"({translations.VALUE.pattern})")
_UNIVERSAL = (  # the same in every language: names, flags and keys
    r"Risk Desktop|risk-(odds|desktop)|PDF|--?[a-z][a-z-]*"
    r"|\b(Ctrl|Alt|Shift)\+(Enter|\S)|\b(Enter|Esc|Tab|Space|Up|Down|Left|Right|Home|End|PgUp|PgDown)\b"
)


def _made_up(text):
    """Its words grow, as German ones do, by repeating their vowels."""
    parts = _KEPT.split(text)
    words = "".join(parts[::2])
    places = max(sum(letter in "aeiouAEIOU" for letter in words), 1)
    extra, seen = ceil(_LONGER * len(words)), 0

    def longer(vowel):
        nonlocal seen
        seen += 1
        return vowel[0] * (1 + extra * seen // places - extra * (seen - 1) // places)

    parts[::2] = [re.sub("[aeiouAEIOU]", longer, part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


@cache
def catalogue():
    made = translations.empty("en")
    for message in translations.template():
        if message.id:
            string = tuple(map(_made_up, message.id)) if message.pluralizable else _made_up(message.id)
            made.add(message.id, string, context=message.context)
    return made


def install(folder, monkeypatch):
    """Make it one of the app's languages."""
    monkeypatch.setattr(language, "CATALOGUES", folder)
    monkeypatch.setitem(language.LANGUAGES, MADE_UP.code, MADE_UP)
    path = translations.po_file(MADE_UP).with_suffix(".mo")
    path.parent.mkdir(parents=True)
    path.write_bytes(translations.compiled(catalogue()))
    return MADE_UP


def untranslated(texts, typed=()):
    """Those that have a word in plain letters, other than what the player typed or would type."""
    known = re.compile("|".join([_UNIVERSAL, *map(re.escape, sorted(typed, key=len, reverse=True))]))
    return sorted({text for text in texts if re.search(r"[A-Za-z]{2}", known.sub("", text))})
