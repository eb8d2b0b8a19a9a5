"""Dealing: the territories are shared out at random, and the first armies are spread over them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.turn_rules import FEWEST_PLAYERS, TurnRules
from risk_desktop.game.board import Board, Holding
from risk_desktop.game.players import NEUTRAL, Player, free_colour
from risk_desktop.game.turns import income_of
from risk_desktop.language import _

_MOST_SHUFFLES = 2_000  # on some maps no deal can keep everybody to half of each continent


def deal(game_map: Map, players: Sequence[Player], rules: TurnRules, random: Random) -> Board:
    """The board at the start of the first player's first turn."""
    seats = [Player(player.name, player.colour) for player in players if not player.neutral]
    count = len(seats)
    if count < FEWEST_PLAYERS:
        raise InputError(_("A deal needs two players or more."), _("Add a player."))
    if count == FEWEST_PLAYERS and rules.neutral_armies and all(player.name != NEUTRAL for player in seats):
        seats.append(Player(NEUTRAL, free_colour("black", (player.colour for player in seats)), neutral=True))
    if len(seats) > len(game_map.territories):
        raise InputError(_("This map has fewer territories than there are players."), _("Choose another map."))
    owners = _owners(game_map, [player.name for player in seats], rules, random)
    board = replace(Board.empty(game_map, tuple(seats)), holdings=tuple(Holding(name, 1) for name in owners), round=1)
    added = Counter[int]()
    for player in seats:
        own = board.territories_of(player.name)
        armies = rules.neutral_armies if player.neutral else rules.armies_at_start(count, len(own))
        if rules.starts_with_income:
            armies += rules.territory_income(len(own))
        added.update(random.choices(own, k=max(armies - len(own), 0)))
    board = replace(board, holdings=tuple(Holding(name, 1 + added[each]) for each, name in enumerate(owners)))
    income = income_of(board, rules, board.turn, first_round=True)
    return replace(board, to_place=income.total, tied=income.tied(rules))


def _owners(game_map: Map, names: Sequence[str], rules: TurnRules, random: Random) -> list[str]:
    owners = [names[place % len(names)] for place in range(len(game_map.territories))]
    for _attempt in range(_MOST_SHUFFLES):
        random.shuffle(owners)
        if not rules.deals_half_a_continent or _nobody_has_over_half(game_map, owners):
            break
    return owners


def _nobody_has_over_half(game_map: Map, owners: Sequence[str]) -> bool:
    return all(
        2 * held <= len(continent.territories)
        for continent in game_map.continents
        for held in Counter(owners[territory] for territory in continent.territories).values()
    )
