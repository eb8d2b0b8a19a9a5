"""How each player has stood over a game, turn by turn."""

from collections.abc import Sequence
from enum import StrEnum

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.work import Progress, Work
from risk_desktop.game.advice_standings import standings
from risk_desktop.game.board import Board
from risk_desktop.game.turns import income_of

Figures = dict[str, float]  # for each player


class Measure(StrEnum):
    ARMIES = "armies"
    TERRITORIES = "territories"
    INCOME = "income"
    WINNING = "winning"  # an estimate, and only where the whole board is known


def figures_of(board: Board, edition: Edition, measure: Measure) -> Figures:
    names = [player.name for player in board.players if not player.neutral]
    match measure:
        case Measure.ARMIES:
            return {name: board.armies_of(name) for name in names}
        case Measure.TERRITORIES:
            return {name: len(board.territories_of(name)) for name in names}
        case Measure.INCOME:
            rules = board.rules(edition)
            return {name: income_of(board, rules, name).total for name in names}
        case Measure.WINNING:
            return standings(board, edition)


class Course:
    """It remembers the figures of the turns that it was last asked about, so one more turn costs only that turn."""

    def __init__(self) -> None:
        self._asked: tuple[Edition, Measure] | None = None
        self._known: list[tuple[Board, Figures]] = []

    def of(self, boards: Sequence[Board], edition: Edition, measure: Measure) -> Work[list[Figures]]:
        known = {id(board): figures for board, figures in self._known} if self._asked == (edition, measure) else {}
        found = []
        for turn, board in enumerate(boards):
            if id(board) not in known:
                known[id(board)] = figures_of(board, edition, measure)
                yield Progress(turn / len(boards))
            found.append((board, known[id(board)]))
        self._asked, self._known = (edition, measure), found
        return [figures for _board, figures in found]
