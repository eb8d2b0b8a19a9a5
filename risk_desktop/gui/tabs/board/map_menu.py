"""Choosing the map: the classic one, one that is kept, or a file. Files are read off the window's thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.map import CLASSIC, Map, classic_map
from risk_desktop.engine.work import Progress, Work
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Turn
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.map.artwork import decode_picture
from risk_desktop.gui.png import write_png
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.labels import without_mnemonic
from risk_desktop.gui.widgets.messages import tell
from risk_desktop.gui.worker import Worker
from risk_desktop.store import maps


def _read_and_keep(path: Path) -> Work[Map]:
    """Nothing is kept unless the picture can be decoded too."""
    file = maps.read_map_file(path)
    if file.picture:
        decode_picture(file.picture_data, file.picture.name)
    yield Progress(0.8)
    return maps.keep_map(file)


def _read_kept(name: str) -> Work[Map]:
    yield Progress(0)
    return maps.find_map(name)


class MapMenu(Button):
    chosen = Signal(object)  # the Map

    def __init__(self, marking: Marking, picture: Callable[[], QImage]) -> None:
        super().__init__("Ma&p", hint="Choose or open a map, or save this one as a picture")
        self.setAccessibleName("Choose the map")
        self._marking, self._picture = marking, picture
        self._reader, self.saver, self._menu = Worker(self), Worker(self), QMenu(self)
        for worker in (self._reader, self.saver):
            worker.failed.connect(lambda problem: tell(self, problem))
        self._menu.aboutToShow.connect(self._list_maps)
        self.setMenu(self._menu)

    def open_file(self, path: Path | None) -> None:
        if path:
            self._reader.start(_read_and_keep(path), self.chosen.emit)

    def _choose(self, name: str) -> None:
        self._reader.start(_read_kept(name), self.chosen.emit)

    def _save_picture(self) -> None:
        if path := questions.save_path(self, "board.png"):
            self.saver.wait()
            self.saver.start(write_png(self._picture(), path), lambda _: tell(self, f"Saved {path}", warning=False))

    def _forget(self) -> None:
        name = self._marking.turn.map.name
        if questions.confirm(self, f"Forget the map {quoted(name)}? The file that you opened stays.", "Forget"):
            try:
                maps.forget_map(name)
            except InputError as error:
                tell(self, error)
            else:
                self._marking.reset(Turn(classic_map()))

    def _list_maps(self) -> None:
        menu, current = self._menu, self._marking.turn.map.name
        menu.clear()
        for name in (CLASSIC, *maps.kept_maps()):
            title = "Classic" if name == CLASSIC else without_mnemonic(name)
            action = menu.addAction(title, partial(self._choose, name))
            action.setCheckable(True)
            action.setChecked(name == current)
        menu.addSeparator()
        menu.addAction("&Open a map file\u2026", lambda: self.open_file(questions.open_path(self, "map")))
        menu.addAction("&Forget this map\u2026", self._forget).setEnabled(current != CLASSIC)
        menu.addAction("Save map and plan as &PNG\u2026", self._save_picture)
