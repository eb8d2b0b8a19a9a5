"""How something outside the table, such as a plan on a map, sets battles up and follows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from risk_desktop.game.battle import Battle
from risk_desktop.game.players import NOBODY, Names
from risk_desktop.game.terms import Pair, Terms


@dataclass(frozen=True)
class Setup:
    """A battle to begin, between the players who are at the table."""

    armies: Pair  # attackers and defenders
    terms: Terms
    territories: Names = NOBODY
    tag: str = ""  # any text by which a guide will know the battle. It is saved with the game
    pause_at_defenders: int = 0  # it also pauses once so many defenders or fewer are left


class Guide(Protocol):
    def follow(self, battles: Sequence[Battle]) -> None:
        """Told after every change: the tagged battles in which a move stands, then the one on the table if tagged."""

    def next_battle(self) -> Setup | None:
        """Asked when the player goes on from a tagged battle. None where the plan has no more."""
