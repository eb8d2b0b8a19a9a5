"""Entering who plays and who owns what. Each is one step, for the log and for Undo."""

from collections.abc import Iterable

from risk_desktop.board import turns
from risk_desktop.board.actions import Action, SetBoard, SetHolding, SetPlayers, SetToPlace
from risk_desktop.board.board import Board
from risk_desktop.board.players import MOST_PLAYERS, Colour, Player, PlayerId, free_colour, name_of, with_ids
from risk_desktop.engine.limits import InputError
from risk_desktop.language import _
from risk_desktop.session.table import Table


def seating(board: Board, colour: Colour) -> tuple[PlayerId, list[Action]]:
    """That colour's player, and what seats one if there is none."""
    seated = (each for each in board.players if each.name == name_of(colour) or each.colour is colour)
    if player := min(seated, key=lambda each: each.name != name_of(colour), default=None):
        return player.id, []
    if len(board.players) >= MOST_PLAYERS:
        raise InputError(_("There are {count} players.", count=len(board.players)), _("Take one out first."))
    players = with_ids([*board.players, Player(name_of(colour), colour)], board.everybody)
    return players[-1].id, [SetPlayers(players)]


def first_players(board: Board, count: int) -> tuple[Player, ...]:
    """So many, with those who are seated first."""
    players = [player for player in board.players if not player.neutral][:count]
    named = [colour for colour in Colour if any(player.name == name_of(colour) for player in board.players)]
    while len(players) < count:
        colour = free_colour("", [player.colour for player in players] + named)
        players.append(Player(name_of(colour), colour))
    return tuple(players)


def give(table: Table, territories: Iterable[int], owner: PlayerId | Colour | None) -> None:
    """To a player, to a colour that may have to be seated, or to nobody."""
    board = table.board
    player, seated = seating(board, owner) if isinstance(owner, Colour) else (owner, [])
    table.record(*seated, *(SetHolding(each, board.holdings[each]._replace(owner=player)) for each in territories))


def confirm(table: Table, territories: Iterable[int]) -> None:
    """These counts are right as they stand."""
    table.record(*(SetHolding(each, table.board.holdings[each]._replace(doubtful=False)) for each in territories))


def begin_first_turn(table: Table) -> None:
    """Once every owner has been entered, and before anything is played, the player in turn has an income."""
    board, game = table.board, table.game
    is_counted = board.to_place or any(isinstance(action, SetToPlace) for action in game.actions[: game.place])
    if board.all_owners_known and board.round <= 1 and not (is_counted or board.attacked or game.has_been_played):
        table.record(SetBoard(turns.with_income(board)))
