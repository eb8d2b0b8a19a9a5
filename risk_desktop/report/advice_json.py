"""Advice as JSON. The keys are a promise to scripts."""

from collections.abc import Iterable

from risk_desktop.board.actions import Attack, Fortify, MoveIn, Place
from risk_desktop.board.board import Board
from risk_desktop.engine.maps.map import Map
from risk_desktop.language import in_english
from risk_desktop.report import advice_words, attack_json, reason_words, words
from risk_desktop.report.result_json import Document
from risk_desktop.search.advice import Advice, Suggestion
from risk_desktop.store.following import following_document


def document(board: Board, advice: Advice) -> Document:
    standings = advice.standings
    return {
        "goals": [_goal(board, goal) for goal in advice.goals],
        **({"standings": {board.name_of(each): share for each, share in standings.items()}} if standings else {}),
        "do": _first_action(board, advice.goals[0]),
        "following": following_document(board, advice.goals[0].plan.goal),
        "trade": advice.trade and advice.trade.value,
        "unknown": _names(board.map, advice.gaps.unknown),
        "doubtful": _names(board.map, advice.gaps.doubtful),
        "unowned": _names(board.map, advice.gaps.unowned),
    }


def _names(game_map: Map, territories: Iterable[int]) -> list[str]:
    return [game_map.territories[territory] for territory in territories]


@in_english()
def _goal(board: Board, goal: Suggestion) -> Document:
    return {
        "kind": goal.kind.value,
        "title": advice_words.title(board, goal),
        "take": _names(board.map, goal.take),
        "chance": goal.plan.chance,
        "exact": goal.plan.exact,
        "keep": goal.keep,
        "standing": goal.standing,
        "why": words.sentences(reason_words.why(board, goal), reason_words.for_the_move(board, goal)),
        "following": following_document(board, goal.plan.goal),
    }


def _first_action(board: Board, goal: Suggestion) -> Document:
    names = board.map.territories
    match goal.plan.action:
        case Place(armies):
            return {"place": {names[territory]: count for territory, count in armies}}
        case MoveIn(count):
            return {"move_in": count}
        case Attack():
            return {"attack": attack_json.battle(goal.plan, goal.plan.course[0])}
        case Fortify(source, target, count):
            more = {"more": True} if goal.more else {}
            return {"fortify": {"from": names[source], "to": names[target], "armies": count, **more}}
    return {"fortify": None}
