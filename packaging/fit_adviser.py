"""Fits the weights in resources/adviser.json by self-play: `python packaging/fit_adviser.py`.

Each generation plays some games, in which every seat has the weights of a recent generation, shaken a little so that
the games differ in style. The weights are then fitted to all recent boards by multinomial logistic regression. A
board's label is not the bare result, which is mostly the luck of later turns, but a mean of the result and of what the
weights say about the boards that followed (temporal differences, TD(lambda)).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from self_play import Game, Searcher

from risk_desktop.engine.adviser.features import features
from risk_desktop.engine.arrays import Bools, Floats
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import Cards
from risk_desktop.game.advice_view import view_of
from risk_desktop.game.board import Board

SEATS = 6
PLAYERS = (3, 4, 4, 4, 5, 6)  # of the games, in turn
LOOKING_ON = 0.85  # lambda: each later board counts so much less in a label
SHAKE = 0.15
RIDGE = 0.3


@dataclass(frozen=True)
class Record:
    """One game: the boards before and after each turn, and the winner."""

    edition: Edition
    turns: list[tuple[Board, Board]]


@dataclass(frozen=True)
class Rows:
    features: Floats  # [board, seat, feature]
    alive: Bools  # [board, seat]


def played(cards: Cards, players: int, weights: Sequence[dict[str, list[float]]], random: Random) -> Record:
    classic = editions()[0]
    edition = replace(
        classic, turn=replace(classic.turn, cards=cards, fortify=random.choice(["adjacent", "connected"]))
    )
    game = Game.dealt(classic_map(), edition, players, random)
    return Record(edition, list(game.turns([Searcher({cards: each}) for each in weights])))


def shaken(weights: dict[str, list[float]], random: Random) -> dict[str, list[float]]:
    return {name: [each * random.gauss(1, SHAKE) for each in pair] for name, pair in weights.items()}


def rows_of(record: Record, names: Sequence[str]) -> Rows:
    boards = [
        (board, placing) for first, last in record.turns for board, placing in ((first, first.to_place), (last, None))
    ]
    found, alive = np.zeros((len(boards), SEATS, len(names))), np.zeros((len(boards), SEATS), np.bool_)
    for index, (board, placing) in enumerate(boards):
        view = view_of(replace(board, moving_in=None), record.edition)
        seats = [[player.name for player in board.players].index(name) for name in view.names]
        figures, _ = features(view.setting, [view.position], placing)
        found[index, seats], alive[index, seats] = np.hstack([figures[name] for name in names]), True
    return Rows(found, alive)


def _chances(rows: Rows, weights: Floats) -> Floats:
    """`weights[feature, column]`."""
    scores = rows.features @ weights
    scores = np.where(
        rows.alive, np.where(rows.alive.sum(axis=1, keepdims=True) > 2, scores[..., 0], scores[..., 1]), -np.inf
    )
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _labels(chances: Floats, looking_on: float) -> Floats:
    labels = chances.copy()
    for index in range(len(labels) - 2, -1, -1):
        later = looking_on if index % 2 == 0 else 1.0  # boards at the start of a turn add little to those before them
        labels[index] = (1 - later) * chances[index + 1] + later * labels[index + 1]
    return labels


def fitted(games: Sequence[Rows], weights: Floats, looking_on: float = LOOKING_ON) -> Floats:
    """Newton's method, with the labels renewed at every step."""
    rows = Rows(np.concatenate([game.features for game in games]), np.concatenate([game.alive for game in games]))
    ends, playing = np.cumsum([len(game.alive) for game in games])[:-1], rows.alive.sum(axis=1)
    weights = weights.copy()
    for _ in range(12):
        chances = _chances(rows, weights)
        labels = np.concatenate([_labels(each, looking_on) for each in np.split(chances, ends)])
        for column, among in enumerate((playing > 2, playing == 2)):
            found, chance = rows.features[among], chances[among]
            centred = (found - np.einsum("bs,bsf->bf", chance, found)[:, None]).reshape(-1, len(weights))
            slope = (labels[among] - chance).ravel() @ centred - RIDGE * weights[:, column]
            curve = (centred.T * chance.ravel()) @ centred + RIDGE * np.eye(len(weights))
            weights[:, column] += 0.7 * np.linalg.solve(curve, slope)
    return weights
