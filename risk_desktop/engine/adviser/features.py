"""What a player would look at to judge a board, as numbers: for many boards at once, and for every player.

Axes are p for players, t for territories, c for continents and b for boards. Where one player may eliminate another,
h is the hunter and p the prey. Players are in the order of their next turns. docs/advice.md describes each feature.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from risk_desktop.engine.adviser.cards import ALWAYS_A_SET, set_chances
from risk_desktop.engine.adviser.geography import Figures, Geography, geography
from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET

ASSETS = (
    "spare armies", "income", "territories", "bonus", "next bonus", "safe bonus", "foothold", "set", "cards",
    "no easy card", "stacks", "idle armies", "weak borders", "waiting", "a seat",
)  # fmt: skip
HUNTING = (
    "armies to place", "stack in reach", "armies beside", "all armies", "defenders", "territories to take", "groups",
    "their placing", "margin",
)  # fmt: skip
WILL = ("will", "will for the prize", "will later", "will among three")
SPOILS = ("cards won", "cards traded at once", "armies spent", "territories won")

_STEPS = 3  # how many borders a stack is taken to cross
_DEEPEST = 10  # a stack that is further from the front counts as no less use
_NOWHERE = -1e6  # the attackers on a territory that is another's
_SET_CHANCES = np.array(set_chances(), np.float32)


class Features(NamedTuple):
    """The first axis of `assets`, `hunting`, `will` and `spoils` follows the names above."""

    assets: Figures  # [feature, p, b], in armies
    hunting: Figures  # [feature, h, p, b], in standard deviations of the losses that the elimination takes
    will: Figures  # [feature, h, p, b]
    spoils: Figures  # [feature, h, p, b], in armies
    set_in_hunt: Figures  # [h, p, b]: the hunter's set, in the unit of `hunting`
    trades: Figures  # [p, b]: the chance of trading a set next turn
    possible: Figures  # [h, p, b]: the chance that the prey is still there, and has not traded, by the hunter's turn
    alive: Figures  # [p, b]: 1 or 0


class _Hands(NamedTuple):
    """Each is [p, b]."""

    cards: Figures
    trades: Figures
    set_value: Figures  # by that player's turn
    card_value: Figures  # of one that is traded later than that


@cache
def moves_first(players: int) -> Figures:
    """[h, p, 1]: 1 where the hunter's next turn comes before the prey's."""
    return np.triu(np.ones((players, players), np.float32), 1)[:, :, None]


def turn_order(players: int, placing: int | None) -> list[int]:
    return [*range(1, players), ME] if placing is None else [*range(players)]


def features(setting: Setting, positions: Sequence[Position], placing: int | None) -> Features:
    """Once my turn has ended; or else before I attack, with so many armies to place."""
    rules, geo, count = setting.rules, geography(setting.map), len(positions[0].cards)
    order, first = turn_order(count, placing), moves_first(count)
    owners = np.array([each.owners for each in positions], np.int8).T.copy()
    armies = np.array([each.armies for each in positions], np.float32).T.copy()
    own = (owners == np.array(order)[:, None, None]).astype(np.float32)  # [p, t, b]
    spare = armies - 1
    cost = armies * setting.tolls + 0.7  # the attackers that taking a territory uses up
    friends = geo.borders @ own  # the neighbours of each territory that are that player's
    front = (((geo.exits - friends) * own).sum(axis=0) > 0).astype(np.float32)
    depth, near = 1 - front, front  # the borders between a territory and the front
    for _ in range(_DEEPEST - 1):
        if (near := np.minimum(geo.borders @ near + near, 1)).all():
            break
        depth += 1 - near

    def totals(*figures: Any) -> Any:
        return np.einsum("ptb,ftb->fpb", own, np.array(figures))

    held = own.sum(axis=1) + len(setting.closed) / count
    alive = np.sign(held)
    inside = geo.members @ own  # [p, c, b]
    whole = (inside == geo.sizes).astype(np.float32)
    bonus = geo.bonuses @ whole
    from_land = np.maximum(held // rules.territories_an_army, rules.least_income) * alive
    income = np.maximum(from_land + bonus, 0)
    hands = _hands(setting, positions, order, placing)
    traded = hands.trades * hands.set_value
    to_place = income.copy()
    if placing is not None:
        to_place[0] = placing
    coming = to_place + traded

    beside, strike, reach = _reach(setting, geo, owners, own, spare, cost)
    against = np.maximum(strike + coming[:, None], 0) * (1 - own)
    before_its_turn = (first[:, :, 0] @ own.reshape(count, -1)).reshape(own.shape)
    firmness = front / (cost + 1)
    pressure = (against.max(axis=0) * firmness) ** 2
    pressure_now = ((against * before_its_turn).max(axis=0) * firmness) ** 2
    safe_bonus = geo.bonuses @ (whole / (1 + geo.members @ pressure))

    all_spare, need, idle, stacks, weak = totals(
        spare, cost, spare * depth, (spare * front) ** 2, 1 - 1 / (1 + pressure)
    )
    own_spare, own_cost = own * spare, own * cost
    all_cost, cost_inside = geo.members @ cost, geo.members @ own_cost
    easiest = (cost - beside - own * _NOWHERE).min(axis=1)
    living = alive.sum(axis=0)
    wait = (alive.cumsum(axis=0) - 1) / living
    assets = (
        all_spare + setting.unseen_armies,
        from_land,
        held,
        bonus,
        geo.bonuses @ (whole / (1 + geo.members @ pressure_now)),
        safe_bonus,
        geo.appeal @ (cost_inside / all_cost) ** 2,
        coming - income,
        (hands.cards - CARDS_IN_A_SET * hands.trades) * hands.card_value,
        hands.card_value / (1 + np.exp(np.clip((coming - easiest) / 2 - 1, -20, 20))),
        np.sqrt(stacks),
        idle,
        weak,
        wait * coming,
        alive,
    )

    def over_prey(hunters: Any, prey: Any) -> Any:
        return np.einsum("htb,ptb->hpb", hunters, prey)

    spread, later = np.sqrt(need + 1) + need / 10, 1 - first
    reach = np.maximum(reach, -2 * need.mean(axis=0) / count - 1)
    hunting = np.empty((len(HUNTING), count, *need.shape), np.float32)
    hunting[0] = to_place[:, None]
    hunting[1] = over_prey(reach, own_cost) / (need + 1e-3)
    hunting[2] = over_prey(own_spare, np.minimum(friends, 1))
    hunting[3] = all_spare[:, None]
    hunting[4], hunting[5] = need, held
    hunting[6] = (own * (1 - np.minimum(friends, 2) / 2)).sum(axis=1)  # a row of neighbours counts as 1
    hunting[7], hunting[8] = later * income, spread
    cards_won = hands.cards + later
    if kept := rules.cards_after_elimination or rules.most_cards:
        cards_won = np.clip(kept - hands.cards + CARDS_IN_A_SET * hands.trades, 0, None)[:, None].clip(None, cards_won)
    spoils = np.empty((len(SPOILS), count, *need.shape), np.float32)
    spoils[0] = cards_won * hands.card_value
    together, trades = hands.cards[:, None] + cards_won, hands.trades[:, None]
    limit = (rules.trades_after_elimination and rules.must_trade_at) or np.inf
    at_once = (1 - trades) * (together > limit) + trades * (together - CARDS_IN_A_SET > limit)
    spoils[1] = at_once * hands.card_value
    spoils[2], spoils[3] = need, held
    will = np.ones((len(WILL), count, *need.shape), np.float32)
    will[1], will[2], will[3] = np.log((spoils[0] + spoils[1] + 3) / (need + 3)), later, living <= 3
    others = (first + first.transpose(1, 0, 2)) * setting.all_owners_known
    possible = others * alive[:, None] * alive * (1 - later * hands.trades)
    set_in_hunt = hands.set_value[:, None] / spread
    hunting /= spread
    return Features(np.array(assets, np.float32), hunting, will, spoils, set_in_hunt, hands.trades, possible, alive)


def _reach(
    setting: Setting, geo: Geography, owners: Any, own: Figures, spare: Any, cost: Any
) -> tuple[Figures, Figures, Figures]:
    """[p, t, b]: the attackers that a player's best stack brings against a territory.

    First from next door, then also through other territories, and then with those of the same owner counted as free,
    since an elimination must take them anyway.
    """
    stacks = own * spare + (1 - own) * _NOWHERE
    moving = setting.edition.rules.most_move_in
    toll = cost - own * _NOWHERE
    strike = beside = stacks[:, geo.attackers].max(axis=1)
    for _ in range(_STEPS - 1):
        strike = np.maximum(stacks, np.minimum(strike - toll, moving))[:, geo.attackers].max(axis=1)
    reach, apart = strike, (owners[geo.attackers] != owners) * np.float32(_NOWHERE)
    for _ in range(_STEPS - 1):
        reach = np.maximum(reach, (reach[:, geo.attackers] + apart).max(axis=1))
    return beside, strike, reach


def _hands(setting: Setting, positions: Sequence[Position], order: list[int], placing: int | None) -> _Hands:
    rules = setting.rules
    counts = np.array([(*each.cards, *each.sets, not each.conquests_to_card) for each in positions]).T
    if placing is None:
        counts[ME] += counts[-1] * (counts[ME] < (rules.most_cards or np.inf))
    cards, sets = counts[order], counts[len(order) :][order]
    trades = _SET_CHANCES[np.minimum(cards, ALWAYS_A_SET)]
    if placing is None:
        trades[-1] = np.take(setting.my_set_chances, cards[-1], mode="clip")
    else:
        trades[0] *= cards[0] >= ALWAYS_A_SET
    if rules.sets_counted_per_player:
        sooner, later = sets, sets + cards / CARDS_IN_A_SET
    else:
        sooner, later = sets + trades.cumsum(axis=0) - trades, sets + cards.sum(axis=0) / CARDS_IN_A_SET + 1
    known = [*range(len(rules.set_values)), 10**7]
    values = np.array(np.interp((sooner, later), known, [rules.set_value(each, each) for each in known]), np.float32)
    return _Hands(cards.astype(np.float32), trades, values[0], values[1] / CARDS_IN_A_SET)
