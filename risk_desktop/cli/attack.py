"""`risk-odds attack` and `hold`."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from typing import TypeVar

from risk_desktop.cli.answer import Answer, edition_of, optional, page, seed_of
from risk_desktop.cli.terminal import with_progress
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import CLASSIC
from risk_desktop.engine.planner.hold import best_hold
from risk_desktop.engine.planner.position import REINFORCEMENTS, STACKS, Goal, Position, Role
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.simulate.attacks import TURNS, simulate_attack
from risk_desktop.engine.work import Progress, Run, Work
from risk_desktop.report import attack_grammar, attack_json, attack_rows, attack_words, grammar, words
from risk_desktop.store.maps import find_map

T = TypeVar("T")


def _settled(search: Run[T]) -> tuple[T, bool]:
    """The answer, and whether Ctrl-C cut the search short: then it is the best so far."""
    best = None

    def watched() -> Work[None]:
        nonlocal best
        with closing(search):
            for step in search:
                if isinstance(step, Progress):
                    yield step
                else:
                    best = step

    try:
        with_progress(watched())
    except KeyboardInterrupt:
        if best is None:
            raise
        return best, True
    assert best
    return best, False


def _position(arguments: Namespace, typed: dict[Role, list[list[str]]]) -> Position:
    edition = edition_of(arguments)
    board = find_map(arguments.map or edition.board or CLASSIC)
    marks = [
        mark for role, flags in typed.items() for flag in flags for mark in attack_grammar.marks(flag, role, board)
    ]
    reinforcements = grammar.whole(arguments.reinforce, REINFORCEMENTS)
    return Position(board, tuple(marks), edition, reinforcements, modifiers=tuple(arguments.modifiers))


def attack_position(arguments: Namespace) -> Position:
    typed = {Role.MINE: arguments.stacks, Role.WANTED: arguments.take, Role.IN_THE_WAY: arguments.via}
    position = replace(_position(arguments, typed), goal=Goal.ANY if arguments.any else Goal.ALL)
    STACKS.check(len(position.mine))
    return position


def attack_answer(arguments: Namespace) -> Answer:
    position = attack_position(arguments)
    times = optional(arguments.times, TURNS)
    seed = seed_of(arguments, times)
    plan, cancelled = _settled(best_attack(position))
    run = with_progress(simulate_attack(plan, times, seed)) if times and not cancelled else None
    document = attack_json.attack(plan) | ({"simulated": attack_json.simulated(run)} if run else {})
    course = [f"{number:>3}. {attack_words.step(plan, step)}" for number, step in enumerate(plan.course, 1)]
    blitzed = any(rules.balanced_blitz for rules in plan.solution.region.rules)
    text = page(
        attack_words.headline(plan),
        attack_words.proof(plan),
        attack_words.placement(plan),
        attack_words.next_move(plan),
        attack_words.reason(plan.next),
        attack_words.one_more(plan),
        attack_words.other_board(position),
        words.BLITZ_NOTE if blitzed else None,
        "\n".join(["\nThe likeliest winning course, with middling luck:", *course]) if course else None,
        f"\n{attack_words.simulated(run)}" if run else None,
        attack_rows.simulation(run) if run else None,
    )
    return Answer(document, text, attack_rows.course(plan), cancelled)


def hold_answer(arguments: Namespace) -> Answer:
    position = _position(arguments, {Role.MINE: arguments.mine, Role.WANTED: arguments.enemy})
    if min(len(position.mine), len(position.enemies)) > STACKS.most:
        raise InputError(f"Both sides have more than {STACKS.most} territories: mark at most that many on one of them.")
    theirs = grammar.whole(arguments.enemy_reinforce, replace(REINFORCEMENTS, what="The enemy's reinforcements"))
    hold, cancelled = _settled(best_hold(position, theirs))
    sheet = attack_rows.hold(hold)
    lines = attack_words.proof(hold), attack_words.placement(hold), attack_words.weakest(hold)
    text = page(attack_words.hold_headline(hold), *lines, attack_words.other_board(position), sheet)
    return Answer(attack_json.hold(hold), text, sheet, cancelled)
