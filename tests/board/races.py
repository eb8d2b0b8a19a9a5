"""Seeded games of four: one adviser who knows how the game is won, against three who play for conquest.

`python -m tests.board.races GAMES [GAME...]` plays so many of each of `GAMES`, and prints how they end.
"""

import sys
from dataclasses import replace
from random import Random

from risk_desktop.board.play import play
from risk_desktop.board.winning import Winning
from risk_desktop.search.computer import Computer
from tests.game.playing import dealt

GAMES = {name: (name, None) for name in ("risiko", "teg", "war-brazil")} | {
    "capitals": ("classic", Winning("capitals"))
}
ROUNDS = 60  # after which a game is unfinished


def for_conquest():
    by_advice = Computer()
    return lambda board: by_advice(replace(board, win=Winning()))


def raced(name, seed):
    """The last board, and the player who knew. That seat moves round."""
    rules, win = GAMES[name]
    board = dealt(rules, 4, seed, win=win)
    knowing = board.players[seed % 4].id
    strategies = {each.id: Computer() if each.id == knowing else for_conquest() for each in board.players}
    *_, last = play(board, strategies, Random(seed), ROUNDS)
    return last.after, knowing


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        ends = [raced(name, seed) for seed in range(int(sys.argv[1]))]
        won, unfinished = sum(end.winner == knowing for end, knowing in ends), sum(not end.winner for end, _ in ends)
        print(f"{name}: {won} won, {len(ends) - won - unfinished} lost, {unfinished} unfinished", flush=True)
