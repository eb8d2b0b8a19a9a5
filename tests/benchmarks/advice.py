"""Advice over whole games of the adviser against itself."""

import time
from random import Random
from statistics import mean

from risk_desktop.search.standings import standings

from risk_desktop.board.play import play
from risk_desktop.engine.work import finish
from risk_desktop.search.advice import advise
from tests.benchmarks.board import limited
from tests.benchmarks.measuring import Row, peak_megabytes
from tests.game.playing import dealt


def answer(board):
    standings(board)
    return finish(advise(board))


def timed_game(cards, seed):
    """The seconds of each answer, with its board."""
    answers, first = [], dealt("classic", 4, seed, cards=cards)

    def timed(board):
        start = time.perf_counter()
        advice = answer(board)
        answers.append((time.perf_counter() - start, board))
        return advice.first_trade or advice.action

    list(play(first, {player.id: timed for player in first.players}, Random(seed), 40))
    return answers


def rows():
    answers = [each for cards in ("progressive", "fixed") for seed in (1, 2) for each in timed_game(cards, seed)]
    yield limited(f"an answer, the mean of {len(answers):,} steps", mean(seconds for seconds, _ in answers), 0.1)
    seconds, board = max(answers, key=lambda each: each[0])
    yield limited("the slowest", seconds, 1)
    peak = peak_megabytes(lambda: answer(board))
    yield Row("its memory", f"{peak:,.0f} MB", "the target: 500 MB", peak / 500, "at most 1x", peak <= 500)
