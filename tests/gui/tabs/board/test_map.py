import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QLineF, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from risk_desktop.engine.planner.position import Role
from risk_desktop.gui.theme import TOUCH
from risk_desktop.store.maps import find_map, kept_maps
from tests.gui.player import CTRL, KEY, NONE

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def isles(tmp_path):
    return shutil.copytree(Path(__file__).parents[3] / "samples" / "maps-1" / "Isles", tmp_path / "Isles") / "Isles.map"


def drop(board, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(board.tab, kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NONE))
    board.wait()


def distance(board, *names):
    return QLineF(*map(board.place_of, names)).length()


def test_at_1280x720_every_territory_can_be_read_and_hit_with_a_finger(board):
    view = board.tab.view
    assert (len(view.overlay.names), len(view.overlay.continents)) == (42, 6)
    for territory in range(42):
        finger = [view.place_of(territory) + QLineF.fromPolar(TOUCH / 2, angle).p2() for angle in range(0, 360, 20)]
        assert {(view.territory_at(point), view.continent_at(point)) for point in finger} == {(territory, None)}


def test_every_continent_can_be_tapped_in_a_small_window(board):
    board.window.resize(800, 600)
    board.wait()
    assert len(board.tab.view.overlay.continents) == 6


def test_the_map_looks_the_same_each_time_it_is_painted(board):
    board.mark_south_america()
    first, second = (board.tab.view.grab().toImage() for _ in range(2))
    assert first == second


def test_marks_differ_in_shape_as_well_as_in_colour(board):
    board.tap("Ukraine")
    board.tap("Ural")
    board.tap("Siberia", role=Role.IN_THE_WAY)
    board.tap("Peru")
    view, shades = board.tab.view, []
    picture = view.viewport().grab().toImage()
    for name in ("Ukraine", "Ural", "Siberia"):
        box = view.overlay.tokens[board.index(name)]
        spots = [box.topLeft() + QPointF(x, y) * box.height() for x, y in ((0.13, 0.13), (0.2, 0.5))]
        shades.append([picture.pixelColor(spot.toPoint()).lightness() < 125 for spot in spots])
    assert shades[:2] == [[False, True], [True, True]]
    assert not shades[2][1]


