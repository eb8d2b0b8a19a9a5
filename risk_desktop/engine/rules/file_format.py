"""The format of editions and house rules, which docs/rules.md describes."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TypeVar, get_args

from risk_desktop.engine.limits import InputError, Limit, one_line, quoted
from risk_desktop.engine.rules import file_text
from risk_desktop.engine.rules.rules import (
    MOST_DICE,
    USUAL,
    DefenderThrows,
    Edition,
    Modifier,
    MoveIn,
    Party,
    Rules,
    Side,
    SideChange,
    plain_name,
)
from risk_desktop.engine.rules.turn_rules import TurnRules

FORMAT = 2  # format 1 lacked only move_in and the board's keys, and so reads as it is
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 400
MOST_MODIFIERS = 12

RANGES = {
    "dice": (1, MOST_DICE),
    "faces": (2, 12),
    "highest_bonus": (-5, 5),
    "every_bonus": (-5, 5),
    "extra_dice": (1 - MOST_DICE, MOST_DICE - 1),
    "most_dice": (1, MOST_DICE),
    "one_die_faces": (2, 12),
    "most": (1, 5),
    "rank": (1, 1_000),
    "territories_an_army": (1, 10),
}
SIDE_KEYS = ("dice", "faces", "highest_bonus", "every_bonus")
_CHANGE_KEYS = tuple(field.name for field in fields(SideChange))
_RULE_KEYS = ("ties", "defender_throws", "move_in", "attacker_must_match", "keep_within_faces")
_BOARD_KEYS = ("territories_an_army", "own_board")
_TOP_KEYS = ("format", "name", "description", "rank", *_BOARD_KEYS, *_RULE_KEYS, "attack", "defence", "modifiers")
_MODIFIER_KEYS = ("name", "description", "most", "ties", "balanced_blitz", "attack", "defence")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Word = TypeVar("Word")


def _whole(value: object) -> object:
    """A whole number however it was written; anything else as it was."""
    if isinstance(value, str):
        digits = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0)?", value.strip().replace("\u2212", "-"))
        return int(digits[1]) if digits else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


class _Section:
    """One table of the file. Every refusal names its key in full."""

    def __init__(self, table: object, name: str = "") -> None:
        if not isinstance(table, dict):
            raise InputError(f"{name} cannot be {quoted(table)}: write it as a section, [{name}].")
        self._prefix = f"{name}." if name else ""
        self.values: dict[str, object] = {}
        for written, value in table.items():
            key = plain_name(written).replace("-", "_")
            key = "defence" if key == "defense" else key
            if key in self.values:
                raise InputError(f"{quoted(self._prefix + key)} is given twice: give each key once.")
            self.values[key] = value

    def only(self, known: Iterable[str]) -> "_Section":
        known = list(known)
        for key in self.values:
            if key not in known:
                near = difflib.get_close_matches(key[:40], known, n=1)
                fix = f"did you mean {near[0]}?" if near else f"use one of {', '.join(known)}."
                raise InputError(f"{quoted(self._prefix + key)} is not a known key: {fix}")
        return self

    def section(self, key: str) -> "_Section":
        return _Section(self.values.get(key, {}), self._prefix + key)

    def number(self, key: str, default: int) -> int:
        return Limit(self._prefix + key, *RANGES[key]).check(_whole(self.values.get(key, default)))

    def numbers(self, known: Iterable[str]) -> dict[str, int]:
        return {key: self.number(key, 0) for key in self.only(known).values}

    def word(self, key: str, choices: dict[str, Word], default: Word, fix: str = "") -> Word:
        if key not in self.values:
            return default
        value = self.values[key]
        word = plain_name(str(value)) if isinstance(value, str | bool) else ""
        if word not in choices:
            fix = fix or " or ".join(f'"{choice}"' for choice in choices)
            raise InputError(f"{self._prefix + key} cannot be {quoted(value)}: use {fix}.")
        return choices[word]

    def flag(self, key: str) -> bool:
        return self.word(key, _FLAGS, False, "true or false")

    def text(self, key: str, default: str, longest: int) -> str:
        value = self.values.get(key, default)
        if type(value) is int and abs(value) < 10**9:
            value = str(value)
        text = " ".join(value.split()) if isinstance(value, str) else None
        if text is None or len(text) > longest or re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            fix = f"use plain text in quotes, of at most {longest} characters"
            raise InputError(f"{self._prefix + key} cannot be {quoted(value)}: {fix}.")
        return text or default


_PARTIES: dict[str, Party] = {party: party for party in get_args(Party)}
_THROWS: dict[str, DefenderThrows] = {way: way for way in get_args(DefenderThrows)}
_MOVING_IN: dict[str, MoveIn] = {way: way for way in get_args(MoveIn)}


def _side(section: _Section, usual: Side) -> Side:
    section.only(SIDE_KEYS)
    dice, faces, highest_bonus, every_bonus = (section.number(key, getattr(usual, key)) for key in SIDE_KEYS)
    return Side(dice, faces, highest_bonus, every_bonus)


def _modifier(modifiers: _Section, key: str) -> Modifier:
    name = plain_name(key)
    if not re.fullmatch(r"[\w-]{1,40}", name):
        raise InputError(f"{quoted('modifiers.' + key)} cannot name a modifier: use up to 40 letters, digits and -.")
    section = modifiers.section(key).only(_MODIFIER_KEYS)
    ties: Party | None = section.word("ties", dict(_PARTIES), None)
    return Modifier(
        name=name,
        title=section.text("name", name, LONGEST_NAME),
        description=section.text("description", "", LONGEST_DESCRIPTION),
        most=section.number("most", 1),
        attack=SideChange(**section.section("attack").numbers(_CHANGE_KEYS)),
        defence=SideChange(**section.section("defence").numbers(_CHANGE_KEYS)),
        ties=ties,
        balanced_blitz=section.flag("balanced_blitz"),
    )


def _check_format(top: _Section) -> None:
    if "format" not in top.values:
        raise InputError(f"format is missing: begin the file with the line format = {FORMAT}.")
    version = _whole(top.values["format"])
    if type(version) is int and version > FORMAT:
        raise InputError(f"format is {quoted(version)}, and this version reads up to {FORMAT}: update Risk Desktop.")
    if type(version) is not int or version < 1:
        raise InputError(f"format cannot be {quoted(version)}: use format = {FORMAT}.")


def edition_from(document: dict[str, object], name: str) -> Edition:
    """The edition in a TOML document. `name` is what `--rules` calls it."""
    top = _Section(document)
    _check_format(top)
    top.only(_TOP_KEYS)
    modifiers = top.section("modifiers")
    if len(modifiers.values) > MOST_MODIFIERS:
        raise InputError(f"modifiers has {len(modifiers.values):,} entries: keep at most {MOST_MODIFIERS}.")
    rules = Rules(
        attack=_side(top.section("attack"), USUAL.attack),
        defence=_side(top.section("defence"), USUAL.defence),
        ties=top.word("ties", _PARTIES, USUAL.ties),
        move_in=top.word("move_in", _MOVING_IN, USUAL.move_in),
        attacker_must_match=top.flag("attacker_must_match"),
        keep_within_faces=top.flag("keep_within_faces"),
    )
    throws = top.word("defender_throws", _THROWS, USUAL.defender_throws)
    try:
        rules = replace(rules, defender_throws=throws)
    except InputError as error:
        raise InputError(f'defender_throws cannot be "{throws}" here. {error}') from error
    return Edition(
        name=name,
        title=top.text("name", one_line(name)[:LONGEST_NAME], LONGEST_NAME),
        description=top.text("description", "", LONGEST_DESCRIPTION),
        rules=rules,
        modifiers=tuple(_modifier(modifiers, key) for key in modifiers.values),
        rank=top.number("rank", Edition.rank),
        turn=TurnRules(territories_an_army=top.number("territories_an_army", TurnRules.territories_an_army)),
        own_board=top.flag("own_board"),
    )


def parse_edition(data: bytes, name: str) -> Edition:
    """The edition in a file's bytes, as people really save them."""
    return edition_from(file_text.document(data), name)


