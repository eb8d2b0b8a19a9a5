"""Reading the faces of real dice as they are typed or pasted: "641 54", "6 4 1 v 5 4", "[6, 4, 1] [5, 4]", "64154".

Every die on the table is typed and counted here, bonus dice too. A 1 that is thrown again is typed as what it became.
"""

import re

from risk_desktop.board.terms import Pair
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.rules import Rules, Side
from risk_desktop.language import N_, _, ngettext

Faces = tuple[list[int], list[int]]  # the attacker's, then the defender's

_LONGEST = 60
_BETWEEN_SIDES = re.compile(r"vs?\.?|[/|:;x-]", re.IGNORECASE)
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def most_faces(rules: Rules) -> int:
    """Of the largest die on either side."""
    return max(rules.attack.faces_of(rules.attack.dice) + rules.defence.faces_of(rules.defence.dice))


def sizes(side: Side, thrown: int) -> tuple[int, ...]:
    """How many faces each die has, when a side throws so many in all."""
    return side.faces_of(max(thrown - side.bonus_dice, 0))


def as_typed(faces: Faces, rules: Rules) -> str:
    """Text that reads as these faces, and that more can be typed after."""
    after_each = "," if most_faces(rules) > 9 else ""
    return " ".join("".join(f"{face}{after_each}" for face in side) for side in faces if side)


def _faces(text: str, dice: tuple[int, ...]) -> list[int]:
    words = re.findall(r"\d+", text)
    if max(dice) > 9 and ("," in text or len(words) > 1 or len(dice) == 1):  # only there can two digits be one face
        return [int(word) for word in words]
    return [int(digit) for word in words for digit in word]


def _sides(text: str) -> list[str]:
    """Two parts where the text shows where the defence begins, and otherwise one."""
    if len(lists := _BRACKETED.findall(text)) == 2 and not re.search(r"\d", _BRACKETED.sub("", text)):
        return lists
    text = _BRACKETED.sub(r"\1", text)
    parts = _BETWEEN_SIDES.split(text)
    return text.split() if len(parts) == 1 and len(text.split()) == 2 else parts


def _how_to_type() -> str:
    return _("Type the attack, a space, then the defence, as in 641 54.")


def faces_so_far(text: str, rules: Rules, dice: Pair) -> Faces:
    """What has been typed, whether or not it is a whole roll yet. The sides may throw so many `dice`."""
    parts = _sides(text)
    if len(text) > _LONGEST or len(parts) > 2 or not all(re.fullmatch(r"[\d\s,]*", part) for part in parts):
        raise InputError(_("{text} is not a roll.", text=quoted(text)), _how_to_type())
    attack, defence = sizes(rules.attack, dice[0]), sizes(rules.defence, dice[1])
    if len(parts) == 2:
        return _faces(parts[0], attack), _faces(parts[1], defence)
    faces = _faces(parts[0], attack + defence)
    return faces[: dice[0]], faces[dice[0] :]


def check_not_too_many(faces: Faces, dice: Pair) -> None:
    attack, defence = map(len, faces)
    if attack > dice[0]:
        cause = ngettext(
            "The attacker may throw {count} die, not {thrown}.",
            "The attacker may throw {count} dice, not {thrown}.",
            dice[0],
            thrown=attack,
        )
        raise InputError(cause, _("Enter ends a roll."))
    if defence > dice[1]:
        cause = ngettext(
            "The defender may throw {count} die, not {thrown}.",
            "The defender may throw {count} dice, not {thrown}.",
            dice[1],
            thrown=defence,
        )
        raise InputError(cause, _("Enter ends a roll."))


def _check_side(side: Side, faces: list[int], missing: str, impossible: str) -> None:
    """`missing` and `impossible` are the causes to give, marked with `N_`."""
    if not faces:
        raise InputError(_(missing), _how_to_type())
    if len(faces) <= side.bonus_dice:
        raise InputError(_(missing), _("With the bonus dice there are at least {least}.", least=side.bonus_dice + 1))
    for face, size in zip(sorted(faces), sorted(sizes(side, len(faces))), strict=True):
        if face == 1 and side.rerolls_ones:
            raise InputError(_("Under these rules a 1 is thrown again."), _("Type what it shows then."))
        if not 1 <= face <= size:
            raise InputError(_(impossible, face=quoted(face)), _("That die shows 1 to {faces}.", faces=size))


def read(text: str, rules: Rules, dice: Pair) -> Faces:
    """A whole roll. Each side may have thrown up to so many `dice`, or fewer where the rules allow it."""
    attack, defence = faces_so_far(text, rules, dice)
    if len(_sides(text)) == 1 and len(text.split()) > 2 and len(attack + defence) < sum(dice):
        cause = _("{text} does not show where the defence begins.", text=quoted(text))
        raise InputError(cause, _("Type one space, as in 64 54."))
    check_not_too_many((attack, defence), dice)
    causes = N_("The attacker's dice are missing."), N_("The attacker cannot have thrown {face}.")
    _check_side(rules.attack, attack, *causes)
    causes = N_("The defender's dice are missing."), N_("The defender cannot have thrown {face}.")
    _check_side(rules.defence, defence, *causes)
    more = len(defence) - rules.defence.bonus_dice > len(attack) - rules.attack.bonus_dice
    if more and (rules.defender_throws == "matched" or rules.attacker_must_match):
        cause = _("Under these rules the defender never throws more dice than the attacker.")
        raise InputError(cause, _("Check the faces."))
    return attack, defence
