"""The battle that follows another, and what carries over into it."""

from collections.abc import Sequence
from dataclasses import replace

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.battle import Battle
from risk_desktop.game.board import Board
from risk_desktop.game.players import NOBODY, Names, Player
from risk_desktop.game.terms import Pair, Terms

NO_ARMIES: Pair = (0, 1)  # one on each territory: the player has yet to set them


def seated(names: Names, players: Sequence[Player]) -> Names:
    """These two, with a player who is at the table in the place of any who is not."""
    present = [player.name for player in players]
    attacker = names[0] if names[0] in present else next(iter(present), "")
    others = [name for name in present if name != attacker]
    return attacker, names[1] if names[1] in others else next(iter(others), "")


def upcoming(battle: Battle, edition: Edition) -> Battle:
    """The battle itself while it is being set up. Otherwise the same attacker's next, from the same territory."""
    if not battle.moves:
        return battle
    try:
        terms = Terms.of(edition, battle.terms.attackers_modifiers if battle.terms.is_under(edition) else ())
    except InputError:  # house rules whose modifiers are legal only together
        terms = Terms.of(edition)
    return Battle((battle.on_the_board[0] - 1, max(battle.armies[1], 1)), terms, battle.names)


def onward(battle: Battle, edition: Edition) -> Battle:
    """From the conquered territory, with those who moved in."""
    return replace(upcoming(battle, edition), start=(battle.moved_in - 1, 1), territories=(battle.territories[1], ""))


def with_attacker(battle: Battle, name: str) -> Battle:
    """Without the modifiers of the attacker before."""
    staying = (each for each in battle.terms.modifiers if each not in battle.terms.attackers_modifiers)
    return replace(battle, names=(name, battle.names[1]), terms=battle.terms.with_modifiers(staying))


def swapped(battle: Battle, edition: Edition) -> Battle:
    """The defender strikes back, with the armies that now stand. After a conquest, it is at those who moved in."""
    (here, there), (attacker, defender), (source, target) = battle.on_the_board, battle.names, battle.territories
    if battle.conquered:
        return Battle((battle.start[1] - 1, there), Terms.of(edition), (defender, attacker), NOBODY)
    places = NOBODY if battle.on_board else (target, source)
    return Battle((there - 1, here), Terms.of(edition), (defender, attacker), places)


def of_next_turn(battle: Battle, edition: Edition, attacker: str) -> Battle:
    """Armies that were typed and not fought with stay. Those of a battle that was fought are not this player's."""
    start = NO_ARMIES if battle.moves or battle.on_board else battle.start
    defender = battle.names[0] if battle.names[1] == attacker else battle.names[1]
    return Battle(start, Terms.of(edition), (attacker, defender))


def on_the_board(board: Board, edition: Edition, source: int, target: int) -> Battle | None:
    """The battle between two territories as they stand. None where a count is unknown, or both are one player's."""
    here, there = board.holdings[source], board.holdings[target]
    if not (here.armies and there.armies) or (here.owner or board.turn) == there.owner:
        return None
    try:
        terms = Terms.of(edition, edition.in_battle(board.modifiers, here.modifiers, there.modifiers))
    except InputError:  # modifiers that do not go together
        terms = Terms.of(edition)
    others = (near for near in board.map.neighbours[source] if near != target)
    return Battle(
        (here.armies - 1, there.armies),
        terms,
        (here.owner or board.turn, there.owner or ""),
        (board.map.territories[source], board.map.territories[target]),
        on_board=True,
        exposed=any(board.holdings[near].owner != here.owner for near in others),
    )
