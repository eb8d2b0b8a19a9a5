"""From a board to the adviser's own compact values, with a guess wherever the board does not know."""

from dataclasses import dataclass
from itertools import cycle

from risk_desktop.board import referee
from risk_desktop.board.board import Board
from risk_desktop.board.players import MOST_PLAYERS, Player, PlayerId
from risk_desktop.engine.adviser.cards import set_chances
from risk_desktop.engine.adviser.position import NO_CARD, NOBODY, Pool, Position, Setting

GUESSED_ARMIES = 3  # on another's territory, as after a deal. One of my own is counted on for 1 only
_STAND_INS = 2  # rivals who share the territories that have a count and no owner


@dataclass(frozen=True)
class View:
    setting: Setting
    position: Position
    players: tuple[PlayerId, ...]  # in the adviser's order; stand-ins come after them


def view_of(board: Board) -> View:
    """For the player in turn, who must be among those playing."""
    rules, players, holdings = board.rules, _in_order(board), board.holdings
    seats = {player.id: seat for seat, player in enumerate(players)}
    owners = [seats.get(each.owner or 0, NOBODY) for each in holdings]
    unowned = [territory for territory, each in enumerate(holdings) if not each.owner and each.armies]
    stand_ins = _STAND_INS if unowned or (len(players) == 1 and not board.all_owners_known) else 0
    continents = {each: index for index, continent in enumerate(board.map.continents) for each in continent.territories}
    unowned.sort(key=lambda territory: continents.get(territory, 0))  # so that no stand-in gets a whole continent
    for territory, seat in zip(unowned, cycle(range(len(players), len(players) + stand_ins)), strict=False):
        owners[territory] = seat
    armies = [
        float((1 if each.owner == board.turn else GUESSED_ARMIES) if each.armies is None else each.armies)
        for each in holdings
    ]
    closed = frozenset(territory for territory, each in enumerate(holdings) if not each.owner and not each.armies)
    setting = Setting(
        board.map,
        board.edition,
        rules,
        board.modifiers,
        tuple(each.modifiers for each in holdings) if any(each.modifiers for each in holdings) else (),
        closed,
        board.all_owners_known,
        GUESSED_ARMIES * len(closed) / (len(players) + stand_ins),
        set_chances(setless=players[0].cards),  # as they have not been traded
        board.moved,
    )
    sets = [player.sets if rules.sets_counted_per_player else board.sets_traded for player in players]
    to_a_card = max(rules.conquests_for_a_card(players[0].sets) - board.conquests, 0)
    position = Position(
        owners,
        armies,
        (*(player.cards for player in players), *[0] * stand_ins),
        (*sets, *sets[:1] * stand_ins),
        to_a_card if rules.has_room_for_a_card(players[0].cards) else NO_CARD,
    )
    return View(setting, _with_pools(board, position), tuple(seats))


def _in_order(board: Board) -> list[Player]:
    playing = list(board.playing)
    first = [player.id for player in playing].index(board.turn)
    in_order = playing[first:] + playing[:first]
    return [player for seat, player in enumerate(in_order) if player.id in board.owners or seat < MOST_PLAYERS]


def _with_pools(board: Board, position: Position) -> Position:
    """The armies that may move in come first, after the fewest have."""
    mine, pools = position.mine(), []
    if board.moving_in:
        (source, target, least, most), armies = board.moving_in, list(position.armies)
        most = max(min(most, round(armies[source]) - 1), least)  # the count may have been corrected meanwhile
        armies[source], armies[target] = armies[source] - most, least
        position = position._replace(armies=armies)
        pools.append(Pool(most - least, (target, source)))
    free = referee.armies_to_place(board)
    for continent, armies_tied in board.tied:
        if among := tuple(each for each in board.map.continents[continent].territories if each in mine):
            pools.append(Pool(min(armies_tied, free), among))
            free -= pools[-1].armies
    position = position._replace(pools=(*pools, Pool(free, tuple(mine))) if free > 0 else tuple(pools))
    return position.after_forced_trades(board.rules) if board.moving_in else position
