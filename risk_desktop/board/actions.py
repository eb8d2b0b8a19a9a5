"""What a player can do or enter, and the board that comes of it.

An action holds its own figures, such as a turn's income, and `apply` reads no rules. So a saved game replays to the
same board under any later rules. Nothing is refused here: the referee says what an action breaks.
"""

from dataclasses import dataclass, replace
from typing import TypeAlias

from risk_desktop.board.board import Board, Holding, MovingIn, Tied
from risk_desktop.board.players import NOBODY, Player, PlayerId
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import NEVER, StopRule
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, Cards, Reach

# What the player in turn does


@dataclass(frozen=True)
class Trade:
    """Three cards for these armies."""

    armies: int


@dataclass(frozen=True)
class Place:
    armies: tuple[tuple[int, int], ...]  # (territory, armies)


@dataclass(frozen=True)
class Attack:
    """Roll until the battle ends, the stop rule says so, or the target is down to so many. `Fought` is its result."""

    source: int
    target: int
    dice: int | None = None  # the most to throw; None for all that are allowed
    stop: StopRule = NEVER
    until_defenders: int = 0


@dataclass(frozen=True)
class MoveIn:
    """Into the conquest that has no armies yet."""

    armies: int


@dataclass(frozen=True)
class Fortify:
    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class EndTurn:
    following: PlayerId  # whose turn begins, with this income
    income: int = 0
    tied: tuple[Tied, ...] = ()
    card: bool = False  # whether the turn that ends draws one


Play: TypeAlias = Trade | Place | Attack | MoveIn | Fortify | EndTurn

# What the dice and the rules do


@dataclass(frozen=True)
class Fought:
    """What is left on the two territories of a battle. With no armies on the target, it is conquered."""

    source: int
    target: int
    on_source: int
    on_target: int
    may_move_in: tuple[int, int] = (0, 0)  # the fewest and the most
    carried: tuple[str, ...] = ()  # the modifiers that go along into a conquest
    staying: tuple[str, ...] = ()  # those that stay on it
    thrown: bool = True  # and not a corrected count or a retreat


@dataclass(frozen=True)
class Discard:
    """The hand of the player in turn is cut."""

    kept: int


# What anybody enters or corrects


@dataclass(frozen=True)
class SetBoard:
    """A whole board takes the place of the last: one that was dealt, copied, or opened from a file."""

    board: Board


@dataclass(frozen=True)
class SetPlayers:
    """Who plays, in the order of their turns. The territories of a player who has left have no owner."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class SetHolding:
    territory: int
    holding: Holding


@dataclass(frozen=True)
class SetTurn:
    """It is really this player's turn. Nothing is earned by that."""

    player: PlayerId


@dataclass(frozen=True)
class SetCards:
    player: PlayerId
    cards: int


@dataclass(frozen=True)
class SetToPlace:
    armies: int
    tied: tuple[Tied, ...] | None = None  # None keeps those that are


@dataclass(frozen=True)
class SetRules:
    """The choices that hold for the whole game, from now on."""

    edition: Edition
    cards: Cards | None
    fortify: Reach | None
    modifiers: tuple[str, ...]

    @staticmethod
    def of(board: Board) -> "SetRules":
        """Those that it has, to change one of."""
        return SetRules(board.edition, board.cards, board.fortify, board.modifiers)


@dataclass(frozen=True)
class SetWinner:
    player: PlayerId


Correction: TypeAlias = SetBoard | SetPlayers | SetHolding | SetTurn | SetCards | SetToPlace | SetRules | SetWinner
Action: TypeAlias = Play | Fought | Discard | Correction


def moving(board: Board, source: int, target: int, armies: int) -> MoveIn | Fortify:
    """What it is on this board to move armies from one territory to another."""
    is_moving_in = board.moving_in is not None and board.moving_in[:2] == (source, target)
    return MoveIn(armies) if is_moving_in else Fortify(source, target, armies)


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
            board = _with_cards(_without_placing(_moved_in(board)), board.turn, _cards(board, board.turn) + card)
            return replace(board.with_turn(following), round=round_of(board, following), to_place=income, tied=tied)
        case Fortify(source, target, armies):
            return _fortified(_moved_in(board), source, target, armies)
        case Trade(armies):
            if player := board.player(board.turn):
                cards = max(player.cards - CARDS_IN_A_SET, 0)
                board = board.with_player(replace(player, cards=cards, sets=player.sets + 1))
            return replace(board, to_place=board.to_place + armies, sets_traded=board.sets_traded + 1, traded=True)
        case Attack():
            return board
        case Discard(kept):
            return _with_cards(board, board.turn, kept)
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
        case SetToPlace(armies, tied):
            return _with_to_place(board, armies, board.tied if tied is None else tied)
        case SetRules(edition, kind_of_cards, fortify, modifiers):
            return replace(board, edition=edition, cards=kind_of_cards, fortify=fortify, modifiers=modifiers)
        case SetWinner(winner):
            return replace(board, named_winner=winner)


def round_of(board: Board, following: PlayerId) -> int:
    """The round in which that player's next turn lies. It stays 0 where it is not known."""
    seats = {player.id: seat for seat, player in enumerate(board.players)}
    return board.round + (board.round > 0 and seats.get(following, 0) <= seats.get(board.turn, 0))


def _cards(board: Board, holder: PlayerId | None) -> int:
    return player.cards if (player := board.player(holder)) else 0


def _with_cards(board: Board, holder: PlayerId | None, cards: int) -> Board:
    return board.with_player(replace(player, cards=cards)) if (player := board.player(holder)) else board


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
    """A count that was unknown is taken as 1, and is then in doubt."""
    holding = board.holdings[territory]
    there = 1 if holding.armies is None else holding.armies
    doubtful = holding.doubtful or holding.armies is None
    return board.with_holding(territory, holding._replace(armies=there + armies, doubtful=doubtful))


def _placed(board: Board, territory: int, armies: int) -> Board:
    board = _added(board, territory, armies)
    if not board.is_mine(territory):
        return board
    tied = tuple(
        Tied(continent, max(owed - armies, 0) if territory in board.map.continents[continent].territories else owed)
        for continent, owed in board.tied
    )
    return _with_to_place(board, max(board.to_place - armies, 0), tied)


def _without_placing(board: Board) -> Board:
    """The player went on without entering where the armies went, so any count of theirs may be too low."""
    if not board.to_place:
        return board
    holdings = tuple(
        each._replace(doubtful=True) if each.owner == board.turn and each.armies else each for each in board.holdings
    )
    return replace(board, holdings=holdings, to_place=0, tied=())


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
        board = replace(_without_placing(board), attacked=True, traded=False)
    here, there = board.holdings[result.source], board.holdings[result.target]
    if result.on_target:
        board = board.with_holding(result.source, Holding(attacker, result.on_source, False, here.modifiers))
        return board.with_holding(result.target, Holding(there.owner, result.on_target, False, there.modifiers))
    left_behind = tuple(name for name in here.modifiers if name not in result.carried)
    board = board.with_holding(result.source, Holding(attacker, result.on_source, False, left_behind))
    board = board.with_holding(result.target, Holding(attacker, 0, False, result.staying + result.carried))
    if there.owner and board.is_out(there.owner):
        together = _cards(board, attacker) + _cards(board, there.owner)
        board = _with_cards(_with_cards(board, attacker, together), there.owner, 0)
    waiting = MovingIn(result.source, result.target, *result.may_move_in)
    return replace(board, conquests=board.conquests + (attacker == board.turn), moving_in=waiting)
