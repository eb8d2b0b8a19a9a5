"""What is worth a look on a position: wishes for routes, posts for the spare armies, and fortifying moves.

Nothing here decides. It offers some of each kind, the more promising first, and the judge chooses.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from risk_desktop.engine.arrays import Batch, Bools, Ints, Singles, best_of_each
from risk_desktop.search.forecast import Outlines
from risk_desktop.search.judge.features import depths
from risk_desktop.search.positions import CLOSED, Positions, Setting
from risk_desktop.search.routes import NONE, Routes, Wishes

USUAL_CARE, UTMOST_CARE = 2.5, 8.0  # standard deviations
_RUNS = np.array([2, 3, 5, 8, 13])  # the numbers of conquests that are tried with no other purpose

# Ways to post spare armies: the share on the last conquest, on the first source, on the borders of my continents, and
# on my main stack; and the care that goes with each.
_POSTINGS = np.array(
    [
        (0, 0, 0, 1, USUAL_CARE), (0, 0, 1, 0, USUAL_CARE), (1, 0, 0, 0, UTMOST_CARE), (0, 1, 0, 0, USUAL_CARE),
        (1, 0, 1, 0, USUAL_CARE), (1, 1, 0, 0, USUAL_CARE), (0, 0, 1, 1, USUAL_CARE), (0, 0, 1, 0, 1.2),
        (0, 0, 0, 1, 1.2), (0, 1, 0, 0, 1.2),
    ],
    np.float32,
).T  # fmt: skip
MAIN, GUARDING, ONWARD = range(3)
POSTINGS = _POSTINGS.shape[1]


class Breadth(NamedTuple):
    """How many of each are tried on one position."""

    battles: int  # single ones
    continents: int  # to take; and as many to break
    runs: int
    tries: int  # routes for a goal of several conquests; and three times as many for an elimination or a win
    sight: int  # the territories that a route may cross to get to what it wants


@dataclass(frozen=True, eq=False)
class Aims(Batch):
    """Territories to take, each on one position."""

    position: Ints
    wanted: Bools  # [territory, aim]
    count: Ints  # how many of them
    is_vital: Bools  # it eliminates a player


def noise(random: Generator, *shape: int) -> Singles:
    """From -1 to 1, and mostly small."""
    even = 2 * random.random(shape, np.float32) - 1
    return np.asarray(even * even * even)


def aims(setting: Setting, positions: Positions, breadth: Breadth, random: Generator) -> Aims:
    """Those that the armies at hand might do. One for each position is to take nothing."""
    geo, mine, count = setting.geography, positions.mine, len(positions)
    is_open = ~mine & (positions.owners != CLOSED)
    cost, pool = setting.costs(positions.armies) * is_open, positions.pools.sum(axis=0)
    spare = (positions.armies - 1) * (mine & geo.facing(is_open))
    found = [Aims(np.arange(count), np.zeros_like(mine), np.zeros(count, np.intp), np.zeros(count, np.bool_))]

    def offer(position: Ints, wanted: Any, some: Ints | int = 0, *, is_vital: bool = False) -> None:
        wanted = wanted & is_open[:, position]
        counts = np.minimum(some + 0 * position if np.any(some) else geo.size, wanted.sum(axis=0))
        found.append(Aims(position, wanted, counts, np.full(len(position), is_vital)))

    own_cost = geo.members @ (positions.armies * mine)
    missing = geo.members @ cost
    foothold = geo.appeal[:, None] * own_cost / (own_cost + missing + 0.1)
    lead = geo.best_source(np.where(mine, spare + pool, -np.inf)) - cost
    promise = np.minimum(lead, 4) / 2 - cost + 3 * (geo.members.T @ foothold) + 2 * noise(random, *cost.shape)
    target, position = best_of_each(promise, breadth.battles, is_open & (lead > -1.5 - cost / 2))
    offer(position, np.arange(geo.size)[:, None] == target)

    inside, is_worth_having = geo.members.astype(np.bool_), geo.bonuses[:, None] > 0
    near = np.minimum(geo.members @ geo.borders.T, 1) @ spare
    lead = pool + near + np.maximum(spare.max(axis=0) - near, 0) - missing
    is_possible = is_worth_having & (missing > 0) & (geo.members @ (~is_open & ~mine) == 0)
    promise = geo.bonuses[:, None] / (missing + 3) * (1 + noise(random, *missing.shape) / 2)
    continent, position = best_of_each(promise, breadth.continents, is_possible & (lead > -1))
    offer(position, inside[continent].T)

    owned = positions.owned & ~positions.in_turn[:, None]
    is_held = (geo.members @ owned.astype(np.float32) == geo.sizes).any(axis=0) & is_worth_having
    promise = geo.bonuses[:, None] * (1 + noise(random, *missing.shape))
    continent, position = best_of_each(promise, breadth.continents, is_held)
    offer(position, inside[continent].T, 1)

    is_affordable = 2 * _RUNS[:, None] < spare.max(axis=0) + pool
    run, position = best_of_each(random.random(is_affordable.shape), breadth.runs, is_affordable)
    offer(position, True, _RUNS[run])

    if setting.all_owners_known:
        is_last = owned.any(axis=1).sum(axis=0) == 1
        prey = np.concatenate([owned & ~is_last, owned.any(axis=0, keepdims=True)])  # each rival, and then all of them
        need = (prey * cost).sum(axis=1)
        rival, position = ((need > 0) & (need - 1.5 * np.sqrt(need) < spare.sum(axis=0) + pool)).nonzero()
        offer(position, prey[rival, :, position].T, is_vital=True)
    return Aims.joined(found)


def wishes(wanted: Aims, tries: int, random: Generator) -> tuple[Aims, Wishes]:
    """Each aim so many times, with the wish that goes with each. Its first wish has no leanings."""
    is_single = wanted.wanted.sum(axis=0) <= 1
    times = np.where(is_single, 1 + (wanted.count > 0) * min(tries - 1, 3), tries * (1 + 2 * wanted.is_vital))
    tried = wanted.only(np.arange(len(times)).repeat(times))
    number = np.arange(times.sum()) - (times.cumsum() - times).repeat(times)
    size = (number > 1) * (1 + number % 3).astype(np.float32)
    sources, targets = noise(random, 2, *tried.wanted.shape)
    daring = np.where(tried.is_vital, 1.5, 0.5).astype(np.float32)
    return tried, Wishes(tried.wanted, tried.count, 4 * size * sources, size * targets, number % 2 == 1, daring)


def guarded(setting: Setting, mine: Bools, front: Bools) -> Bools:
    """Those of my territories on which an attack on one of my continents would have to begin."""
    geo = setting.geography
    whole = (geo.members @ mine.astype(np.float32) == geo.sizes) & (geo.bonuses[:, None] > 0)
    inside = geo.members.T @ whole.astype(np.float32) > 0
    return np.asarray(front & (inside | geo.facing(inside & ~front)))


def outlines(setting: Setting, positions: Positions, routes: Routes, posting: Ints, random: Generator) -> Outlines:
    """Each route with one of the `POSTINGS`. A larger number picks a territory on the front, the largest first."""
    geo, each = setting.geography, np.arange(len(positions))
    mine = positions.mine | routes.taken(geo.size)
    front = mine & geo.facing(~mine)
    posts = np.zeros((4, geo.size + 1, len(each)), np.float32)  # the last row takes what has no territory
    is_post = front[routes.target, each] & (routes.target != NONE)
    last = np.where(is_post.any(axis=0), routes.target[::-1][is_post[::-1].argmax(axis=0), each], NONE)
    first = routes.source[0]
    stack = np.where(positions.mine & geo.facing(~positions.mine), positions.armies, 0).argmax(axis=0)
    main = np.where((routes.source == stack).any(axis=0), last, stack)
    posts[0, last, each], posts[1, first, each], posts[3, main, each] = 1, front[first, each], 1
    threat = (geo.best_source(positions.armies * ~mine) + 3) * guarded(setting, mine, front)
    posts[2, :-1] = threat / (threat.sum(axis=0) + 1e-6)
    *shares, care = _POSTINGS[:, np.where(posting < POSTINGS, posting, MAIN)]
    found = np.einsum("ftn,fn->tn", posts[:, :-1], np.array(shares))
    if len(some := (posting >= POSTINGS).nonzero()[0]):
        size = (positions.armies + threat)[:, some] + noise(random, geo.size, len(some)) / 2
        order = np.where(front[:, some], -size, np.inf).argsort(axis=0)
        rank = (posting[some] - POSTINGS) % np.maximum(front[:, some].sum(axis=0), 1)
        found[:, some] = np.arange(geo.size)[:, None] == order[rank, np.arange(len(some))]
    return Outlines(routes, found, care)


@dataclass(frozen=True, eq=False)
class Moves(Batch):
    """Fortifying moves, each on one position. One of no armies stands for no move."""

    position: Ints
    source: Ints
    target: Ints
    armies: Singles

    def made(self, positions: Positions) -> Positions:
        after, each = positions.only(self.position), np.arange(len(self.position))
        after.armies[self.source, each] -= self.armies
        after.armies[self.target, each] += self.armies
        return after


def moves(setting: Setting, positions: Positions, most: int, random: Generator, settled: Sequence[int] = ()) -> Moves:
    """From so many stacks, each to so many territories. None leave the `settled` territories.

    To move nobody comes first. It is not offered where armies stand behind the front and can go towards it.
    """
    geo, mine = setting.geography, positions.mine
    front = mine & geo.facing(~mine)
    depth, guards = depths(geo, front), guarded(setting, mine, front)
    movable = np.floor(positions.armies - np.where(front, setting.dice.leave_on_border, 1))
    movable[[*settled]] = 0
    promise = movable * (3 - 2 * front) * (1 + noise(random, *mine.shape) / 2)
    source, position = best_of_each(promise, most, mine & (movable >= 1) & geo.facing(mine))
    reached = start = np.arange(geo.size)[:, None] == source
    for _ in range(geo.size if setting.rules.fortify == "connected" else 1):
        reached, before = reached | geo.best_source(reached) & mine[:, position], reached
        if (reached == before).all():
            break
    promise = np.log(positions.armies) + 2 * guards - 2 * depth + 2 * noise(random, *mine.shape)
    is_forward = (depth[:, position] < depth[source, position]) | front[source, position]
    target, which = best_of_each(promise[:, position], most, reached & ~start & is_forward)
    position, source = position[which], source[which]
    nothing = np.setdiff1d(np.arange(len(positions)), position[~front[source, position]])
    found = [Moves(nothing, 0 * nothing, 0 * nothing, np.zeros(len(nothing), np.float32))]
    found.append(whole := Moves(position, source, target, movable[source, position]))
    is_along_the_front = front[source, position] & front[target, position]
    for share in (0.5, 0.25, 0.75)[: most // 2]:
        some = whole.only((is_along_the_front & (whole.armies * share >= 1)).nonzero()[0])
        found.append(replace(some, armies=np.floor(some.armies * share)))
    return Moves.joined(found)


def with_usual_move(setting: Setting, positions: Positions) -> Positions:
    """The largest stack behind the front has moved towards it. It stands in for the best move, which takes long."""
    geo, mine, each = setting.geography, positions.mine, np.arange(len(positions))
    front, armies = geo.facing(~mine), positions.armies.copy()
    idle = (armies - 1) * (mine & ~front)
    source = idle.argmax(axis=0)
    near = geo.targets[:, source]
    promise = 1 - 1 / armies[near, each] + front[near, each] + geo.facing(mine & front)[near, each] - (near == source)
    armies[source, each] -= idle[source, each]
    armies[near[promise.argmax(axis=0), each], each] += idle[source, each]
    return replace(positions, armies=armies)
