"""Reading the faces of real dice as they are typed or pasted: "641 54", "6 4 1 v 5 4", "[6, 4, 1] [5, 4]", "64154"."""

import re

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.game.terms import Pair

Faces = tuple[list[int], list[int]]  # the attacker's, then the defender's

_LONGEST = 60
_BETWEEN_SIDES = re.compile(r"vs?\.?|[/|:;x-]", re.IGNORECASE)
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def most_faces(rules: Rules) -> int:
    """Of the largest die on either side."""
    return max(rules.attack.faces_of(rules.attack.dice) + rules.defence.faces_of(rules.defence.dice))


def as_typed(faces: Faces, rules: Rules) -> str:
    """Text that reads as these faces, and that more can be typed after."""
    after_each = "," if most_faces(rules) > 9 else ""
    return " ".join("".join(f"{face}{after_each}" for face in side) for side in faces if side)


def _faces(text: str, sizes: tuple[int, ...]) -> list[int]:
    words = re.findall(r"\d+", text)
    if max(sizes) > 9 and ("," in text or len(words) > 1 or len(sizes) == 1):  # only there can two digits be one face
        return [int(word) for word in words]
    return [int(digit) for word in words for digit in word]


def _sides(text: str) -> list[str]:
    """Two parts where the text shows where the defence begins, and otherwise one."""
    if len(lists := _BRACKETED.findall(text)) == 2 and not re.search(r"\d", _BRACKETED.sub("", text)):
        return lists
    text = _BRACKETED.sub(r"\1", text)
    parts = _BETWEEN_SIDES.split(text)
    return text.split() if len(parts) == 1 and len(text.split()) == 2 else parts


def faces_so_far(text: str, rules: Rules, dice: Pair) -> Faces:
    """What has been typed, whether or not it is a whole roll yet. The sides may throw so many `dice`."""
    parts = _sides(text)
    if len(text) > _LONGEST or len(parts) > 2 or not all(re.fullmatch(r"[\d\s,]*", part) for part in parts):
        raise InputError(f"{quoted(text)} is not a roll: type the attack, a space, then the defence, as in 641 54.")
    attack, defence = rules.attack.faces_of(dice[0]), rules.defence.faces_of(dice[1])
    if len(parts) == 2:
        return _faces(parts[0], attack), _faces(parts[1], defence)
    faces = _faces(parts[0], attack + defence)
    return faces[: dice[0]], faces[dice[0] :]


def check_not_too_many(faces: Faces, dice: Pair) -> None:
    for name, thrown, most in zip(("attacker", "defender"), faces, dice, strict=True):
        if len(thrown) > most:
            allowed = f"{most} {'die' if most == 1 else 'dice'}"
            raise InputError(f"The {name} may throw {allowed}, not {len(thrown)}. Enter ends a roll.")


def read(text: str, rules: Rules, dice: Pair) -> Faces:
    """A whole roll. Each side may have thrown up to so many `dice`, or fewer where the rules allow it."""
    attack, defence = faces_so_far(text, rules, dice)
    if len(_sides(text)) == 1 and len(text.split()) > 2 and len(attack + defence) < sum(dice):
        raise InputError(f"{quoted(text)} does not show where the defence begins: type one space, as in 64 54.")
    check_not_too_many((attack, defence), dice)
    for name, side, faces in (("attacker", rules.attack, attack), ("defender", rules.defence, defence)):
        if not faces:
            raise InputError(f"The {name}'s dice are missing: type the attack, a space, then the defence.")
        for face, size in zip(sorted(faces), sorted(side.faces_of(len(faces))), strict=True):
            if not 1 <= face <= size:
                raise InputError(f"The {name} cannot have thrown {quoted(face)}: that die shows 1 to {size}.")
    if len(defence) > len(attack) and (rules.defender_throws == "matched" or rules.attacker_must_match):
        raise InputError("Under these rules the defender never throws more dice than the attacker: check the faces.")
    return attack, defence
