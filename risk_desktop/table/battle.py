"""One battle at the table, as far as its standing moves have taken it."""

import numpy as np

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.table.luck import Account
from risk_desktop.table.move import Move, Pair

Names = tuple[str, str]

_UNNAMED = ("Attacker", "Defender")
_POINTS_A_BLITZ = 300


def tidy_names(names: Names) -> Names:
    attacker, defender = (" ".join(name.encode(errors="replace").decode().split()) for name in names)
    if (attacker or _UNNAMED[0]).casefold() == (defender or _UNNAMED[1]).casefold():
        raise InputError(f"{quoted(attacker or defender)} cannot be on both sides: change one of the names.")
    return attacker, defender


class Battle:
    def __init__(self, start: Pair, names: Names = ("", "")) -> None:
        self.start, self.names = start, names
        self.begun = False  # it has a move in the log, if only an undone one
        self.moves: list[Move] = []
        self.accounts = Account(), Account()
        self.course = [(0, *start)]  # (rolls, attackers, defenders), thinned within a long blitz
        self._course_lengths: list[int] = []

    @property
    def players(self) -> Names:
        return self.names[0] or _UNNAMED[0], self.names[1] or _UNNAMED[1]

    @property
    def armies(self) -> Pair:
        return self.moves[-1].after if self.moves else self.start

    @property
    def retreated(self) -> bool:
        return bool(self.moves) and self.moves[-1].kind == "retreat"

    @property
    def conquered(self) -> bool:
        return self.armies[1] == 0

    def is_over(self, rules: Rules) -> bool:
        return self.retreated or rules.dice_for(*self.armies) is None

    @property
    def must_move_in(self) -> int:
        """As many armies as the dice of the winning roll."""
        last = self.moves[-1]
        return min(self.armies[0], len(last.throw(-1).attack) if last.rolls else last.rules.attack.dice)

    def add(self, move: Move) -> None:
        self.moves.append(move)
        self._course_lengths.append(len(self.course))
        rolls = self.course[-1][0]
        if move.rolls > 1:
            picked = np.arange(0, move.rolls - 1, -(-move.rolls // _POINTS_A_BLITZ))
            self.course += map(tuple, np.column_stack([rolls + picked + 1, move.armies[picked]]).tolist())
        if move.kind != "retreat":
            self.course.append((rolls + max(move.rolls, 1), *move.after))
        for side, account in enumerate(self.accounts):
            account.add(move, side, self.course[-1][0])

    def take_back(self) -> Move:
        move = self.moves.pop()
        del self.course[self._course_lengths.pop() :]
        for side, account in enumerate(self.accounts):
            account.take_back(move, side)
        return move
