"""Making a mission up from its parts, on any map."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from risk_desktop.board import winning
from risk_desktop.board.board import Board
from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.engine.limits import Limit
from risk_desktop.engine.rules.file_section import Section
from risk_desktop.engine.rules.missions import Card, Mission
from risk_desktop.gui.game.dialog import Dialog, add_row
from risk_desktop.gui.theme import Space, em, packed
from risk_desktop.gui.widgets.inputs import CountBox, Stepper, TextBox
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.scrolling import room_on_screen, scrolling
from risk_desktop.gui.widgets.switch import Combo
from risk_desktop.language import N_, _

_NONE = "\u2013"


class MissionDialog(Dialog):
    """It begins with the mission that the player has on this board. `given` may refuse the new one."""

    def __init__(self, parent: QWidget, board: Board, player: PlayerId, given: Callable[[Mission], object]) -> None:
        super().__init__(parent, _("Make up a mission"), _("Done"))
        self._map, self._given, left, right = board.map, given, QGridLayout(), QGridLayout()
        self.continents: dict[int, Combo] = {}
        for index, continent in enumerate(board.map.continents):
            if size := len(continent.territories):
                counts = {"0": _NONE, str(size): _("All of it")} | {str(count): str(count) for count in range(1, size)}
                self.continents[index] = Combo(title := board.map.continent_title(index), counts)
                add_row(left, title, self.continents[index])
        limits = {
            "other_continents": Limit(N_("Other continents"), 0, len(self.continents)),
            "territories": Limit(N_("Territories"), 0, len(board.holdings)),
            "armies_each": Limit(N_("Armies on each"), 1, 99),
        }
        self.boxes = {key: CountBox(limit, limit.least, digits=2) for key, limit in limits.items()}
        for key, box in self.boxes.items():
            add_row(right, _(limits[key].what), Stepper(box))
        targets = {str(each.id): each.title for each in board.players if each.id != player and not each.neutral}
        self.target = Combo(_("Player to eliminate"), {str(NOBODY): _NONE} | targets)
        self.listed = TextBox(_("These territories"), ", ".join(map(board.map.title_of, range(2))), 2_000)
        for control in (self.target, self.listed):
            add_row(right, control.accessibleName(), control)
        columns = packed(QHBoxLayout(content := QWidget()), Space.WIDE)
        for form in (left, right):
            form.setRowStretch(form.rowCount(), 1)
            columns.addLayout(form)
        self.body.addWidget(label(_("All its parts must hold at once."), wrap=True))
        self.body.addWidget(scrolling(content), 1)
        self._put(winning.mission_of(board, player) or Mission())
        self.finish_layout()
        self.resize((content.sizeHint() + QSize(em(self, 3), em(self, 9))).boundedTo(room_on_screen(parent)))

    def _put(self, mission: Mission) -> None:
        whole = {each: len(self._map.continents[each].territories) for each in mission.continents}
        for continent, count in (dict(mission.within) | whole).items():
            self.continents[continent].put(str(count))
        for key, box in self.boxes.items():
            box.put(getattr(mission, key))
        self.target.put(str(mission.eliminate))
        self.listed.setText(", ".join(map(self._map.title_of, mission.listed)))

    def apply(self) -> bool:
        if error := next((box.error for box in self.boxes.values() if box.error), None):
            raise error
        numbers = {key: box.value() for key, box in self.boxes.items()}
        mission = Card.read(Section({**numbers, "list": self.listed.text()})).on(self._map)
        counts = {index: count for index, combo in self.continents.items() if (count := int(combo.currentData()))}
        whole = tuple(index for index, count in counts.items() if count == len(self._map.continents[index].territories))
        within = tuple(each for each in counts.items() if each[0] not in whole)
        self._given(replace(mission, continents=whole, within=within, eliminate=int(self.target.currentData())))
        return True
