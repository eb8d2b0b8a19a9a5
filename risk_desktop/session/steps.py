"""The next thing that a plan would have the player do, and doing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from risk_desktop.engine.rules.stop_rules import NEVER, StopRule
from risk_desktop.game.events import Moved, Placed, Traded
from risk_desktop.game.table import Table
from risk_desktop.game.terms import ALL_DICE, MostDice
from risk_desktop.session.focus import Aim, Ask, Fight, Spot
from risk_desktop.session.pointer import Pointer


@dataclass(frozen=True)
class Count:
    """Say how many armies stand there, as the plan rests on that."""

    territory: int


@dataclass(frozen=True)
class Trade:
    """A set of cards."""

    armies: int


@dataclass(frozen=True)
class Place:
    armies: Mapping[int, int]


@dataclass(frozen=True)
class Attack:
    source: int
    target: int
    stop: StopRule = NEVER
    dice: MostDice = ALL_DICE
    pause_at_defenders: int = 0


@dataclass(frozen=True)
class Fortify:
    """Or move into a conquest that has no armies yet."""

    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class EndTurn:
    pass


@dataclass(frozen=True)
class AskAgain:
    """The adviser's goal is over, and another is better than ending the turn."""


Step: TypeAlias = Count | Trade | Place | Attack | Fortify | EndTurn | AskAgain


def take(step: Step, table: Table, pointer: Pointer) -> None:
    """An attack is set up, and its dice are for the caller to throw."""
    goal = table.game.goal
    match step:
        case Count(territory):
            pointer.point_at(Spot(territory), goal)
        case Trade(armies):
            pointer.point_at(Aim() if goal else Ask(), goal)
            table.record(Traded(armies))
        case Place(armies):
            pointer.point_at(Aim(), goal)
            table.record(*(Placed(territory, added) for territory, added in armies.items()))
        case Attack(source, target, stop, dice, pause_at_defenders):
            pointer.focus = Fight()
            table.propose(source, target, stop, dice, pause_at_defenders)
        case Fortify(source, target, armies):
            pointer.point_at(Aim(), goal)
            table.record(Moved(source, target, armies))
        case EndTurn():
            pointer.next_turn()
        case AskAgain():
            pointer.ask()
