"""`risk-odds`: its start and its exit status."""

import sys
from collections.abc import Sequence

from risk_desktop.cli import terminal
from risk_desktop.cli.arguments import parse
from risk_desktop.cli.flags.parser import BAD_INPUT
from risk_desktop.language import _

_INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    terminal.prepare()
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        from risk_desktop.cli import commands
        from risk_desktop.engine import InputError

        try:
            return terminal.show(commands.answer(arguments))
        except InputError as error:
            terminal.complain(str(error))
            return BAD_INPUT
    except KeyboardInterrupt:
        terminal.complain(_("Cancelled."))
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
