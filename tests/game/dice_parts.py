"""The dice's part over seeded games. For a long run: `python -m tests.game.dice_parts GAMES`."""

import sys
from dataclasses import replace

import numpy as np

from risk_desktop.board import missions
from risk_desktop.board.actions import Attack, EndTurn, SetBoard
from risk_desktop.engine.work import finish
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.review import review_of
from risk_desktop.session.session import new_game
from risk_desktop.session.table import Option, Table
from tests.board.elsewhere import hunter
from tests.game.playing import blitz, dealt, roll

RULES = ("classic", "risiko", "classic", "teg", "look-first", "war-brazil")


def table_at(board, seed, *, deals_cards=True):
    table = Table(replace(new_game(board.edition, (), board.map), dice=GameDice(seed), deals_cards=deals_cards))
    table.record(SetBoard(board))
    return table


def hunted(board, seed, turns):
    """A game between hunters. In every other game they roll singly, and give a battle up after a bad roll."""
    table, has_given_up = table_at(board, seed), False
    while turns and not table.board.winner:
        action = hunter(missions.seen_by(table.board, table.board.turn))
        if isinstance(action, EndTurn) or has_given_up:
            table.next_turn()
            turns, has_given_up = turns - 1, False
        elif isinstance(action, Attack):
            table.propose(action)
            move = roll(table) if seed % 2 and Option.ROLL in table.options else blitz(table)
            has_given_up = bool(seed % 2) and move.before[0] - move.after[0] > 1 and move.after[0] < 6
        else:
            table.record(action)
    return table


def parts(games, turns):
    """`[game, seat]`: the dice's part; and `[turn]` that, and the whole change, for the player in turn."""
    found, by_turn = [], []
    for seed in range(games):
        review = finish(review_of(hunted(dealt(RULES[seed // 2 % len(RULES)], 4, seed), seed, turns).game))
        found.append([dice for dice, _rest in review.parts.values()])
        by_turn += [(each.dice[each.turn.player], each.change(each.turn.player)) for each in review.swings]
    return np.array(found), np.array(by_turn)


def mean_and_error(figures):
    return figures.mean(axis=0), figures.std(axis=0) / len(figures) ** 0.5


if __name__ == "__main__":
    by_game, by_turn = parts(int(sys.argv[1]), turns=40)
    for seat, (mean, error) in enumerate(zip(*mean_and_error(100 * by_game), strict=True), 1):
        print(f"seat {seat}: {mean:+.2f} points a game, with a standard error of {error:.2f}")
    mean, error = mean_and_error(100 * by_turn[:, 0])
    print(f"the player in turn: {mean:+.3f} points in each of {len(by_turn):,} turns, with an error of {error:.3f}")
    print(f"for each point of the dice's part, a turn's change is {np.polyfit(*by_turn.T, 1)[0]:.2f} points")
