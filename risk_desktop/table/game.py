"""An evening's game: its battles, every move that was ever made in them, and each player's luck."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime

from risk_desktop.engine.rules.rules import Rules
from risk_desktop.table.battle import Battle, Names, tidy_names
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.luck import Account
from risk_desktop.table.move import Move, Pair
from risk_desktop.table.turn import Turn

FIRST_BATTLE: Pair = (10, 7)


@dataclass
class Unsaved:
    """What the log has yet to be told, by place in `Game.moves` and `Game.battles`."""

    moves: set[int] = field(default_factory=set)
    battles: set[int] = field(default_factory=set)


class Game:
    def __init__(self, tape: GameDice | None = None, started: str = "") -> None:
        self.tape = tape or GameDice()
        self.started = started or datetime.now().astimezone().isoformat(timespec="seconds")
        self.battles = [Battle(FIRST_BATTLE)]
        self.current = 0
        self.seen: int | None = None  # the attack dice that a look-first defender has yet to answer
        self.moves: list[Move] = []  # undone ones too
        self.undone: set[int] = set()
        self.rolls = 0  # that stand
        self.unsaved = Unsaved(battles={0})
        self.stored_as: tuple[int, int] | None = None  # its number in the log, and the revision there
        self._accounts: dict[str, Account] = {}
        self._standing: list[int] = []
        self._returning: list[Move] = []
        self._first_lines = [0]

    @property
    def battle(self) -> Battle:
        return self.battles[self.current]

    @property
    def accounts(self) -> dict[str, Account]:
        """Of the players who have rolled."""
        return {name: account for name, account in self._accounts.items() if account.running}

    @property
    def players(self) -> list[str]:
        """Everyone who has been named in a battle that was fought, or in this one."""
        fought = (name for battle in self.battles if battle.begun or battle is self.battle for name in battle.names)
        return sorted(set(fought) - {""}, key=str.casefold)

    @property
    def can_undo(self) -> bool:
        return bool(self._standing) and self.seen is None

    @property
    def lines(self) -> int:
        """The length of the log, which has a line for each roll and for each move without one."""
        return self._first_lines[-1]

    def line(self, index: int) -> tuple[int, int]:
        """The move that a line of the log belongs to, and which of its rolls it is."""
        number = bisect_right(self._first_lines, index) - 1
        return number, index - self._first_lines[number]

    def turn(self, rules: Rules, rules_title: str, retreat_at: int = 0) -> Turn:
        last = self.moves[self._standing[-1]] if self._standing else None
        position = last.position + last.tape_used if last else 0
        undone = tuple(move for move in self._returning if move.position + move.tape_used > position)
        armies = self.battle.armies
        return Turn(self.current, armies, rules, rules_title, retreat_at, self.tape, position, undone, self.seen)

    def look(self, attack_dice: int) -> None:
        """Lay the attack on the table. It stays there, whatever else changes, until it is answered."""
        self.seen = attack_dice

    def begin(self, armies: Pair) -> None:
        """Set up a battle between the same players. One that has begun stays in the log."""
        battle = Battle(armies, self.battle.names)
        if not self.battles[-1].begun:
            self.battles.pop()
        self.current = len(self.battles)
        self.battles.append(battle)
        self.unsaved.battles.add(self.current)

    def rename(self, names: Names) -> None:
        """Say who fights the current battle, the rolls that it has already had included."""
        known = {name.casefold(): name for battle in self.battles if battle is not self.battle for name in battle.names}
        attacker, defender = (known.get(name.casefold(), name) for name in tidy_names(names))
        for move in reversed(self.battle.moves):
            self._uncount(move)
        self.battle.names = attacker, defender
        for move in self.battle.moves:
            self._count(move)
        self.unsaved.battles.add(self.current)

    def add(self, move: Move, *, undone: bool = False) -> None:
        number, battle = len(self.moves), self.battles[move.battle]
        if not undone and move.before != battle.armies:
            raise ValueError("the move does not follow from the battle")
        self.moves.append(move)
        self._first_lines.append(self.lines + max(move.rolls, 1))
        self.unsaved.moves.add(number)
        battle.begun, self.seen = True, None
        if undone:
            self._strike(number)
        else:
            self._standing.append(number)
            battle.add(move)
            self._count(move)

    def undo(self) -> None:
        """Take the last move back; from a battle that has had none, go back to the one before."""
        if not self.can_undo:
            return
        last = self.moves[self._standing[-1]]
        if last.battle != self.current:
            self.current = last.battle
            return
        self._uncount(self.battle.take_back())
        self._strike(self._standing.pop())

    def _strike(self, number: int) -> None:
        self.undone.add(number)
        self.unsaved.moves.add(number)
        if self.moves[number].tape_used:
            self._returning.append(self.moves[number])

    def _count(self, move: Move) -> None:
        self.rolls += move.rolls
        for side, name in enumerate(self.battles[move.battle].players):
            if name not in self._accounts:
                self._accounts[name] = Account()
            self._accounts[name].add(move, side, self.rolls)

    def _uncount(self, move: Move) -> None:
        self.rolls -= move.rolls
        for side, name in enumerate(self.battles[move.battle].players):
            self._accounts[name].take_back(move, side)
