"""Seeded games among four strong computers. `python -m tests.board.stalemates GAMES [GAME...]` prints how they end.

At the start of each bold turn, the advice also judges the goal that the computer has chosen.
"""

import sys
from random import Random
from statistics import fmean, median

from risk_desktop.board.play import play
from risk_desktop.board.players import Level
from risk_desktop.engine.work import finish
from risk_desktop.search.advice import advise
from risk_desktop.search.computer import Computer
from risk_desktop.search.levels import PATIENCE
from tests.board.races import ROUNDS
from tests.game.playing import dealt

GAMES = {"classic": ("classic", None), "fixed": ("classic", "fixed")}
GAMES |= {name: (name, None) for name in ("risiko", "teg", "war-brazil")}


def watched(choices):
    """Its choices get the advice's chance to win with its goal, and with the best."""
    computer = Computer(Level.STRONG)

    def strategy(board):
        action = computer(board)
        if computer.goal and board.round > PATIENCE[0] and board.to_place and not board.attacked:
            goals = finish(advise(board, computer.goal)).goals
            choices.append((goals[0].standing, max(each.standing for each in goals)))
        return action

    return strategy


def last_board(name, seed, choices):
    rules, cards = GAMES[name]
    board = dealt(rules, 4, seed, cards=cards)
    *_, last = play(board, {each.id: watched(choices) for each in board.players}, Random(seed), ROUNDS)
    return last.after


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        choices = []
        ends = [last_board(name, seed, choices) for seed in range(int(sys.argv[1]))]
        over, rounds = sum(bool(end.winner) for end in ends), median(end.round for end in ends)
        given = [100 * (best - own) for own, best in choices] or [0]
        print(
            f"{name}: {over} of {len(ends)} are over, in a median of {rounds} rounds. In {len(choices)} bold turns it "
            f"gave up a mean of {fmean(given):.1f} points and at most {max(given):.0f}, and "
            f"{sum(2 * own < best for own, best in choices)} times over half of its chance.",
            flush=True,
        )
