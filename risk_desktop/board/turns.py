"""What the rules give at the end and the start of a turn: a card, the next player, and that player's income."""

from dataclasses import dataclass, replace

from risk_desktop.board.actions import EndTurn, SetTurn
from risk_desktop.board.board import Board, Tied
from risk_desktop.board.effects import apply, round_of
from risk_desktop.board.players import Player, PlayerId, Seat
from risk_desktop.board.winning import capitals


@dataclass(frozen=True)
class Income:
    held: int  # territories
    for_territories: int = 0
    continents: tuple[tuple[int, int], ...] = ()  # each that is held, with its bonus
    for_seat: int = 0  # in the first round, for playing late
    for_capitals: int = 0
    total: int = 0
    tied: tuple[Tied, ...] = ()
    is_capped: bool = False  # by the limit on the armies on the board


def room_for(board: Board, player: PlayerId, armies: int) -> int:
    """How many of these armies the player may still have on the board."""
    most = board.rules.most_armies
    return max(min(armies, most - board.armies_of(player)) if most else armies, 0)


def income_of(board: Board, player: PlayerId, *, first_round: bool = False) -> Income:
    """From the territories that are known to be that player's. A neutral has none."""
    rules, held = board.rules, len(board.territories_of(player))
    seats = [each.id for each in board.players if not each.neutral]
    if not held or player not in seats or (first_round and not rules.first_round_income):
        return Income(held)
    continents = tuple((each, board.map.continents[each].bonus) for each in board.continents_of(player))
    for_seat = rules.first_turn_bonus(len(seats), seats.index(player)) if first_round else 0
    for_capitals = rules.capital_income * sum(board.holdings[each].owner == player for each in capitals(board))
    earned = rules.territory_income(held) + sum(bonus for _, bonus in continents) + for_seat + for_capitals
    total = room_for(board, player, earned)
    tied = tuple(Tied(*each) for each in continents if each[1] > 0 and rules.bonus_stays_in_continent)
    fitting = tied if sum(each.armies for each in tied) <= total else ()
    return Income(
        held, rules.territory_income(held), continents, for_seat, for_capitals, total, fitting, total < earned
    )


def with_income(board: Board) -> Board:
    """The player in turn has their income to place."""
    income = income_of(board, board.turn, first_round=board.round == 1)
    return replace(board, to_place=income.total, tied=income.tied)


def is_income_untouched(board: Board) -> bool:
    """Whether the turn has only just begun, with the income of a board whose owners are all known."""
    return board.all_owners_known and with_income(board.with_turn(board.turn)) == board


def still_to_play(board: Board) -> list[Player]:
    """In the order of their next turns, with the player in turn last. Those who are out are skipped."""
    after = next((seat + 1 for seat, player in enumerate(board.players) if player.id == board.turn), 0)
    return [player for player in board.players[after:] + board.players[:after] if player in board.playing]


def next_player(board: Board) -> PlayerId:
    return next((player.id for player in still_to_play(board)), board.turn)


def next_turn_of(board: Board, player: PlayerId) -> Board:
    """The start of that player's next turn, if nothing changes until then."""
    return with_income(replace(apply(board, SetTurn(player)), round=round_of(board, player)))


def own_turn(board: Board) -> Board:
    """The turn that a user of the app asks about: this one, or while others play their own next."""
    if board.is_turn_here or board.winner:
        return board
    return next((next_turn_of(board, each.id) for each in still_to_play(board) if each.seat is Seat.HERE), board)


def has_earned_a_card(board: Board) -> bool:
    player = board.player(board.turn)
    return player is not None and board.conquests >= board.rules.conquests_for_a_card(player.sets)


def end_turn(board: Board) -> EndTurn:
    following, player = next_player(board), board.player(board.turn)
    income = income_of(board, following, first_round=round_of(board, following) == 1)
    draws = player is not None and has_earned_a_card(board) and board.rules.has_room_for_a_card(player.cards)
    return EndTurn(following, income.total, income.tied, draws)
