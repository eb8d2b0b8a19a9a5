"""One battle at the table, as far as the moves that stand have taken it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.exact.war import War
from risk_desktop.game import luck
from risk_desktop.game.luck import Record
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.players import NOBODY, UNNAMED, Names
from risk_desktop.game.terms import Pair, Terms


class Phase(Enum):
    SETTING_UP = auto()  # no move stands
    FIGHTING = auto()
    PAUSED = auto()  # by the stop rule. The attacker may leave it at that, or roll on
    CONQUERED = auto()
    RETREATED = auto()
    HELD = auto()  # the attacker has too few armies left to throw


@dataclass(frozen=True, eq=False)
class Battle:
    """Frozen, so that another thread may read it, and so that what is worked out from it is worked out once."""

    start: Pair  # attackers and defenders
    terms: Terms  # of its next move
    names: Names = NOBODY
    territories: Names = NOBODY
    on_board: bool = False  # its territories are the board's, and its moves change them
    moves: tuple[Move, ...] = ()  # those that stand
    chosen_move_in: int | None = None
    suggested_move_in: int | None = None
    exposed: bool = True  # the attacker's territory borders an enemy besides the defender's

    @property
    def players(self) -> Names:
        return self.names[0] or UNNAMED[0], self.names[1] or UNNAMED[1]

    @property
    def setting(self) -> tuple[object, ...]:
        """All that tells two battles apart before their first moves."""
        return self.start, self.terms, self.names, self.territories, self.on_board, self.exposed

    @property
    def armies(self) -> Pair:
        """The attackers and the defenders now."""
        return self.moves[-1].after if self.moves else self.start

    @property
    def rolls(self) -> int:
        return sum(move.rolls for move in self.moves)

    @property
    def last_fought(self) -> Move | None:
        return next((move for move in reversed(self.moves) if move.is_fought), None)

    @property
    def can_throw(self) -> bool:
        return self.terms.played.dice_for(*self.armies) is not None

    @cached_property
    def phase(self) -> Phase:
        if not self.moves:
            return Phase.SETTING_UP
        last = self.moves[-1]
        if last.kind is Kind.RETREAT:
            return Phase.RETREATED
        if last.kind is Kind.CORRECTION:  # it may be half typed, so it ends nothing
            return Phase.FIGHTING
        if last.after[1] == 0:
            return Phase.CONQUERED
        if not self.can_throw:
            return Phase.HELD
        return Phase.PAUSED if last.stopped and last.terms.stops == self.terms.stops else Phase.FIGHTING

    @property
    def conquered(self) -> bool:
        return self.phase is Phase.CONQUERED

    @property
    def paused(self) -> bool:
        return self.phase is Phase.PAUSED

    @property
    def ended(self) -> bool:
        return self.phase in (Phase.CONQUERED, Phase.RETREATED, Phase.HELD)

    @property
    def first_war(self) -> War | None:
        """As it stood at its first roll, with its stop rule then. None if it had none, or was miscounted."""
        if not self.last_fought or any(move.kind is Kind.CORRECTION for move in self.moves):
            return None
        return War(*self.start, self.moves[0].terms.played, self.moves[0].terms.stop)

    @property
    def may_move_in(self) -> range:
        """Empty unless it is conquered."""
        if not self.conquered:
            return range(0)
        last = self.moves[-1]
        dice = len(last.throw(-1).attack) if last.rolls else last.terms.played.attack.dice
        return last.terms.rules.may_move_in(last.after[0], dice, exposed=self.exposed)

    @cached_property
    def moved_in(self) -> int:
        """What the player chose, or else what was suggested, or else the most."""
        allowed = self.may_move_in
        wanted = self.chosen_move_in or self.suggested_move_in or allowed.stop
        return min(max(wanted, allowed[0]), allowed[-1]) if allowed else 0

    @property
    def on_the_board(self) -> Pair:
        """The armies that now stand on the attacker's territory, and on the other."""
        attackers, defenders = self.armies
        return attackers + 1 - self.moved_in, defenders + self.moved_in

    @cached_property
    def records(self) -> tuple[Record, Record]:
        """What its rolls were for each side, and what they cost."""
        return luck.record_of(self.moves, 0), luck.record_of(self.moves, 1)

    @cached_property
    def luck_by_roll(self) -> Floats:
        """`[roll, side]`: the armies that each roll saved against the average."""
        return luck.by_roll(self.moves)
