"""The battle that follows another, and what carries over into it."""

from collections.abc import Sequence
from dataclasses import replace

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.battle import Battle
from risk_desktop.game.players import NOBODY, Names, Player
from risk_desktop.game.terms import Terms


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
        terms = Terms.of(edition, battle.terms.attackers_modifiers if battle.terms.edition == edition else ())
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
    return Battle((there - 1, here), Terms.of(edition), (defender, attacker), (target, source))


def of_next_turn(battle: Battle, edition: Edition, players: Sequence[Player]) -> Battle:
    order, (attacker, defender) = [player.name for player in players] or [""], battle.names
    following = order[(order.index(attacker) + 1) % len(order)] if attacker in order else order[0]
    names = following, attacker if defender == following else defender
    return Battle(upcoming(battle, edition).start, Terms.of(edition), names)
