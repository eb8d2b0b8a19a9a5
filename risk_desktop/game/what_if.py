"""A what-if: a new game that begins with a board of another, and can give nothing of that game away."""

from dataclasses import replace
from random import SystemRandom

from risk_desktop.board import missions, turns
from risk_desktop.board.board import Board
from risk_desktop.board.players import NOBODY, Player, PlayerId, Seat
from risk_desktop.game import next_battle
from risk_desktop.game.game import Game


def _user(board: Board) -> PlayerId:
    """The only player who uses the app, or else the one whose turn is next."""
    users = [each.id for each in board.players if each.seat is Seat.HERE and not each.neutral]
    asking = users[0] if len(users) == 1 else turns.own_turn(board).turn
    return asking if asking in users else NOBODY


def what_if(game: Game, after: int | None = None) -> Game:
    """From the board `after` so many turns, or else the present one.

    It has dice and a deck of its own, and all secrets but the user's are dealt anew. Nobody is across the table.
    """
    now, user, boards = game.board, _user(game.board), game.turns
    board, after = (now, len(boards) - 1) if after is None else (boards[after].with_names_of(now), after)

    def seated(player: Player) -> Player:
        """A mission may have been given only later."""
        later = now.player(player.id) or player
        mission = (player.mission or later.mission) if player.id == user else None
        seat = Seat.HERE if later.seat is Seat.ACROSS else later.seat
        return replace(player, mission=mission, seat=seat, level=later.level)

    board = missions.seen_by(board, user)
    board = replace(board, players=tuple(map(seated, board.players)))
    if board.winning.by == "missions":
        board = missions.with_missions_dealt(board, [each for each in board.playing if each.id != user], SystemRandom())
    copy = Game(board, next_battle.first(board), deals_cards=game.deals_cards, copied_at=(game.copied_at or 1) + after)
    for draw in copy.next_cards():
        copy.append(draw)
    return replace(copy, start=copy.board)
