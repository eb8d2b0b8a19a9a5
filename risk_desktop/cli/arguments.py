"""The commands and flags of `risk-odds`. Values stay text, and numpy is not loaded, so `--help` is quick."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn, TypeAlias

from risk_desktop import __version__

BAD_INPUT = 2

_ATTACKERS = "the armies that fight, without the one that stays on the territory"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())[:300]
        self.exit(BAD_INPUT, f"{message[0].upper()}{message[1:]}: see {self.prog} --help.\n")


_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


def _command(commands: _Commands, name: str, summary: str, *, rules: bool = True, modifiers: bool = True) -> _Parser:
    sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    if rules:
        sub.add_argument("--rules", metavar="NAME_OR_FILE", help="an edition, saved house rules, or a rules file")
    if rules and modifiers:
        sub.add_argument(
            "--with", dest="modifiers", metavar="MODIFIER", action="append", default=[], help="a modifier; repeatable"
        )
    sub.add_argument("--json", action="store_true", help="print one JSON object")
    sub.add_argument("--csv", metavar="FILE", help="also save the table as CSV")
    return sub


def _add_dice(sub: _Parser, what: str) -> None:
    sub.add_argument("--times", metavar="N", help=f"also simulate N {what}")
    sub.add_argument("--seed", metavar="S", help="throw the same dice as an earlier run")


def _add_roll_and_war(commands: _Commands) -> None:
    roll = _command(commands, "roll", "the odds of one roll")
    roll.add_argument("words", metavar="ATTACK_DICE DEFENCE_DICE", nargs="+", help="1 to 10 each, as in 3 2 or 3v2")
    _add_dice(roll, "rolls")
    war = _command(commands, "war", "the odds of a war")
    war.add_argument("words", metavar="ATTACKERS DEFENDERS", nargs="+", help=f"as in 10 5 or 10v5: {_ATTACKERS}")
    war.add_argument("--retreat-at", metavar="R", help="stop once R or fewer attackers are left")
    war.add_argument("--keep", metavar="K", help="hold K attackers back: they never throw or fall")
    war.add_argument("--stop-outnumbered", action="store_true", help="stop with fewer attackers than defenders")
    war.add_argument("--stop-below", metavar="C", help="stop where fighting to the end has a chance under C")
    war.add_argument("--at-least", metavar="N", help="the chance to conquer with N or more attackers left")
    war.add_argument("--down-to", metavar="N", help="the chance that N or fewer defenders are left")
    _add_dice(war, "wars")
    war.add_argument("--trace", action="store_true", help="throw one war and show every roll")
    war.add_argument("--list", metavar="N", help="throw N wars and show how each ended")


def _add_plans(commands: _Commands) -> None:
    route = _command(commands, "route", "the odds of taking territories in a row")
    defenders = "each territory's defenders, as in 3 1 10:capital,wall or 1x10 or Brazil 3, Peru 2"
    route.add_argument("words", metavar="ATTACKERS DEFENDERS", nargs="+", help=f"{_ATTACKERS}; then {defenders}")
    _add_dice(route, "routes")
    needed = _command(commands, "needed", "the fewest attackers who take territories in a row")
    needed.add_argument("words", metavar="DEFENDERS", nargs="*", help=defenders)
    needed.add_argument("--chance", default="0.8", help="as 80, 80%%, 0.8 (the default) or 0,8")
    for sub in (route, needed):
        sub.add_argument("--leave", metavar="L", default="1", help="armies to leave on each conquest (default 1)")
        sub.add_argument("--retreat-at", metavar="R", default="0", help="stop once R or fewer attackers are left")
    garrison = _command(commands, "garrison", "the split of armies that is hardest to take")
    garrison.add_argument("attackers", metavar="ATTACKERS", help=_ATTACKERS)
    garrison.add_argument("armies", metavar="ARMIES", help="the armies to defend with")
    garrison.add_argument("territories", metavar="TERRITORIES", help="how many lie in a row")


def _add_map_flag(sub: _Parser) -> None:
    sub.add_argument("--map", metavar="NAME_OR_FILE", default="classic", help="classic, a kept map, or a .map file")


def _add_marks(sub: _Parser, flag: str, meaning: str, *, required: bool = True, dest: str | None = None) -> None:
    sub.add_argument(
        flag, dest=dest, metavar="T=N", nargs="+", action="append", default=[], required=required, help=meaning
    )


def _add_board(commands: _Commands) -> None:
    attack = _command(commands, "attack", "the best attack on a map")
    _add_marks(attack, "--from", "your stacks with all their armies, as in Ukraine=9", dest="stacks")
    _add_marks(attack, "--take", "the territories that you want, as in Ural=7 or Ural=7:capital")
    _add_marks(attack, "--via", "enemy territories that may be taken if that helps", required=False)
    attack.add_argument("--any", action="store_true", help="any one of the wanted territories will do")
    _add_dice(attack, "turns of the plan")
    hold = _command(commands, "hold", "where to place reinforcements against the enemy's best attack")
    _add_marks(hold, "--mine", "the territories to keep, as in Brazil=3")
    _add_marks(hold, "--enemy", "the stacks that may attack them")
    hold.add_argument("--enemy-reinforce", metavar="E", default="0", help="armies that the enemy places after yours")
    for sub in (attack, hold):
        sub.add_argument("--reinforce", metavar="R", default="0", help="armies that you place first")
        _add_map_flag(sub)


def _add_map(commands: _Commands) -> None:
    sub = _command(commands, "map", "list a map's territories, continents and borders", rules=False)
    _add_map_flag(sub)
    change = sub.add_mutually_exclusive_group()
    change.add_argument("--keep", action="store_true", help="keep that file and its picture, to use it by name")
    change.add_argument("--forget", metavar="NAME", help="delete a kept map")


def _parser() -> _Parser:
    parser = _Parser(prog="risk-odds", description="Exact and simulated odds for Risk.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_roll_and_war(commands)
    _add_plans(commands)
    _add_board(commands)
    _add_map(commands)
    _command(commands, "games", "list the games saved at the table; --csv saves their rolls", rules=False)
    _command(commands, "rules", "list the editions, house rules and modifiers")
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    # With a space in front, "-1,000" is a value to refuse by name, and not an unknown flag.
    words = [f" {word}" if re.match(r"-[\d.,]", word) else word for word in words]
    parser = _parser()
    arguments, extra = parser.parse_known_args(words)
    if "words" in arguments and not any(word.startswith("-") for word in extra):
        arguments.words += extra  # those that came after a flag
    elif extra:
        parser.error(f"{arguments.command} does not take {' '.join(extra)}")
    return arguments
