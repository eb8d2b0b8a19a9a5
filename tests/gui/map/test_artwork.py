import json
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPointF

from risk_desktop.engine.maps.map import BUILT_IN, Continent, Map, built_in_map
from risk_desktop.engine.work import finish
from risk_desktop.gui.map.artwork import artwork_of
from risk_desktop.resource_folder import RESOURCES

CLEAR_GAP, CLEAR_BORDER = 4, 7  # in the drawing's units, of which a 1280x720 window shows one to a pixel
VIEW, TOKEN = (900, 560), 30  # pixels


@pytest.fixture(scope="module", params=BUILT_IN)
def art(app, request):
    return finish(artwork_of(built_in_map(request.param)))


def contacts(art):
    """For territories that lie close: the gap between their outlines, and how long a border they share."""
    drawing = json.loads((RESOURCES / "maps" / f"{art.board.name}-drawing.json").read_bytes())
    outlines = [np.concatenate(drawing["outlines"][name]).view(complex) for name in art.board.territories]
    for (first, one), (second, other) in combinations(enumerate(outlines), 2):
        reach = art.shapes[first].boundingRect().adjusted(-CLEAR_GAP, -CLEAR_GAP, CLEAR_GAP, CLEAR_GAP)
        if not reach.intersects(art.shapes[second].boundingRect()):
            continue
        apart = np.abs(one[:, None] - other)
        shared = one[apart.min(axis=1) == 0]
        yield (first, second), apart.min(), np.abs(shared[:, None] - shared).max(initial=0)


def joined_by_sea(art):
    def land_at(point):
        found = [territory for territory, shape in enumerate(art.shapes) if shape.contains(point)]
        assert found or not art.bounds.left() < point.x() < art.bounds.right()
        return found

    joined = defaultdict(list)  # the two halves of a lane that runs off the edges are at one height
    for index, lane in enumerate(art.lanes):
        ends = land_at(lane.first()) + land_at(lane.last())
        joined["whole" if len(ends) == 2 else "half", index if len(ends) == 2 else lane.last().y()] += ends
    return [tuple(sorted(pair)) for pair in joined.values()]


def test_two_shapes_touch_or_have_a_sea_lane_exactly_when_they_share_a_border(art):
    touching = []
    for pair, gap, length in contacts(art):
        assert gap >= CLEAR_GAP or length >= CLEAR_BORDER, [art.board.territories[each] for each in pair]
        touching += [pair] * bool(length)
    assert sorted(touching + joined_by_sea(art)) == sorted(pair for pair in art.board.borders if pair[0] < pair[1])


def test_a_sea_lane_crosses_no_land_and_no_other_lane(art):
    strokes = [[QLineF(lane.at(i), lane.at(i + 1)) for i in range(lane.count() - 1)] for lane in art.lanes]
    for lane, parts in zip(art.lanes, strokes, strict=True):
        points = [part.pointAt(share / 10) for part in parts for share in range(10)]
        at_sea = [p for p in points if min(QLineF(p, end).length() for end in (lane.first(), lane.last())) > 5]
        assert [point for point in at_sea for shape in art.shapes if shape.contains(point)] == []
    for one, other in combinations(strokes, 2):
        assert all(a.intersects(b)[0] != QLineF.IntersectionType.BoundedIntersection for a in one for b in other)


def test_each_territorys_armies_stand_on_its_own_land_and_each_continents_name_at_sea(art):
    for territory, point in enumerate(art.points):
        assert [shape.contains(point) for shape in art.shapes] == [each == territory for each in range(len(art.points))]
    assert not any(shape.contains(point) for point in art.continent_points.values() for shape in art.shapes)


def test_with_the_whole_map_in_view_every_token_lies_on_its_land_and_well_clear_of_the_others(art):
    scale = min(VIEW[0] / art.bounds.width(), VIEW[1] / art.bounds.height())
    assert min(QLineF(*pair).length() for pair in combinations(art.points, 2)) * scale > 1.45 * TOKEN
    for point, shape in zip(art.points, art.shapes, strict=True):
        assert all(
            shape.contains(point + QLineF.fromPolar(0.4 * TOKEN / scale, turn).p2()) for turn in range(0, 360, 20)
        )


def test_a_border_is_drawn_over_the_edges_only_where_it_crosses_the_pacific(art):
    split = {
        art.board.territories[start]: strokes
        for start, end in art.board.borders
        if len(strokes := art.strokes(start, end)) > 1 and art.points[start].x() < art.points[end].x()
    }
    assert set(split) == ({"Alaska", "Chile"} if art.board.name == "teg" else {"Alaska"})
    for leaving, returning in split.values():
        assert (leaving.x2(), returning.x1()) == (art.bounds.left(), art.bounds.right())


@pytest.mark.parametrize(
    "points",
    [[(0, 0)] * 5, [(5, 5), (5, 5), (90, 5), (40, 70), (-300, 20)], [(0, 0), (0, 9), (0, 20), (0, 30), (0, 41)]],
)
def test_a_diagram_keeps_every_territory_apart_and_in_view_wherever_the_file_puts_them(app, points):
    continents = Continent("West", 1, (0, 1, 2)), Continent("Empty", 0, ()), Continent("East", 2, (3, 4))
    board = Map("five", tuple("ABCDE"), continents, ((1,), (2,), (3,), (4,), ()), tuple(points))
    art = finish(artwork_of(board))
    assert all(art.bounds.contains(shape.boundingRect()) for shape in art.shapes)
    assert not any(one.intersects(other) for one, other in combinations(art.shapes, 2))
    assert list(art.continent_points) == [0, 2]
    alone = replace(
        board, territories=("A",), continents=(Continent("One", 1, (0,)),), neighbours=((),), points=((3, 3),)
    )
    assert finish(artwork_of(alone)).bounds.contains(QPointF(3, 3))
