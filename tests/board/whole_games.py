"""Seeded games by the product's loop, in which the referee and the plain rulebook must agree on every action.

For a long run: `python -m tests.board.whole_games GAMES [RULES...]`, with so many games of each edition.
"""

import sys
from collections import Counter
from random import Random

from risk_desktop.board import cards, referee, turns
from risk_desktop.board.actions import Attack, Discard, Fortify, MoveIn, Place, Trade
from risk_desktop.board.play import play
from risk_desktop.board.winning import Winning
from risk_desktop.search.computer import Computer
from tests.board.rulebook import BOOKS, Rulebook
from tests.game.playing import dealt

ROUNDS = 30


def whims(board, random):
    """Actions without end, many of them against the rules. A large stack mostly attacks."""
    holdings, near, mine = board.holdings, board.map.neighbours, board.territories_of(board.turn)
    fronts = [(here, there) for here in mine for there in near[here] if not board.is_mine(there)]
    best = max(fronts, key=lambda front: holdings[front[0]].armies - holdings[front[1]].armies, default=(0, 0))
    is_strong = holdings[best[0]].armies > holdings[best[1]].armies + 1
    weights = {"trade": 1, "place": 3, "move in": 2, "attack": 1, "best": 6 * is_strong, "fortify": 2, "end": 1}
    while True:
        source = random.choice([best[0], random.choice(mine), random.choice(mine), random.randrange(len(holdings))])
        target = random.choice([*near[source], random.choice(mine)])
        match random.choices(list(weights), weights.values())[0]:
            case "trade":
                yield Trade(cards.armies_for_a_set(board) + (random.random() < 0.2))
            case "place":
                yield Place(((source, random.choice([board.to_place, random.randint(0, board.to_place + 1)])),))
            case "move in":
                most = board.moving_in.most if board.moving_in else 0
                yield MoveIn(random.choice([2, most]) + random.randint(-2, 2))
            case "attack":
                yield Attack(source, target)
            case "best":
                yield Attack(*best)
            case "fortify":
                yield Fortify(source, target, random.randint(0, holdings[source].armies))
            case "end":
                yield turns.end_turn(board)


def checked_game(rules, seed, *, advisers=1, rounds=ROUNDS):
    """Of conquest, for two to six. All but the advisers act on the first whim that is allowed. It counts events."""
    random, first, counts = Random(seed), dealt(rules, 2 + seed % 5, seed, win=Winning()), Counter()
    rulebook, by_advice = Rulebook(first), Computer()

    def by_whim(board):
        for action in whims(board, random):
            broken = referee.breaches(board, action)
            assert rulebook.allows(board, action) == (not broken), (rules, seed, action, broken)
            if not broken:
                return action
            counts["refused"] += 1
        raise AssertionError

    def adviser(board):
        action = by_advice(board)
        assert rulebook.allows(board, action), (rules, seed, action)
        counts["advised"] += 1
        return action

    advised = random.sample([player.id for player in first.playing], min(advisers, len(first.playing)))
    strategies = {player.id: adviser if player.id in advised else by_whim for player in first.playing}
    for before, action, after in play(first, strategies, random, rounds):
        rulebook.follow(before, action, after)
        counts["actions"] += 1
        counts["trades"] += isinstance(action, Trade)
        counts["cut hands"] += isinstance(action, Discard)
        counts["eliminations"] += len(before.playing) - len(after.playing)
    counts["won"] += bool(after.winner)
    return counts


if __name__ == "__main__":
    for name in sys.argv[2:] or BOOKS:
        total = sum((checked_game(name, seed) for seed in range(int(sys.argv[1]))), Counter())
        print(f"{name}: {sys.argv[1]} games, nothing illegal. {dict(sorted(total.items()))}", flush=True)
