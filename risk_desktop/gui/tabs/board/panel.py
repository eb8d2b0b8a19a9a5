"""The panel beside the map: one page at a time, a keypad, and the one filled button."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.gui.battle.key_button import OnceButton
from risk_desktop.gui.battle.keypad import Keypad
from risk_desktop.gui.tabs.board.pages.page import Offers, Page
from risk_desktop.gui.theme import TOUCH, Space, Text, set_text
from risk_desktop.gui.widgets.buttons import Fill
from risk_desktop.gui.widgets.inputs import CountBox
from risk_desktop.gui.widgets.scrolling import scrolling
from risk_desktop.session.focus import Focus


class Panel(QWidget):
    """A page is built when it is first shown."""

    def __init__(self, makers: Mapping[type[Page], Callable[[], Page]]) -> None:
        super().__init__()
        self._makers, self.pages = makers, dict[type[Page], tuple[Page, QWidget]]()
        self.page: Page | None = None
        self.offers: Offers = None, None
        self._focus: Focus | None = None
        self._box: CountBox | None = None  # the one that the player has tapped
        self.keypad = Keypad(self.type, self.erase, self._done)
        self.main = OnceButton("", "Enter", lambda: self.press(0), Fill.PRIMARY)
        self.second = OnceButton("", "", lambda: self.press(1))
        self.second.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons = QHBoxLayout()
        buttons.addStrut(TOUCH + Space.NEAR)
        for button, share in ((self.main, 2), (self.second, 1)):
            set_text(button, Text.LARGE, bold=button is self.main)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
            buttons.addWidget(button, share)
        self.keypad.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(Space.NEAR)
        self._column.addWidget(self.keypad)
        self._column.addLayout(buttons)

    def show_page(self, kind: type[Page], focus: Focus) -> Page:
        if kind not in self.pages:
            made = self._makers[kind]()
            self.pages[kind] = made, scrolling(made)
            self._column.insertWidget(0, self.pages[kind][1], 1)
            for box in made.boxes:
                box.tapped.connect(lambda box=box: self._open_keypad(box))
        page, is_new = self.pages[kind][0], self.pages[kind][0] is not self.page or focus != self._focus
        if is_new:
            for box in self.page.boxes if self.page else ():
                box.put(box.value())  # what is left half typed must not reach a board that has moved on
            self._settle()
            self.page, self._focus = page, focus
            for other, holder in sorted(self.pages.values(), key=lambda each: each[0] is page):
                holder.setVisible(other is page)
        page.show_focus(focus, is_new=is_new)
        self._show_keypad()
        self.offers = page.offers()
        for button, offer in zip((self.main, self.second), self.offers, strict=True):
            button.setVisible(offer is not None)
            button.rename(offer.text if offer else "")
            button.setEnabled(bool(offer and offer.do))
        return page

    def press(self, which: int) -> bool:
        """False where that button has nothing to do."""
        offer = self.offers[which]
        if self.end_typing() and offer and offer.do:
            offer.do()
        return offer is not None

    def enter(self) -> None:
        """It ends a number that is being typed, and presses the filled button unless that has nothing to do with it."""
        if self.is_typing and self.page and not self.page.is_for_the_button(self.box):
            self.end_typing()
        else:
            self.press(0)

    def _done(self) -> None:
        """The keypad's tick is Enter, after a number."""
        self.enter() if self.is_typing else self.end_typing()

    # Typing

    @property
    def has_open_box(self) -> bool:
        """Whether the player has turned to a number."""
        return self._box is not None or (self.page is not None and any(box.hasFocus() for box in self.page.boxes))

    @property
    def box(self) -> CountBox | None:
        """Where digits go."""
        boxes = [box for box in self.page.boxes if box.isVisible()] if self.page else []
        chosen = (box for box in boxes if box.hasFocus() or box.is_typing or box is self._box)
        return max(chosen, key=CountBox.hasFocus, default=None) or (self.page.first_box() if self.page else None)

    @property
    def is_typing(self) -> bool:
        return self.page is not None and any(box.is_typing for box in self.page.boxes)

    def type(self, digit: str) -> None:
        if box := self.box:
            box.type(digit)
            box.changed.emit()  # also where the number stays the same, as that settles a doubt

    def erase(self) -> None:
        if box := self.box:
            box.erase()
            if not box.text() and not box.minimum():
                self.type("0")
                box.settle()

    def end_typing(self) -> bool:
        """False if a number had to be refused."""
        is_sound = self._settle()
        self._show_keypad()
        return is_sound

    def _settle(self) -> bool:
        boxes, self._box = self.page.boxes if self.page else [], None
        is_sound = all([box.settle() for box in boxes])  # noqa: C419 - every box, not just up to the first
        if any(box.hasFocus() for box in boxes) and (tab := self.parentWidget()):
            tab.setFocus()
        return is_sound

    def _open_keypad(self, box: CountBox) -> None:
        self._box = box
        self._show_keypad()

    def _show_keypad(self) -> None:
        is_shown = self.page is not None and (self.page.shows_keypad or self._box is not None)
        self.keypad.setVisible(is_shown)
        marked = self.box if is_shown else None
        for box in self.page.boxes if self.page else ():
            box.mark(box is marked)
