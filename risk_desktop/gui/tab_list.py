"""The tabs. Each is imported when it is first shown, so that the start waits for one alone."""

from risk_desktop.gui.tab import Host, Tab, TabName
from risk_desktop.language import pgettext


def title(name: TabName) -> str:
    return {
        TabName.WAR: pgettext("tab", "War"),
        # Translators: "roll" is a noun, for one throw of the dice.
        TabName.ROLL: pgettext("tab", "One roll"),
        TabName.GAME: pgettext("tab", "Game"),
    }[name]


def build(name: TabName, host: Host) -> Tab:
    match name:
        case TabName.WAR:
            from risk_desktop.gui.tabs.war.tab import WarTab

            return WarTab(host)

        case TabName.ROLL:
            from risk_desktop.gui.tabs.roll import RollTab

            return RollTab(host)

        case TabName.GAME:
            from risk_desktop.gui.tabs.game.tab import GameTab

            return GameTab(host)
