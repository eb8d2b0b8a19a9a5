"""Fits the weights in resources/adviser.json by self-play: `python packaging/fit_adviser.py progressive`, or `fixed`.

Each generation plays some games, in which every seat has the weights of a recent generation, shaken a little so that
the games differ in style. The weights are then fitted to the recent boards, by maximum likelihood of two things: who
wins, and who eliminates whom in the coming round. The bare winner is mostly the luck of later turns, so a board's
label is a mean of the winner and of what the judge says about the boards that followed: TD(lambda).
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from quick_player import QuickPlayer

from risk_desktop.board.actions import EndTurn, Trade
from risk_desktop.board.board import Board
from risk_desktop.board.deal import deal
from risk_desktop.board.play import play
from risk_desktop.board.players import Colour, name_of, players_named
from risk_desktop.engine.adviser.features import Features, features, turn_order
from risk_desktop.engine.adviser.geography import Figures
from risk_desktop.engine.adviser.judge import NAMES, WEIGHTS_FILE, verdict
from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.turn_rules import Cards
from risk_desktop.search.view import view_of

SEATS = 6
PLAYERS = (4, 3, 4, 5, 4, 6)  # of the games, in turn
GAMES = {"progressive": 48, "fixed": 24}  # in each generation
ROUNDS = {"progressive": 40, "fixed": 50}  # after which a game is left to the judge
LOOKING_ON = 0.6  # lambda: each later turn counts so much less in a label
SHAKE = 0.3  # of a weight's doubt
EVIDENCE = 0.1  # what one board counts for, as those of one game are much alike
FINITE_STEP = 0.02  # of a weight's doubt
STEPS = 4  # of each fit

# Where each weight starts, with three players or more and with two, and how far from there it may well be. The fit is
# drawn towards these round figures. They come from earlier fits and trials, and spare it thousands of games.
GUESSES = {
    "spare armies": (1, 1, 0.001), "income": (0.5, 1, 0.2), "territories": (0.8, 0.9, 0.06), "bonus": (0.2, 0.3, 0.15),
    "next bonus": (0.6, 0.8, 0.2), "safe bonus": (0.8, 1, 0.3), "foothold": (0.6, 0.7, 0.3), "set": (1.2, 1.1, 0.15),
    "cards": (0.6, 0.9, 0.1), "no easy card": (-0.4, -0.4, 0.15), "stacks": (0.15, 0.1, 0.03),
    "idle armies": (-0.06, -0.06, 0.02), "weak borders": (-0.2, -0.2, 0.1), "waiting": (-0.7, -0.7, 0.2),
    "a seat": (10, 5, 3),
    "armies to place": (1.3, 1.4, 0.3), "stack in reach": (0.3, 0.6, 0.1), "armies beside": (0.1, 0.6, 0.1),
    "all armies": (0.8, 0.2, 0.15), "defenders": (-0.5, -1.4, 0.15), "territories to take": (1.5, 0, 0.5),
    "groups": (-5, -3, 1), "their placing": (-1, -2, 0.5), "margin": (-6, -1, 1),
    "will": (-3.5, 2, 1), "will for the prize": (3.5, 0, 1), "will later": (-0.4, -1, 0.5),
    "will among three": (2, 0, 1),
    "cards won": (0.8, 1, 0.1), "cards traded at once": (1, 1, 0.5), "armies spent": (-1, -1, 0.05),
    "territories won": (0.4, 0.4, 0.3),
    "power": (2.5, 4.5, 1), "power among few": (1, 0, 2), "in danger": (-0.1, -0.2, 0.1),
    "on the hunt": (0.1, 0.2, 0.1),
}  # fmt: skip
FIXED_GUESSES = {"territories": 0.5, "next bonus": 0.5, "safe bonus": 2.5, "a seat": 6}  # among three or more
DOUBT = np.array([GUESSES[name][2] for name in NAMES])


class Seen(NamedTuple):
    """Boards with the same number of players left."""

    features: Features
    rows: Ints  # [board]: its place among all boards
    seats: Ints  # [player, board]
    eliminations: Floats  # [hunter, prey, board]: 1 for the first of the coming round


class Record(NamedTuple):
    """One game. Its boards are those before and after each turn."""

    boards: list[Seen]  # one board each
    winner: int | None  # a seat


def guess_for(cards: Cards) -> Figures:
    changed = FIXED_GUESSES if cards == "fixed" else {}
    return np.array([(changed.get(name, GUESSES[name][0]), GUESSES[name][1]) for name in NAMES], np.float32)


def played(cards: Cards, weights: Sequence[Figures], random: Random) -> list[tuple[Board, Board]]:
    """Each turn's first board, once sets are traded, and its last."""
    empty = replace(
        Board.empty(classic_map(), editions()[0]), cards=cards, fortify=random.choice(["adjacent", "connected"])
    )
    board = deal(empty, players_named(map(name_of, list(Colour)[: len(weights)])), random)
    players = {player.id: QuickPlayer({cards: each}) for player, each in zip(board.players, weights, strict=True)}
    turns, first = [], None
    for before, action, after in play(board, players, random, ROUNDS[cards]):
        if first is None and not isinstance(action, Trade):
            first = before
        if first and (isinstance(action, EndTurn) or (after.winner and not after.moving_in)):
            turns.append((first, after if after.winner else before))
            first = None
    return turns


def shaken(weights: Figures, random: Random) -> Figures:
    return np.array(weights + SHAKE * DOUBT[:, None] * [[random.gauss(0, 1)] for _ in NAMES], np.float32)


