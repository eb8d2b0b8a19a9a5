"""An evening's game as it is recorded: its players, its battles, and every move that was ever made in them.

This keeps the record straight. What a player may do to it is for `table.Table` to say.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import accumulate, filterfalse
from operator import attrgetter

from risk_desktop.game.battle import Battle
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.next_move import NextMove
from risk_desktop.game.players import Player


@dataclass
class Unsaved:
    """What the log has yet to be told. Moves and battles go by their place in the game's lists."""

    moves: set[int] = field(default_factory=set)
    battles: set[int] = field(default_factory=set)
    players: bool = False
    state: bool = False  # which battle is on the table, a seen attack, or whose dice are thrown

    def __bool__(self) -> bool:
        return bool(self.moves or self.battles or self.players or self.state)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(eq=False)
class Game:
    battles: list[Battle]
    players: tuple[Player, ...] = ()
    real_dice: bool = False
    dice: GameDice = field(default_factory=GameDice)
    started: str = field(default_factory=_now)
    current: int = 0  # the battle on the table
    attack_seen: bool = False  # the attack dice lie on the table, and a look-first defender has yet to answer
    moves: list[Move] = field(default_factory=list)  # undone ones too
    undone: set[int] = field(default_factory=set)
    unsaved: Unsaved = field(default_factory=Unsaved)
    stored_as: tuple[int, int] | None = None  # its number in the log, and the revision there

    def __post_init__(self) -> None:
        self._standing = list(filterfalse(self.undone.__contains__, range(len(self.moves))))
        self._taken_back = [self.moves[number] for number in sorted(self.undone)]
        rolls = list(map(attrgetter("rolls"), self.moves))
        self._first_lines = [0, *accumulate([count or 1 for count in rolls])]
        self._last_logged_battle = max(map(attrgetter("battle"), self.moves), default=-1)
        self.rolls = sum(rolls) - sum(move.rolls for move in self._taken_back)

    @property
    def battle(self) -> Battle:
        return self.battles[self.current]

    @property
    def fought(self) -> list[Battle]:
        """The battles in which a roll or a blitz stands, oldest first."""
        return [battle for battle in self.battles if battle.last_fought]

    @property
    def last_move(self) -> Move | None:
        """Of those that stand."""
        return self.moves[self._standing[-1]] if self._standing else None

    @property
    def lines(self) -> int:
        """The length of the log, which has a line for each roll and for each move without one."""
        return self._first_lines[-1]

    def line(self, index: int) -> tuple[int, int]:
        """The move that a line of the log belongs to, and which of its rolls it is."""
        number = bisect_right(self._first_lines, index) - 1
        return number, index - self._first_lines[number]

    def next_move(self) -> NextMove:
        last = self.last_move
        position = last.position + last.throws_used if last else 0
        returning = tuple(
            move for move in self._taken_back if move.throws_used and move.position + move.throws_used > position
        )
        return NextMove(self.current, self.battle.armies, self.battle.terms, self.dice, position, returning)

    def put(self, battle: Battle, number: int | None = None) -> None:
        """Replace a battle; without a number, the one on the table."""
        number = self.current if number is None else number
        self.battles[number] = battle
        self.unsaved.battles.add(number)

    def begin(self, battle: Battle) -> None:
        """Put a new battle on the table. Any that the log has a line for stays as it is."""
        if len(self.battles) - 1 == self._last_logged_battle:
            self.battles.append(battle)
        self.current = len(self.battles) - 1
        self.put(battle)

    def seat(self, players: Sequence[Player]) -> None:
        self.players, self.unsaved.players = tuple(players), True

    def use_real_dice(self, real: bool) -> None:
        self.real_dice, self.unsaved.state = real, True

    def show_attack(self) -> None:
        self.attack_seen = self.unsaved.state = True

    def add(self, move: Move) -> None:
        """Corrections in a row are one line of the log, and one step for Undo."""
        battle, last = self.battle, self.last_move
        if (move.battle, move.before) != (self.current, battle.armies):
            raise ValueError("the move does not follow from the battle")
        earlier = battle.moves
        if move.kind is Kind.CORRECTION and last and last is self.moves[-1] and last.kind is Kind.CORRECTION:
            move, earlier = move._replace(before=last.before), earlier[:-1]
            self.moves[-1] = move
        else:
            self._standing.append(len(self.moves))
            self._first_lines.append(self.lines + (move.rolls or 1))
            self.moves.append(move)
        self._last_logged_battle = max(self._last_logged_battle, self.current)
        self.unsaved.moves.add(len(self.moves) - 1)
        self.rolls += move.rolls
        self.attack_seen = False
        self.put(replace(battle, terms=move.terms, moves=(*earlier, move)))

    def undo(self) -> None:
        """Take the last move back; from a battle in which none stands, go back to the one before."""
        number = self._standing[-1]
        move = self.moves[number]
        if move.battle != self.current:
            self.current, self.unsaved.state = move.battle, True
            return
        moves, terms = self.battle.moves[:-1], self.battle.terms
        if moves and moves[-1].stopped:  # back at the pause, with the stop rule that rolling on gave up
            terms = terms.with_stops(*moves[-1].terms.stops)
        self.put(replace(self.battle, moves=moves, terms=terms, chosen_move_in=None, suggested_move_in=None))
        self._standing.pop()
        self._taken_back.append(move)
        self.undone.add(number)
        self.unsaved.moves.add(number)
        self.rolls -= move.rolls
