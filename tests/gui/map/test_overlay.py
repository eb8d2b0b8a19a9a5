"""What can be read on the map, judged by the outlines of the letters that are really drawn."""

from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath

from risk_desktop import language
from risk_desktop.engine.maps.map import BUILT_IN, Continent, Map, built_in_map
from risk_desktop.gui.game.player_bar import shape_of
from risk_desktop.gui.map.inks import centred
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.theme import Look, colours
from risk_desktop.report import board_words
from tests.gui.map.boards import dealt, view_of

SMALLEST, SMALL, USUAL = (430, 360), (470, 420), (900, 540)  # the map in windows of 760x540, 800x600 and 1280x720
SPOKEN = [("classic", code) for code in language.LANGUAGES] + [(name, "en") for name in BUILT_IN if name != "classic"]
CLASSIC = built_in_map("classic")
HUGE_COUNTS = (3, 1234, 12, 888, 5, 104, 27)


@pytest.fixture(autouse=True)
def usual_text(app):
    """A map that is left open would lie over the windows of later tests."""
    Look(app).set_text_size(0, 0)
    yield
    app.closeAllWindows()


@pytest.fixture
def written(monkeypatch):
    """`written(view)` paints it afresh, and gives each text that is drawn with the bounds of its letters, in order."""
    texts = []

    class Spy(QPainter):
        def drawText(self, place, *rest):
            letters = QPainterPath()
            letters.addText(QPointF(), self.font(), text := rest[-1])
            if isinstance(place, QRectF):
                metrics = QFontMetricsF(self.font())
                line = centred(place.center(), metrics.horizontalAdvance(text), metrics.height())
                texts.append((text, letters.boundingRect().translated(line.left(), line.top() + metrics.ascent())))
            else:
                texts.append((text, letters.boundingRect().translated(place)))
            super().drawText(place, *rest)

    def paint(view):
        texts.clear()
        view.pan(QPointF())
        view.grab()
        return [*texts]

    monkeypatch.setattr("risk_desktop.gui.map.view.QPainter", Spy)
    return paint


