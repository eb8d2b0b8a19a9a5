"""The battle that follows another, and what carries over into it."""

from dataclasses import replace

from risk_desktop.board.board import Board
from risk_desktop.board.players import NOBODY
from risk_desktop.board.terms import Pair, Terms
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.battle import Battle, Sides

FIRST_ARMIES: Pair = (10, 7)
NO_ARMIES: Pair = (0, 1)  # one on each territory: the player has yet to set them


def seated(sides: Sides, board: Board) -> Sides:
    """These two, with a player who is at the table in the place of any who is not."""
    present = [player.id for player in board.players]
    attacker = sides[0] if sides[0] in present else next(iter(present), NOBODY)
    others = [player for player in present if player != attacker]
    return attacker, sides[1] if sides[1] in others else next(iter(others), NOBODY)


def first(board: Board) -> Battle:
    return Battle(FIRST_ARMIES, Terms(board.edition), seated((board.turn, NOBODY), board))


def upcoming(battle: Battle, edition: Edition) -> Battle:
    """The battle itself while it is being set up. Otherwise the same attacker's next, from the same territory."""
    if not battle.moves:
        return battle
    terms = Terms.at_best(edition, battle.terms.attackers_modifiers if battle.terms.is_under(edition) else ())
    return Battle((battle.on_the_board[0] - 1, max(battle.armies[1], 1)), terms, battle.players)


def under(battle: Battle, edition: Edition) -> Battle:
    """With that edition's dice for its next move."""
    is_under = battle.terms.is_under(edition)
    return battle if is_under else replace(battle, terms=Terms.of(edition, (), battle.terms.stop))


def onward(battle: Battle, edition: Edition) -> Battle:
    """From the conquered territory, with those who moved in."""
    return replace(upcoming(battle, edition), start=(battle.moved_in - 1, 1), territories=(battle.territories[1], ""))


def swapped(battle: Battle, edition: Edition) -> Battle:
    """The defender strikes back, with the armies that now stand. After a conquest, it is at those who moved in."""
    (here, there), (attacker, defender), (source, target) = battle.on_the_board, battle.players, battle.territories
    if battle.conquered:
        return Battle((battle.start[1] - 1, there), Terms(edition), (defender, attacker))
    places = ("", "") if battle.on_board else (target, source)
    return Battle((there - 1, here), Terms(edition), (defender, attacker), places)


def sides_in_turn(battle: Battle, board: Board) -> Sides:
    """The player in turn attacks. If that is the defender, the two change places."""
    return board.turn, battle.players[0] if battle.players[1] == board.turn else battle.players[1]


def of_next_turn(battle: Battle, board: Board) -> Battle:
    """Armies that were typed and not fought with stay. Those of a battle that was fought are not this player's."""
    start = NO_ARMIES if battle.moves or battle.on_board else battle.start
    return Battle(start, Terms(board.edition), sides_in_turn(battle, board))


def on_the_board(board: Board, source: int, target: int) -> Battle | None:
    """The battle between two territories as they stand. None where a count is unknown, or both are one player's."""
    here, there = board.holdings[source], board.holdings[target]
    if not (here.armies and there.armies) or (here.owner or board.turn) == there.owner:
        return None
    return Battle(
        (here.armies - 1, there.armies),
        Terms.between(board, source, target),
        (here.owner or board.turn, there.owner or NOBODY),
        (board.map.territories[source], board.map.territories[target]),
        on_board=True,
        exposed=board.borders_an_enemy(source, besides=target),
    )
