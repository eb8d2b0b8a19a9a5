"""What ends a stalemate.

Careful players can pile up armies for ever, as whoever strikes first helps a third. A game without an end is won by
nobody. So once the armies on the board dwarf what a round brings, the rivals' losses count for more than the judge
says. That grows with every round, and the leader, who can best afford it, strikes first.
"""

from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET

_PATIENT_ROUNDS = 7  # of everybody's income and cards, standing on the board
_MOST_IMPATIENCE = 4.0


def impatience(setting: Setting, position: Position) -> float:
    """My odds count as multiplied by this power of the factor by which my rivals' armies shrink."""
    if not setting.all_owners_known or len(position.cards) < 3:
        return 0.0
    players, rules = range(len(position.cards)), setting.rules
    income = sum(rules.territory_income(position.owners.count(player)) for player in players)
    income += sum(max(each.bonus, 0) for each in setting.map.continents if position.holder(each.territories) >= ME)
    cards = sum(position.set_value(rules, player) for player in players) / CARDS_IN_A_SET
    return min(max(sum(position.armies) / max(income + cards, 1) - _PATIENT_ROUNDS, 0.0), _MOST_IMPATIENCE)


def rival_armies(position: Position) -> float:
    return 1 + sum([armies for armies, owner in zip(position.armies, position.owners, strict=True) if owner > ME])