def crowd(count):
    """A map file whose territories lie in a tight knot, but for one in each corner."""
    points = [(0, 0), (900, 0), (0, 800), (900, 800)] + [
        (400 + 16 * (n % 5), 400 + 14 * (n // 5)) for n in range(count)
    ]
    names = tuple(f"Province {number}" for number in range(len(points)))
    everything = (Continent("All", 1, tuple(range(len(points)))),)
    return Map("crowd", names, everything, tuple((each,) for each in (*range(1, len(points)), 0)), tuple(points))


def named(overlay, territory):
    return [line for _start, line in overlay.wordings[territory].lines]


def assert_nothing_overlaps(view, texts):
    """A name's own lines may interlock."""
    overlay, boxes = view.overlay, iter(box for _text, box in texts[len(view.overlay.continents) :])
    things = [
        (view.board.map.title_of(each), [next(boxes) for _line in named(overlay, each)]) for each in overlay.names
    ]
    things += [(overlay.continent_title(index), [box]) for index, box in overlay.continents.items()]
    counts = [*boxes]
    assert len(counts) == len(overlay.tokens)
    assert not any(one.intersects(other) for one, other in combinations(counts, 2))
    for (name, lines), (other_name, others) in combinations(things, 2):
        assert not any(line.intersects(other) for line in lines for other in others), (name, other_name)
    sheet = view.room | view.to_screen.mapRect(view.bounds)
    tokens = [shape_of(role, box) for box in overlay.tokens.values() for role in range(8)]
    for name, lines in things:
        assert all(sheet.contains(line) and not view.covered.intersects(line) for line in lines), name
        assert not any(token.intersects(line) for line in lines for token in tokens), name


@pytest.mark.parametrize(("name", "code"), SPOKEN)
def test_the_built_in_maps_are_named_in_every_language_and_nothing_is_drawn_over_a_name(written, name, code):
    language.use(language.LANGUAGES[code])
    board = dealt(built_in_map(name), (3, 88))
    for size, may_lack, may_shorten in (
        (SMALLEST, int(name == "teg"), 4),
        (SMALL, int(name == "teg"), 3),
        (USUAL, 0, 0),
    ):
        view = view_of(board, size)
        assert_nothing_overlaps(view, written(view))
        assert len(view.overlay.names) >= len(board.holdings) - may_lack
        assert sum(not wording.is_whole for wording in view.overlay.wordings.values()) <= may_shorten
        assert len({tuple(named(view.overlay, each)) for each in view.overlay.names}) == len(view.overlay.names)
        assert len(view.overlay.continents) == 6


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_name_lies_on_its_own_land_or_nearest_to_its_own_token(name):
    view = view_of(dealt(built_in_map(name)), SMALL)
    for territory, box in view.overlay.names.items():
        apart = {each: box.center() - token.center() for each, token in view.overlay.tokens.items()}
        is_nearest = min(apart, key=lambda each: QPointF.dotProduct(apart[each], apart[each])) == territory
        assert is_nearest or view.to_screen.map(view.art.shapes[territory]).contains(box.center())


@pytest.mark.parametrize("game_map", [*map(built_in_map, BUILT_IN), crowd(20)], ids=lambda each: each.name)
@pytest.mark.parametrize("zoom", [1, 1.7])
def test_long_counts_and_crowded_tokens_make_room_for_each_other(written, game_map, zoom):
    view = view_of(dealt(game_map), SMALL)
    view.show_board(dealt(game_map, HUGE_COUNTS), Pointing())
    view.zoom(zoom)
    assert_nothing_overlaps(view, written(view))


@pytest.mark.parametrize("size", [SMALLEST, SMALL, USUAL])
def test_no_ring_arrow_letter_tag_or_star_touches_a_count(written, size):
    route = [*map(CLASSIC.territories.index, ("Ukraine", "Northern Europe", "Southern Europe", "Egypt", "East Africa"))]
    board = dealt(CLASSIC, HUGE_COUNTS)
    board = board.with_holding(route[2], board.holdings[route[2]]._replace(modifiers=("leader",)))
    view = view_of(board, size)
    before = view.grab().toImage()
    steps = [*pairwise(route)]
    view.show_board(board, Pointing(route[:1], route[1:], dict.fromkeys(route, 18), steps, True, (route[3], route[2])))
    texts, after = written(view), view.grab().toImage()
    counts = texts[-42:]
    assert [text for text, _box in counts] == [board_words.token(holding) for holding in board.holdings]
    tags = [(text, box) for text, box in texts if text in ("+18", "A", "B", "C", "D", "!", "\u2605")]
    assert len(tags) == 11
    assert not [(a, b) for (a, one), (b, other) in combinations(tags + counts, 2) if one.intersects(other)]
    for _text, box in counts:
        figures = centred(box.center(), min(box.width(), view.overlay.side / 2), box.height() - 2).toRect()
        assert after.copy(figures) == before.copy(figures)


@pytest.mark.parametrize("game_map", [*map(built_in_map, BUILT_IN), crowd(20)], ids=lambda each: each.name)
@pytest.mark.parametrize("size", [SMALLEST, SMALL, USUAL])
def test_the_zoom_buttons_hide_no_token_of_a_whole_map(game_map, size):
    view = view_of(dealt(game_map), size)
    assert view.covered.height() > 80
    assert not any(map(view.covered.intersects, view.overlay.tokens.values()))


def test_names_in_the_middle_of_the_view_keep_their_spots_as_the_map_is_dragged():
    view, step = view_of(dealt(CLASSIC), USUAL), QPointF(3.3, 1.7)
    view.zoom(1.3)
    for _time in range(10):
        before = view.overlay.names
        view.pan(step)
        for territory, box in before.items():
            if view.room.adjusted(90, 90, -90, -90).contains(box):
                assert (view.overlay.names[territory].center() - box.center() - step).manhattanLength() < 0.1


def test_a_name_that_has_no_room_shows_while_its_territory_is_selected(written):
    view = view_of(dealt(crowd(20)), SMALL)
    hidden = min(view.overlay.tokens.keys() - view.overlay.names.keys())
    view.show_board(view.board, Pointing(selected=[hidden]))
    texts = written(view)
    name = dict(texts)[f"Province {hidden}"]
    assert not any(name.intersects(count) for _text, count in texts[-24:])


def test_no_name_or_token_moves_as_the_game_goes_on():
    view = view_of(dealt(CLASSIC, (1,)), SMALL)
    before = view.overlay
    view.show_board(dealt(CLASSIC, (99, None, 7)), Pointing([3], [4], {3: 8}, [(3, 4)], True))
    view.pan(QPointF())
    assert (view.overlay.names, view.overlay.tokens) == (before.names, before.tokens)


def test_only_an_unknown_count_is_on_a_hollow_token():
    view = view_of(dealt(CLASSIC, (1, None)), USUAL)
    picture, inside = view.grab().toImage(), QPointF(0.33 * view.overlay.side, 0)
    known, unknown = (picture.pixelColor((view.place_of(each) + inside).toPoint()) for each in (0, 1))
    assert (known, unknown) == (colours(view).named(0), colours(view).named("paper"))
