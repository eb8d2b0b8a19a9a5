"""The board that comes of an action. It reads no rules, and refuses nothing: the referee says what an action breaks."""

from collections import Counter
from dataclasses import replace
from typing import Any

from risk_desktop.board.actions import (
    Action,
    Attack,
    Discard,
    Draw,
    EndTurn,
    Fortify,
    Fought,
    MoveIn,
    Place,
    Result,
    SetBoard,
    SetCapital,
    SetCards,
    SetHand,
    SetHolding,
    SetMission,
    SetPlayers,
    SetRules,
    SetToPlace,
    SetTruce,
    SetTurn,
    SetWinner,
    SetWinning,
    Trade,
    is_conquest,
)
from risk_desktop.board.board import Board, Holding, MovingIn, Tied
from risk_desktop.board.players import NOBODY, Player, PlayerId, Symbol
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, FOR_A_PICTURE


def apply(board: Board, action: Action) -> Board:
    match action:
        case Fought():
            return _fought(_moved_in(board), action)
        case MoveIn(armies):
            return _moved_in(board, armies)
        case Place(placings):
            for territory, armies in placings:
                board = _placed(board, territory, armies)
            return board
        case EndTurn(following, income, tied, card):
            if board.to_place and not (board.entered or board.attacked or board.fortified):
                board = _with_doubt(board, board.turn, in_doubt=True)
            board = _with_cards(_moved_in(board), board.turn, _cards(board, board.turn) + card)
            return replace(board.with_turn(following), round=round_of(board, following), to_place=income, tied=tied)
        case Fortify(source, target, armies):
            return _fortified(_with_entry(_moved_in(board)), source, target, armies)
        case Trade():
            return _traded(board, action)
        case Result():
            return _with_result(board, action)
        case Attack():
            return board
        case Discard(kept, hand):
            return _with_cards(board, board.turn, kept, hand or None)
        case Draw(holder, symbols):
            return _changed(board, holder, hand=(player.hand if (player := board.player(holder)) else ()) + symbols)
        case SetBoard(laid):
            return replace(laid, former=_left(board, laid.players))
        case SetPlayers(players):
            return _seated(board, players)
        case SetHolding(territory, holding):
            waiting = board.moving_in
            settled = waiting and territory == waiting.target and holding.armies != 0
            return replace(board.with_holding(territory, holding), moving_in=None if settled else waiting)
        case SetTurn(given):
            return _moved_in(board).with_turn(given)
        case SetCards(holder, cards):
            return _with_cards(board, holder, cards)
        case SetHand(holder, hand):
            return _with_cards(board, holder, max(_cards(board, holder), len(hand)), hand)
        case SetToPlace(armies, tied):
            return _with_to_place(board, armies, board.tied if tied is None else tied)
        case SetRules(edition, kind_of_cards, fortify, modifiers):
            return replace(board, edition=edition, cards=kind_of_cards, fortify=fortify, modifiers=modifiers)
        case SetWinner(winner):
            return replace(board, named_winner=winner)
        case SetWinning(winning):
            return replace(board, win=winning)
        case SetMission(holder, mission):
            return _changed(board, holder, mission=mission)
        case SetCapital(holder, capital):
            return _changed(board, holder, capital=capital)
        case SetTruce(both, holds):
            for own, other in (both, both[::-1]):
                truce = set(player.truce if (player := board.player(own)) else ()) - {other}
                board = _changed(board, own, truce=tuple(sorted(truce | {other} if holds else truce)))
            return board


def round_of(board: Board, following: PlayerId) -> int:
    """The round in which that player's next turn lies. It stays 0 where it is not known."""
    seats = {player.id: seat for seat, player in enumerate(board.players)}
    return board.round + (board.round > 0 and seats.get(following, 0) <= seats.get(board.turn, 0))


def _changed(board: Board, who: PlayerId, **fields: Any) -> Board:
    return board.with_player(replace(player, **fields)) if (player := board.player(who)) else board


def _cards(board: Board, holder: PlayerId | None) -> int:
    return player.cards if (player := board.player(holder)) else 0


def _with_cards(board: Board, holder: PlayerId | None, cards: int, hand: tuple[Symbol, ...] | None = None) -> Board:
    """Where named cards must have gone, it is not known which, and so none is named any more."""
    if not (player := board.player(holder)):
        return board
    hand = player.hand if hand is None else hand
    return board.with_player(replace(player, cards=cards, hand=hand if len(hand) <= cards else ()))


def _with_doubt(board: Board, owner: PlayerId | None, *, in_doubt: bool) -> Board:
    player = board.player(owner)
    return board.with_player(replace(player, in_doubt=in_doubt)) if player and player.in_doubt != in_doubt else board


def _with_entry(board: Board) -> Board:
    """Something of this turn has been entered."""
    return board if board.entered else replace(_with_doubt(board, board.turn, in_doubt=False), entered=True)


def _left(board: Board, staying: tuple[Player, ...]) -> tuple[Player, ...]:
    ids = {player.id for player in staying}
    return tuple(player for player in board.everybody if player.id not in ids)


def _seated(board: Board, players: tuple[Player, ...]) -> Board:
    ids = [player.id for player in players]
    seated = replace(
        board,
        holdings=tuple(each if each.owner in ids else each._replace(owner=None) for each in board.holdings),
        players=players,
        former=_left(board, players),
        named_winner=board.named_winner if board.named_winner in ids else NOBODY,
    )
    if board.turn in ids:
        return seated
    first = next(iter(ids), NOBODY)
    return apply(seated, SetTurn(first)) if board.turn else replace(seated, turn=first)


