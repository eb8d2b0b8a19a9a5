"""The deck of missions, giving a player a mission or a capital, and keeping secrets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from random import Random

from risk_desktop.board import winning
from risk_desktop.board.actions import Action, SetCapital, SetHolding
from risk_desktop.board.board import Board
from risk_desktop.board.effects import apply
from risk_desktop.board.players import NOBODY, Player, PlayerId
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.map import CLASSIC, Map
from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.engine.rules.missions import Card, Mission, check_fits, no_part_error
from risk_desktop.language import _

ABSENT: PlayerId = -1  # the target of a card for a colour that nobody plays
CAPITAL = "capital"  # the modifier that a capital has, where the edition has one of that name

# The deck


def _cards(board: Board) -> tuple[tuple[Card, ...], str]:
    """The edition's; or where it has none for this map, the map's. Also the built-in map that they are meant for."""
    edition, game_map = board.edition, board.map
    is_for_another = game_map.built_in and edition.board not in ("", game_map.name)
    if edition.missions and not is_for_another:
        return edition.missions, edition.board
    return find_edition(name := game_map.name if game_map.built_in else CLASSIC).missions, name


@lru_cache(maxsize=256)
def _on(card: Card, game_map: Map) -> Mission | None:
    with suppress(InputError):
        return card.on(game_map)
    return None


def named_cards(board: Board) -> dict[Mission, str]:
    """Those that are about no colour and fit the map, each with its name if it has one."""
    cards, meant_for = _cards(board)
    fitted = (replace(card, territories=winning.scaled(board, card.territories, meant_for)) for card in cards)
    return {mission: card.name for card in fitted if (mission := _on(card, board.map))}


def check_deck(board: Board) -> None:
    """House rules for a map of their own can be held against it only once a game is on it."""
    for card in () if board.edition.board else board.edition.missions:
        card.on(board.map)


def deck(board: Board) -> list[Mission]:
    rules, seats = board.rules, [each.id for each in board.players if not each.neutral]
    absent = [ABSENT] * (rules.colour_missions - len(seats)) * rules.absent_colours_stay
    return [*named_cards(board), *(Mission(eliminate=each) for each in seats + absent if rules.colour_missions)]


def with_missions_dealt(board: Board, players: Iterable[Player], random: Random) -> Board:
    """Nobody gets a card that is held, or one that they have met. Where the cards run out, a second deck is opened."""
    check_deck(board)
    cards = [card for card in deck(board) if all(card != each.mission for each in board.players)] or deck(board)
    random.shuffle(cards)
    pile = cycle(cards)
    for player in players:
        drawn = (winning.as_drawn(board, player.id, next(pile)) for _card in cards)
        mission = next((each for each in drawn if winning.lacks(board, player.id, each)), None)
        board = board.with_player(replace(player, mission=mission))
    return board


# Giving one


class MetAlreadyError(InputError):
    """To give the mission would end the game."""


def check_mission(board: Board, player: Player, mission: Mission) -> None:
    if mission == Mission():
        raise no_part_error()
    check_fits(mission, board.map)
    if 0 < (most := board.rules.most_armies) < mission.territories * mission.armies_each:
        raise InputError(_("A mission asks for more than the {most} armies that a player may have.", most=most))
    now = winning.in_force(board, player.id, mission)
    if now and not (winning.lacks(board, player.id, now) or board.named_winner or board.moving_in):
        cause = _("{player} has met that mission already.", player=quoted(player.title))
        raise MetAlreadyError(cause, _("Give another, or name them the winner."))


def capital_chosen(board: Board, player: PlayerId, capital: int | None) -> Iterator[Action]:
    """With its dice, where the edition has any. They leave the player's last capital."""
    seated = board.player(player)
    for other in board.players:
        if capital is not None and other.capital == capital and other.id != player:
            names = {"first": quoted(other.title), "second": quoted(board.title_of(player))}
            cause = _(
                "{first} and {second} have one capital, {territory}.", territory=board.map.title_of(capital), **names
            )
            raise InputError(cause, _("Give each a capital of their own."))
    yield SetCapital(player, capital)
    for territory in {seated.capital if seated else None, capital} if board.edition.among([CAPITAL]) else ():
        if territory is not None:
            others = tuple(name for name in board.holdings[territory].modifiers if name != CAPITAL)
            modifiers = others + (CAPITAL,) * (territory == capital)
            yield SetHolding(territory, board.holdings[territory]._replace(modifiers=modifiers))


def usual_capital(board: Board, player: PlayerId) -> int:
    """Their largest stack that is nobody's capital yet, until they choose."""
    taken = winning.capitals(board)
    return max(board.territories_of(player), key=lambda each: (each not in taken, board.holdings[each].armies or 0))


def with_capital(board: Board, player: PlayerId, capital: int) -> Board:
    for action in [*capital_chosen(board, player, capital)]:
        board = apply(board, action)
    return board


# Secrets


def without_missions(board: Board, *, but: PlayerId = NOBODY) -> Board:
    if not any(each.mission and each.id != but for each in board.players):
        return board
    players = tuple(each if each.id == but else replace(each, mission=None) for each in board.players)
    return replace(board, players=players, named_winner=board.winner)


def seen_by(board: Board, viewer: PlayerId = NOBODY) -> Board:
    """Without the missions and the cards' symbols of all other players. With nobody, it is what everybody sees."""
    board = without_missions(board, but=viewer)
    return replace(
        board, players=tuple(each if each.id == viewer else replace(each, hand=()) for each in board.players)
    )
