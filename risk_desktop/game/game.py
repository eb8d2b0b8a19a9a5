"""A game is its record: the board that it began with, one list of actions, and a place in that list.

Everything else about it is what the actions before that place come to. Undo and Redo move the place by a step, which is
one or more actions. A new action drops those after the place, but their moves stay in the list as `Undone`, since their
dice must come back. What a player may do to the record is for `session.table` to say.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeAlias

from risk_desktop.board.actions import (
    Action,
    Draw,
    EndTurn,
    MoveIn,
    Play,
    Result,
    SetBoard,
    SetPlayers,
    SetRules,
    SetWinning,
    is_conquest,
)
from risk_desktop.board.board import Board
from risk_desktop.board.cards import Deck
from risk_desktop.board.effects import apply
from risk_desktop.board.players import NOBODY, Names, PlayerId, Seat
from risk_desktop.board.winning import way_met
from risk_desktop.game.battle import Battle, Sides
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.move import Move
from risk_desktop.game.next_move import NextMove
from risk_desktop.search.goal import Goal


@dataclass(frozen=True)
class SetGoal:
    goal: Goal | None


@dataclass(frozen=True)
class SetSides:
    """Who really fought an earlier battle."""

    battle: int  # its place among the game's battles
    players: Sides


@dataclass(frozen=True)
class Undone:
    """A move that was taken back, with all that the log says of it. It changes nothing."""

    move: Move
    players: Sides
    names: Names  # for a player whose seat was taken back too
    territories: Names


# A `Battle` with no moves begins that battle, and each `Move` goes on with the last that was begun.
Recorded: TypeAlias = Action | Battle | Move | SetGoal | SetSides | Undone


class State(NamedTuple):
    """What a game has come to after some of its actions."""

    board: Board
    goal: Goal | None = None
    earlier_battles: tuple[Battle, ...] = ()
    last_battle: Battle | None = None
    throws_used: int = 0  # of the game's dice
    rolls: int = 0
    undone: tuple[Move, ...] = ()

    @property
    def battles(self) -> tuple[Battle, ...]:
        return (*self.earlier_battles, self.last_battle) if self.last_battle else ()

    def after(self, action: Recorded) -> "State":
        board, battle = self.board, self.last_battle
        match action:
            case Move():
                assert battle
                battle, used = battle.after(action), action.position + action.throws_used
                board = apply(board, battle.result(board)) if battle.on_board else board
                return State(
                    board, self.goal, self.earlier_battles, battle, used, self.rolls + action.rolls, self.undone
                )
            case Battle():
                return self._replace(earlier_battles=self.battles, last_battle=action)
            case MoveIn(armies) if battle and battle.conquered and not battle.moved_in:
                board = apply(board, action) if battle.on_board else board
                return self._replace(board=board, last_battle=replace(battle, moved_in=armies))
            case SetSides(number, players):
                battles = list(self.battles)
                battles[number] = replace(battles[number], players=players)
                return self._replace(earlier_battles=tuple(battles[:-1]), last_battle=battles[-1])
            case SetGoal(goal):
                return self._replace(goal=goal)
            case Undone(move):
                return self._replace(undone=(*self.undone, move))
            case _:
                goal = None if isinstance(action, EndTurn | SetBoard) else self.goal
                return self._replace(board=apply(board, action), goal=goal)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(eq=False)
class Game:
    """It begins with no actions, and so does a copy that `dataclasses.replace` makes."""

    start: Board
    battle: Battle  # on the table: one that is being set up, or the record's last with the terms of its next move
    real_dice: bool = False
    attack_seen: bool = False  # the attack dice lie on the table, and a look-first defender has yet to answer
    dice: GameDice = field(default_factory=GameDice)
    started: str = field(default_factory=_now)
    stored_as: tuple[int, int] | None = None  # its number in the log, and the revision there
    deals_cards: bool = False  # to everybody, as it is played here and not on a real board. A computer's it always does
    copied_at: int = 0  # of a what-if: the turn of the real game that it began in, counted from 1

    def __post_init__(self) -> None:
        self.actions: list[Recorded] = []
        self.steps: list[int] = []  # where in the actions each step begins
        self.place = 0  # so many of the actions stand
        self.states = [State(self.start)]  # and then the one after each action
        self.saved_actions = 0  # the log has so many of the actions as they are
        self._turn_ends: tuple[State | None, list[int]] = None, []  # as they were last found, and at which state
        self.mark_saved()

    def snapshot(self) -> "Game":
        """A copy that stays as it is, for whatever reads the record later or on another thread."""
        game = copy(self)
        game.actions, game.steps, game.states = self.actions[:], self.steps[:], self.states[:]
        return game

    # What it has come to

    @property
    def is_what_if(self) -> bool:
        """Whether it is a copy to try moves in, which is never saved."""
        return self.copied_at > 0

    @property
    def state(self) -> State:
        return self.states[self.place]

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def goal(self) -> Goal | None:
        return self.state.goal

    @property
    def fought(self) -> list[Battle]:
        """The battles in which a roll or a blitz stands, oldest first."""
        return [battle for battle in self.state.battles if battle.last_fought]

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to it that a player would miss."""
        return not self._has_more_than(SetGoal)

    @property
    def has_begun(self) -> bool:
        """Whether there is more to it than its players and its rules."""
        return self._has_more_than(SetGoal, SetPlayers, SetRules, SetWinning)

    def _has_more_than(self, *kinds: type) -> bool:
        return (
            self.attack_seen
            or self.states[-1].last_battle is not None
            or not self.start.is_blank
            or any(not isinstance(self.actions[index], kinds) for index in range(self.place))
        )

    def since(self, *kinds: type) -> range:
        """Where the actions are that stand after the last of these kinds."""
        last = next((index for index in reversed(range(self.place)) if isinstance(self.actions[index], kinds)), -1)
        return range(last + 1, self.place)

    @property
    def latest(self) -> int | None:
        """Where the last action is that stands, leaving goals aside."""
        standing = reversed(range(self.place))
        return next((index for index in standing if not isinstance(self.actions[index], SetGoal | Undone)), None)

    @property
    def battle_is_latest(self) -> bool:
        """Whether nothing has been done since the last move of a battle, or its move-in."""
        if (index := self.latest) is None or not isinstance(self.actions[index], Move | MoveIn):
            return False
        return self.states[index].last_battle is not self.state.last_battle

    @property
    def turns(self) -> list[Board]:
        """The board after 0 turns, after 1 and so on."""
        return [self.states[place].board for place in self.turn_ends]

    @property
    def turn_ends(self) -> list[int]:
        """The place after 0 turns, after 1 and so on, since the board was last laid. A winning turn counts."""
        if self._turn_ends[0] is not self.state:
            self._turn_ends = self.state, self._found_turn_ends()
        return self._turn_ends[1]

    def _found_turn_ends(self) -> list[int]:
        ends: list[int] = []
        has_fought = False
        for index, (action, before) in enumerate(zip(self.actions[: self.place], self.states, strict=False)):
            fights = isinstance(action, Battle) or is_conquest(before.board, action)
            if isinstance(action, SetBoard):
                ends = []
            elif not ends and (
                fights or isinstance(action, Play) or (isinstance(action, Result) and before.board.is_whole)
            ):
                ends = [index]
            if isinstance(action, EndTurn):
                ends.append(index + 1)
            elif isinstance(action, Draw) and ends[-1:] == [index]:
                ends[-1] += 1
            has_fought = fights or (has_fought and not isinstance(action, EndTurn | SetBoard))
        winner = self.board.player(self.board.winner)
        return ends + [self.place] * (not ends or bool(winner and (has_fought or way_met(self.board, winner))))

    def next_move(self) -> NextMove:
        position, ahead = self.state.throws_used, self._moves_ahead()
        undone = (*self.state.undone, *(each.move for each in ahead))
        returning = tuple(move for move in undone if move.throws_used and move.position + move.throws_used > position)
        return NextMove(self.battle.armies, self.battle.terms, self.dice, position, returning)

    def deals_to(self, player: PlayerId) -> bool:
        """Whether that player's cards are the app's."""
        return self.deals_cards or any(each.id == player and each.seat is Seat.COMPUTER for each in self.board.players)

    def next_cards(self) -> list[Draw]:
        """For whoever is owed any. The seed fixes the deck as it does the dice, so Undo cannot bring a better card."""
        owed = [each for each in self.board.players if len(each.hand) < each.cards and self.deals_to(each.id)]
        deck = Deck(len(self.board.holdings), Random(f"cards {self.dice.seed}"))  # not shown
        for index in range(self.place if owed else 0):
            deck.follow(self.states[index].board, self.actions[index])
        return deck.deal(owed)

    def as_undone(self, index: int) -> Undone | None:
        """The action there, if it is a move that does not stand."""
        action, (board, _goal, _earlier, battle, *_) = self.actions[index], self.states[index + 1]
        if isinstance(action, Move) and battle and index >= self.place:
            action = Undone(action, battle.players, battle.names(board), battle.territories)
        if not isinstance(action, Undone):
            return None
        attacker, defender = (each if self.board.name_of(each) else NOBODY for each in action.players)
        return replace(action, players=(attacker, defender))

    def _moves_ahead(self) -> list[Undone]:
        return [each for each in map(self.as_undone, range(self.place, len(self.actions))) if each]

    # Changing it

    def do(self, actions: Iterable[Recorded], *, joined: bool = False) -> None:
        """One more step; or if `joined`, more of the last."""
        self.rewrite(self.place, [])
        for number, action in enumerate(actions):
            self.append(action, begins_step=not (joined or number))

    def rewrite(self, index: int, actions: Sequence[Recorded]) -> None:
        """Put these in the place of the actions from there on. The steps begin where they did."""
        undone = self._moves_ahead()
        del self.actions[index:], self.states[index + 1 :]
        del self.steps[bisect_left(self.steps, min(index + len(actions), self.place)) :]
        self.saved_actions = min(self.saved_actions, index)
        self.place = index
        for action in (*actions, *undone):
            self.append(action)

    def append(self, action: Recorded, *, begins_step: bool = False) -> None:
        """At the end of the list, which becomes the place."""
        self.states.append(self.states[-1].after(action))
        if begins_step:
            self.steps.append(len(self.actions))
        self.actions.append(action)
        self.place = len(self.actions)

    @property
    def step_back(self) -> range:
        """Where the actions are that Undo would take back."""
        before = bisect_left(self.steps, self.place)
        return range(self.steps[before - 1] if before else self.place, self.place)

    @property
    def step_ahead(self) -> range:
        """Where the actions are that Redo would bring back."""
        after = bisect_right(self.steps, self.place)
        return range(self.place, self.steps[after] if after < len(self.steps) else len(self.actions))

    def actions_in(self, step: range) -> list[Recorded]:
        return [action for action in self.actions[step.start : step.stop] if not isinstance(action, Undone)]

    # Saving

    @property
    def unsaved(self) -> bool:
        return self.saved_actions < len(self.actions) or self._as_saved != self._beside_the_actions()

    def mark_saved(self) -> None:
        self.saved_actions = len(self.actions)
        self._as_saved: object = self._beside_the_actions()

    def mark_unsaved(self) -> None:
        self._as_saved = None

    def _beside_the_actions(self) -> object:
        return len(self.actions), self.place, self.battle, self.real_dice, self.attack_seen, self.deals_cards
