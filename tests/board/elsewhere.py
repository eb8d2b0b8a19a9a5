"""A game that is played away from the app, and what somebody at its table sees of each turn."""

from random import Random
from typing import NamedTuple

from risk_desktop.board import cards, missions, referee, turns
from risk_desktop.board.actions import Attack, EndTurn, Fortify, MoveIn, Place, Trade
from risk_desktop.board.board import Board
from risk_desktop.board.play import play


class Stretch(NamedTuple):
    """Of a turn: its trades, and the board before and after what follows them. An elimination may begin another."""

    trades: list[int]
    before: Board
    after: Board
    ends_the_turn: bool

    @property
    def changes(self):
        """Each territory that is not as it was, and what stands on it."""
        pairs = enumerate(zip(self.before.holdings, self.after.holdings, strict=True))
        return [(territory, now) for territory, (was, now) in pairs if was != now]


def with_stacks(board, random):
    """The same deal as people place it: each player's spare armies stand on half of their territories."""
    for player in board.players:
        own = board.territories_of(player.id)
        added = random.choices(random.sample(own, (len(own) + 1) // 2), k=board.armies_of(player.id) - len(own))
        for territory in own:
            board = board.with_holding(territory, board.holdings[territory]._replace(armies=1 + added.count(territory)))
    return board


def hunter(board):
    """It trades when it can, attacks while it is stronger, and picks on the player who has fewest territories."""
    holdings, trade = board.holdings, Trade(cards.armies_for_a_set(board))
    if board.moving_in:
        return MoveIn(board.moving_in.most)
    if trade.armies and not referee.breaches(board, trade):
        return trade

    def appeal(front):
        here, there = (holdings[each] for each in front)
        lead = here.armies + board.to_place - there.armies
        return lead > 1, -len(board.territories_of(there.owner)), lead

    mine = board.territories_of(board.turn)
    fronts = [(here, there) for here in mine for there in board.map.neighbours[here] if not board.is_mine(there)]
    source, target = max(fronts, key=appeal)
    if referee.armies_to_place(board):
        spot = board.map.continents[board.tied[0].continent].territories[0] if board.tied else source
        return Place(((spot, board.tied[0].armies if board.tied else referee.armies_to_place(board)),))
    moves = [
        Fortify(here, there, referee.may_move(board, here)) for here in mine for there in referee.reach(board, here)
    ]
    wishes = [Attack(source, target)] * appeal((source, target))[0]
    wishes += [move for move in moves if not (board.fortified or board.borders_an_enemy(move.source))]
    return next((wish for wish in (*wishes, turns.end_turn(board)) if not referee.breaches(board, wish)), trade)


def watched(first, seed, rounds):
    """The stretches of a game between hunters, and the board that it comes to."""
    stretches, trades, since, board = [], [], first, first
    for before, action, board in play(first, {player.id: hunter for player in first.playing}, Random(seed), rounds):
        if isinstance(action, Trade) and before.holdings != since.holdings:
            stretches.append(Stretch(trades, since, before, False))
            trades, since = [], before
        if isinstance(action, Trade):
            trades.append(action.armies)
        elif isinstance(action, EndTurn):
            stretches.append(Stretch(trades, since, before, True))
            trades, since = [], board
    if board.winner:
        stretches.append(Stretch(trades, since, board, False))
    return stretches, board


def as_it_stands(board):
    """All that the table shows."""
    players = [(each.name, each.cards, each.sets, each.in_doubt) for each in board.players]
    holdings = [(board.name_of(each.owner), each.armies) for each in board.holdings]
    return (
        holdings,
        players,
        cards.set_value(missions.seen_by(board)),
        board.name_of(board.turn),
        board.round,
        board.name_of(board.winner),
    )