def _with_to_place(board: Board, armies: int, tied: tuple[Tied, ...]) -> Board:
    """No more armies stay tied to continents than there are to place."""
    kept, left = [], armies
    for continent, wanted in tied:
        if share := min(wanted, left):
            kept.append(Tied(continent, share))
            left -= share
    return replace(board, to_place=armies, tied=tuple(kept))


def _added(board: Board, territory: int, armies: int) -> Board:
    """A count that was unknown is taken as 1."""
    holding = board.holdings[territory]
    there = 1 if holding.armies is None else holding.armies
    return board.with_holding(territory, holding._replace(armies=there + armies))


def _placed(board: Board, territory: int, armies: int) -> Board:
    board = _added(board, territory, armies)
    return _gained(_with_entry(board), territory, armies) if board.is_mine(territory) else board


def _gained(board: Board, territory: int, armies: int) -> Board:
    """The player in turn has so many more armies there, or fewer. Those to place are used up first."""
    placed = min(max(armies, 0), board.to_place)
    tied = tuple(
        Tied(continent, max(owed - placed, 0) if territory in board.map.continents[continent].territories else owed)
        for continent, owed in board.tied
    )
    return _with_to_place(replace(board, surplus=board.surplus + armies - placed), board.to_place - placed, tied)


def _attacked(board: Board) -> Board:
    """The placing is over. Armies that were still to place may yet turn up in a result."""
    surplus = board.surplus - board.to_place
    return replace(_with_entry(board), to_place=0, tied=(), surplus=surplus, attacked=True, traded=False)


def _traded(board: Board, trade: Trade) -> Board:
    if player := board.player(board.turn):
        hand = tuple((Counter(player.hand) - Counter(trade.symbols)).elements()) if trade.symbols else ()
        board = board.with_player(replace(player, sets=player.sets + 1))
        board = _with_cards(board, player.id, max(player.cards - CARDS_IN_A_SET, 0), hand)
        board = replace(board, cards_owed=board.cards_owed + max(CARDS_IN_A_SET - player.cards, 0))
    return replace(
        board,
        to_place=board.to_place + trade.armies + trade.pictured - trade.placed,
        surplus=board.surplus - trade.placed - (FOR_A_PICTURE - trade.pictured),  # which a trade explains, said or not
        sets_traded=board.sets_traded + 1,
        traded=True,
    )


def _with_result(board: Board, result: Result) -> Board:
    territory, conquest = result.territory, is_conquest(board, result)
    before, owner = board.holdings[territory], board.player(result.owner)
    armies = result.armies or (1 if conquest else before.armies)
    is_late = owner is not None and owner.in_doubt and owner.id != board.turn  # for the turn that was passed
    board = _with_doubt(board, result.owner, in_doubt=False) if is_late else _with_entry(board)
    board = apply(board, SetHolding(territory, before._replace(owner=result.owner, armies=armies)))
    if conquest:
        board = _gained(_attacked(board), territory, armies or 1)
        if before.owner and board.is_out(before.owner):
            board = replace(_with_cards_of(board, board.turn, before.owner, board.cards_owed), cards_owed=0)
        return replace(board, conquests=board.conquests + 1)
    if armies and before.armies and before.owner == result.owner == board.turn:
        return _gained(board, territory, armies - before.armies)
    return board


def _with_cards_of(board: Board, winner: PlayerId | None, loser: PlayerId, traded: int = 0) -> Board:
    """Those of a player who is out change hands, less any that have been `traded` already."""
    hand = tuple(symbol for each in map(board.player, (winner, loser)) if each for symbol in each.hand)
    together = _cards(board, winner) + max(_cards(board, loser) - traded, 0)
    return _changed(_with_cards(board, winner, together, hand), loser, cards=0, hand=(), out_by=winner or NOBODY)


def _shifted(board: Board, source: int, target: int, armies: int) -> Board:
    here = board.holdings[source]
    left = None if here.armies is None else max(here.armies - armies, 1)
    return _added(board.with_holding(source, here._replace(armies=left)), target, armies)


def _moved_in(board: Board, armies: int = 0) -> Board:
    """Without a number the fewest move in, as a conquest cannot stay empty."""
    if not (waiting := board.moving_in):
        return board
    return replace(_shifted(board, waiting.source, waiting.target, armies or waiting.least), moving_in=None)


def _fortified(board: Board, source: int, target: int, armies: int) -> Board:
    board, moved = _shifted(board, source, target, armies), dict(board.moved)
    moved[source] = min(moved.get(source, 0), board.holdings[source].armies or 0)
    moved[target] = moved.get(target, 0) + armies
    counts = tuple(sorted(each for each in moved.items() if each[1]))
    return replace(board, fortified=board.fortified + 1, moved=counts)


def _fought(board: Board, result: Fought) -> Board:
    attacker = board.holdings[result.source].owner or board.turn or None
    if result.thrown and attacker == board.turn:
        board = _attacked(board)
    here, there = board.holdings[result.source], board.holdings[result.target]
    if result.on_target:
        board = board.with_holding(result.source, Holding(attacker, result.on_source, here.modifiers))
        return board.with_holding(result.target, Holding(there.owner, result.on_target, there.modifiers))
    left_behind = tuple(name for name in here.modifiers if name not in result.carried)
    board = board.with_holding(result.source, Holding(attacker, result.on_source, left_behind))
    board = board.with_holding(result.target, Holding(attacker, 0, result.staying + result.carried))
    if there.owner and board.is_out(there.owner):
        board = _with_cards_of(board, attacker, there.owner)
    waiting = MovingIn(result.source, result.target, *result.may_move_in)
    return replace(board, conquests=board.conquests + (attacker == board.turn), moving_in=waiting)
