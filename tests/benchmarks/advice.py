"""Advice over whole games of the adviser against itself, and the speed of self-play."""

import time
from random import Random
from statistics import mean

import numpy as np

from risk_desktop.board.play import play
from risk_desktop.board.winning import Winning
from risk_desktop.search.computer import Computer
from risk_desktop.search.judge.network import learned_weights
from risk_desktop.search.training import fit
from risk_desktop.search.training.games import Games
from tests.benchmarks.board import limited
from tests.benchmarks.measuring import Row, peak_megabytes
from tests.game.playing import dealt


def timed_game(seed, rules="classic", **choices):
    """The seconds of each answer, with its board."""
    answers, first, by_advice = [], dealt(rules, 4, seed, **choices), Computer()

    def timed(board):
        start = time.perf_counter()
        action = by_advice(board)
        answers.append((time.perf_counter() - start, board))
        return action

    list(play(first, {player.id: timed for player in first.players}, Random(seed), 20))
    return answers


def self_play():
    """With the fit's mix of players, once the games are no longer all in their first rounds."""
    games = Games(fit.setting_of(fit.TABLES[0]), 4, 1024, fit.ROUNDS, random := np.random.default_rng(1))
    judges = [learned_weights(), learned_weights(), fit.first_weights(random)]
    for _ in range(80):
        games.step(judges)
    start = time.perf_counter()
    speed = 60 * sum(games.step(judges).is_over.sum() for _ in range(60)) / (time.perf_counter() - start)
    return Row(
        "self-play of four",
        f"{speed:,.0f} games a minute",
        "the target: 3,000",
        speed / 3000,
        "at least 1x",
        speed >= 3000,
    )


def rows():
    answers = [each for cards in ("progressive", "fixed") for seed in (1, 2) for each in timed_game(seed, cards=cards)]
    yield limited(f"an answer, the mean of {len(answers):,} steps", mean(seconds for seconds, _ in answers), 0.05)
    seconds, board = max(answers, key=lambda each: each[0])
    yield limited("the slowest", seconds, 1)
    peak = peak_megabytes(lambda: Computer()(board))
    yield Row("its memory", f"{peak:,.0f} MB", "the target: 500 MB", peak / 500, "at most 1x", peak <= 500)
    for rules in ("classic", "risiko", "teg", "war-brazil"):
        seconds = [each for each, _ in timed_game(1, rules, win=Winning("missions", 30 * (rules == "teg")))]
        yield limited(f"an answer with missions, {rules}, the mean of {len(seconds):,} steps", mean(seconds), 0.05)
    yield self_play()
