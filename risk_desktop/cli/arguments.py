"""Reading the command line of `risk-odds`."""

import argparse
import re
from collections.abc import Sequence

from risk_desktop.cli.flags import attack, games, maps, wars
from risk_desktop.cli.flags.parser import Parser, add_program_flags, take_language
from risk_desktop.language import _


def _parser() -> Parser:
    parser = Parser(prog="risk-odds", description=_("Exact and simulated odds for Risk."), allow_abbrev=False)
    add_program_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"), required=True)
    wars.add_roll_and_war(commands)
    wars.add_plans(commands)
    attack.add_attack_and_hold(commands)
    maps.add_map(commands)
    games.add_games(commands)
    maps.add_rules(commands)
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    # With a space in front, "-1,000" is a value to refuse by name, and not an unknown flag.
    words = [f" {word}" if re.match(r"-[\d.,]", word) else word for word in words]
    take_language(words)
    parser = _parser()
    arguments, extra = parser.parse_known_args(words)
    if "words" in arguments and not any(word.startswith("-") for word in extra):
        arguments.words += extra  # those that came after a flag
    elif extra:
        parser.error(_("the command {command} does not take {words}", command=arguments.command, words=" ".join(extra)))
    return arguments
