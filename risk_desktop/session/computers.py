"""The computers at the table. They think ahead on a copy of the game, and their deeds are then done one by one.

All that they do is joined to the last step of a person, so that Undo goes back to before that. Nothing that is thought
ahead needs saving: the same board brings the same choices, and the game's seed the same dice and cards.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from risk_desktop.board import missions
from risk_desktop.board.actions import Attack, EndTurn, MoveIn, Play, SetMission
from risk_desktop.board.board import Board
from risk_desktop.engine.work import Run, Work, finish
from risk_desktop.game.game import Game
from risk_desktop.game.move import Move
from risk_desktop.search.computer import Computer
from risk_desktop.search.goal import Goal
from risk_desktop.session.table import Option, Table


class Deed(NamedTuple):
    action: Play
    goal: Goal | None  # that the computer goes on with. It may rest on a mission, so it is neither shown nor saved
    blitz: Move | None = None  # of an attack with the app's dice
    move_in: int = 0  # into the conquest that it makes


def awaits_dice(table: Table) -> bool:
    """Whether a computer's battle is on the table, for real dice or its result to be entered."""
    battle = table.battle
    is_open = battle.on_board and battle.can_throw and not (battle.ended or battle.paused)
    return is_open and table.game.real_dice and table.board.is_computers_turn


def _equip(table: Table) -> None:
    """The computer in turn gets what a person would have taken from the box: cards, a mission, a capital."""
    table.record(*table.game.next_cards())
    board, player = table.board, table.board.player(table.board.turn)
    assert player
    if board.winning.by == "missions" and not player.mission:
        random = Random(f"mission {player.id} {table.game.dice.seed}")  # not shown
        dealt = missions.with_missions_dealt(board, [player], random).player(player.id)
        table.record(SetMission(player.id, dealt.mission if dealt else None))
    if board.winning.by == "capitals" and player.capital is None:
        table.enter(*missions.capital_chosen(board, player.id, missions.usual_capital(board, player.id)))


def do(table: Table, deeds: Sequence[Deed]) -> None:
    with table.together(joined=True):
        for action, _goal, blitz, moving in deeds:
            _equip(table)
            if isinstance(action, Attack):
                table.propose(action)
            elif isinstance(action, EndTurn):
                table.next_turn()
            else:
                table.record(action)
            if blitz:
                table.play(blitz)
            if moving:
                table.move_in(moving)


def _moving_in(computer: Computer, board: Board) -> Work[int]:
    """0 where there is nothing to choose."""
    if not board.moving_in or board.moving_in.least == board.moving_in.most or board.winner:
        return 0
    action = yield from computer.choosing(board)
    assert isinstance(action, MoveIn)
    return action.armies


def move_in(table: Table, goal: Goal | None) -> None:
    """Into a conquest that a person has just entered for it. That is one step, so it is worked out here and now."""
    game = table.game
    if table.board.is_computers_turn and Option.MOVE_IN in table.options and table.battle.on_board and game.latest:
        conquest = game.states[game.latest].board
        if armies := finish(_moving_in(_in_turn(table, goal), conquest)):
            table.move_in(armies)


def _in_turn(table: Table, goal: Goal | None) -> Computer:
    player = table.board.player(table.board.turn)
    assert player
    return Computer(player.level, goal)


def _next_deed(table: Table, computer: Computer) -> Work[Deed]:
    """The dice are thrown only once the attack is chosen."""
    action = yield from computer.choosing(table.board)
    if not isinstance(action, Attack) or table.game.real_dice:
        return Deed(action, computer.goal)
    table.propose(action)
    blitz = yield from table.game.next_move().blitz()
    trial = Table(table.game.snapshot())
    trial.play(blitz)
    conquest = trial.game.states[trial.game.place - 1].board if trial.battle.conquered else trial.board
    moving = yield from _moving_in(computer, conquest)
    return Deed(action, computer.goal, blitz, moving)


def thinking(game: Game, goal: Goal | None = None) -> Run[tuple[Deed, ...]]:
    """The deeds of a round at most, or until a person is needed. The game is read here and now."""
    return _thinking(Table(game.snapshot()), goal)


def _thinking(table: Table, goal: Goal | None) -> Run[tuple[Deed, ...]]:
    deeds, turns = tuple[Deed, ...](), len(table.board.players)
    while table.board.is_computers_turn and turns:
        _equip(table)
        deed = yield from _next_deed(table, _in_turn(table, goal))
        do(table, [deed])
        deeds, goal, turns = (*deeds, deed), deed.goal, turns - isinstance(deed.action, EndTurn)
        if awaits_dice(table):
            break
        yield deeds
    return (*deeds,)  # a new tuple, so that the end is told even where it brings nothing new
