"""Wars in which the defender sees the attack dice before choosing one die or two.

A table of every smaller war's chances is filled from the smallest up, one anti-diagonal at a time.
For each pair of top attack dice the defender takes whichever answer holds more often. Both the
chance to conquer and the chance to hold are kept, and the smaller decides, as the larger rounds to
1 in a lopsided war. Time and memory grow with attackers times defenders.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Bools, Floats, Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.rules.judge import attacker_loses, counted, every_throw, thumb_throws_all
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
        """`[sight, term]`: times the stakes, what the attacker gains from two dice. A tie leans to the thumb."""
        lean = np.where(self.thumb, -1.0, 1.0)[:, None]
        return np.hstack(
            [self.two_dice - self.one_die, lean * _TIE * (self.two_dice + self.one_die), lean * _UNDERFLOW]
        )


@lru_cache(maxsize=8)
def _sights(rules: Rules) -> _Sights:
    tops: dict[int, tuple[int, ...]] = {}
    seen: dict[tuple[int, int], float] = {}
    for dice in range(1, rules.attack.dice + 1):
        attack = counted(rules, rules.attack, every_throw(rules.attack.faces_of(dice)))
        for key, row, count in zip(*np.unique(_keys(attack), return_index=True, return_counts=True), strict=True):
            tops[key] = tuple(attack[row, :2].tolist())
            seen[dice, key] = count / len(attack)
    keys = sorted(tops)

    def answered_with(dice: int) -> Floats:
        defence = counted(rules, rules.defence, every_throw(rules.defence.faces_of(dice)))
        lost = [attacker_loses(rules, np.array([tops[key]]), defence) for key in keys]
        return np.array([[np.mean(p.sum(axis=1) == a) * (p.shape[1] == a + d) for a, d in MOVES] for p in lost])

    return _Sights(
        keys=np.array(keys),
        tops=[tops[key] for key in keys],
        chances=np.array([[seen.get((dice, key), 0.0) for key in keys] for dice in range(rules.attack.dice + 1)]),
        one_die=answered_with(1),
        two_dice=answered_with(2),
        thumb=np.array([thumb_throws_all(rules, np.array([tops[key]]))[0] for key in keys]),
    )


def _diagonals(attackers: int, defenders: int, retreat_at: int, *, rising: bool) -> Iterator[tuple[Ints, Ints]]:
    """The states that still have a roll to throw, grouped by their total of armies."""
    totals = range(retreat_at + 2, attackers + defenders + 1)
    for total in totals if rising else reversed(totals):
        attack = np.arange(max(retreat_at + 1, total - defenders), min(attackers, total - 1) + 1)
        yield attack, total - attack


class BestDefence:
    """The defender's best answers in every war up to a size. Get one from `best_defence`."""

    def __init__(self, rules: Rules, attackers: int, defenders: int, retreat_at: int) -> None:
        self.rules, self.attackers, self.defenders, self.retreat_at = rules, attackers, defenders, retreat_at
        self._sights = _sights(rules)
        self._width = defenders + 1 + _PAD
        self._steps = np.array([a * self._width + d for a, d in MOVES])
        won = np.zeros((attackers + 1 + _PAD, self._width))
        won[retreat_at + 1 + _PAD :, : 1 + _PAD] = 1
        self._won, self._held = won.ravel(), 1 - won.ravel()

    def _cells(self, attackers: Ints, defenders: Ints) -> Ints:
        return (attackers.astype(np.int64) + _PAD) * self._width + defenders + _PAD

    def fill(self) -> Work[None]:
        for attackers, defenders in _diagonals(self.attackers, self.defenders, self.retreat_at, rising=True):
            cells = self._cells(attackers, defenders)
            won, held = self._next(cells)
            moves = self._moves(attackers, defenders, won, held)
            self._won[cells], self._held[cells] = (moves * won).sum(axis=0), (moves * held).sum(axis=0)
            yield Progress(float(attackers[0] + defenders[0]) / (self.attackers + self.defenders))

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
        two = (sights.gain @ self._stakes(won, held) < 0) & (defenders > 1)
        seen = sights.chances.T.take(np.minimum(attackers, self.rules.attack.dice), axis=1)
        with_two = seen * two
        return np.asarray(sights.two_dice.T @ with_two + sights.one_die.T @ (seen - with_two))

    def moves(self, attackers: Ints, defenders: Ints, most_dice: int = MOST_DICE) -> Floats:
        """`[move, state]`: the chance of each of `MOVES`, if the attacker throws at most so many dice."""
        return self._moves(np.minimum(attackers, most_dice), defenders, *self._next(self._cells(attackers, defenders)))

    def throws_two(self, attackers: Ints, defenders: Ints, attack: Ints) -> Bools:
        """For each state and its row of counted attack dice: whether two dice are the best answer."""
        sights = self._sights
        seen = np.searchsorted(sights.keys, _keys(attack))
        stakes = self._stakes(*self._next(self._cells(attackers, defenders)))
        return np.asarray((np.einsum("st,ts->s", sights.gain[seen], stakes) < 0) & (defenders > 1))

    def best_dice(self, attackers: int, defenders: int, attack: Sequence[int]) -> int:
        """One die or two, against attack dice that count as these, from the highest down."""
        return 1 + int(self.throws_two(np.array([attackers]), np.array([defenders]), np.array([attack]))[0])

    def answers(self, attackers: int, defenders: int) -> dict[tuple[int, ...], int]:
        """The best number of dice against each pair of top dice that the attacker can throw."""
        possible = self._sights.chances[min(attackers, self.rules.attack.dice)]
        tops = [top for top, chance in zip(self._sights.tops, possible, strict=True) if chance]
        two = self.throws_two(np.full(len(tops), attackers), np.full(len(tops), defenders), np.array(tops))
        return dict(zip(tops, (1 + two).tolist(), strict=True))

    def chances(self, attackers: int, defenders: int) -> tuple[float, float]:
        """The chance to conquer, and the chance to hold."""
        cell = self._cells(np.array([attackers]), np.array([defenders]))[0]
        return float(self._won[cell]), float(self._held[cell])

    def endings(self, stack: Floats, defenders: int) -> Work[Endings]:
        """How the war ends when `stack[n]` is the chance that n attackers begin it."""
        most = len(stack) - 1
        mass = np.zeros((most + 1 + _PAD, self._width))
        mass[_PAD:, defenders + _PAD] = stack
        flat = mass.ravel()
        for attack, defence in _diagonals(most, defenders, self.retreat_at, rising=False):
            cells = self._cells(attack, defence)
            here = flat[cells]
            if (reached := here > 0).any():
                cells = cells[reached]
                flows = self.moves(attack[reached], defence[reached]) * here[reached]
                flat[cells] = 0
                for step, flow in zip(self._steps, flows, strict=True):
                    flat[cells - step] += flow
            yield Progress(1 - float(attack[0] + defence[0]) / (most + defenders))
        rows, columns = (mass > 0).nonzero()
        return Endings.of(rows - _PAD, columns - _PAD, mass[rows, columns])

    def worth(self, prizes: Floats, defenders: int) -> Work[Floats]:
        """`[defenders, attackers, k]`: the mean prize, where conquering with n attackers wins `prizes[n, k]`."""
        most = len(prizes) - 1
        worth = np.zeros((defenders + 1 + _PAD, most + 1 + _PAD, prizes.shape[1]))
        worth[_PAD, _PAD:] = prizes
        for attack, defence in _diagonals(most, defenders, self.retreat_at, rising=True):
            moves = zip(MOVES, self.moves(attack, defence), strict=True)
            rows, columns = defence + _PAD, attack + _PAD
            worth[rows, columns] = sum(chance[:, None] * worth[rows - d, columns - a] for (a, d), chance in moves)
            yield Progress(float(attack[0] + defence[0]) / (most + defenders))
        return worth[_PAD:, _PAD:]


_tables: list[BestDefence] = []
_tables_lock = Lock()


def best_defence(rules: Rules, attackers: int, defenders: int, retreat_at: int = 0) -> Work[BestDefence]:
    """A table that covers this war. The latest few are kept, with room for slightly larger wars."""
    with _tables_lock:
        kept = list(_tables)
    for table in kept:
        same = (table.rules, table.retreat_at) == (rules, retreat_at)
        if same and table.attackers >= attackers and table.defenders >= defenders:
            return table
    roomy = (min(limits.LOOK_FIRST_ARMIES, armies + armies // 4 + 8) for armies in (attackers, defenders))
    table = BestDefence(rules, next(roomy), next(roomy), retreat_at)
    yield from table.fill()
    with _tables_lock:
        _tables[:] = [table, *_tables][:_KEPT_TABLES]
    return table
