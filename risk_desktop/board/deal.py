"""Dealing: the territories are shared out at random, the first armies are spread over them, and missions are drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from risk_desktop.board import missions
from risk_desktop.board.board import Board, Holding
from risk_desktop.board.players import NEUTRAL, Player, PlayerId, free_colour, with_ids
from risk_desktop.board.turns import with_income
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.turn_rules import FEWEST_PLAYERS
from risk_desktop.language import _

_MOST_SHUFFLES = 2_000  # on some maps no deal can keep everybody to half of each continent


def before_the_deal(board: Board, players: Sequence[Player]) -> Board:
    """The first round on this board's map and under its rules, with the neutral that a game for two may need."""
    seats = [player.for_another_game() for player in players if not player.neutral]
    if len(seats) < FEWEST_PLAYERS:
        raise InputError(_("A deal needs two players or more."), _("Add a player."))
    if len(seats) == FEWEST_PLAYERS and board.rules.neutral_armies and all(each.name != NEUTRAL for each in seats):
        seats.append(Player(NEUTRAL, free_colour("black", (player.colour for player in seats)), neutral=True))
    if len(seats) > len(board.map.territories):
        raise InputError(_("This map has fewer territories than there are players."), _("Choose another map."))
    empty = Board.empty(board.map, board.edition, with_ids(seats))
    return replace(empty, round=1, cards=board.cards, fortify=board.fortify, modifiers=board.modifiers, win=board.win)


def deal(board: Board, players: Sequence[Player], random: Random) -> Board:
    """The start of the first player's first turn, on this board's map and under its rules."""
    board, added = before_the_deal(board, players), Counter[int]()
    owners = _owners(board, random)
    for player in board.players:
        own = [territory for territory, owner in enumerate(owners) if owner == player.id]
        added.update(random.choices(own, k=armies_dealt(board, player, len(own)) - len(own)))
    board = replace(board, holdings=tuple(Holding(each, 1 + added[at]) for at, each in enumerate(owners)))
    if board.winning.by == "missions":
        board = missions.with_missions_dealt(board, board.playing, random)
    for player in board.playing if board.winning.by == "capitals" else ():
        board = missions.with_capital(board, player.id, missions.usual_capital(board, player.id))
    return with_income(board)


def armies_dealt(board: Board, player: Player, territories: int) -> int:
    """All that a player has on so many territories when the first turn begins."""
    rules, seats = board.rules, sum(not each.neutral for each in board.players)
    armies = rules.neutral_armies if player.neutral else rules.armies_at_start(seats, territories)
    return max(armies + rules.territory_income(territories) * rules.starts_with_income, territories)


def _owners(board: Board, random: Random) -> list[PlayerId]:
    owners = [board.players[place % len(board.players)].id for place in range(len(board.holdings))]
    for _attempt in range(_MOST_SHUFFLES):
        random.shuffle(owners)
        if not board.rules.deals_half_a_continent or _nobody_has_over_half(board.map, owners):
            break
    return owners


def _nobody_has_over_half(game_map: Map, owners: Sequence[PlayerId]) -> bool:
    return all(
        2 * held <= len(continent.territories)
        for continent in game_map.continents
        for held in Counter(owners[territory] for territory in continent.territories).values()
    )
