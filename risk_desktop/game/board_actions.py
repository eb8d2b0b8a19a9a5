"""What a player does to the board outside a battle. Each is one action, for the log and for Undo."""

from collections.abc import Iterable

from risk_desktop.engine.limits import InputError
from risk_desktop.game import turns
from risk_desktop.game.board import Board
from risk_desktop.game.events import Event, Marked, Placed, PlacingCounted, Seated, TurnPassed
from risk_desktop.game.players import MOST_PLAYERS, Colour, Player, free_colour, name_of
from risk_desktop.game.table import Table
from risk_desktop.language import _


def seating(board: Board, colour: Colour) -> tuple[str, list[Event]]:
    """The name of that colour's player, and what seats one if there is none."""
    seated = (each for each in board.players if each.name == name_of(colour) or each.colour is colour)
    if player := min(seated, key=lambda each: each.name != name_of(colour), default=None):
        return player.name, []
    if len(board.players) >= MOST_PLAYERS:
        raise InputError(_("There are {count} players.", count=len(board.players)), _("Take one out first."))
    return name_of(colour), [Seated((*board.players, Player(name_of(colour), colour)))]


def first_players(board: Board, count: int) -> tuple[Player, ...]:
    """So many, with those who are seated first."""
    players = [player for player in board.players if not player.neutral][:count]
    while len(players) < count:
        taken = [player.colour for player in players] + [each for each in Colour if board.player(name_of(each))]
        colour = free_colour("", taken)
        players.append(Player(name_of(colour), colour))
    return tuple(players)


def give(table: Table, territories: Iterable[int], owner: str | Colour | None) -> None:
    """To a player, to a colour that may have to be seated, or to nobody."""
    board = table.board
    name, seated = seating(board, owner) if isinstance(owner, Colour) else (owner, [])
    table.record(*seated, *(Marked(each, board.holdings[each]._replace(owner=name)) for each in territories))


def count(table: Table, territory: int, armies: int | None) -> None:
    """A count that is entered is no longer in doubt."""
    holding = table.board.holdings[territory]._replace(armies=armies, doubtful=False)
    table.record(Marked(territory, holding), editing=("armies", territory))


def confirm(table: Table, territories: Iterable[int]) -> None:
    """These counts are right as they stand."""
    table.record(*(Marked(each, table.board.holdings[each]._replace(doubtful=False)) for each in territories))


def begin_first_turn(table: Table) -> None:
    """Once every owner has been painted, the player in turn has an income."""
    board, game = table.board, table.game
    is_first = not game.fought and not any(
        isinstance(event, TurnPassed | PlacingCounted | Placed) for change in game.changes for event in change.events
    )
    if is_first and board.all_owners_known and not board.to_place and not board.round:
        income = turns.income_of(board, rules := board.rules(table.edition), board.turn)
        table.record(TurnPassed(board.turn, income.total, income.tied(rules)))
