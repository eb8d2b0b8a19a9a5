"""Choosing how a game is won, and each player's mission and capital. Each is one step for Undo."""

from dataclasses import replace

from risk_desktop.board import missions, winning
from risk_desktop.board.actions import SetMission, SetWinning
from risk_desktop.board.board import Board
from risk_desktop.board.players import PlayerId
from risk_desktop.board.winning import Winning
from risk_desktop.engine.rules.missions import Mission
from risk_desktop.session.table import Table

_SHORT_GAME = {4: 3, 5: 4, 6: 4}  # by the number of players: the capitals that win it


def choices(board: Board) -> list[Winning]:
    """Those that are commonly played with so many players, and the game's own."""
    conquest, by_missions, capitals = (winning.usual(board, by) for by in ("conquest", "missions", "capitals"))
    short = _SHORT_GAME.get(sum(not each.neutral for each in board.players), capitals.capitals)
    most_of_the_map = replace(conquest, territories=-(-7 * len(board.holdings) // 10))
    usual = conquest, by_missions, capitals, replace(capitals, capitals=short), most_of_the_map
    kept = (replace(each, lost_target=board.winning.lost_target) for each in usual)
    return [*dict.fromkeys([*kept, board.winning])]


def choose(table: Table, way: Winning) -> None:
    """Capitals go with the game for them."""
    board = table.board
    without = [] if way.by == "capitals" else [each.id for each in board.players if each.capital is not None]
    table.enter(SetWinning(way), *(action for each in without for action in missions.capital_chosen(board, each, None)))


def cards_for(board: Board, player: PlayerId) -> list[Mission]:
    """The deck, to pick from. One card stands for all that name the player's own colour or an absent one."""
    cards = (
        replace(each, eliminate=missions.ABSENT) if each.eliminate == player else each for each in missions.deck(board)
    )
    return sorted(dict.fromkeys(cards), key=lambda each: each.eliminate == missions.ABSENT)


def give_mission(table: Table, player: PlayerId, card: Mission, *, revealed: bool = False) -> None:
    """One that is met already is refused, unless it is `revealed` to win."""
    if seated := table.board.player(player):
        mission = winning.as_drawn(table.board, player, card)
        if not revealed:
            missions.check_mission(table.board, seated, mission)
        table.record(SetMission(player, mission))


def toggle_capital(table: Table, territory: int) -> None:
    """It becomes its owner's capital, or ceases to be anybody's."""
    board = table.board
    if former := next((each for each in board.players if each.capital == territory), None):
        table.enter(*missions.capital_chosen(board, former.id, None))
    elif owner := board.holdings[territory].owner:
        table.enter(*missions.capital_chosen(board, owner, territory))
