"""Ways to place reinforcements. A placement has a number for each territory of a region."""

from collections.abc import Sequence
from itertools import combinations, permutations
from math import comb

import numpy as np

from risk_desktop.engine.arrays import Bools, Ints
from risk_desktop.engine.counting import TooLarge
from risk_desktop.search.best_play.region import Armies, Region, mask_of, members

_MOST_PLACEMENTS = 55_000


def shared_out(armies: int, places: int, size: int) -> Ints:
    """`[placement, territory]`: every way to put the armies on this set of territories."""
    gaps = places.bit_count() - 1
    if comb(armies + gaps, armies) > _MOST_PLACEMENTS:
        raise TooLarge
    # The armies lie in a row, and each choice of bars among them is one way to share them out.
    bars = np.array(list(combinations(range(armies + gaps), gaps)), np.int16)
    placements = np.zeros((len(bars), size), np.int16)
    placements[:, list(members(places))] = np.diff(bars, prepend=-1, append=armies + gaps) - 1
    return placements


def _ties(region: Region) -> list[tuple[int, int]]:
    """The reinforcements that must stay in a continent: my territories there, and the armies."""
    position = region.packed.position
    pools = zip(position.places[:-1, :, 0], position.pools[:-1, 0].tolist(), strict=True)
    return [(mask_of(places.nonzero()[0].tolist()) & region.mine, int(armies)) for places, armies in pools if armies]


def _legal(region: Region, placements: Ints) -> Bools:
    allowed = (placements >= 0).all(axis=-1)
    for places, armies in _ties(region):
        allowed &= placements[..., list(members(places))].sum(axis=-1) >= armies
    return np.asarray(allowed)


def every_placement(region: Region, useful: int) -> Ints:
    """Armies go where they are of no use only if they are tied there, or if no place is of use."""
    for places, _armies in [*_ties(region), (region.mine, 0)]:
        if not places & useful:
            useful |= 1 << places.bit_length() - 1
    placements = shared_out(region.reinforcements, useful & region.mine, region.size)
    return placements[_legal(region, placements)]


def near_to(region: Region, wishes: Sequence[float]) -> Ints:
    """A legal placement that is about in proportion to these numbers."""
    placement, ties = np.zeros(region.size, np.intp), _ties(region)
    for places, armies in [*ties, (region.mine, region.reinforcements - sum(tied for _places, tied in ties))]:
        own = list(members(places))
        running = np.cumsum([wishes[each] + 1e-9 * (each == own[-1]) for each in own])
        placement[own] += np.diff(np.rint(armies * running / running[-1]), prepend=0).astype(np.intp)
    return placement


def nearby(region: Region, placement: Ints, places: int, step: int) -> Ints:
    """The placement, and those with so many armies moved from one of these places to another."""
    units = np.eye(region.size, dtype=np.int16)
    moves = [(units[taker] - units[giver]) * step for giver, taker in permutations(members(places), 2)]
    placements = placement + np.array([0 * placement, *moves])
    return np.asarray(placements[_legal(region, placements)])


def with_one_more(placements: Ints, places: int) -> Ints:
    """These placements, and then each with one more army on each of the places."""
    units = np.eye(placements.shape[1], dtype=np.int16)
    return np.concatenate([placements, *(placements + units[place] for place in members(places))])


def placed(region: Region, placements: Ints) -> Armies:
    return Armies.of((placements + region.armies).T.astype(np.int16, order="C"))
