"""From a command's name to its answer, printed as text or JSON and saved as CSV."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from risk_desktop.cli import board, games, maps, plans, roll, rules, war
from risk_desktop.cli.answer import Answer
from risk_desktop.cli.terminal import with_progress
from risk_desktop.engine.work import Progress


def _attack_answer(arguments: Namespace) -> Answer:
    from risk_desktop.cli import attack  # not above, where it would slow the start of every other command

    return attack.attack_answer(arguments) if arguments.command == "attack" else attack.hold_answer(arguments)


def _advice_answer(arguments: Namespace) -> Answer:
    from risk_desktop.cli import advise  # as above

    return advise.advice_answer(arguments)


_COMMANDS: dict[str, Callable[[Namespace], Answer]] = {
    "roll": roll.roll_answer,
    "war": war.war_answer,
    "route": plans.route_answer,
    "needed": plans.needed_answer,
    "garrison": plans.garrison_answer,
    "attack": _attack_answer,
    "hold": _attack_answer,
    "advise": _advice_answer,
    "map": maps.map_answer,
    "board": board.board_answer,
    "games": games.games_answer,
    "rules": rules.rules_answer,
}


def _then_cancelled(lines: Iterable[str | Progress]) -> Iterator[str | Progress]:
    yield from lines
    raise KeyboardInterrupt


def answer(arguments: Namespace) -> Iterable[str | Progress]:
    """The lines to print."""
    if arguments.command == "advise" and arguments.serve:
        from risk_desktop.cli import advise

        return advise.served(arguments)
    result = _COMMANDS[arguments.command](arguments)
    if arguments.csv is not None:
        with_progress(result.sheet.save_csv(Path(arguments.csv)))
    lines = [json.dumps(result.document)] if arguments.json else result.text
    return _then_cancelled(lines) if result.cancelled else lines
