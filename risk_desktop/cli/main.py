"""`risk-odds`: its arguments and its exit status. The answers are in `commands`."""

import argparse
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from risk_desktop import __version__
from risk_desktop.cli import terminal

_INTERRUPTED = 130
_BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())[:300]
        self.exit(_BAD_INPUT, f"{message[0].upper()}{message[1:]}: see {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="risk-odds", description="Exact and simulated odds for Risk.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    attackers = {"attackers": "the armies that fight, without the one that stays on the territory"}

    def command(name: str, summary: str, positionals: dict[str, str], *, dice: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for positional, meaning in positionals.items():
            sub.add_argument(positional, metavar=positional.upper(), help=meaning)
        sub.add_argument("--rules", metavar="NAME_OR_FILE", help="an edition, saved house rules, or a rules file")
        sub.add_argument(
            "--with", dest="modifiers", metavar="MODIFIER", action="append", default=[], help="a modifier; repeatable"
        )
        sub.add_argument("--json", action="store_true", help="print one JSON object")
        sub.add_argument("--csv", metavar="FILE", help="also save the table as CSV")
        if dice:
            sub.add_argument("--times", metavar="N", help=f"also simulate N {name}s")
            sub.add_argument("--seed", metavar="S", help="throw the same dice as an earlier run")
        return sub

    command("roll", "the odds of one roll", {"attack_dice": "1 to 10", "defence_dice": "1 to 10"}, dice=True)
    war = command("war", "the odds of a war", attackers | {"defenders": "the armies that defend"}, dice=True)
    war.add_argument("--retreat-at", metavar="R", default="0", help="stop once R or fewer attackers are left")
    war.add_argument("--trace", action="store_true", help="throw one war and show every roll")
    war.add_argument("--list", metavar="N", help="throw N wars and show how each ended")
    route = command("route", "the odds of taking territories in a row", attackers, dice=True)
    needed = command("needed", "the fewest attackers who take territories in a row", {})
    needed.add_argument("--chance", default="0.8", help="as 0.8, 0,8 or 80%% (the default)")
    for sub in (route, needed):
        sub.add_argument("route", metavar="DEFENDERS", nargs="*", help="for each territory, as in 3 1 10:capital,wall")
        sub.add_argument("--leave", metavar="L", default="1", help="armies to leave on each conquest (default 1)")
    garrison = {"armies": "the armies to defend with", "territories": "how many lie in a row"}
    command("garrison", "the split of armies that is hardest to take", attackers | garrison)
    command("rules", "list the editions, house rules and modifiers", {})
    return parser


def _arguments(words: Sequence[str]) -> argparse.Namespace:
    # With a space in front, "-1,000" is a value to refuse by name, and not an unknown flag.
    words = [f" {word}" if re.match(r"-[\d.,]", word) else word for word in words]
    parser = _parser()
    arguments, extra = parser.parse_known_args(words)
    if "route" in arguments and not any(word.startswith("-") for word in extra):
        arguments.route += extra  # territories that came after a flag
    elif extra:
        parser.error(f"{arguments.command} does not take {' '.join(extra)}")
    return arguments


def main(words: Sequence[str] | None = None) -> int:
    terminal.prepare()
    try:
        arguments = _arguments(sys.argv[1:] if words is None else words)
        from risk_desktop.cli import commands
        from risk_desktop.engine import InputError

        try:
            return terminal.show(commands.answer(arguments))
        except InputError as error:
            terminal.complain(str(error))
            return _BAD_INPUT
    except KeyboardInterrupt:
        terminal.complain("Cancelled.")
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
