"""What can happen to a board. The board of a game is what its events come to, one after another.

An event holds its own figures, such as a turn's income, so that it comes to the same under any later rules. None is
refused: the board on the table is the truth, and a move that breaks a rule only gets a remark.
"""

from dataclasses import dataclass, replace
from typing import TypeAlias

from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET, Cards, Fortify
from risk_desktop.game.board import Board, Holding, Tied
from risk_desktop.game.players import Names, Player


@dataclass(frozen=True)
class Laid:
    """A whole board takes the place of the last: one that was dealt, or opened from a file."""

    board: Board


@dataclass(frozen=True)
class Seated:
    """Who plays, in the order of their turns. The territories of a player who has left have no owner."""

    players: tuple[Player, ...]
    renamed: tuple[tuple[str, str], ...] = ()  # (old, new)


@dataclass(frozen=True)
class Respelled:
    """A past battle's players were corrected. That leaves the board as it is."""

    battle: int
    before: Names


@dataclass(frozen=True)
class Marked:
    """What stands on a territory was entered or corrected."""

    territory: int
    holding: Holding


@dataclass(frozen=True)
class Placed:
    territory: int
    armies: int


@dataclass(frozen=True)
class Fought:
    """What one move of a battle leaves on its two territories, with those who moved into a conquest."""

    source: int
    target: int
    on_source: int
    on_target: int
    conquered: bool = False
    thrown: bool = True  # and not a corrected count or a retreat
    carried: tuple[str, ...] = ()  # the modifiers that go along into a conquest
    staying: tuple[str, ...] = ()  # those that stay on it


@dataclass(frozen=True)
class Moved:
    """A fortifying move, or the move into a conquest that has no armies yet."""

    source: int
    target: int
    armies: int


@dataclass(frozen=True)
class Traded:
    """The player in turn gave three cards for these armies."""

    armies: int


@dataclass(frozen=True)
class TurnPassed:
    player: str  # whose turn begins
    income: int = 0
    tied: tuple[Tied, ...] = ()
    card: bool = False  # whether the turn that ends has earned one


@dataclass(frozen=True)
class TurnGiven:
    """It is really this player's turn. Nothing is earned by that."""

    player: str


@dataclass(frozen=True)
class CardsCounted:
    player: str
    cards: int


@dataclass(frozen=True)
class PlacingCounted:
    """The armies that the player in turn has to place were entered or corrected."""

    armies: int


@dataclass(frozen=True)
class Agreed:
    """The choices that hold for this whole game."""

    cards: Cards | None
    fortify: Fortify | None
    modifiers: tuple[str, ...]


@dataclass(frozen=True)
class Won:
    player: str


Event: TypeAlias = (
    Laid
    | Seated
    | Respelled
    | Marked
    | Placed
    | Fought
    | Moved
    | Traded
    | TurnPassed
    | TurnGiven
    | CardsCounted
    | PlacingCounted
    | Agreed
    | Won
)


def apply(board: Board, event: Event) -> Board:
    match event:
        case Laid():
            return event.board
        case Seated():
            return _seated(board, event)
        case Respelled():
            return board
        case Marked(territory, holding):
            waiting = board.moving_in
            settled = waiting and territory == waiting.target and holding.armies != 0
            return replace(board.with_holding(territory, holding), moving_in=None if settled else waiting)
        case Placed():
            return _placed(board, event)
        case Fought():
            return _fought(board, event)
        case Moved():
            return _moved(board, event)
        case Traded(armies):
            if player := board.player(board.turn):
                cards = max(player.cards - CARDS_IN_A_SET, 0)
                board = board.with_player(replace(player, cards=cards, sets=player.sets + 1))
            return replace(board, to_place=board.to_place + armies, sets_traded=board.sets_traded + 1)
        case TurnPassed():
            return _turn_passed(board, event)
        case TurnGiven(name):
            return replace(_without_waiting(board), turn=name, to_place=0, tied=(), conquests=0, fortified=0)
        case CardsCounted(name, cards):
            player = board.player(name)
            return board.with_player(replace(player, cards=cards)) if player else board
        case PlacingCounted(armies):
            return _with_to_place(board, armies, board.tied)
        case Agreed(cards, fortify, modifiers):
            return replace(board, cards=cards, fortify=fortify, modifiers=modifiers)
        case Won(name):
            return replace(board, named_winner=name)


