"""Advice as JSON. The keys are a promise to scripts."""

from collections.abc import Iterable, Mapping

from risk_desktop.engine.maps.map import Map
from risk_desktop.game.advice import Advice, EndTurn, Fight, MoveIn, Place, Step, Suggestion
from risk_desktop.game.board import Board
from risk_desktop.language import in_english
from risk_desktop.report import advice_words
from risk_desktop.report.result_json import Document


def document(board: Board, advice: Advice, standings: Mapping[str, float]) -> Document:
    return {
        "goals": [_goal(board, goal) for goal in advice.goals],
        **({"standings": standings} if standings else {}),
        "do": _step(board.map, advice.step),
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
        "chance": goal.chance,
        "exact": goal.exact,
        "why": advice_words.why(board, goal),
    }


def _step(game_map: Map, step: Step) -> Document:
    names = game_map.territories
    match step:
        case Place(armies):
            return {"place": {names[territory]: count for territory, count in armies}}
        case MoveIn():
            return {"move_in": step.armies}
        case Fight(source, target, dice):
            until = {"armies": step.until_armies, "defenders": step.until_defenders}
            return {"attack": {"from": names[source], "to": names[target], "dice": dice, "until": until}}
        case EndTurn(move):
            return {"fortify": move and {"from": names[move.source], "to": names[move.target], "armies": move.armies}}
