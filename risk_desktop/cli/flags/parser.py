"""The parser, and the flags that several commands share."""

import argparse
from typing import NoReturn, TypeAlias

BAD_INPUT = 2


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())[:300]
        self.exit(BAD_INPUT, f"{message[0].upper()}{message[1:]}: see {self.prog} --help.\n")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def command(commands: Commands, name: str, summary: str, *, rules: bool = True, modifiers: bool = True) -> Parser:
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


def add_dice(sub: Parser, what: str) -> None:
    sub.add_argument("--times", metavar="N", help=f"also simulate N {what}")
    sub.add_argument("--seed", metavar="S", help="throw the same dice as an earlier run")


def add_map_flag(sub: Parser) -> None:
    sub.add_argument("--map", metavar="NAME_OR_FILE", help="a built-in or kept map, or a .map file")
