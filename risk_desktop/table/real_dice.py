"""Reading the faces of real dice as they are typed: "641 54", "6 4 1 v 5 4" or "64154"."""

import re

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.table.move import Pair

_LONGEST = 60
_BETWEEN_SIDES = re.compile(r"vs?\.?|[/|:;x-]", re.IGNORECASE)


def _faces(text: str, sizes: tuple[int, ...]) -> list[int]:
    words = re.findall(r"\d+", text)
    if max(sizes) > 9 and (len(words) > 1 or len(sizes) == 1):  # only there can two digits be one face
        return [int(word) for word in words]
    return [int(digit) for word in words for digit in word]


def _sides(text: str, attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[list[int], list[int]]:
    parts = _BETWEEN_SIDES.split(text)
    if len(parts) == 1 and len(text.split()) == 2:
        parts = text.split()
    if len(text) > _LONGEST or len(parts) > 2 or not all(re.fullmatch(r"[\d\s,]*", part) for part in parts):
        raise InputError(
            f"{quoted(text)} is not a roll: type the attack faces, a space, then the defence, as in 641 54."
        )
    if len(parts) == 2:
        return _faces(parts[0], attack), _faces(parts[1], defence)
    faces = _faces(text, attack + defence)
    return faces[: len(attack)], faces[len(attack) :]


def read(text: str, rules: Rules, dice: Pair) -> tuple[list[int], list[int]]:
    """The faces of both sides, who should have thrown `dice`. A look-first defender may throw just one."""
    attack, defence = _sides(text.strip(), rules.attack.faces_of(dice[0]), rules.defence.faces_of(dice[1]))
    for name, side, faces, due in (
        ("attacker", rules.attack, attack, dice[0]),
        ("defender", rules.defence, defence, 1 if rules.look_first and len(defence) == 1 else dice[1]),
    ):
        if len(faces) != due:
            fix = "type the missing faces, or choose fewer dice" if len(faces) < due else "check the faces"
            raise InputError(f"The {name} throws {due} {'die' if due == 1 else 'dice'}, not {len(faces)}: {fix}.")
        for face, size in zip(sorted(faces), sorted(side.faces_of(due)), strict=True):
            if not 1 <= face <= size:
                raise InputError(f"The {name} cannot have thrown {quoted(face)}: that die shows 1 to {size}.")
    return attack, defence