def read_edition(path: Path) -> Edition:
    try:
        return parse_edition(file_text.read_bytes(path), plain_name(path.stem))
    except InputError as error:
        raise InputError(f"{one_line(path)}: {error}") from error


def _modifier_document(modifier: Modifier) -> dict[str, object]:
    entries = {
        "name": modifier.title,
        "description": modifier.description,
        "most": modifier.most,
        "ties": modifier.ties,
        "balanced_blitz": modifier.balanced_blitz,
        "attack": {key: value for key, value in asdict(modifier.attack).items() if value},
        "defence": {key: value for key, value in asdict(modifier.defence).items() if value},
    }
    return {key: value for key, value in entries.items() if value}


def edition_document(edition: Edition) -> dict[str, object]:
    """The edition as a TOML document that `parse_edition` reads back."""
    rules = edition.rules
    modifiers = {modifier.name: _modifier_document(modifier) for modifier in edition.modifiers}
    return {
        "format": FORMAT,
        "name": edition.title,
        "description": edition.description,
        "territories_an_army": edition.turn.territories_an_army,
        "own_board": edition.own_board,
        **{key: getattr(rules, key) for key in _RULE_KEYS},
        "attack": {key: getattr(rules.attack, key) for key in SIDE_KEYS},
        "defence": {key: getattr(rules.defence, key) for key in SIDE_KEYS},
        **({"modifiers": modifiers} if modifiers else {}),
    }
