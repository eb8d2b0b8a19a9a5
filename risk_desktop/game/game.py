"""A game as it is recorded: the board that it began with, every change to that, its battles and their moves.

This keeps the record straight. What a player may do to it is for `table.Table` to say.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from itertools import accumulate, filterfalse
from operator import attrgetter, itemgetter
from typing import NamedTuple

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.battle import Battle
from risk_desktop.game.board import Board
from risk_desktop.game.events import Event, Fought, Laid, Respelled, TurnPassed, apply
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.goal import Goal
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.next_move import NextMove
from risk_desktop.game.players import Player


class Change(NamedTuple):
    """What one action did, other than a move of a battle. Undo takes it back whole."""

    after_moves: int  # how many moves had been made before it, undone ones too
    events: tuple[Event, ...]


@dataclass
class Unsaved:
    """What the log has yet to be told. Moves, battles and changes go by their place in the game's lists."""

    moves: set[int] = field(default_factory=set)
    battles: set[int] = field(default_factory=set)
    changes_from: int | None = None
    start: bool = False  # the board that it began with
    state: bool = False  # which battle is on the table, a seen attack, whose dice, the edition or the goal

    def __bool__(self) -> bool:
        return bool(self.moves or self.battles or self.changes_from is not None or self.start or self.state)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(eq=False)
