"""The flags of `map` and `rules`."""

from risk_desktop.cli.flags.parser import Commands, add_map_flag, command
from risk_desktop.language import _


def add_map(commands: Commands) -> None:
    sub = command(commands, "map", _("list a map's territories, continents and borders"), modifiers=False)
    add_map_flag(sub)
    change = sub.add_mutually_exclusive_group()
    change.add_argument("--keep", action="store_true", help=_("keep that file and its picture, to use it by name"))
    change.add_argument("--forget", metavar=_("NAME"), help=_("delete a kept map"))


def add_rules(commands: Commands) -> None:
    command(commands, "rules", _("list the editions, house rules and modifiers"))
