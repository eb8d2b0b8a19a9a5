"""Who is winning, and who is likely to hold a set."""

from risk_desktop.board.board import Board
from risk_desktop.board.players import PlayerId
from risk_desktop.board.turns import next_player
from risk_desktop.engine.adviser import cards, judge
from risk_desktop.engine.adviser.goals import Goals
from risk_desktop.engine.adviser.plans import placed
from risk_desktop.search.view import view_of


def standings(board: Board) -> dict[PlayerId, float]:
    """Each player's estimated chance to win, if all are equally good. Empty unless the whole board is known."""
    if not board.is_whole or not board.playing:
        return {}
    found = {player.id: 0.0 for player in board.players if not player.neutral}
    if board.winner:
        return found | {board.winner: 1.0}
    if all(player.id != board.turn for player in board.playing):
        board = board.with_turn(next_player(board))
    view = view_of(board)
    position, has_attacked = view.position, bool(board.conquests or board.fortified)
    if has_attacked and position.pools:
        position = placed(position, next(Goals(view.setting, position).stays()))
    chances = judge.chances(view.setting, [position], judge.fitted_weights(), None if has_attacked else board.to_place)
    return found | dict(zip(view.players, chances[:, 0].tolist(), strict=True))


def set_chance(board: Board, hand: int) -> float:
    """The chance that so many unseen cards hold a set."""
    needs_a_pair = bool(board.rules.fixed_sets.wild_and_pair)
    return cards.set_chance(hand, len(board.map.territories), wild_needs_a_pair=needs_a_pair)
