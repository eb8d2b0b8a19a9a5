"""What an action breaks, by the data of the board's edition.

The window remarks on a breach and goes ahead, as the board on the table is the truth. Advice keeps clear of one, and
`play` refuses it. What is not known breaks nothing, and neither does a correction.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from risk_desktop.board import cards
from risk_desktop.board.actions import Action, Attack, EndTurn, Fortify, MoveIn, Place, Play, Trade
from risk_desktop.board.board import Board, Tied
from risk_desktop.board.effects import apply
from risk_desktop.board.terms import Terms
from risk_desktop.board.turns import end_turn, has_earned_a_card, room_for


class Rule(Enum):
    """Each is named for what is wrong. The comments say what the figures of its breach are."""

    GAME_IS_OVER = auto()
    OUT_OF_TURN = auto()  # the territory's owner
    NOT_MOVED_IN = auto()  # the conquest
    MOVE_IN_OUT_OF_RANGE = auto()  # the fewest and the most
    NOT_PLACED = auto()  # the armies
    TOO_MANY_PLACED = auto()  # the armies to place
    BONUS_OUTSIDE_CONTINENT = auto()  # the continent, and its armies
    OVER_ARMY_LIMIT = auto()  # the limit
    NO_BORDER = auto()  # the two territories
    NO_BATTLE = auto()
    TRUCE = auto()  # the other player
    ATTACK_AFTER_MOVING = auto()
    ATTACK_AFTER_LAST_TRADE = auto()
    NO_WAY_THERE = auto()
    SECOND_MOVE = auto()
    NOBODY_STAYS = auto()  # the most that can move
    BORDER_LEFT_THIN = auto()  # the armies that must stay
    ARMY_MOVES_TWICE = auto()  # the armies that have moved
    NO_SET = auto()  # the cards
    LATE_TRADE = auto()
    FULL_HAND_AT_START = auto()  # the cards
    FULL_HAND_AFTER_ELIMINATION = auto()  # the cards
    FULL_HAND_AT_DRAW = auto()  # the cards
    WRONG_FIGURES = auto()  # of a trade with known cards, or of the end of a turn


class Breach(NamedTuple):
    rule: Rule
    figures: tuple[int, ...] = ()


def breaches(board: Board, action: Action) -> list[Breach]:
    """The one that a player should hear of comes first."""
    if not isinstance(action, Play):
        return []
    if isinstance(action, MoveIn):
        least, most = board.moving_in[2:] if board.moving_in else (0, 0)
        return [] if 0 < least <= action.armies <= most else [Breach(Rule.MOVE_IN_OUT_OF_RANGE, (least, most))]
    found = [Breach(Rule.GAME_IS_OVER)] if board.winner else []
    if board.moving_in:
        found.append(Breach(Rule.NOT_MOVED_IN, (board.moving_in.target,)))
    match action:
        case Trade():
            return [*found, *_of_trade(board, action)]
        case Place():
            found += _of_placing(board, action)
        case Attack():
            found += _of_attack(board, action)
        case Fortify():
            found += _of_fortifying(board, action)
        case EndTurn() if action != end_turn(board):
            found.append(Breach(Rule.WRONG_FIGURES))
    if due := trade_due(board, ending=isinstance(action, EndTurn)):
        found.append(due)
    if (waiting := armies_to_place(board)) and not isinstance(action, Place):
        found.append(Breach(Rule.NOT_PLACED, (waiting,)))
    return found


# What the rules allow. `breaches` and the advice both go by these


def trade_due(board: Board, *, ending: bool = False) -> Breach | None:
    """Why a set must be traded before the turn goes on; with `ending`, before it ends."""
    rules, player = board.rules, board.player(board.turn)
    if not (player and rules.is_full_hand(player.cards) and cards.may_hold_a_set(board)) or board.winner:
        return None
    if board.conquests and rules.trades_after_elimination and (board.traded or rules.trades_at_once(player.cards)):
        return Breach(Rule.FULL_HAND_AFTER_ELIMINATION, (player.cards,))
    if rules.must_trade == "before-drawing":
        return Breach(Rule.FULL_HAND_AT_DRAW, (player.cards,)) if ending and has_earned_a_card(board) else None
    return None if board.conquests or board.fortified else Breach(Rule.FULL_HAND_AT_START, (player.cards,))


def is_time_to_trade(board: Board) -> bool:
    return not (board.attacked or board.fortified) or trade_due(board, ending=True) is not None


def armies_to_place(board: Board) -> int:
    """Those for which there is room on the board."""
    return room_for(board, board.turn, board.to_place)


def free_to_place(board: Board, territory: int) -> int:
    """Those of them that may go on this territory."""
    return max(armies_to_place(board) - sum(each.armies for each in _tied_elsewhere(board, territory)), 0)


def attacks_ended(board: Board) -> Breach | None:
    """Why the player in turn may attack no more. A trade that makes room for the turn's card ends attacks."""
    if board.fortified:
        return Breach(Rule.ATTACK_AFTER_MOVING)
    is_for_the_card = board.rules.must_trade == "before-drawing" and not board.rules.trades_after_elimination
    return Breach(Rule.ATTACK_AFTER_LAST_TRADE) if is_for_the_card and board.conquests and board.traded else None