def test_the_wheel_zooms_around_the_pointer_and_a_drag_pans_without_marking(board):
    viewport, place, apart = board.tab.view.viewport(), board.place_of("Egypt"), distance(board, "Egypt", "Congo")
    wheel = QWheelEvent(place, place, QPoint(), QPoint(0, 480), LEFT, NONE, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(viewport, wheel)
    assert distance(board, "Egypt", "Congo") > 2 * apart
    assert (board.place_of("Egypt") - place).manhattanLength() <= 4
    QTest.mousePress(viewport, LEFT, pos=place)
    QTest.mouseMove(viewport, place - QPoint(60, 40))
    QTest.mouseRelease(viewport, LEFT, pos=place - QPoint(60, 40))
    assert (board.place_of("Egypt") - place + QPoint(60, 40)).manhattanLength() <= 3
    assert not board.turn.marks


def test_a_finger_marks_and_two_fingers_zoom(board):
    viewport, screen, place = board.tab.view.viewport(), QTest.createTouchDevice(), board.place_of("Egypt")
    apart, gap = distance(board, "Egypt", "Congo"), QPoint(30, 0)
    touches = QTest.touchEvent(viewport, screen, autoCommit=False)
    touches.press(0, place - gap, viewport).press(1, place + gap, viewport).commit()
    touches.move(0, place - 2 * gap, viewport).move(1, place + 2 * gap, viewport).commit()
    touches.release(0, place - 2 * gap, viewport).release(1, place + 2 * gap, viewport).commit()
    assert distance(board, "Egypt", "Congo") == pytest.approx(2 * apart, abs=3)
    assert not board.turn.marks
    touches.press(0, place, viewport).commit()
    touches.release(0, place, viewport).commit()
    assert board.marked(Role.MINE) == {"Egypt": 1}


def test_the_frame_button_goes_between_the_marks_and_the_whole_map(board):
    whole = distance(board, "Siam", "Indonesia")
    board.tap("Siam", 5)
    board.tap("Indonesia")
    assert distance(board, "Siam", "Indonesia") == whole
    board.click(board.tab.area.frame_button)
    assert distance(board, "Siam", "Indonesia") > 2 * whole
    board.click(board.tab.area.frame_button)
    assert distance(board, "Siam", "Indonesia") == whole


def test_taps_never_move_the_map_and_the_marks_are_framed_once_reinforcements_are_set(board):
    place = board.place_of("Brazil")
    board.tap("North Africa", 6)
    board.tap("South America")
    assert board.place_of("Brazil") == place
    board.reinforce(3)
    assert not board.tab.view.is_whole
    assert all(board.tab.view.in_view(mark.territory) for mark in board.turn.marks)


def test_zooming_in_keeps_the_selected_territory_and_a_new_token_is_never_cut_off(board):
    view = board.tab.view
    board.tap("Japan", 5)
    for _ in range(3):
        board.click(board.tab.area.zoom_in)
    assert view.in_view(board.index("Japan"))
    view.pan(QPointF(5 - board.place_of("Mongolia").x(), 0))
    board.type("mongolia 3")
    assert view.room.contains(view.overlay.tokens[board.index("Mongolia")])


def test_a_territory_that_is_typed_comes_into_view(board):
    board.type("australia")
    board.press(KEY.Key_Return)
    assert not board.tab.view.in_view(board.index("Alaska"))
    board.type("alaska 3")
    assert board.tab.view.in_view(board.index("Alaska"))


def test_the_map_zooms_in_where_tokens_would_overlap(board, tmp_path):
    far = [f"Far {x},{40 * x},900,All,Near" for x in range(1, 40)]
    lines = ["[Map]", "[Continents]", "All=1", "[Territories]", "Near,0,0,All,Next", "Next,40,0,All,Near", *far]
    (path := tmp_path / "wide.map").write_text("\n".join(lines))
    drop(board, path)
    board.type("near 5 next 2")
    first, second = board.tab.view.overlay.tokens.values()
    assert not first.intersects(second)


def test_a_dropped_map_is_kept_drawn_over_its_picture_and_there_after_a_restart(board, open_board, isles):
    picture = QImage(64, 50, QImage.Format.Format_RGB32)
    picture.fill(QColor("#20a060"))
    picture.save(str(isles.with_name("isles.png")))
    drop(board, isles)
    shutil.rmtree(isles.parent)
    board.tap("Große Düne", 5)
    board.tap("Whirlpool", 2)
    headline = board.headline
    assert "%" in headline
    assert find_map("isles") == board.turn.map
    board.window.close()
    again = open_board()
    view = again.tab.view
    assert again.headline == headline
    assert view.viewport().grab().toImage().pixelColor(view.mapFromScene(30, 2)) == QColor("#20a060")


def test_a_one_way_border_is_drawn_with_an_arrowhead_and_cannot_be_attacked_along_backwards(board, picks, isles):
    isles.with_name("isles.png").unlink()
    picks(isles)
    board.from_the_map_menu("Open")
    view = board.tab.view
    picture = view.viewport().grab().toImage()

    def has_arrowhead(start, end):
        line = QLineF(board.place_of(end), board.place_of(start))
        line.setLength(view.art.shapes[0].boundingRect().width() * view.transform().m11())
        line.setLength(0.85 * line.length())
        beside = line.p2() + QLineF.fromPolar(4, line.angle() + 90).p2()
        return picture.pixelColor(beside.toPoint()).lightness() < 60

    assert has_arrowhead("Große Düne", "Whirlpool")
    assert not has_arrowhead("Whirlpool", "Große Düne")
    assert not has_arrowhead("Große Düne", "Gull Rock")
    board.tap("Whirlpool", 9)
    board.tap("Große Düne")
    assert board.plan is None


@pytest.mark.parametrize("damaged", ["map", "picture"])
def test_a_broken_file_gets_its_cause_and_changes_nothing(board, isles, damaged):
    board.mark_south_america()
    turn, headline, picture = board.turn, board.headline, isles.with_name("isles.png")
    if damaged == "map":
        isles.write_bytes(isles.read_bytes().replace(b"52,38", b"x,38"))
    else:
        picture.write_bytes(picture.read_bytes()[:45])
    drop(board, isles)
    assert ("line 13" if damaged == "map" else "isles.png") in board.message.lower()
    assert (board.turn, board.headline, kept_maps()) == (turn, headline, [])


def test_choosing_another_map_can_be_undone_and_a_kept_one_forgotten(board, isles):
    board.mark_south_america()
    turn = board.turn
    drop(board, isles)
    board.press(KEY.Key_Z, CTRL)
    assert (board.turn, board.tab.view.art.board, len(board.tab.view.overlay.tokens)) == (turn, turn.map, 6)
    board.from_the_map_menu("Isles")
    assert board.tab.view.art.board.name == "Isles"
    board.answer_next_question("Forget")
    board.from_the_map_menu("Forget")
    assert (board.tab.view.art.board, kept_maps()) == (turn.map, [])