def _seated(board: Board, event: Seated) -> Board:
    present = {player.name for player in event.players}
    names: dict[str | None, str] = {name: name for name in present}
    names.update((old, new) for old, new in event.renamed if new in present)
    seated = replace(
        board,
        holdings=tuple(holding._replace(owner=names.get(holding.owner)) for holding in board.holdings),
        players=event.players,
        named_winner=names.get(board.named_winner, ""),
    )
    if board.turn in names:
        return replace(seated, turn=names[board.turn])
    first = event.players[0].name if event.players else ""
    return apply(seated, TurnGiven(first)) if board.turn else replace(seated, turn=first)


def _with_to_place(board: Board, armies: int, tied: tuple[Tied, ...]) -> Board:
    """No more armies stay tied to continents than there are to place."""
    kept, left = [], armies
    for continent, wanted in tied:
        if share := min(wanted, left):
            kept.append(Tied(continent, share))
            left -= share
    return replace(board, to_place=armies, tied=tuple(kept))


def _placed(board: Board, event: Placed) -> Board:
    holding = board.holdings[event.territory]
    counted = holding._replace(armies=(holding.armies or 1) + event.armies)
    board = board.with_holding(event.territory, counted._replace(doubtful=holding.doubtful or holding.armies is None))
    if not board.is_mine(event.territory):
        return board
    tied = tuple(
        Tied(continent, max(armies - event.armies, 0))
        if event.territory in board.map.continents[continent].territories
        else Tied(continent, armies)
        for continent, armies in board.tied
    )
    return _with_to_place(board, max(board.to_place - event.armies, 0), tied)


def _without_placing(board: Board) -> Board:
    """The player went on without entering where the armies went, so any count of theirs may be too low."""
    if not board.to_place:
        return board
    holdings = tuple(
        each._replace(doubtful=True) if each.owner == board.turn and each.armies else each for each in board.holdings
    )
    return replace(board, holdings=holdings, to_place=0, tied=())


def _without_waiting(board: Board) -> Board:
    """A conquest cannot stay empty, so the fewest move in."""
    return _moved(board, Moved(*board.moving_in)) if board.moving_in else board


def _without(modifiers: tuple[str, ...], leaving: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in modifiers if name not in leaving)


def _fought(board: Board, event: Fought) -> Board:
    board = _without_waiting(board)
    attacker = board.holdings[event.source].owner or board.turn or None
    if event.thrown and attacker == board.turn:
        board = _without_placing(board)
    source, target = board.holdings[event.source], board.holdings[event.target]
    if not event.conquered:
        board = board.with_holding(event.source, Holding(attacker, event.on_source, False, source.modifiers))
        return board.with_holding(event.target, Holding(target.owner, event.on_target, False, target.modifiers))
    left_behind = _without(source.modifiers, event.carried)
    board = board.with_holding(event.source, Holding(attacker, event.on_source, False, left_behind))
    board = board.with_holding(event.target, Holding(attacker, event.on_target, False, event.staying + event.carried))
    winner, loser = board.player(attacker), board.player(target.owner)
    if winner and loser and loser.cards and board.is_out(loser.name):
        board = board.with_player(replace(winner, cards=winner.cards + loser.cards))
        board = board.with_player(replace(loser, cards=0))
    return replace(board, conquests=board.conquests + (attacker == board.turn))


def _moved(board: Board, event: Moved) -> Board:
    is_moving_in = board.moving_in is not None and board.moving_in[:2] == (event.source, event.target)
    if not is_moving_in:
        board = _without_waiting(board)
    source, target = board.holdings[event.source], board.holdings[event.target]
    left = None if source.armies is None else max(source.armies - event.armies, 1)
    there = 1 if target.armies is None else target.armies
    doubtful = target.doubtful or target.armies is None
    board = board.with_holding(event.source, source._replace(armies=left))
    board = board.with_holding(event.target, target._replace(armies=there + event.armies, doubtful=doubtful))
    return replace(board, moving_in=None, fortified=board.fortified + (not is_moving_in))


def _turn_passed(board: Board, event: TurnPassed) -> Board:
    board = _without_placing(_without_waiting(board))
    if event.card and (player := board.player(board.turn)):
        board = board.with_player(replace(player, cards=player.cards + 1))
    return replace(
        board,
        turn=event.player,
        round=round_of(board, event.player),
        to_place=event.income,
        tied=event.tied,
        conquests=0,
        fortified=0,
    )


def round_of(board: Board, following: str) -> int:
    """The round in which that player's next turn lies. It stays 0 where it is not known."""
    seats = {player.name: seat for seat, player in enumerate(board.players)}
    return board.round + (board.round > 0 and seats.get(following, 0) <= seats.get(board.turn, 0))
