from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine.maps.layout import layout_of
from risk_desktop.engine.maps.map import BUILT_IN, Continent, Map, built_in_map
from risk_desktop.engine.work import finish


def distances(points):
    return np.hypot(*(points[:, None] - points).T) + np.diag(np.full(len(points), np.inf))


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("nowhere", [None, (0, 0)])
def test_a_world_with_no_positions_fits_a_screen_with_room_for_tokens_and_neighbours_together(name, nowhere):
    board = built_in_map(name)
    layout = finish(layout_of(replace(board, points=(nowhere,) * len(board.territories))))
    pixels = distances(layout.points) * min((900, 560) / (np.ptp(layout.points, axis=0) + 2 * layout.spacing))
    assert not layout.from_file
    assert pixels.min() > 45
    assert np.mean([pixels[border] for border in board.borders]) < 0.3 * pixels[np.isfinite(pixels)].mean()


def test_given_positions_stay_and_a_territory_without_one_stands_by_its_neighbours():
    points = (100, 100), (200, 100), (300, 100), (900, 900), None
    board = Map("five", tuple("ABCDE"), (Continent("All", 1, (0, 1, 2, 3, 4)),), ((1,), (2,), (), (), (0, 1)), points)
    layout = finish(layout_of(board))
    assert (layout.from_file, layout.points[:4].tolist()) == (True, [list(point) for point in points[:4]])
    assert 70 < distances(layout.points)[4].min() < 150


@st.composite
def odd_maps(draw):
    """Stars, cliques, islands and one-way chains, with any of their positions missing or the same."""
    everyone = range(draw(st.integers(1, 14)))
    near = [tuple(draw(st.sets(st.sampled_from(everyone))) - {each}) for each in everyone]
    points = [draw(st.none() | st.tuples(st.integers(0, 3), st.integers(0, 3))) for _ in everyone]
    continents = Continent("Odd", 1, tuple(everyone[1::2])), Continent("Even", 1, tuple(everyone[::2]))
    return Map("odd", tuple(map(str, everyone)), continents, tuple(near), tuple(points))


@given(odd_maps())
def test_no_two_territories_of_any_map_stand_on_each_other(board):
    layout = finish(layout_of(board))
    assert layout.points.shape == (len(board.territories), 2)
    assert distances(layout.points).min() > 0.3 * layout.spacing
