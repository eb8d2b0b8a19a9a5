"""The map with its zoom buttons, and beneath it the charts of a simulation while there is one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from risk_desktop.engine.maps.map import Map, classic_map
from risk_desktop.engine.planner.position import Role
from risk_desktop.engine.simulate.attacks import AttackSimulation
from risk_desktop.game.marks.marking import Marking
from risk_desktop.gui.charts import board_figures
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.map.artwork import Artwork, artwork_of, classic_artwork
from risk_desktop.gui.tab import Host
from risk_desktop.gui.tabs.board.camera import ZOOM_STEP
from risk_desktop.gui.tabs.board.map_view import MapView
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.buttons import Symbol, SymbolButton
from risk_desktop.gui.worker import Worker
from risk_desktop.report import board_marks


class MapArea(QWidget):
    def __init__(self, marking: Marking, host: Host) -> None:
        super().__init__()
        self._marking, self._host, self._artist = marking, host, Worker(self)
        self._drawn_map: Map = classic_map()  # the one on screen, or on its way there
        self.view = view = MapView(classic_artwork())
        self.zoom_in = SymbolButton(Symbol.PLUS, "Zoom in", lambda: view.zoom_on_selected(ZOOM_STEP))
        self.zoom_out = SymbolButton(Symbol.MINUS, "Zoom out", lambda: view.zoom_on_selected(1 / ZOOM_STEP))
        self.frame_button = SymbolButton(Symbol.FRAME, "Frame the marks, or the whole map", view.reframe)
        view.sea_tapped.connect(marking.deselect)
        buttons = QVBoxLayout(view)
        buttons.setContentsMargins(Space.NEAR, Space.NEAR, Space.NEAR, Space.NEAR)
        buttons.setSpacing(Space.TIGHT)
        buttons.addStretch()
        for button in (self.zoom_in, self.zoom_out, self.frame_button):
            button.setToolTip(button.accessibleName())
            buttons.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
        self.how_far, self.armies_left = Chart("How far it got", ""), Chart("Armies left along the way", "")
        self._charts = QWidget()
        row = QHBoxLayout(self._charts)
        row.setContentsMargins(0, 0, 0, 0)
        for chart in (self.how_far, self.armies_left):
            row.addWidget(chart, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(view, 3)
        column.addWidget(self._charts, 2)
        self._charts.hide()

    def follow(self) -> None:
        turn, selected, view = self._marking.turn, self._marking.selected, self.view
        if turn.map != self._drawn_map:
            self.redraw()
        drawn = turn.map == view.art.board
        view.setEnabled(drawn)
        view.setAccessibleDescription(board_marks.marks(turn))
        if drawn:
            new, cleared = None if selected == view.selected else selected, view.marks and not turn.marks
            view.show_marks(turn.marks_under(self._host.edition), selected)
            if cleared:
                view.frame_marks()
            elif new is not None:
                view.bring_into_view(new)

    def close_in(self) -> None:
        """Frame the marks, unless the player has chosen a view. Never under a finger: that would move the next tap."""
        if self.view.is_whole and self._marking.turn.territories(Role.WANTED):
            self.view.frame_marks()

    def redraw(self) -> None:
        """Fetch the map's artwork, off the window's thread, as a picture can be large."""
        self._drawn_map = self._marking.turn.map
        self._artist.start(artwork_of(self._drawn_map), self._use)

    def _use(self, art: Artwork) -> None:
        self.view.set_artwork(art)
        self.follow()
        self.view.frame_marks()

    def show_simulation(self, run: AttackSimulation) -> None:
        self.how_far.draw(board_figures.how_far(run))
        self.armies_left.draw(board_figures.armies_left(run))
        if self._charts.isHidden():
            self._charts.show()
            self.view.frame_marks()

    def hide_simulation(self) -> None:
        self._charts.hide()
        self.empty_charts()

    def empty_charts(self) -> None:
        self.how_far.clear()
        self.armies_left.clear()
