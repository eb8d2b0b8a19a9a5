"""A goal from the adviser's list as the panel shows it."""

from collections.abc import Iterator

from risk_desktop.board.actions import Fortify, Place
from risk_desktop.board.board import Board
from risk_desktop.engine.work import Run
from risk_desktop.language import _
from risk_desktop.report import advice_words
from risk_desktop.report.guidance import Guidance, Step
from risk_desktop.search import advice
from risk_desktop.search.advice import Suggestion
from risk_desktop.search.following import follow
from risk_desktop.search.goal import Goal
from risk_desktop.session.focus import Ask, Spot


def advised_guidance(board: Board, goal: Goal) -> Run[Guidance]:
    if board.winner:
        return Guidance(_("The game is over."))
    found = yield from follow(board, goal)
    course = found.course
    headline = advice_words.heading(board, course)
    if not found.is_going and not course.take:
        headline = _("Goal reached") if found.is_reached else _("No longer worth it")
    lines = [*_battles(board, course)]
    if found.is_going or course.take:
        lines.append(advice_words.why(board, course))
    if found.better:
        better = advice_words.heading(board, found.better)
        return Guidance(headline, _("There is more to go for. {goal}.", goal=better), Ask())
    step: Step = course.action
    arrows = list(course.battles)
    if isinstance(step, Fortify) and not arrows:
        arrows = [(step.source, step.target)]
    uncounted = [each for battle in course.battles for each in battle if board.holdings[each].armies is None]
    if uncounted and not board.moving_in:
        step = Spot(uncounted[0])
    return Guidance(
        headline,
        advice_words.first_action(board, course),
        step,
        course.chance if course.take else None,
        lines,
        arrows,
        dict(course.action.armies) if isinstance(course.action, Place) else {},
        caution=" ".join(advice_words.not_known(board, advice.gaps(board, [course]))),
    )


def _battles(board: Board, course: Suggestion) -> Iterator[str]:
    for source, target in course.battles:
        yield _("Attack {target} from {source}.", source=board.map.title_of(source), target=board.map.title_of(target))
