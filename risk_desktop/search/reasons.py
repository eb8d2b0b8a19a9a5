"""Why one plan comes before another.

The judge gives a figure and no words. So the positions that two plans end in are compared in the things that a player
would name, and the reason is the difference that is worth most. The worths are rough, in armies, and choose only the
words: never the order.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.engine.curves import chance_of_odds
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.search.choices import Chooser
from risk_desktop.search.judge import network
from risk_desktop.search.positions import Positions

_TURNS_OF_BONUS = 3  # that a continent which is kept is worth
_NOTICEABLE = 0.05  # a difference between two chances
_MUCH_LESS = 0.15  # a difference that is worth a warning
_GRAVE = 0.1  # a chance of being eliminated


class Outlook(NamedTuple):
    """What the player in turn has come to on a position, and what the coming round holds."""

    losses: int  # armies, if it succeeds; and at least 1 with a battle
    earns_card: bool
    gain: float  # the worth of the cards, the income and the land that were won, and of the bonus that rivals lost
    armies: float  # that they have
    keeps: dict[int, float]  # for each of their continents, the chance to have it still at their next turn
    danger: float  # of being eliminated before then
    hunter: PlayerId  # by whom, most likely
    hunt: float  # the chance to eliminate a rival next turn
    prey: PlayerId


class Edge(Enum):
    """What one plan has over another. The comments say what a reason's two figures are."""

    GAIN = auto()  # what its goal brings
    PLACING = auto()  # its armies stand better
    LATER_TRADE = auto()  # it takes no card, where sets grow in worth
    CHEAPER = auto()  # losses
    SURER = auto()  # chances to deliver
    KEEPS = auto()  # chances to keep the continent
    SAFER = auto()  # chances that the player eliminates me
    HUNT = auto()  # chances that I eliminate the player next turn


class Reason(NamedTuple):
    edge: Edge
    own: float = 0.0
    other: float = 0.0
    subject: int = 0  # the continent or the player


def outlooks(chooser: Chooser, ends: Positions, passed: Positions) -> list[Outlook]:
    """For positions after the turn's battles, and the same once the turn has ended."""
    setting, start, players = chooser.setting, chooser.position, [*chooser.packed.players, NOBODY, NOBODY]
    geo, found = setting.geography, network.all_features(setting, chooser.filled(passed))
    verdict = network.verdict(chooser.weights, found)
    keeps, rivals = chance_of_odds(verdict.keeps), found.alive * setting.all_owners_known
    eliminations = chance_of_odds(verdict.eliminations) * rivals[:, None] * rivals
    dangers, hunts = eliminations[1:, 0], eliminations[0, 1:]
    before, after = ((geo.members @ each.owned.astype(np.float32) == geo.sizes) for each in (start, ends))
    armies, had = (ends.armies * ends.mine).sum(axis=0), (start.armies * start.mine).sum() + start.pools.sum()
    earns_card = (ends.to_card == 0) & (start.to_card > 0)
    cards = (start.cards[1:] - ends.cards[1:]).sum(axis=0) + earns_card
    gains = cards * setting.set_values(start.sets[0] + 1) / CARDS_IN_A_SET + (ends.mine & ~start.mine).sum(axis=0) / 2
    gains += geo.bonuses @ (_TURNS_OF_BONUS * keeps * (after[0] & ~before[0]) + (before[1:] & ~after[1:]).any(axis=0))
    return [
        Outlook(
            max(round(float(had - armies[each])), int((ends.mine[:, each] > start.mine[:, 0]).any())),
            bool(earns_card[each]),
            float(gains[each]),
            float(armies[each]),
            {int(held): float(keeps[held, each]) for held in (after[0, :, each] & (geo.bonuses > 0)).nonzero()[0]},
            float(1 - (1 - dangers[:, each]).prod()),
            players[1 + int(dangers[:, each].argmax())] if len(dangers) else NOBODY,
            float(hunts[:, each].max(initial=0)),
            players[1 + int(hunts[:, each].argmax())] if len(hunts) else NOBODY,
        )
        for each in range(len(ends))
    ]


def _prospects(chooser: Chooser, own: Outlook, other: Outlook) -> Iterator[tuple[float, Reason]]:
    """The ways in which the coming round looks better, each with its worth."""
    for continent in own.keeps.keys() & other.keeps.keys():
        if (more := own.keeps[continent] - other.keeps[continent]) > _NOTICEABLE:
            worth = more * chooser.packed.board.map.continents[continent].bonus * _TURNS_OF_BONUS
            yield worth, Reason(Edge.KEEPS, own.keeps[continent], other.keeps[continent], continent)
    if (less := other.danger - own.danger) > _NOTICEABLE / 2:
        yield less * own.armies, Reason(Edge.SAFER, own.danger, other.danger, other.hunter)
    if (more := own.hunt - other.hunt) > _NOTICEABLE:
        yield more * own.armies / 2, Reason(Edge.HUNT, own.hunt, other.hunt, own.prey)


def edge_of(chooser: Chooser, own: Outlook, other: Outlook, chances: tuple[float, float] = (1, 1)) -> Reason:
    """What puts one plan above another, with their chances to deliver."""
    found = [(0.4, Reason(Edge.PLACING)), (own.gain - other.gain, Reason(Edge.GAIN)), *_prospects(chooser, own, other)]
    found.append((other.losses - own.losses, Reason(Edge.CHEAPER, own.losses, other.losses)))
    rules = chooser.setting.rules
    if other.earns_card > own.earns_card and rules.cards == "progressive" and not rules.sets_counted_per_player:
        found.append((1.5, Reason(Edge.LATER_TRADE)))
    if own.gain and (more := chances[0] - chances[1]) > _NOTICEABLE:
        found.append((more * (other.gain + other.losses), Reason(Edge.SURER, *chances)))
    return max(found, key=lambda each: each[0])[1]


def danger_in(chooser: Chooser, own: Outlook, best: Outlook) -> Reason | None:
    """What it risks that is worth a warning: an elimination, or a continent that the best plan guards better.

    A risk that all plans share is told only for the best.
    """
    if own.danger > _GRAVE and (own is best or own.danger > best.danger + _NOTICEABLE / 2):
        return Reason(Edge.SAFER, own.danger, best.danger, own.hunter)
    kept = (each for _, each in _prospects(chooser, best, own) if each.edge is Edge.KEEPS)
    lost = [each._replace(own=each.other, other=each.own) for each in kept if each.own - each.other > _MUCH_LESS]
    return min(lost, key=lambda each: each.own - each.other, default=None)
