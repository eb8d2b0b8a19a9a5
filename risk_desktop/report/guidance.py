"""A plan as the Board shows it: its chance, its one next step, and the rest as arrows and a short list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from risk_desktop.engine.planner.hold import Hold, best_hold
from risk_desktop.engine.planner.moves import Move
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.work import Progress, Run
from risk_desktop.game import question
from risk_desktop.game.board import Board
from risk_desktop.game.goal import Goal
from risk_desktop.game.terms import ALL_DICE
from risk_desktop.language import _
from risk_desktop.report import attack_words, board_words
from risk_desktop.session.steps import AskAgain, Attack, Count, EndTurn, Fortify, Place, Step, Trade


@dataclass(frozen=True)
class Guidance:
    headline: str
    next_step: str = ""  # in a sentence
    step: Step | None = None
    chance: float | None = None
    lines: Sequence[str] = ()
    arrows: Sequence[tuple[int, int]] = ()
    placement: Mapping[int, int] = field(default_factory=dict)
    threat: tuple[int, int] | None = None
    caution: str = ""  # what it rests on that is not known, or that the dice have changed it
    plan: Plan | None = None


def button(board: Board, step: Step, *, blitz: bool) -> str:
    """What the filled button says."""
    name = board.map.title_of
    match step:
        case Count(territory):
            return _("Count {territory}", territory=name(territory))
        case Trade(armies):
            return _("Trade a set for {armies}", armies=armies)
        case AskAgain():
            return _("See what else is worth it")
        case Place(armies) if len(armies) == 1:
            return _("Place {armies} on {territory}", armies=sum(armies.values()), territory=name(next(iter(armies))))
        case Place(armies):
            return _("Place {armies} as shown", armies=sum(armies.values()))
        case Attack(_source, target) if blitz:
            return _("Blitz {territory}", territory=name(target))
        case Attack(_source, target):
            return _("Attack {territory}", territory=name(target))
        case Fortify(_source, target, armies):
            return _("Move {armies} to {territory}", armies=armies, territory=name(target))
        case EndTurn():
            return _("End the turn")


def lettered(lines: Iterable[str], arrows: int) -> list[str]:
    """The first lines go with the arrows on the map."""
    return [
        f"{letter}  {line}" if place < arrows and (letter := board_words.letter(place)) else line
        for place, line in enumerate(lines)
    ]


def rests_on(board: Board, territories: Iterable[int]) -> str:
    unknown, doubtful = question.uncertain(board, territories)
    sentences = []
    if unknown:
        sentences.append(_("Unknown, and taken as 1 army: {names}.", names=board_words.names(board.map, unknown)))
    if doubtful:
        sentences.append(_("In doubt: {names}.", names=board_words.names(board.map, doubtful)))
    return " ".join(sentences)


def _attack(move: Move) -> Attack:
    return Attack(
        move.source, move.target, move.war.stop, (move.dice, None) if move.fewer_dice else ALL_DICE, move.look_again_at
    )


def _of_plan(board: Board, goal: Goal, plan: Plan) -> Guidance:
    arrows = [(step.source, step.target) for step in plan.course]
    step: Step | None = Place(plan.placement) if plan.placement else _attack(plan.next) if plan.next else None
    if unknown := question.uncertain(board, question.wanted(board, goal))[0]:
        step = Count(unknown[0])
    return Guidance(
        attack_words.headline(plan),
        attack_words.placement(plan) or attack_words.next_move(plan),
        step,
        plan.chance,
        [*lettered((attack_words.step(plan, each) for each in plan.course), len(arrows)), attack_words.proof(plan)],
        arrows,
        plan.placement,
        None,
        rests_on(board, [*goal.territories, *(each for arrow in arrows for each in arrow)]),
        plan,
    )


def _of_hold(hold: Hold) -> Guidance:
    lines = list(filter(None, [attack_words.weakest(hold), attack_words.proof(hold)]))
    step = Place(hold.placement) if hold.placement else None
    placing = attack_words.placement(hold) or ""
    return Guidance(
        attack_words.hold_headline(hold), placing, step, hold.chance, lines, (), hold.placement, hold.weakest
    )


def guidance_for(board: Board, edition: Edition, goal: Goal, in_hand: Plan | None) -> Run[Guidance]:
    """`in_hand` is the plan that was shown before the last battle."""
    is_taken = not question.wanted(board, goal)
    if is_taken and not goal.and_hold:
        return Guidance(_("Taken"), _("You have what you wanted. Tap on, or end the turn."), chance=1.0)
    position = question.position_of(board, edition, goal)
    found = Guidance("")
    for item in (
        best_hold(position, question.enemy_places(board, edition, goal)) if is_taken else best_attack(position, in_hand)
    ):
        if isinstance(item, Progress):
            yield item
        else:
            yield (found := _of_hold(item) if isinstance(item, Hold) else _of_plan(board, goal, item))
    return found