class Game:
    edition: Edition  # of its turns, and of its next battle
    start: Board
    battles: list[Battle]
    real_dice: bool = False
    dice: GameDice = field(default_factory=GameDice)
    started: str = field(default_factory=_now)
    current: int = 0  # the battle on the table
    attack_seen: bool = False  # the attack dice lie on the table, and a look-first defender has yet to answer
    moves: list[Move] = field(default_factory=list)  # undone ones too, as their dice must come back
    undone: set[int] = field(default_factory=set)
    changes: list[Change] = field(default_factory=list)  # those that stand
    goal: Goal | None = None
    unsaved: Unsaved = field(default_factory=Unsaved)
    stored_as: tuple[int, int] | None = None  # its number in the log, and the revision there

    def __post_init__(self) -> None:
        self._standing = list(filterfalse(self.undone.__contains__, range(len(self.moves))))
        self._taken_back = [self.moves[number] for number in sorted(self.undone)]
        rolls = list(map(attrgetter("rolls"), self.moves))
        self._first_lines = [0, *accumulate([count or 1 for count in rolls])]
        self._last_logged_battle = max(map(attrgetter("battle"), self.moves), default=-1)
        self.rolls = sum(rolls) - sum(move.rolls for move in self._taken_back)
        self._boards = [self.start]  # and then the board after each change, and each move that is on the board
        self._turn_starts: list[tuple[int, bool]] = []  # places in that list, and whether the board was laid there
        self._replay()

    def _replay(self) -> None:
        on_board = {number for number, battle in enumerate(self.battles) if battle.on_board}
        standing = self._standing if on_board else []
        steps: list[tuple[float, Move | Change]] = [(each.after_moves - 0.5, each) for each in self.changes]
        steps += ((number, self.moves[number]) for number in standing if self.moves[number].battle in on_board)
        for _, step in sorted(steps, key=itemgetter(0)):
            if isinstance(step, Change):
                self._follow(step)
            else:
                self._boards.append(apply(self.board, self._fought(step)))

    # What it has come to

    @property
    def board(self) -> Board:
        return self._boards[-1]

    @property
    def players(self) -> tuple[Player, ...]:
        return self.board.players

    @property
    def battle(self) -> Battle:
        return self.battles[self.current]

    @property
    def fought(self) -> list[Battle]:
        """The battles in which a roll or a blitz stands, oldest first."""
        return [battle for battle in self.battles if battle.last_fought]

    @property
    def has_begun(self) -> bool:
        """Whether there is anything to it that a player would miss."""
        return bool(self.moves or self.changes or self.attack_seen) or not self.start.is_blank

    @property
    def last_move(self) -> Move | None:
        """Of those that stand."""
        return self.moves[self._standing[-1]] if self._standing else None

    @property
    def last_action(self) -> Move | Change | None:
        """What Undo would take back."""
        if self.changes and (not self._standing or self.changes[-1].after_moves > self._standing[-1]):
            return self.changes[-1]
        return self.last_move

    @property
    def board_before(self) -> Board:
        """As it was before the last action that changed it."""
        return self._boards[-2:][0]

    @property
    def turns(self) -> list[Board]:
        """The board at the start of each turn, since it was last laid."""
        laid = max((index for index, (_, is_laid) in enumerate(self._turn_starts) if is_laid), default=0)
        return [self._boards[place] for place, _ in self._turn_starts[laid:]]

    def places(self, battle: Battle) -> tuple[int, int]:
        """The two territories of a battle that is on the board."""
        source, target = map(self.start.map.territories.index, battle.territories)
        return source, target

    @property
    def lines(self) -> int:
        """How many rolls there have been, and moves without one."""
        return self._first_lines[-1]

    def first_line(self, move: int) -> int:
        return self._first_lines[move]

    def line(self, index: int) -> tuple[int, int]:
        """The move that a line belongs to, and which of its rolls it is."""
        number = bisect_right(self._first_lines, index) - 1
        return number, index - self._first_lines[number]

    def next_move(self) -> NextMove:
        last = self.last_move
        position = last.position + last.throws_used if last else 0
        returning = tuple(
            move for move in self._taken_back if move.throws_used and move.position + move.throws_used > position
        )
        return NextMove(self.current, self.battle.armies, self.battle.terms, self.dice, position, returning)

    # Battles

    def put(self, battle: Battle, number: int | None = None) -> None:
        """Replace a battle; without a number, the one on the table."""
        number = self.current if number is None else number
        self.battles[number] = battle
        self.unsaved.battles.add(number)
        if battle.on_board and battle.moves and self.last_action is battle.moves[-1]:  # another number may move in
            self._boards[-1] = apply(self._boards[-2], self._fought(battle.moves[-1]))

    def begin(self, battle: Battle) -> None:
        """Put a new battle on the table. Any that the log has a line for stays as it is."""
        if len(self.battles) - 1 == self._last_logged_battle:
            self.battles.append(battle)
        self.current = len(self.battles) - 1
        self.put(battle)

    def go_back_to(self, battle: int) -> None:
        self.current, self.unsaved.state = battle, True

    def add(self, move: Move) -> None:
        """Corrections in a row are one line of the log, and one step for Undo."""
        battle, last = self.battle, self.last_action
        if (move.battle, move.before) != (self.current, battle.armies):
            raise ValueError("the move does not follow from the battle")
        earlier = battle.moves
        if isinstance(last, Move) and last is self.moves[-1] and move.kind is last.kind is Kind.CORRECTION:
            move, earlier = move._replace(before=last.before), earlier[:-1]
            self.moves[-1] = move
        else:
            self._standing.append(len(self.moves))
            self._first_lines.append(self.lines + (move.rolls or 1))
            self.moves.append(move)
            self._boards += [self.board] * battle.on_board
        self._last_logged_battle = max(self._last_logged_battle, self.current)
        self.unsaved.moves.add(len(self.moves) - 1)
        self.rolls += move.rolls
        self.attack_seen = False
        self.put(replace(battle, terms=move.terms, moves=(*earlier, move)))

    def _fought(self, move: Move) -> Fought:
        battle = self.battles[move.battle]
        source, target = self.places(battle)
        if not (battle.conquered and move is battle.moves[-1]):
            return Fought(source, target, move.after[0] + 1, move.after[1], thrown=move.is_fought)
        return Fought(source, target, *battle.on_the_board, True, True, move.terms.carried, move.terms.staying)

    # Everything else

    def set_start(self, board: Board) -> None:
        """For a game in which nothing has changed the board yet."""
        assert len(self._boards) == 1
        self.start = self._boards[0] = board
        self.unsaved.start = True

    def set_edition(self, edition: Edition) -> None:
        if edition != self.edition:
            self.edition, self.unsaved.state = edition, True

    def set_goal(self, goal: Goal | None) -> None:
        if goal != self.goal:
            self.goal, self.unsaved.state = goal, True

    def use_real_dice(self, real: bool) -> None:
        self.real_dice, self.unsaved.state = real, True

    def show_attack(self) -> None:
        self.attack_seen = self.unsaved.state = True

    def record(self, events: Sequence[Event]) -> None:
        self._unsaved_from(len(self.changes))
        self.changes.append(change := Change(len(self.moves), tuple(events)))
        self._follow(change)

    def _follow(self, change: Change) -> None:
        self._boards.append(reduce(apply, change.events, self.board))
        if kinds := {Laid, TurnPassed}.intersection(map(type, change.events)):
            self._turn_starts.append((len(self._boards) - 1, Laid in kinds))

    def _unsaved_from(self, change: int) -> None:
        first = self.unsaved.changes_from
        self.unsaved.changes_from = change if first is None else min(first, change)

    def undo(self) -> None:
        """Take the last action back. A move puts its battle on the table."""
        if isinstance(self.last_action, Change):
            self._undo_change()
        else:
            self._undo_move()

    def _undo_change(self) -> None:
        self._boards.pop()
        for event in self.changes.pop().events:
            if isinstance(event, Respelled):
                self.battles[event.battle] = replace(self.battles[event.battle], names=event.before)
                self.unsaved.battles.add(event.battle)
        if self._turn_starts and self._turn_starts[-1][0] == len(self._boards):
            self._turn_starts.pop()
        self._unsaved_from(len(self.changes))

    def _undo_move(self) -> None:
        number = self._standing.pop()
        move = self.moves[number]
        self.go_back_to(move.battle)
        if self.battle.on_board:
            self._boards.pop()
        moves, terms = self.battle.moves[:-1], self.battle.terms
        if moves and moves[-1].stopped:  # back at the pause, with the stop rule that rolling on gave up
            terms = terms.with_stops(*moves[-1].terms.stops)
        self.put(replace(self.battle, moves=moves, terms=terms, chosen_move_in=None, suggested_move_in=None))
        self._taken_back.append(move)
        self.undone.add(number)
        self.unsaved.moves.add(number)
        self.rolls -= move.rolls
