"""What the player in turn has pointed at as the purpose of the turn."""

from dataclasses import dataclass

from risk_desktop.board.players import NOBODY, PlayerId


@dataclass(frozen=True)
class Goal:
    """Those of its territories that are another's are to be taken. With `and_hold`, all of them are to be kept."""

    territories: frozenset[int]
    any_one: bool = False  # one of them will do
    and_hold: bool = False
    player: PlayerId = NOBODY  # whose territories they are, where the goal is to put that player out
    advised: str = ""  # the kind of the adviser's goal, where it is one of those
    enemy_places: int | None = None  # typed by the player. None counts it from the board
