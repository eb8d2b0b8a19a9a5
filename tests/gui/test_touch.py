import pytest
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QTouchEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QScroller, QStackedWidget, QVBoxLayout, QWidget

from risk_desktop.engine.maps.map import built_in_map
from risk_desktop.engine.rules.rules import Modifier
from risk_desktop.gui.map.camera import ZOOM_STEP
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.chips import ModifierChip
from risk_desktop.gui.widgets.inputs import Stepper
from risk_desktop.gui.widgets.scrolling import scrolling
from risk_desktop.gui.widgets.sheet_list import SheetList
from risk_desktop.report.spreadsheet import Sheet
from tests.gui.finger import double_tap, pinch, swipe, tap
from tests.gui.map.boards import dealt, view_of

LEFT, UP = Qt.MouseButton.LeftButton, QPoint(0, -120)
CLASSIC = built_in_map("classic")
EGYPT, CONGO, JAPAN = map(CLASSIC.territories.index, ("Egypt", "Congo", "Japan"))


@pytest.fixture
def done():
    """What the taps have done, in order."""
    return []


@pytest.fixture
def button(app, done):
    def made(text, repeats=False):
        new = Button(text, lambda: done.append(text))
        new.repeats = repeats
        return new

    return made


@pytest.fixture
def show(app, qtbot):
    """`show(*widgets)` puts them in a scroll area, with `spare` pixels to scroll to beneath."""

    def shown(*widgets, spare=1000):
        column = QVBoxLayout(content := QWidget())
        for widget in widgets:
            column.addWidget(widget)
        column.addSpacing(spare)
        qtbot.addWidget(area := scrolling(content))
        area.resize(640, 480)
        with qtbot.waitExposed(area):
            area.show()
        return area

    return shown


@pytest.fixture(params=[0, 1000], ids=["fitting", "scrolling"])
def spare(request):
    return request.param


@pytest.fixture
def view(app, done):
    view = view_of(dealt(CLASSIC), (600, 400))
    view.setFixedSize(view.size())
    view.territory_chosen.connect(done.append)
    view.continent_chosen.connect(done.append)
    view.sea_tapped.connect(lambda: done.append("sea"))
    return view


@pytest.fixture
def rows(app, done):
    rows = SheetList("Rows")
    rows.set_sheet(Sheet.of(["Row"], [(row,) for row in range(100)]))
    rows.setFixedHeight(300)
    rows.chosen.connect(done.append)
    return rows


def double_click(widget, point=None):
    place = widget.mapTo(widget.window(), widget.rect().center() if point is None else point.toPoint())
    QTest.mouseDClick(widget.window().windowHandle(), LEFT, pos=place)


@pytest.fixture(params=[double_tap, double_click])
def twice(request):
    return request.param


def apart(view):
    return QLineF(view.place_of(EGYPT), view.place_of(CONGO)).length()


def test_a_double_tap_presses_a_button_once_unless_it_is_meant_to_be_hit_quickly(show, button, done, twice, spare):
    _area = show(once := button("End turn"), digit := button("1", repeats=True), spare=spare)
    twice(once)
    twice(digit)
    assert done == ["End turn", "1", "1"]


def test_taps_after_a_pause_and_quick_taps_on_different_buttons_all_count(show, button, done, spare):
    _area = show(first := button("A"), second := button("B"), spare=spare)
    tap(first)
    tap(first)
    tap(second, quick=True)
    assert done == ["A", "A", "B"]


def test_a_double_tap_is_one_though_the_finger_wanders(show, button, done, spare):
    _area = show(once := button("A"), digit := button("1", repeats=True), spare=spare)
    for each in (once, digit):
        tap(each, QPoint(20, 20))
        tap(each, QPoint(45, 30), quick=True)
    assert done == ["A", "1", "1"]


@pytest.mark.parametrize("first", ["button", "map"])
def test_a_double_tap_never_presses_what_its_first_half_brings_up(show, button, view, done, twice, first):
    pages, attack, digit = QStackedWidget(), button("Attack"), button("1", repeats=True)
    for page in (attack, digit) if first == "button" else (view, digit):
        pages.addWidget(page)
    for signal in (attack.clicked, view.territory_chosen):
        signal.connect(lambda: pages.setCurrentIndex(1))
    _area = show(pages)
    twice(pages, None if first == "button" else view.place_of(EGYPT))
    tap(digit)
    assert done == ["Attack" if first == "button" else EGYPT, "1"]


def test_a_double_tap_never_presses_a_button_that_its_first_half_has_changed(show, button, done, twice):
    _area = show(roll := button("Roll", repeats=True))
    roll.clicked.connect(lambda: roll.setText("Move in"))
    twice(roll)
    assert done == ["Roll"]


def test_a_double_tap_that_closes_a_dialog_does_not_reach_the_map_beneath(show, button, view, done):
    area = show(view)
    dialog = QDialog(area)
    QVBoxLayout(dialog).addWidget(close := button("Close"))
    close.clicked.connect(dialog.accept)
    dialog.open()
    beneath = view.mapFromGlobal(close.mapToGlobal(close.rect().center()))
    tap(close)
    tap(view, beneath, quick=True)
    assert (done, view.rect().contains(beneath)) == (["Close"], True)


