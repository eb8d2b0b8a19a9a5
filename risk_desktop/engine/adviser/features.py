"""What a player would look at to judge a board, as numbers: for many boards at once, and for every player.

Axes are named p for players, t for territories, c for continents and b for boards. Here the players are in the order of
their next turns.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from risk_desktop.engine.adviser.cards import ALWAYS_A_SET, set_chance
from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.arrays import Bools, Ints
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET

Figures = NDArray[np.float32]
F = np.float32

_STEPS = 3  # how far a stack is taken to reach
_FAR = F(1e7)


class _Geography(NamedTuple):
    attackers: Ints  # [i, t]: the territories that may attack t, filled up with t itself
    borders: Figures  # [t, t]: 1 where the first may attack the second
    members: Figures  # [c, t]
    bonuses: Figures  # [c]


@lru_cache(maxsize=4)
def _geography(game_map: Map) -> _Geography:
    count = len(game_map.territories)
    borders = np.zeros((count, count), F)
    for source, target in game_map.borders:
        borders[source, target] = 1
    sources = [column.nonzero()[0].tolist() for column in borders.T]
    most = max(1, *map(len, sources))
    continents = [continent for continent in game_map.continents if continent.territories]
    members = np.zeros((len(continents), count), F)
    for row, continent in zip(members, continents, strict=True):
        row[list(continent.territories)] = 1
    attackers = np.array([each + [target] * (most - len(each)) for target, each in enumerate(sources)]).T
    return _Geography(attackers, borders, members, np.array([each.bonus for each in continents], F))


def features(setting: Setting, positions: Sequence[Position], placing: int | None) -> tuple[dict[str, Figures], Bools]:
    """Each feature as `[p, b]`, and who is still in the game."""
    rules, geo = setting.rules, _geography(setting.map)
    count = len(positions[0].cards)
    order = np.roll(np.arange(count), -1 if placing is None else 0)
    owners = np.array([each.owners for each in positions], np.int8).T.copy()
    armies = np.array([each.armies for each in positions], F).T.copy()
    hands = np.array([each.cards for each in positions]).T
    if placing is None:
        hands[ME] += [not each.conquests_to_card for each in positions]
    hands = hands[order]
    sets = np.array([each.sets for each in positions]).T[order]
    owns = owners == order[:, None, None]
    own = owns.astype(F)  # [p, t, b]

    def total(figures: Figures) -> Any:
        return np.einsum("ptb,tb->pb", own, figures)

    held = own.sum(axis=1) + F(len(setting.closed) / count)
    alive = (held > 0) | (not setting.all_owners_known)
    living = alive.sum(axis=0).astype(F)
    on_board = total(armies) + F(setting.unseen_armies)
    inside = geo.members @ own  # [p, c, b]
    sizes = geo.members.sum(axis=1)[:, None]
    whole = (inside == sizes).astype(F)
    bonus = geo.bonuses @ whole
    from_land = np.maximum(held // rules.territories_an_army, rules.least_income) * alive
    income = np.maximum(from_land + bonus, 0)

    odds = np.array([set_chance(n) for n in range(ALWAYS_A_SET + 1)], F)
    trades = odds[np.minimum(hands, ALWAYS_A_SET)] * alive
    if placing is not None:
        trades[0] *= hands[0] >= ALWAYS_A_SET
    known, index = np.unique(sets, return_inverse=True)
    values = np.array([[rules.set_value(n, n) for n in (each, each + 1)] for each in known.tolist()], F)
    value, following = values[index.reshape(sets.shape)].transpose(2, 0, 1)
    rise = (following - value) * (not rules.sets_counted_per_player)
    set_value = value + rise * (trades.cumsum(axis=0) - trades)
    card = (value + rise * trades.sum(axis=0)) / CARDS_IN_A_SET
    traded = trades * set_value
    kept = (hands.astype(F) - CARDS_IN_A_SET * trades) * card
    coming = income + traded
    if placing is not None:
        coming[0] = placing + traded[0]
    force = on_board + coming + income + kept + 2 * card + F(1)

    toll = np.array([each.toll for each in setting.defences], F)[:, None]
    cost = armies * toll + F(0.8)
    spare = armies - 1
    passing = np.where(owners[geo.attackers] == owners, F(0), F(1)) * cost[geo.attackers]
    stack = np.where(owns, spare, -_FAR)
    beside = stack[:, geo.attackers].max(axis=1)
    reach = beside  # [p, t, b]: the attackers that p can bring against t, leaving out t's owner's own armies
    strike = beside
    for _ in range(_STEPS - 1):
        strike = np.where(owns, stack, strike - cost)[:, geo.attackers].max(axis=1)
    for _ in range(_STEPS):
        reach = (
            np.where(owns, stack + cost, reach)[:, geo.attackers]
            - np.where(owns[:, geo.attackers], cost[geo.attackers], passing)
        ).max(axis=1)
    against = np.where(owns, F(0), np.maximum(strike + coming[:, None], 0))
    threat = against.max(axis=0)
    later = own[::-1].cumsum(axis=0)[::-1] - own
    soon = (against * later).max(axis=0)
    friends = (geo.borders @ own * own).sum(axis=0)
    degree = geo.borders.sum(axis=1)[:, None]
    front = (friends < degree).astype(F)
    second = np.minimum(geo.borders @ front, 1) * (1 - front)
    third = np.minimum(geo.borders @ second, 1) * (1 - front - second)
    depth = 3 - 3 * front - 2 * second - third

    def pressure(threat: Figures) -> Any:
        ratio = threat / (cost + 1)
        return ratio * ratio * front

    safe = 1 / (1 + geo.members @ pressure(threat))
    safe_soon = 1 / (1 + geo.members @ pressure(soon))
    falls = pressure(threat)
    falls = falls / (1 + falls)
    gates = geo.members @ front

    own_cost = geo.members @ (own * cost)
    missing = geo.members @ cost - own_cost
    there = geo.members @ (own * spare)
    share = own_cost / (own_cost + missing)
    ready = (there + income[:, None]) / (missing + 1)
    ready = ready * ready * ready
    ready = ready / (3 + ready) * (1 - whole) * (inside > 0)
    worth = np.maximum(geo.bonuses, 0)[:, None]
    entries = np.maximum((geo.members * (geo.borders.sum(axis=0) > (geo.borders.T @ geo.members.T).T)).sum(axis=1), 1)[
        :, None
    ]

    need = total(cost) + F(1e-3)
    reach = np.maximum(reach, -need.max(axis=0))
    mean = np.einsum("htb,ptb->hpb", reach, own * cost) / need
    worst = (reach[:, None] + (1 - own) * _FAR).min(axis=2)
    brings = np.maximum((mean + np.minimum(worst, mean)) / 2 + coming[:, None], 0)  # [hunter, prey, b]
    first = np.triu(np.ones((count, count), F), 1)[:, :, None]
    wall = need + held * F(0.3) + (1 - first) * coming
    ratio = np.minimum(brings / (wall + 1), 10) ** 5
    able = (
        ratio
        / (1 + ratio)
        * (alive[:, None] & alive & ~np.eye(count, dtype=bool)[:, :, None])
        * setting.all_owners_known
    )
    loot = first * hands * card + (1 - first) * (kept + card)
    motive = np.where(living > 2, (loot + 1) / (loot + 1 + wall * F(0.5)), F(1))
    tries = able * motive
    now = tries * first
    survives = (1 - F(0.95) * now).cumprod(axis=0)
    gets = now * survives / (1 - F(0.95) * now)
    after = tries * (1 - first) * survives[-1]
    easiest = np.where(owns, _FAR, cost - beside).min(axis=1)
    biggest = (own * (spare * front)).max(axis=1)
    wait = (alive.cumsum(axis=0) - 1).astype(F) / living

    shares = {
        "armies": on_board,
        "traded": traded,
        "kept": kept,
        "hand": hands * card,
        "land income": from_land,
        "territories": held,
        "bonus": bonus,
        "safe bonus": geo.bonuses @ (whole * safe),
        "next bonus": geo.bonuses @ (whole * safe_soon),
        "gates": (whole * gates * (worth > 0)).sum(axis=1),
        "foothold": (worth / entries * share**2 * (1 - whole)).sum(axis=1),
        "best foothold": (worth / entries * share**2).max(axis=1, initial=0),
        "ready": (worth * ready).max(axis=1, initial=0),
        "front": total(front),
        "at risk": total(falls),
        "armies at risk": total(falls * spare),
        "idle": total(spare * depth),
        "stack": biggest,
        "loot": (gets * loot).sum(axis=1),
        "loot cost": (gets * wall).sum(axis=1),
        "later loot": (after * loot).sum(axis=1),
        "wait coming": wait * coming,
        "card": card,
    }
    found = {name: each / force for name, each in shares.items()}
    found |= {
        "strength": np.log(force),
        "danger": 1 - survives[-1],
        "exposure": (able * first).max(axis=0),
        "later danger": after.max(axis=0),
        "hunt": gets.sum(axis=1),
        "wait": wait,
        "no card": card / force / (1 + np.exp(np.clip((coming - easiest) / 2 - 1, -20, 20))),
    }
    back = np.argsort(order)
    return {name: each[back] for name, each in found.items()}, alive[back]
