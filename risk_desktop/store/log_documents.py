"""The JSON that the log keeps in its rows: a battle's terms, and what a move's rolls cost on average.

The keys are spelled out here, so that a change to the classes cannot change what is stored.
"""

import json
from functools import lru_cache
from typing import Any, TypeVar, get_args

import tomli_w

from risk_desktop.engine import limits
from risk_desktop.engine.exact.fixed_dice import Chances
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.file_format import RANGES, edition_document, parse_edition
from risk_desktop.engine.rules.rules import DefenderThrows, Edition, MoveIn, Party, Rules, Side
from risk_desktop.engine.rules.stop_rules import StopKind, StopRule
from risk_desktop.game.move import Cost
from risk_desktop.game.terms import Terms

T = TypeVar("T")

_LARGEST_BONUS = 1_000  # far past what any rules and modifiers add up to


class BadRowError(Exception):
    """What is stored makes no game. It is raised only by a check, so that a bug is never taken for damage."""


def require(holds: object, what: str) -> None:
    if not holds:
        raise BadRowError(what)


def _parsed(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRowError("it has text that is not JSON") from error


def _value(document: object, key: str, kind: type[T], default: T | None = None) -> T:
    """A key that came with log format 3 has a default."""
    value = document.get(key, default) if isinstance(document, dict) else None
    if not isinstance(value, kind):
        raise BadRowError(f"its rules lack {key}")
    return value


def _number(value: object, least: int, most: int) -> int:
    if not (isinstance(value, int) and least <= value <= most):
        raise BadRowError("it has a number out of range")
    return value


def _word(document: object, key: str, words: tuple[Any, ...]) -> Any:
    word = _value(document, key, str)
    require(word in words, f"its rules have an unknown {key}")
    return word


def _side_document(side: Side) -> dict[str, object]:
    return {
        "dice": side.dice,
        "faces": side.faces,
        "highest_bonus": side.highest_bonus,
        "every_bonus": side.every_bonus,
        "special_dice": side.special_dice,
        "lowest_bonus": side.lowest_bonus,
        "bonus_dice": side.bonus_dice,
        "rerolls_ones": side.rerolls_ones,
        "needs_spare_army": side.needs_spare_army,
    }


def _side(document: object) -> Side:
    return Side(
        dice=_value(document, "dice", int),
        faces=_number(_value(document, "faces", int), *RANGES["faces"]),
        highest_bonus=_number(_value(document, "highest_bonus", int), -_LARGEST_BONUS, _LARGEST_BONUS),
        every_bonus=_number(_value(document, "every_bonus", int), -_LARGEST_BONUS, _LARGEST_BONUS),
        special_dice=tuple(_number(faces, *RANGES["faces"]) for faces in _value(document, "special_dice", list)),
        lowest_bonus=_number(_value(document, "lowest_bonus", int, 0), -_LARGEST_BONUS, _LARGEST_BONUS),
        bonus_dice=_number(_value(document, "bonus_dice", int, 0), *RANGES["bonus_dice"]),
        rerolls_ones=_value(document, "rerolls_ones", bool, False),
        needs_spare_army=_value(document, "needs_spare_army", bool, False),
    )


def _rules_document(rules: Rules) -> dict[str, object]:
    return {
        "attack": _side_document(rules.attack),
        "defence": _side_document(rules.defence),
        "ties": rules.ties,
        "defender_throws": rules.defender_throws,
        "attacker_must_match": rules.attacker_must_match,
        "keep_within_faces": rules.keep_within_faces,
        "balanced_blitz": rules.balanced_blitz,
        "move_in": rules.move_in,
        "leave_on_border": rules.leave_on_border,
    }


def _rules(document: object) -> Rules:
    return Rules(
        attack=_side(_value(document, "attack", dict)),
        defence=_side(_value(document, "defence", dict)),
        ties=_word(document, "ties", get_args(Party)),
        defender_throws=_word(document, "defender_throws", get_args(DefenderThrows)),
        attacker_must_match=_value(document, "attacker_must_match", bool),
        keep_within_faces=_value(document, "keep_within_faces", bool),
        balanced_blitz=_value(document, "balanced_blitz", bool),
        move_in=_word(document, "move_in", get_args(MoveIn)),
        leave_on_border=_number(_value(document, "leave_on_border", int, 1), *RANGES["leave_on_border"]),
    )


def _edition_document(edition: Edition) -> dict[str, object]:
    """A copy as a house rules file, so that editing or deleting the original cannot change a battle."""
    return {"name": edition.name, "file": tomli_w.dumps(edition_document(edition) | {"rank": edition.rank})}


@lru_cache(maxsize=16)
def _edition(name: str, file: str) -> Edition:
    return parse_edition(file.encode(errors="replace"), name)


@lru_cache(maxsize=64)
def terms_text(terms: Terms) -> str:
    stop = terms.stop
    return json.dumps(
        {
            "title": terms.title,
            "rules": _rules_document(terms.rules),
            "edition": _edition_document(terms.edition) if terms.edition else None,
            "modifiers": terms.modifiers,
            "stop": {"kind": stop.kind, "attackers": stop.attackers, "chance": stop.chance},
            "most_dice": terms.most_dice,
            "pause_at_defenders": terms.pause_at_defenders,
        }
    )


def terms_from(text: str) -> Terms:
    document = _parsed(text)
    stop, modifiers, most = (
        _value(document, "stop", dict),
        _value(document, "modifiers", list),
        _value(document, "most_dice", list),
    )
    require(len(most) == 2 and all(isinstance(name, str) for name in modifiers), "its rules are not whole")
    attack, defence = (None if dice is None else _number(dice, *RANGES["dice"]) for dice in most)
    copy = document.get("edition") if isinstance(document, dict) else None
    try:  # these values check themselves
        edition = None if copy is None else _edition(_value(copy, "name", str), _value(copy, "file", str))
        kind = StopKind(_word(stop, "kind", tuple(StopKind)))
        return Terms(
            _value(document, "title", str),
            _rules(_value(document, "rules", dict)),
            edition,
            tuple(edition.modifier(name).name for name in modifiers) if edition else (),
            StopRule(kind, _value(stop, "attackers", int), _value(stop, "chance", float)),
            (attack, defence),
            _number(_value(document, "pause_at_defenders", int), 0, limits.ARMIES),
        )
    except InputError as error:
        raise BadRowError("its rules are impossible") from error


def costs_text(costs: tuple[Cost, ...]) -> str:
    return json.dumps([[cost.attacker, cost.defender, cost.rolls] for cost in costs])


def _chances(values: object) -> Chances:
    if not (isinstance(values, list) and all(isinstance(value, int | float) and value >= 0 for value in values)):
        raise BadRowError("it has chances that are not numbers")
    require(len(values) > 1 and abs(sum(values) - 1) < 1e-6, "it has chances that do not add up")
    return tuple(values)


def costs_from(text: bytes) -> tuple[Cost, ...]:
    rows = _parsed(text)
    if not (isinstance(rows, list) and all(isinstance(row, list) and len(row) == 3 for row in rows)):
        raise BadRowError("it has a move that is not whole")
    return tuple(Cost(_chances(row[0]), _chances(row[1]), _number(row[2], 1, 1 << 31)) for row in rows)
