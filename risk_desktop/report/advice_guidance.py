"""A goal from the adviser's list as the Board shows it."""

from collections.abc import Iterator

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import retreat_at
from risk_desktop.engine.work import Run
from risk_desktop.game import advice
from risk_desktop.game.advice import Suggestion
from risk_desktop.game.advice_following import follow
from risk_desktop.game.board import Board
from risk_desktop.game.goal import Goal
from risk_desktop.game.turns import next_set_value
from risk_desktop.language import _
from risk_desktop.report import advice_words
from risk_desktop.report.guidance import Guidance
from risk_desktop.session import steps


def advised_guidance(board: Board, edition: Edition, goal: Goal) -> Run[Guidance]:
    if board.winner:
        return Guidance(_("The game is over."))
    found = yield from follow(board, edition, goal)
    course = found.course
    headline = advice_words.heading(board, course)
    if not found.is_going and not course.take:
        headline = _("Goal reached") if found.is_reached else _("No longer worth it")
    lines = [*_battles(board, course)]
    if found.is_going or course.take:
        lines.append(advice_words.why(board, course))
    if found.better:
        better = advice_words.heading(board, found.better)
        return Guidance(headline, _("There is more to go for. {goal}.", goal=better), steps.AskAgain())
    step, arrows = _step(course.step), list(course.battles)
    sentence = advice_words.step(board, course.step)
    if isinstance(step, steps.Fortify) and not arrows:
        arrows = [(step.source, step.target)]
    uncounted = [each for battle in course.battles for each in battle if board.holdings[each].armies is None]
    if uncounted and not board.moving_in:
        step = steps.Count(uncounted[0])
    if advice.must_trade(board, edition) and not board.moving_in:
        return Guidance(headline, _(advice_words.MUST_TRADE), steps.Trade(next_set_value(board, board.rules(edition))))
    return Guidance(
        headline,
        sentence,
        step,
        course.chance if course.take else None,
        lines,
        arrows,
        dict(course.step.armies) if isinstance(course.step, advice.Place) else {},
        caution=" ".join(advice_words.not_known(board, advice.gaps(board, [course]))),
    )


def _battles(board: Board, course: Suggestion) -> Iterator[str]:
    for source, target in course.battles:
        yield _("Attack {target} from {source}.", source=board.map.title_of(source), target=board.map.title_of(target))


def _step(step: advice.Step) -> steps.Step:
    match step:
        case advice.Place(armies):
            return steps.Place(dict(armies))
        case advice.MoveIn(source, target, armies):
            return steps.Fortify(source, target, armies)
        case advice.Fight(source, target, _dice, armies, defenders):
            return steps.Attack(source, target, retreat_at(armies - 1), pause_at_defenders=defenders)
        case advice.EndTurn(move):
            return steps.Fortify(*move) if move else steps.EndTurn()
