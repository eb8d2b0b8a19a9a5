"""`risk-odds attack` and `hold`."""

from argparse import Namespace
from contextlib import closing
from typing import TypeVar

from risk_desktop.cli.answer import Answer, edition_of, optional, page, seed_of
from risk_desktop.cli.terminal import with_progress
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import CLASSIC
from risk_desktop.engine.work import Progress, Run, Work
from risk_desktop.language import _
from risk_desktop.report import attack_grammar, attack_json, attack_rows, attack_words, grammar, words
from risk_desktop.search.best_play.plan import Plan
from risk_desktop.search.best_play.position import (
    ENEMY_REINFORCEMENTS,
    REINFORCEMENTS,
    Goal,
    Holding,
    Mark,
    Position,
    Role,
)
from risk_desktop.search.best_play.region import Region
from risk_desktop.search.best_play.search import best_attack, best_hold
from risk_desktop.search.best_play.simulation import TURNS, simulate_attack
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


def position_of(arguments: Namespace) -> Position:
    """For either command. The territories on the way are the enemy's in `attack`, and mine in `hold`."""
    edition, is_attack = edition_of(arguments), arguments.command == "attack"
    board = find_map(arguments.map or edition.board or CLASSIC)

    def marks(flags: list[list[str]], role: Role) -> list[Mark]:
        return [mark for flag in flags for mark in attack_grammar.marks(flag, role, board)]

    kept, others = marks(arguments.mine, Role.MINE), marks(arguments.enemy, Role.IN_THE_WAY)
    others += marks(arguments.via, Role.IN_THE_WAY if is_attack else Role.MINE)
    if is_attack:
        others = marks(arguments.stacks, Role.MINE) + marks(arguments.take, Role.WANTED) + others
    theirs, holds = grammar.whole(arguments.enemy_reinforce, ENEMY_REINFORCEMENTS), not is_attack or arguments.and_hold
    fortify = None if arguments.fortify == "none" else arguments.fortify
    if is_attack and not (arguments.stacks or kept):
        raise InputError(_("There is no stack to attack with."), _("Give one with --from."))
    if not holds and (kept or theirs or fortify):
        raise InputError(_("--mine, --enemy-reinforce and --fortify are about holding."), _("Add --and-hold."))
    return Position(
        board,
        (*kept, *others),
        edition,
        grammar.whole(arguments.reinforce, REINFORCEMENTS),
        Goal.ANY if is_attack and arguments.any else Goal.ALL,
        tuple(arguments.modifiers),
        Holding(frozenset(mark.territory for mark in kept), theirs) if holds else None,
        fortify,
    )


def _advice(plan: Plan) -> list[str]:
    headline, about = attack_words.headline(plan), [attack_words.taking(plan), attack_words.worst_case(plan)]
    if not plan.advised and not plan.settled:
        return [_("No good plan yet"), attack_words.proof(plan)]
    if not plan.advised or not plan.next:
        return [attack_words.dont_attack(), headline, attack_words.proof(plan), *about, attack_words.to_even(plan)]
    steps = [*(attack_words.step(plan, step) for step in plan.course), attack_words.fortify(plan)]
    return [
        headline,
        attack_words.proof(plan),
        *about,
        attack_words.placement(plan),
        attack_words.move(plan.position, plan.next),
        attack_words.reason(plan),
        attack_words.one_more(plan),
        "\n" + _("The likeliest winning course, with middling luck:"),
        *(f"{number:>3}. {step}" for number, step in enumerate(steps, 1) if step),
        attack_words.weakest(plan),
    ]


def attack_answer(arguments: Namespace) -> Answer:
    position = position_of(arguments)
    times = optional(arguments.times, TURNS)
    seed = seed_of(arguments, times)
    plan, cancelled = _settled(best_attack(position, plain=arguments.plain))
    run = with_progress(simulate_attack(plan, times, seed)) if times and not cancelled else None
    document = attack_json.attack(plan) | ({"simulated": attack_json.simulated(run)} if run else {})
    text = page(
        *_advice(plan),
        attack_words.other_board(position),
        _(words.BLITZ_NOTE) if any(rules.balanced_blitz for rules in plan.policy.region.throws) else None,
        f"\n{attack_words.simulated(run)}" if run else None,
        attack_rows.simulation(run) if run else None,
    )
    return Answer(document, text, attack_rows.course(plan), cancelled)


def hold_answer(arguments: Namespace) -> Answer:
    position = position_of(arguments)
    if not (region := Region(position)).turned(region.mine).able:
        fix = _("Mark one of 2 armies or more that borders a territory of yours.")
        raise InputError(_("No enemy stack can attack."), fix)
    hold, cancelled = _settled(best_hold(position))
    text = page(
        attack_words.headline(hold),
        attack_words.proof(hold),
        attack_words.worst_case(hold),
        attack_words.placement(hold),
        attack_words.fortify(hold),
        attack_words.weakest(hold),
        attack_words.other_board(position),
        sheet := attack_rows.hold(hold),
    )
    return Answer(attack_json.hold(hold), text, sheet, cancelled)
