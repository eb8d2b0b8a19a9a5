"""Who threatens what of one player's: the advice that each rival would get, where it is at that player's cost."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from risk_desktop.board import cards, missions, turns
from risk_desktop.board.actions import Trade
from risk_desktop.board.board import Board
from risk_desktop.board.effects import apply
from risk_desktop.board.players import Player, PlayerId
from risk_desktop.engine.work import Progress, Work, share
from risk_desktop.search.advice import Advice, advise, chooser_for, planned
from risk_desktop.search.goal import Goal
from risk_desktop.search.plan import Plan

_TEMPTING = 0.9  # of a rival's standing if they stay put. A plan that leaves them less is no threat
_LEAST_LOSS = 4  # armies. To lose fewer, and no continent, is the ordinary cost of a round


class Threat(NamedTuple):
    rival: PlayerId
    plan: Plan  # the rival's
    territories: tuple[int, ...]  # that the player would lose
    continents: tuple[int, ...]  # that the player would lose
    eliminates: bool
    wins: bool  # the game, in a way that everybody knows
    set_armies: int  # that it counts on, where the rival more likely holds a set than not


def advice_and_threats(board: Board, goal: Goal | None = None) -> Work[tuple[Advice, list[Threat]]]:
    """For the user's own turn. While others play that is their next, and the threats are what may come before it."""
    own = turns.own_turn(board)
    advice = yield from share(advise(own, goal), 0, 2)
    return advice, (yield from share(threats_to(board, own.turn), 1, 2)) if own.turn != board.turn else []


def threats_to(board: Board, player: PlayerId) -> Work[list[Threat]]:
    """One at most for each rival, the gravest first."""
    rivals = [each for each in board.playing if each.id != player and each.id in board.owners]
    found = []
    for index, rival in enumerate(rivals):
        found.append((yield from share(_threat_of(board, rival, player), index, len(rivals))))
    return sorted(
        filter(None, found),
        key=lambda each: (not each.wins, not each.eliminates, not each.continents, -each.plan.chance),
    )


def _threat_of(board: Board, rival: Player, player: PlayerId) -> Work[Threat | None]:
    """On the rival's next turn, or in the rest of this one. Their mission and their cards' symbols are secret."""
    board = missions.seen_by(board.with_player(replace(rival, truce=())))
    board = board if board.turn == rival.id else turns.next_turn_of(board, rival.id)
    set_armies = cards.armies_for_a_set(board) if not board.attacked and cards.set_chance_of(board, rival) > 0.5 else 0
    board = apply(board, Trade(set_armies)) if set_armies else board
    own, held, chooser = board.territories_of(player), board.continents_of(player), chooser_for(board)
    yield Progress(0.1)
    options = chooser.all_options
    lost = options.success.mine[own]
    eliminates, armies = np.asarray(lost.all(axis=0)) & board.all_owners_known, chooser.position.armies[own, 0] @ lost
    breaks = chooser.setting.geography.members[held][:, own] @ lost > 0
    standings, wins = options.standings[0], options.success.winners[0]
    is_threat = (wins | eliminates | breaks.any(axis=0) | (armies >= _LEAST_LOSS)) & (
        standings >= _TEMPTING * standings[0]
    )
    gravity = 8 * wins + 4 * eliminates + 2 * breaks.any(axis=0) + standings  # of equals, the rival's best
    for place in sorted(is_threat.nonzero()[0].tolist(), key=lambda place: -gravity[place]):
        yield Progress(0.8)
        choice = chooser.choice(options.only(slice(place, place + 1)))
        for _, plan in planned(chooser, [choice]):
            territories = tuple(each for each, falls in zip(own, lost[:, place], strict=True) if falls)
            continents = tuple(each for each, broken in zip(held, breaks[:, place], strict=True) if broken)
            return Threat(
                rival.id, plan, territories, continents, bool(eliminates[place]), bool(wins[place]), set_armies
            )
    return None
