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
from self_play import Game, Searcher

from risk_desktop.engine.adviser.features import Features, features, turn_order
from risk_desktop.engine.adviser.geography import Figures
from risk_desktop.engine.adviser.judge import NAMES, WEIGHTS_FILE, verdict
from risk_desktop.engine.arrays import Floats, Ints
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.turn_rules import Cards
from risk_desktop.game.advice_view import view_of
from risk_desktop.game.board import Board

SEATS = 6
PLAYERS = (4, 3, 4, 5, 4, 6)  # of the games, in turn
LOOKING_ON = 0.85  # lambda: each later turn counts so much less in a label
SHAKE = 0.15
EVIDENCE = 0.2  # what one board counts for, as those of one game are much alike
FINITE_STEP = 0.02  # of a weight's doubt

# Where each weight starts, and how far from there it may well be. The fit is drawn towards these guesses.
GUESSES = {
    "armies": (1, 0.001), "income": (2, 1), "territories": (0.3, 0.3), "bonus": (0.3, 0.5), "next bonus": (0.8, 0.5),
    "safe bonus": (2.5, 1.5), "late bonus": (-2, 2), "foothold": (1.5, 1), "within reach": (0.5, 0.5),
    "set": (1, 0.2), "cards": (1, 0.3), "cards to come": (2, 1.5), "no easy card": (-0.7, 0.5), "stacks": (0.2, 0.15),
    "idle armies": (-0.15, 0.1), "weak borders": (-0.2, 0.2), "waiting": (-0.3, 0.3), "a seat": (5, 5),
    "armies to place": (1.6, 0.5), "stack in reach": (1.1, 0.5), "armies beside": (0.4, 0.3), "all armies": (0.05, 0.2),
    "defenders": (-1.5, 0.5), "territories to take": (-1, 1), "out of reach": (-0.2, 0.3), "their placing": (-1.6, 1),
    "margin": (0, 1),
    "cards won": (1.3, 0.5), "cards traded at once": (2, 2), "armies spent": (-0.8, 0.2), "territories won": (1, 0.5),
    "power": (3.5, 1.5), "power among few": (2, 3), "in danger": (-0.3, 0.4), "on the hunt": (0.2, 0.4),
    "will": (0.5, 1), "will for gain": (3, 1.5), "will later": (-1, 1),
}  # fmt: skip
GUESS, DOUBT = np.array([GUESSES[name] for name in NAMES]).T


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


def played(cards: Cards, weights: Sequence[Figures], random: Random) -> list[tuple[Board, Board]]:
    game = Game.dealt(classic_map(), editions()[0], len(weights), random)
    game = Game(
        replace(game.board, cards=cards, fortify=random.choice(["adjacent", "connected"])), game.edition, random
    )
    return list(game.turns([Searcher({cards: each}) for each in weights]))


def shaken(weights: Figures, random: Random) -> Figures:
    return np.array(weights + SHAKE * 2 * DOUBT[:, None] * [[random.gauss(0, 1)] for _ in NAMES], np.float32)


def record_of(turns: Sequence[tuple[Board, Board]]) -> Record:
    seats = [player.name for player in turns[0][0].players]
    outs = [
        [each.name for each in first.playing if each not in last.playing and last.is_out(each.name)]
        for first, last in turns
    ]
    boards = []
    for turn, (first, last) in enumerate(turns):
        for board, placing, coming in ((first, first.to_place, turn), (last, None, turn + 1)):
            if not board.winner:
                view = view_of(board, editions()[0])
                names = [view.names[each] for each in turn_order(len(view.names), placing)]
                eliminations = np.zeros((len(names), len(names), 1))
                for hunter, out in enumerate(outs[coming : coming + len(names)]):
                    if out:
                        eliminations[hunter, [names.index(each) for each in out]] = 1 / len(out)
                        break
                found = features(view.setting, [view.position], placing)
                boards.append(
                    Seen(found, np.zeros(1, np.intp), np.array([[seats.index(each)] for each in names]), eliminations)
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


def _labels(records: Sequence[Record], chances: Floats, looking_on: float) -> Floats:
    """`[board, seat]`, as `chances` is."""
    labels, end = chances.copy(), 0
    for record in records:
        start, end = end, end + len(record.boards)
        if record.winner is not None:
            labels[end - 1] = np.arange(SEATS) == record.winner
        for row in range(end - 2, start - 1, -1):
            labels[row] = chances[row + 1] + looking_on**0.5 * (labels[row + 1] - chances[row + 1])
    return labels


def fitted(records: Sequence[Record], weights: Figures, slopes: int = 2, looking_on: float = LOOKING_ON) -> Figures:
    """Fisher scoring. The slopes are finite differences, and each set of them serves for a few steps."""
    groups, found = list(_grouped(records)), weights.astype(float)
    chances = np.zeros((sum(len(seen.rows) for seen in groups), SEATS))
    for step in range(slopes * 4):
        predicted = [_predicted(seen, found) for seen in groups]
        if step % 4 == 0:
            changes = [
                np.array(
                    [
                        (_predicted(seen, found + nudge[:, None]) - now).ravel() / FINITE_STEP
                        for nudge in np.diag(FINITE_STEP * DOUBT)
                    ],
                    np.float32,
                )
                for seen, now in zip(groups, predicted, strict=True)
            ]
            scaled = [
                change / (now.ravel() + 1e-3).astype(np.float32) for change, now in zip(changes, predicted, strict=True)
            ]
            curves = [each @ change.T for each, change in zip(scaled, changes, strict=True)]
        for seen, now in zip(groups, predicted, strict=True):
            chances[seen.rows, seen.seats] = now[: len(seen.seats)]
        labels = _labels(records, chances, looking_on)
        slope, curve = -((found.T - GUESS) / DOUBT), np.array([np.eye(len(NAMES))] * 2)
        for index, seen in enumerate(groups):
            missed = np.vstack([labels[seen.rows, seen.seats], _with_none(seen.eliminations)]) - predicted[index]
            column = int(len(seen.seats) == 2)
            slope[column] += EVIDENCE * (scaled[index] @ missed.ravel().astype(np.float32))
            curve[column] += EVIDENCE * curves[index]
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
    """The first third of the games, which were played worst, are left out of each fit."""
    history = [np.array([GUESS, GUESS], np.float32).T]
    records: list[Record] = []
    for _ in range(count):
        for number in range(games):
            seats = [shaken(random.choice(history[-3:]), random) for _ in range(PLAYERS[number % len(PLAYERS)])]
            records.append(record_of(played(cards, seats, random)))
        history.append(fitted(records[len(records) // 3 :], history[-1], slopes=1))
        yield history[-1]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cards", choices=["progressive", "fixed"])
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--games", type=int, default=60, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    fits = generations(options.cards, options.generations, options.games, Random(options.seed))
    for generation, weights in enumerate(fits, 1):
        save(options.cards, weights)
        print(f"Generation {generation} is saved.", flush=True)


if __name__ == "__main__":
    main()
