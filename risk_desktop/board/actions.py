"""What a player can do or enter.

An action holds its own figures, such as a turn's income. So a saved game replays to the same board under any later
rules.
"""

from dataclasses import dataclass
from typing import TypeAlias

from risk_desktop.board.board import Board, Holding, Tied
from risk_desktop.board.players import Player, PlayerId, Symbol
from risk_desktop.board.winning import Winning
from risk_desktop.engine.rules.missions import Mission
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import NEVER, StopRule
from risk_desktop.engine.rules.turn_rules import Cards, Reach

# What the player in turn does


@dataclass(frozen=True)
class Trade:
    """Three cards for these armies."""

    armies: int
    pictured: int = 0  # more, for a card that shows one of the player's own territories
    placed: int = 0  # of them all, those that had been entered on the board before the trade was
    symbols: tuple[Symbol, ...] = ()  # of the three, where they are known


@dataclass(frozen=True)
class Place:
    armies: tuple[tuple[int, int], ...]  # (territory, armies)


@dataclass(frozen=True)
class Attack:
    """Roll until the battle ends, the stop rule says so, or the target is down to so many. `Fought` is its result."""

    source: int
    target: int
    dice: int | None = None  # the most to throw; None for all that are allowed
    stop: StopRule = NEVER
    until_defenders: int = 0


@dataclass(frozen=True)
class MoveIn:
    """Into the conquest that has no armies yet."""

    armies: int


@dataclass(frozen=True)
class Fortify:
    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class EndTurn:
    following: PlayerId  # whose turn begins, with this income
    income: int = 0
    tied: tuple[Tied, ...] = ()
    card: bool = False  # whether the turn that ends draws one


Play: TypeAlias = Trade | Place | Attack | MoveIn | Fortify | EndTurn

# What the dice and the rules do


@dataclass(frozen=True)
class Fought:
    """What is left on the two territories of a battle. With no armies on the target, it is conquered."""

    source: int
    target: int
    on_source: int
    on_target: int
    may_move_in: tuple[int, int] = (0, 0)  # the fewest and the most
    carried: tuple[str, ...] = ()  # the modifiers that go along into a conquest
    staying: tuple[str, ...] = ()  # those that stay on it
    thrown: bool = True  # and not a corrected count or a retreat


@dataclass(frozen=True)
class Discard:
    """The hand of the player in turn is cut."""

    kept: int
    hand: tuple[Symbol, ...] = ()  # those that are kept, where the app deals them


@dataclass(frozen=True)
class Draw:
    """The app deals a player the symbols of cards that they have been counted."""

    player: PlayerId
    symbols: tuple[Symbol, ...]


# What anybody enters or corrects


@dataclass(frozen=True)
class Result:
    """What now stands on a territory, as the outcome of play that was not entered step by step.

    More armies for the player in turn use up those to place, and a territory that passes to them is a conquest.
    """

    territory: int
    owner: PlayerId | None
    armies: int | None = None  # None leaves the count, or is 1 on a conquest


@dataclass(frozen=True)
class SetBoard:
    """A whole board takes the place of the last: one that was dealt, copied, or opened from a file."""

    board: Board


@dataclass(frozen=True)
class SetPlayers:
    """Who plays, in the order of their turns. The territories of a player who has left have no owner."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class SetHolding:
    """A correction, from which nothing follows."""

    territory: int
    holding: Holding


@dataclass(frozen=True)
class SetTurn:
    """It is really this player's turn. Nothing is earned by that."""

    player: PlayerId


@dataclass(frozen=True)
class SetCards:
    player: PlayerId
    cards: int


@dataclass(frozen=True)
class SetHand:
    """The symbols that a player has named. They have at least so many cards."""

    player: PlayerId
    hand: tuple[Symbol, ...]


@dataclass(frozen=True)
class SetToPlace:
    armies: int
    tied: tuple[Tied, ...] | None = None  # None keeps those that are


@dataclass(frozen=True)
class SetRules:
    """The choices that hold for the whole game, from now on."""

    edition: Edition
    cards: Cards | None
    fortify: Reach | None
    modifiers: tuple[str, ...]

    @staticmethod
    def of(board: Board) -> "SetRules":
        """Those that it has, to change one of."""
        return SetRules(board.edition, board.cards, board.fortify, board.modifiers)


@dataclass(frozen=True)
class SetWinner:
    player: PlayerId


@dataclass(frozen=True)
class SetWinning:
    """How the game is won, from now on."""

    winning: Winning


@dataclass(frozen=True)
class SetMission:
    player: PlayerId
    mission: Mission | None


@dataclass(frozen=True)
class SetCapital:
    player: PlayerId
    territory: int | None


@dataclass(frozen=True)
class SetTruce:
    """It begins or ends, for both."""

    players: tuple[PlayerId, PlayerId]
    holds: bool


Correction: TypeAlias = (
    SetBoard | SetPlayers | SetHolding | SetTurn | SetCards | SetHand | SetToPlace | SetRules | SetWinner
) | (SetWinning | SetMission | SetCapital | SetTruce)
Action: TypeAlias = Play | Fought | Discard | Draw | Result | Correction


def moving(board: Board, source: int, target: int, armies: int) -> MoveIn | Fortify:
    """What it is on this board to move armies from one territory to another."""
    is_moving_in = board.moving_in is not None and board.moving_in[:2] == (source, target)
    return MoveIn(armies) if is_moving_in else Fortify(source, target, armies)


def is_conquest(board: Board, action: object) -> bool:
    """Whether it is a result by which a territory passes from another player to the one in turn."""
    return (
        isinstance(action, Result)
        and action.owner == board.turn
        and board.holdings[action.territory].owner not in (None, board.turn)
    )
