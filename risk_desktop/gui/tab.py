"""What the window asks of a tab, and what a tab may ask of the window."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.gui.theme import Space
from risk_desktop.gui.widgets.messages import MessageSlot
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.settings import Stored


class TabName(StrEnum):
    """In the order of the bar. The values are keys in the settings, so they never change."""

    WAR = "war"
    ROLL = "roll"
    GAME = "game"


class Host(Protocol):
    """The window, as its tabs know it."""

    @property
    def data_folder(self) -> Path: ...

    @property
    def edition(self) -> Edition:
        """The one that was chosen last. It holds for the odds, and for the next game."""

    @property
    def editions(self) -> Sequence[Edition]:
        """The published ones, then the player's house rules."""

    def choose_edition(self, name: str) -> None: ...

    def show_edition(self) -> None:
        """Show the `edition` of the tab in view in the bar."""

    def show_tab(self, name: TabName) -> "Tab":
        """Bring a tab into view."""

    def remember(self) -> None:
        """Save the settings now, with every tab's `state`. Closing does so too."""

    def save_csv(self, sheet: Sheet, stem: str) -> None:
        """Ask where, and save in the background."""


class Tab(QWidget):
    """A subclass lays itself out, with a place for `messages`, and overrides what it needs.

    The window builds it when it is first shown, then calls `edition_changed`, `restore` and `take_focus`.
    """

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.messages = MessageSlot()

    def fill_with(self, layout: QLayout) -> None:
        """Take this layout, with the margins and the spacing that all tabs have."""
        layout.setContentsMargins(Space.APART, Space.APART, Space.APART, Space.NEAR)
        layout.setSpacing(Space.NEAR)
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        """The least that it needs and not what it would like, as the window scrolls it in anything less."""
        layout = self.layout()
        return layout.totalMinimumHeightForWidth(width) if layout else -1

    @property
    def edition(self) -> Edition:
        """The one that the bar shows beside this tab."""
        return self.host.edition

    def choose_edition(self, edition: Edition) -> None:
        """The player has chosen it beside this tab."""
        self.host.choose_edition(edition.name)

    def edition_changed(self) -> None:
        """`host.edition` is new."""

    def state(self) -> Stored:
        """What to remember in the settings."""
        return {}

    def restore(self, state: object) -> None:
        """Take what `state` gave in an earlier run. It may be missing or damaged: read it with `stored`."""

    def take_focus(self) -> None:
        """Be ready for the first thing that a player would type."""
        self.setFocus()

    def take_key(self, event: QKeyEvent) -> bool:
        """Sees every key, Tab included, before the focused control does. True keeps it from that control."""
        return False

    def run(self) -> None:
        """What Enter does, unless a button has the focus."""

    def cancel(self) -> None:
        """What Esc does."""

    def sheet(self) -> Sheet | None:
        """The result that Save as CSV saves."""
        return None

    def file_stem(self) -> str:
        """What follows the tab's name in the name of that file, to tell it from others."""
        return ""

    def print_odds_map(self) -> None:
        """The War tab's part in the menu's Print."""

    def may_close(self) -> bool:
        """False keeps the window open. To delay the closing, call `window().close()` again when ready."""
        return True
