"""Reading what people type: whole numbers, chances and routes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.plans.route import Territory
from risk_desktop.engine.rules.rules import Edition

_LONGEST_NUMBER = 40
_VERSUS = re.compile(r"(?<=[\d\s])(?:versus|vs?\.?)(?![^\W\d])", re.IGNORECASE)
_ALWAYS_GROUP = "_'\u2019 \u00a0\u202f"  # none of these is a decimal point anywhere


def _number(text: str, group: str) -> int | None:
    mark = f"[{re.escape(_ALWAYS_GROUP + group)}]"
    plain_or_grouped = rf"[+-]?(\d+|[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}})"
    if len(text) > _LONGEST_NUMBER or not re.fullmatch(plain_or_grouped, text):
        return None
    return int(re.sub(mark, "", text))


def whole(text: str, limit: Limit, group: str = ",") -> int:
    """A whole number within the limit. `group` separates thousands, and only thousands: "1,5" is not 15."""
    number = _number(text.strip(), group)
    return limit.check(text.strip() if number is None else number)


def sides(typed: Sequence[str]) -> list[str]:
    """The attacker's word, then the others, without the "v" or "vs" that may follow the first."""
    first, *rest = _VERSUS.split(" ".join(typed), maxsplit=1)
    first = first.strip()
    if rest and _number(first, ",") is not None:
        return [first, *filter(None, rest)]
    return list(typed)


def versus(typed: str | Sequence[str], attackers: Limit, defenders: Limit, group: str = ",") -> tuple[int, int]:
    """From "10v5", "10 v 5", "10 vs. 5" or "10 5", as one text or as the words of a command line."""
    text = typed if isinstance(typed, str) else " ".join(typed)
    words = [side.strip() for side in _VERSUS.split(text, maxsplit=1)]
    if len(words) == 1:
        words = list(typed) if not isinstance(typed, str) and len(typed) > 1 else text.split()
    first = whole(words[0] if words else "", attackers, group)
    if len(words) < 2 or not words[1]:
        raise InputError(f"{defenders.what} are missing: give both sides, as in {first:,} v 2.")
    second = whole(words[1], defenders, group)
    if len(words) > 2:
        raise InputError(
            f"{quoted(words[2].strip())} is one word too many: give two sides, as in {first:,} v {second:,}."
        )
    return first, second


def chance(text: str) -> float:
    """From 0.8, 0,8 or 80%."""
    found = re.fullmatch(r"(\d{1,9}(?:[.,]\d{0,30})?|[.,]\d{1,30})\s*(%?)", text.strip())
    value = Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else None
    if value is None or value > 1:
        raise InputError(f"The chance cannot be {quoted(text.strip())}: use 0 to 1, or a percentage, as in 0.8 or 80%.")
    return float(value)


@dataclass(frozen=True)
class Stop:
    """A territory as the player describes it."""

    defenders: int
    modifiers: tuple[str, ...] = ()
    leave: int = 1
    name: str = ""

    def all_modifiers(self, edition: Edition, everywhere: Iterable[str]) -> tuple[str, ...]:
        """Its own modifiers added to those of every territory. One that cannot repeat counts once."""
        shared = tuple(edition.modifier(name).name for name in everywhere)
        own = map(edition.modifier, self.modifiers)
        return shared + tuple(modifier.name for modifier in own if modifier.most > 1 or modifier.name not in shared)

    def territory(self, edition: Edition, everywhere: Iterable[str]) -> Territory:
        return Territory(self.defenders, edition.rules_with(self.all_modifiers(edition, everywhere)), self.leave)


def route(text: str, edition: Edition, group: str = ",") -> list[Stop]:
    """From "3 1 10:capital,wall". Commas may also stand between territories."""
    limit = edition.rules.army_limit("Defenders", plan=True)
    stops: list[Stop] = []
    for word in re.findall(r"[^ \t\r\n;]+", text):
        numbers, _, after = word.strip(",").partition(":")
        counts = [numbers] if _number(numbers, group) is not None else numbers.split(",")
        if len(counts) == 2:  # "1,5" may be one and a half, so it is not guessed at
            counts = [numbers]
        if numbers or after:
            modifiers = tuple(edition.modifier(name).name for name in after.split(",") if name)
            edition.rules_with(modifiers)
            stops += [Stop(whole(count, limit, group)) for count in counts[:-1]]
            stops.append(Stop(whole(counts[-1], limit, group), modifiers))
    if stops:
        limits.TERRITORIES.check(len(stops))
    return stops


def route_text(stops: Iterable[Stop]) -> str:
    """What `route` reads back."""
    return " ".join(f"{stop.defenders}:{','.join(stop.modifiers)}".rstrip(":") for stop in stops)