def test_a_double_tap_turns_a_chip_on_and_counts_two_on_one_that_counts(show, twice):
    chips = [ModifierChip(Modifier("leader", "Leader", most=most)) for most in (1, 5)]
    _area = show(*chips)
    for chip in chips:
        twice(chip)
    assert [chip.count for chip in chips] == [1, 2]


def test_every_quick_tap_counts_on_the_war_tabs_stepper(player):
    stepper = player.window.tab.findChild(Stepper)
    before = stepper.box.value()
    double_tap(stepper.plus)
    tap(stepper.plus, quick=True)
    assert stepper.box.value() == before + 3


def test_a_double_tap_on_the_map_is_one_tap(show, view, done, twice):
    _area = show(view)
    twice(view, view.place_of(EGYPT))
    assert done == [EGYPT]


def test_quick_taps_on_two_territories_are_two_and_so_are_slow_taps_on_one(show, view, done):
    _area = show(view)
    tap(view, view.place_of(EGYPT))
    tap(view, view.place_of(EGYPT) + QPointF(12, 0), quick=True)
    tap(view, view.place_of(CONGO), quick=True)
    tap(view, view.place_of(CONGO))
    assert done == [EGYPT, CONGO, CONGO]


def test_the_maps_buttons_zoom_on_what_is_selected_and_tap_nothing_beneath(show, view, done, spare):
    _area = show(view, spare=spare)
    view.show_board(view.board, Pointing(selected=[JAPAN]))
    before, across = apart(view), view.place_of(JAPAN).x()
    double_tap(view.zoom_in)
    assert (apart(view), view.place_of(JAPAN).x()) == pytest.approx((before * ZOOM_STEP**2, across))
    tap(view.zoom_out)
    assert (apart(view), done) == (pytest.approx(before * ZOOM_STEP), [])


def test_a_pinch_and_a_drag_move_the_map_and_not_the_tab_that_it_is_in(show, view, done):
    area, before = show(view), apart(view)
    pinch(view, 3)
    assert apart(view) == pytest.approx(3 * before)
    place = view.place_of(EGYPT)
    swipe(view, UP)
    assert (view.place_of(EGYPT) - place).toPoint() == UP
    assert (area.verticalScrollBar().value(), done) == (0, [])
    tap(view, quick=True)
    assert len(done) == 1


def test_an_area_follows_a_swipe_which_does_not_press_the_button_that_it_begins_on(show, button, done):
    area = show(*(buttons := [button(str(number)) for number in range(8)]))
    swipe(buttons[5], UP)
    assert 60 < area.verticalScrollBar().value() < 140
    assert (done, buttons[5].isDown()) == ([], False)
    tap(buttons[6])
    assert done == ["6"]


def test_a_list_follows_a_swipe_by_itself_and_only_a_tap_chooses_a_row(show, rows, done, spare):
    area, viewport = show(rows, spare=spare), rows.view.viewport()
    swipe(viewport, UP, QPoint(50, 200))
    assert 60 < rows.view.verticalScrollBar().value() < 140
    assert (area.verticalScrollBar().value(), done) == (0, [])
    tap(viewport, rows.view.visualRect(rows.view.model().index(9, 0)).center())
    assert done == [9]


def test_a_swipe_on_a_list_that_fits_moves_what_it_is_in(show, rows, done):
    rows.set_sheet(Sheet.of(["Row"], [(row,) for row in range(5)]))
    area = show(rows)
    swipe(rows.view.viewport(), UP, QPoint(50, 90))
    assert (area.verticalScrollBar().value() > 60, done) == (True, [])


def test_the_mouse_presses_at_once_and_drags_nothing(show, button):
    area = show(*(buttons := [button(str(number)) for number in range(8)]))
    tap(buttons[0])
    window, place = area.windowHandle(), buttons[5].mapTo(area, QPoint(20, 20))
    QTest.mousePress(window, LEFT, pos=place)
    assert buttons[5].isDown()
    QTest.mouseMove(window, place + UP)
    QTest.mouseRelease(window, LEFT, pos=place + UP)
    assert (area.verticalScrollBar().value(), QScroller.activeScrollers()) == (0, [])


def test_a_finger_answers_a_question_that_a_tap_has_brought_up(show, done):
    def ask():
        box = QMessageBox(text="Sure?", standardButtons=QMessageBox.StandardButton.Yes, parent=area)
        QTimer.singleShot(0, lambda: tap(box.buttons()[0]))
        done.append(box.exec())

    area = show(asking := Button("New game", ask))
    tap(asking)
    tap(asking)
    assert done == [QMessageBox.StandardButton.Yes] * 2


def test_a_touch_that_the_system_cancels_has_no_points_and_does_nothing(show, button, done):
    area = show(button("first"))
    QApplication.sendEvent(area.viewport(), QTouchEvent(QEvent.Type.TouchCancel, QTest.createTouchDevice()))
    assert (area.verticalScrollBar().value(), done) == (0, [])
