"""Advice over whole games of the adviser against itself."""

import time
from dataclasses import replace
from random import Random
from statistics import mean

from self_play import Game

from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.work import finish
from risk_desktop.game.advice import advise
from risk_desktop.game.advice_standings import standings
from tests.benchmarks.board import limited
from tests.benchmarks.measuring import Row, peak_megabytes


def answer(board, edition):
    standings(board, edition)
    return finish(advise(board, edition))


def timed_game(cards, seed):
    """The seconds of each answer, with its board."""
    answers, edition = [], editions()[0]

    def timed(board, edition):
        start = time.perf_counter()
        step = answer(board, edition).step
        answers.append((time.perf_counter() - start, board))
        return step

    dealt = Game.dealt(classic_map(), edition, 4, Random(seed))
    list(Game(replace(dealt.board, cards=cards), edition, dealt.random).turns([timed] * 4, 40))
    return answers


def rows():
    answers = [each for cards in ("progressive", "fixed") for seed in (1, 2) for each in timed_game(cards, seed)]
    yield limited(f"an answer, the mean of {len(answers):,} steps", mean(seconds for seconds, _ in answers), 0.1)
    seconds, board = max(answers, key=lambda each: each[0])
    yield limited("the slowest", seconds, 1)
    peak = peak_megabytes(lambda: answer(board, editions()[0]))
    yield Row("its memory", f"{peak:,.0f} MB", "the target: 500 MB", peak / 500, "at most 1x", peak <= 500)
