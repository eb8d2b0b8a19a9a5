"""Wars in which the defender sees the attack dice before choosing one die or two.

A table of every smaller war's chances is filled from the smallest up, one anti-diagonal at a time.
For each pair of top attack dice the defender takes whichever answer holds more often. Both the
chance to conquer and the chance to hold are kept, and the smaller decides, as the larger rounds to
1 in a lopsided war. Time and memory grow with attackers times defenders.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Bools, Floats, Ints
from risk_desktop.engine.exact.state_by_state import diagonals
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.rules.judge import attacker_loses, distinct_throws, thumb_throws_all
from risk_desktop.engine.rules.rules import MOST_DICE, Rules
from risk_desktop.engine.work import Progress, Work

# What a roll can cost the attacker and the defender.
MOVES = ((0, 1), (1, 0), (0, 2), (1, 1), (2, 0))
_PAD = 1  # a lone army's neighbour two steps away has no weight, but must be in the table
_TIE, _UNDERFLOW = 1e-12, 1e-290
_KEPT_TABLES = 2


def _keys(attack: Ints) -> Ints:
    """One number for the top two dice of each row of counted attack dice."""
    second = attack[:, 1].astype(np.int64) + 1024 if attack.shape[1] > 1 else 0
    return np.asarray((attack[:, 0].astype(np.int64) + 1024) * 2048 + second)


@dataclass(frozen=True, eq=False)
class _Sights:
    """Everything that the defender can see: the attack throws, grouped by their top two dice."""

    keys: Ints
    tops: list[tuple[int, ...]]
    chances: Floats  # [attack dice, sight]
    one_die: Floats  # [sight, move]
    two_dice: Floats
    thumb: Bools

    @cached_property
    def gain(self) -> Floats:
        """`[sight, term]`: times `BestDefence._stakes`, what the attacker gains if the answer is two dice, not one.

        The later terms add a tiny amount in favour of the rule of thumb, which so decides between
        answers that are equal but for rounding.
        """
        lean = np.where(self.thumb, -1.0, 1.0)[:, None]
        return np.hstack(
            [self.two_dice - self.one_die, lean * _TIE * (self.two_dice + self.one_die), lean * _UNDERFLOW]
        )


@lru_cache(maxsize=8)
def _sights(rules: Rules) -> _Sights:
    tops: dict[int, tuple[int, ...]] = {}
    seen: dict[tuple[int, int], float] = {}
    for dice in range(1, rules.attack.dice + 1):
        attack, ways = distinct_throws(rules, rules.attack, dice)
        distinct, rows, alike = np.unique(_keys(attack), return_index=True, return_inverse=True)
        for key, row, count in zip(distinct, rows, np.bincount(alike, ways), strict=True):
            tops[key] = tuple(attack[row, :2].tolist())
            seen[dice, key] = count / ways.sum()
    keys = sorted(tops)

    def answered_with(dice: int) -> Floats:
        defence, ways = distinct_throws(rules, rules.defence, dice)
        lost = [attacker_loses(rules, np.array([tops[key]]), defence) for key in keys]
        counts = [[ways[p.sum(axis=1) == a].sum() * (p.shape[1] == a + d) for a, d in MOVES] for p in lost]
        return np.asarray(np.array(counts) / ways.sum())

    return _Sights(
        keys=np.array(keys),
        tops=[tops[key] for key in keys],
        chances=np.array([[seen.get((dice, key), 0.0) for key in keys] for dice in range(rules.attack.dice + 1)]),
        one_die=answered_with(1),
        two_dice=answered_with(2),
        thumb=np.array([thumb_throws_all(rules, np.array([tops[key]]))[0] for key in keys]),
    )


class BestDefence:
    """The defender's best answers in every war up to a size. Get one from `WarModel.defence`."""

    splits = MOVES

    def __init__(self, stops: StopPoints, attackers: int, defenders: int) -> None:
        self.stops, self.rules, self.attackers, self.defenders = stops, stops.rules, attackers, defenders
        self._sights = _sights(self.rules)
        attack = self.rules.attack
        self._attack_dice = np.array([attack.dice_with(armies) for armies in range(attack.full_strength + 1)])
        self._fewest_for_two = self.rules.defence.armies_for(2)
        self._width = defenders + 1 + _PAD
        self._steps = np.array([a * self._width + d for a, d in MOVES])
        won = np.zeros((attackers + 1 + _PAD, self._width))
        won[stops.stop.retreat_at + 1 + _PAD :, : 1 + _PAD] = 1
        self._won, self._held = won.ravel(), 1 - won.ravel()

    def _cells(self, attackers: Ints, defenders: Ints) -> Ints:
        return (attackers.astype(np.int64) + _PAD) * self._width + defenders + _PAD

    def fill(self) -> Work[None]:
        for attackers, defenders, done in diagonals(self.stops, self.attackers, self.defenders, rising=True):
            cells = self._cells(attackers, defenders)
            won, held = self._next(cells)
            moves = self._moves(attackers, defenders, won, held)
            self._won[cells], self._held[cells] = (moves * won).sum(axis=0), (moves * held).sum(axis=0)
            yield Progress(done)

    def _next(self, cells: Ints) -> tuple[Floats, Floats]:
        """The chances to conquer and to hold after each move: `[move, state]`."""
        after = cells - self._steps[:, None]
        return self._won.take(after), self._held.take(after)

    @staticmethod
    def _stakes(won: Floats, held: Floats) -> Floats:
        """`[term, state]`: what each move is worth to the attacker, then the sizes that decide what is a tie."""
        stakes = np.where(won.sum(axis=0) <= held.sum(axis=0), won, -held)
        return np.vstack([stakes, np.abs(stakes), np.ones(stakes.shape[1])])

    def _moves(self, attackers: Ints, defenders: Ints, won: Floats, held: Floats) -> Floats:
        sights = self._sights
        two = (sights.gain @ self._stakes(won, held) < 0) & (defenders >= self._fewest_for_two)
        seen = sights.chances.T.take(self._attack_dice.take(attackers, mode="clip"), axis=1)
        with_two = seen * two
        return np.asarray(sights.two_dice.T @ with_two + sights.one_die.T @ (seen - with_two))

    def moves(self, attackers: Ints, defenders: Ints, most_dice: int = MOST_DICE) -> Floats:
        """`[move, state]`: the chance of each of `MOVES`, if the attacker throws at most so many dice."""
        throwing = np.minimum(attackers, self.rules.attack.armies_for(most_dice))
        return self._moves(throwing, defenders, *self._next(self._cells(attackers, defenders)))

    def throws_two(self, attackers: Ints, defenders: Ints, attack: Ints) -> Bools:
        """For each state and its row of counted attack dice: whether two dice are the best answer."""
        sights = self._sights
        seen = np.searchsorted(sights.keys, _keys(attack))
        stakes = self._stakes(*self._next(self._cells(attackers, defenders)))
        return np.asarray((np.einsum("st,ts->s", sights.gain[seen], stakes) < 0) & (defenders >= self._fewest_for_two))

    def best_dice(self, attackers: int, defenders: int, attack: Sequence[int]) -> int:
        """One die or two, against attack dice that count as these, from the highest down."""
        return 1 + int(self.throws_two(np.array([attackers]), np.array([defenders]), np.array([attack]))[0])

    def answers(self, attackers: int, defenders: int) -> dict[tuple[int, ...], int]:
        """The best number of dice against each pair of top dice that the attacker can throw."""
        possible = self._sights.chances[self.rules.attack.dice_with(attackers)]
        tops = [top for top, chance in zip(self._sights.tops, possible, strict=True) if chance]
        two = self.throws_two(np.full(len(tops), attackers), np.full(len(tops), defenders), np.array(tops))
        return dict(zip(tops, (1 + two).tolist(), strict=True))

    def conquest(self, attackers: Ints, defenders: Ints) -> Floats:
        """The attacker's chance at each of these armies."""
        return self._won[self._cells(attackers, defenders)]


_tables: list[BestDefence] = []
_tables_lock = Lock()


def best_defence(stops: StopPoints, attackers: int, defenders: int) -> Work[BestDefence]:
    """A table that covers this war. The latest few are kept, with room for slightly larger wars."""
    with _tables_lock:
        kept = list(_tables)
    for table in kept:
        same = (table.rules, table.stops.stop) == (stops.rules, stops.stop)
        if same and table.attackers >= attackers and table.defenders >= defenders:
            return table
    roomy = limits.with_room(attackers), limits.with_room(defenders)
    table = BestDefence(stops, *roomy) if stops.covers(*roomy) else BestDefence(stops, attackers, defenders)
    yield from table.fill()
    with _tables_lock:
        _tables[:] = [table, *_tables][:_KEPT_TABLES]
    return table
