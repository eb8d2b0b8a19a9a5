"""The shipped editions, and finding rules by name or file."""

import os
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.file_format import edition_from, read_edition
from risk_desktop.engine.rules.file_section import plain_name
from risk_desktop.engine.rules.rules import Edition, Rules
from risk_desktop.language import _
from risk_desktop.resource_folder import RESOURCES


@cache
def editions() -> tuple[Edition, ...]:
    """In the order in which they are offered. The first is the default."""
    files = (RESOURCES / "rules").glob("*.toml")
    found = (edition_from(tomllib.loads(file.read_text("utf-8")), file.stem) for file in files)
    return tuple(sorted(found, key=lambda edition: (edition.rank, edition.name)))


def find_edition(name_or_file: str | os.PathLike[str], house_rules: Sequence[Edition] = ()) -> Edition:
    text = os.fspath(name_or_file)
    known = (*editions(), *house_rules)
    if isinstance(name_or_file, str):
        by_name = {edition.name: edition for edition in reversed(known)}
        by_title = {plain_name(title): each for each in reversed(known) for title in (each.shown_title, each.title)}
        if edition := (by_title | by_name).get(plain_name(text)):
            return edition
    if "\0" not in text and (os.path.exists(text) or text.lower().endswith(".toml") or os.path.dirname(text)):
        return read_edition(Path(text))
    names = ", ".join(edition.name for edition in known)
    cause = _("There are no rules called {name}.", name=quoted(text))
    raise InputError(cause, _("Use a rules file, or one of {names}.", names=names))


def load_rules(name_or_file: str | os.PathLike[str], modifiers: Iterable[str] = ()) -> Rules:
    """The rules of an edition or of a house rules file, with some of its modifiers on the board."""
    return find_edition(name_or_file).rules_with([modifiers] if isinstance(modifiers, str) else modifiers)