def record_of(turns: Sequence[tuple[Board, Board]]) -> Record:
    seats = [player.id for player in turns[0][0].players]
    outs = [[each.id for each in first.playing if last.is_out(each.id)] for first, last in turns]
    boards = []
    for turn, (first, last) in enumerate(turns):
        for board, placing, coming in ((first, first.to_place, turn), (last, None, turn + 1)):
            if not board.winner:
                view = view_of(board)
                order = [view.players[each] for each in turn_order(len(view.players), placing)]
                eliminations = np.zeros((len(order), len(order), 1))
                for hunter, out in enumerate(outs[coming : coming + len(order)]):
                    if out:
                        eliminations[hunter, [order.index(each) for each in out]] = 1 / len(out)
                        break
                found = features(view.setting, [view.position], placing)
                boards.append(
                    Seen(found, np.zeros(1, np.intp), np.array([[seats.index(each)] for each in order]), eliminations)
                )
    winner = turns[-1][1].winner
    return Record(boards, seats.index(winner) if winner else None)


def _grouped(records: Sequence[Record]) -> Iterator[Seen]:
    boards = [board for record in records for board in record.boards]
    for players in range(2, SEATS + 1):
        if rows := [row for row, board in enumerate(boards) if len(board.seats) == players]:
            found, _, seats, eliminations = zip(*(boards[row] for row in rows), strict=True)
            joined = Features(*(np.concatenate(each, axis=-1) for each in zip(*found, strict=True)))
            yield Seen(joined, np.array(rows), np.hstack(seats), np.concatenate(eliminations, axis=-1))


def _with_none(eliminations: Floats | Figures) -> Floats:
    each = eliminations.reshape(-1, eliminations.shape[-1]).astype(float)
    return np.vstack([each, 1 - each.sum(axis=0)])


def _predicted(seen: Seen, weights: Floats | Figures) -> Floats:
    """`[outcome, board]`: each player's win, and then each elimination and none."""
    chances, eliminations = verdict(seen.features, weights.astype(np.float32))
    return np.vstack([chances, _with_none(eliminations)])


def _labels(records: Sequence[Record], chances: Floats) -> Floats:
    """`[board, seat]`, as `chances` is."""
    labels, end = chances.copy(), 0
    for record in records:
        start, end = end, end + len(record.boards)
        if record.winner is not None:
            labels[end - 1] = np.arange(SEATS) == record.winner
        for row in range(end - 2, start - 1, -1):
            labels[row] = chances[row + 1] + LOOKING_ON**0.5 * (labels[row + 1] - chances[row + 1])
    return labels


def _slopes(seen: Seen, weights: Floats) -> tuple[Floats, Floats]:
    """From what was missed to the slope of the likelihood, in units of doubt; and the likelihood's curvature."""
    now, nudges = _predicted(seen, weights), np.diag(FINITE_STEP * DOUBT)
    changes = np.array([(_predicted(seen, weights + each[:, None]) - now).ravel() / FINITE_STEP for each in nudges])
    scaled = changes / (now.ravel() + 1e-3)
    return scaled, scaled @ changes.T


def fitted(records: Sequence[Record], weights: Figures, guess: Figures) -> Figures:
    """Fisher scoring. The slopes are finite differences, and one set of them serves for all steps."""
    groups, found = list(_grouped(records)), weights.astype(float)
    slopes = [_slopes(seen, found) for seen in groups]
    chances = np.zeros((sum(len(seen.rows) for seen in groups), SEATS))
    for _ in range(STEPS):
        predicted = [_predicted(seen, found) for seen in groups]
        for seen, now in zip(groups, predicted, strict=True):
            chances[seen.rows, seen.seats] = now[: len(seen.seats)]
        labels = _labels(records, chances)
        slope, curve = (guess - found).T / DOUBT, np.array([np.eye(len(NAMES))] * 2)
        for seen, now, (scaled, curvature) in zip(groups, predicted, slopes, strict=True):
            missed = np.vstack([labels[seen.rows, seen.seats], _with_none(seen.eliminations)]) - now
            column = int(len(seen.seats) == 2)
            slope[column] += EVIDENCE * (scaled @ missed.ravel())
            curve[column] += EVIDENCE * curvature
        found += 0.7 * np.clip(np.linalg.solve(curve, slope[..., None])[..., 0], -1, 1).T * DOUBT[:, None]
    return found.astype(np.float32)


def save(cards: Cards, weights: Figures) -> None:
    saved = json.loads(WEIGHTS_FILE.read_bytes())
    saved[cards] = dict(zip(NAMES, weights.astype(float).round(3).tolist(), strict=True))
    kinds = (
        f' "{kind}": {{\n' + ",\n".join(f'  "{name}": {pair}' for name, pair in each.items()) + "\n }"
        for kind, each in saved.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(kinds) + "\n}\n", "utf-8")


def generations(cards: Cards, count: int, games: int, random: Random) -> Iterator[Figures]:
    history = [guess_for(cards)]
    records: list[Record] = []
    for _ in range(count):
        for number in range(games):
            seats = [shaken(random.choice(history[-3:]), random) for _ in range(PLAYERS[number % len(PLAYERS)])]
            records.append(record_of(played(cards, seats, random)))
        history.append(fitted(records, history[-1], history[0]))
        yield history[-1]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cards", choices=["progressive", "fixed"])
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--games", type=int, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    fits = generations(options.cards, options.generations, options.games or GAMES[options.cards], Random(options.seed))
    for generation, weights in enumerate(fits, 1):
        save(options.cards, weights)
        print(f"Generation {generation} is saved.", flush=True)


if __name__ == "__main__":
    main()
