"""When the attacker gives a war up. A war has one stop rule."""

from dataclasses import dataclass
from enum import StrEnum

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError
from risk_desktop.language import _


class StopKind(StrEnum):
    """The values are stored in settings and in the log of games, so they never change."""

    NEVER = "never"
    RETREAT = "retreat"  # once so many attackers or fewer are left
    KEEP = "keep"  # so many attackers are held back: they never throw or fall
    OUTNUMBERED = "outnumbered"  # before any roll with fewer attackers than defenders
    BELOW = "below"  # before any roll where fighting to the end has less than a chance


@dataclass(frozen=True)
class StopRule:
    """A figure that its kind does not use is dropped, and a limit of 0 is `NEVER`, so equal rules compare equal."""

    kind: StopKind = StopKind.NEVER
    attackers: int = 0  # for RETREAT and KEEP
    chance: float = 0.0  # for BELOW

    def __post_init__(self) -> None:
        limit = {StopKind.RETREAT: limits.RETREAT, StopKind.KEEP: limits.KEEP}.get(self.kind)
        object.__setattr__(self, "attackers", limit.check(self.attackers) if limit else 0)
        object.__setattr__(self, "chance", float(self.chance) if self.kind is StopKind.BELOW else 0.0)
        if not 0 <= self.chance < 1:
            cause = _("The chance to stop at cannot be {percent}%.", percent=f"{self.chance * 100:g}")
            raise InputError(cause, _("Use less than 100%."))
        if self.kind is not StopKind.OUTNUMBERED and not (self.attackers or self.chance):
            object.__setattr__(self, "kind", StopKind.NEVER)

    @property
    def retreat_at(self) -> int:
        return self.attackers if self.kind is StopKind.RETREAT else 0

    @property
    def kept(self) -> int:
        return self.attackers if self.kind is StopKind.KEEP else 0

    @property
    def while_fighting(self) -> "StopRule":
        """The rule that is left once any attackers who are held back have been set aside."""
        return NEVER if self.kept else self

    @property
    def watches_both_sides(self) -> bool:
        return self.kind in (StopKind.OUTNUMBERED, StopKind.BELOW)


NEVER = StopRule()


def retreat_at(attackers: int) -> StopRule:
    return StopRule(StopKind.RETREAT, attackers)


def keep(attackers: int) -> StopRule:
    return StopRule(StopKind.KEEP, attackers)