def may_fortify(board: Board) -> bool:
    return not board.fortified or board.rules.several_fortifying_moves


def reach(board: Board, source: int) -> list[int]:
    """Where a fortifying move from this territory may go."""
    owner, reached = board.holdings[source].owner, [source]
    for territory in reached:
        neighbours = board.map.neighbours[territory]
        reached += [near for near in neighbours if board.holdings[near].owner == owner and near not in reached]
        if board.rules.fortify == "adjacent":
            break
    return reached[1:]


def may_move(board: Board, source: int) -> int:
    """The most armies that a fortifying move may take from this territory."""
    armies = board.holdings[source].armies or 1
    may_leave = board.edition.rules.may_leave(armies, exposed=board.borders_an_enemy(source))
    return max(min(may_leave, armies - dict(board.moved).get(source, 0)), 0)


# Each kind of action


def _out_of_turn(board: Board, territory: int) -> Iterator[Breach]:
    if (owner := board.holdings[territory].owner) and owner != board.turn:
        yield Breach(Rule.OUT_OF_TURN, (owner,))


def _tied_elsewhere(board: Board, territory: int) -> list[Tied]:
    return [each for each in board.tied if territory not in board.map.continents[each.continent].territories]


def _of_trade(board: Board, trade: Trade) -> Iterator[Breach]:
    if (player := board.player(board.turn)) and not cards.may_hold_a_set(board):
        yield Breach(Rule.NO_SET, (player.cards,))
    elif player and player.hand and trade.armies != cards.armies_for_a_set(board):
        yield Breach(Rule.WRONG_FIGURES)
    if not is_time_to_trade(board):
        yield Breach(Rule.LATE_TRADE)
    if trade.armies and room_for(board, board.turn, board.to_place + trade.armies) < board.to_place + trade.armies:
        yield Breach(Rule.OVER_ARMY_LIMIT, (board.rules.most_armies,))


def _of_placing(board: Board, place: Place) -> Iterator[Breach]:
    is_counted = board.to_place or board.is_whole  # on a part of a board, nothing to place may mean that nobody counts
    for territory, armies in place.armies:
        yield from _out_of_turn(board, territory)
        if board.is_mine(territory):
            if is_counted and not 0 < armies <= board.to_place:
                yield Breach(Rule.TOO_MANY_PLACED, (board.to_place,))
            if room_for(board, board.turn, armies) < armies:
                yield Breach(Rule.OVER_ARMY_LIMIT, (board.rules.most_armies,))
            if (elsewhere := _tied_elsewhere(board, territory)) and armies > free_to_place(board, territory):
                yield Breach(Rule.BONUS_OUTSIDE_CONTINENT, tuple(elsewhere[0]))
        board = apply(board, Place(((territory, armies),)))


def _of_attack(board: Board, attack: Attack) -> Iterator[Breach]:
    if attack.target not in board.map.neighbours[attack.source]:
        yield Breach(Rule.NO_BORDER, (attack.source, attack.target))
    yield from _out_of_turn(board, attack.source)
    here, there = board.holdings[attack.source], board.holdings[attack.target]
    if here.armies and there.armies:
        attackers, rules = here.armies - 1, Terms.between(board, attack.source, attack.target).rules
        dice = rules.dice_for(attackers - attack.stop.kept, there.armies)
        fewest = dice[1] if dice and rules.attacker_must_match else 1
        has_dice = dice is not None and (attack.dice is None or fewest <= attack.dice <= dice[0])
        has_a_roll = attackers > attack.stop.retreat_at and there.armies > attack.until_defenders
        if not (has_dice and has_a_roll) or there.owner == (here.owner or board.turn):
            yield Breach(Rule.NO_BATTLE)
    if ended := attacks_ended(board):
        yield ended
    if (player := board.player(board.turn)) and there.owner and there.owner in player.truce:
        yield Breach(Rule.TRUCE, (there.owner,))


def _of_fortifying(board: Board, move: Fortify) -> Iterator[Breach]:
    yield from _out_of_turn(board, move.source)
    if move.target not in reach(board, move.source):
        yield Breach(Rule.NO_WAY_THERE)
    if not may_fortify(board):
        yield Breach(Rule.SECOND_MOVE)
    if armies := board.holdings[move.source].armies:
        moved = dict(board.moved).get(move.source, 0)
        if not 0 < move.armies < armies:
            yield Breach(Rule.NOBODY_STAYS, (armies - 1,))
        elif move.armies > armies - moved:
            yield Breach(Rule.ARMY_MOVES_TWICE, (moved,))
        elif move.armies > may_move(board, move.source):
            yield Breach(Rule.BORDER_LEFT_THIN, (board.edition.rules.leave_on_border,))
