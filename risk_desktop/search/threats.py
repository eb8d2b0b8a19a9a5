"""Who threatens what of one player's: the advice that each rival would get, where it is at that player's cost."""

from dataclasses import replace
from typing import NamedTuple

from risk_desktop.board import cards, turns
from risk_desktop.board.actions import Trade
from risk_desktop.board.board import Board
from risk_desktop.board.effects import apply
from risk_desktop.board.players import Player, PlayerId
from risk_desktop.engine.adviser.search import Choice
from risk_desktop.engine.work import Work, share
from risk_desktop.search.advice import (
    Advice,
    Suggestion,
    advise,
    choices_on,
    is_worth_following,
    search_on,
    suggestion_of,
)
from risk_desktop.search.standings import set_chance


class Threat(NamedTuple):
    rival: PlayerId
    goal: Suggestion  # the rival's
    territories: tuple[int, ...]  # that the player would lose
    continents: tuple[int, ...]  # that the player would lose
    eliminates: bool
    set_armies: int  # that it counts on, where the rival more likely holds a set than not


def advice_and_threats(board: Board) -> Work[tuple[Advice, list[Threat]]]:
    """For the user's own turn. While others play that is their next, and the threats are what may come before it."""
    own = turns.own_turn(board)
    advice = yield from share(advise(own), 0, 2)
    return advice, (yield from share(threats_to(board, own.turn), 1, 2)) if own.turn != board.turn else []


def threats_to(board: Board, player: PlayerId) -> Work[list[Threat]]:
    """One at most for each rival, the gravest first."""
    rivals = [each for each in board.playing if each.id != player and each.id in board.owners]
    found = []
    for index, rival in enumerate(rivals):
        found.append((yield from share(_threat_of(board, rival, player), index, len(rivals))))
    return sorted(filter(None, found), key=lambda each: (not each.eliminates, not each.continents, -each.goal.chance))


def _threat_of(board: Board, rival: Player, player: PlayerId) -> Work[Threat | None]:
    """On the rival's next turn, or in the rest of this one. Their cards' symbols are secret."""
    board = board.with_player(replace(rival, hand=()))
    board = board if board.turn == rival.id else turns.next_turn_of(board, rival.id)
    set_armies = cards.armies_for_a_set(board) if not board.attacked and set_chance(board, rival.cards) > 0.5 else 0
    board = apply(board, Trade(set_armies)) if set_armies else board
    own, held = set(board.territories_of(player)), board.continents_of(player)

    def losses(choice: Choice) -> tuple[bool, tuple[int, ...]]:
        taken = set(choice.plan.take)
        broken = tuple(each for each in held if taken.intersection(board.map.continents[each].territories))
        return board.all_owners_known and own <= taken, broken

    view, search = search_on(board)
    choices = yield from choices_on(board, view, search)
    stay = next(choice for choice in choices if not choice.plan.legs)
    harmful = [each for each in choices if own.intersection(each.plan.take) and is_worth_following(each, stay)]
    if not harmful:
        return None
    choice = max(harmful, key=lambda each: tuple(map(bool, losses(each))))  # of equals, the rival's best
    goal, (eliminates, continents) = (yield from suggestion_of(board, view, search, choice)), losses(choice)
    return Threat(rival.id, goal, tuple(filter(own.__contains__, goal.take)), continents, eliminates, set_armies)
