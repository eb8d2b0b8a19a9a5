"""Simulating one war many times, and replaying any of the first ones.

The first 2,000 wars, and any more that are listed, are fought one by one, in batches whose sizes do
not depend on how many were asked for, so the n-th war of a seed is always the same war. Past those,
short wars need no names: all that stand at the same armies are thrown together, one roll each, and
only counted.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, count
from math import ceil
from typing import NamedTuple

import numpy as np

from risk_desktop.engine import limits
from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.look_first import BestDefence, best_defence
from risk_desktop.engine.exact.war import War, solve_war
from risk_desktop.engine.rules.judge import Throw, judge_written, losses
from risk_desktop.engine.simulate.attrition import Attrition, Dwindling
from risk_desktop.engine.simulate.balanced_blitz import draw_endings
from risk_desktop.engine.simulate.batches import Batch, check_work, chosen_seed, in_order, most_times, stream_for
from risk_desktop.engine.simulate.dice_sets import ListedDiceSet, dice_set_for
from risk_desktop.engine.simulate.parallel_wars import ParallelWars, rolls_a_batch
from risk_desktop.engine.work import Progress, Run, Work, part

SHORT_WAR = 128  # rolls; the attrition of a longer war is noted at about `_MOMENTS` moments
_MOMENTS = 64
# Batches start small, so that one war and a replay are quick: a share of a whole batch's rolls, and the most wars.
_BATCHES = ((1 / 128, 2_000), (1 / 8, 16_000), (1, 128_000))


@dataclass(frozen=True, eq=False)
class WarSimulation:
    war: War
    seed: int
    asked: int
    endings: Endings  # weighted by counts
    listed: Ints  # [war, side]: the final armies of the first wars
    attrition: Attrition | None  # None under Balanced Blitz

    @property
    def times(self) -> int:
        return round(self.endings.total)

    @property
    def conquest(self) -> float:
        return float(self.endings.weights[self.endings.won].sum()) / self.times


@dataclass(frozen=True, eq=False)
class Trace:
    """One war, roll by roll."""

    war: War
    seed: int
    index: int
    armies: Ints  # [rolls + 1, side]
    faces: Ints  # [roll, side, die], with 0 for a die that was not thrown

    @property
    def rolls(self) -> int:
        return len(self.faces)

    def throw(self, roll: int) -> Throw:
        return judge_written(self.war.rules, self.faces[roll])


class _Slice(NamedTuple):
    """One batch's place in the run."""

    number: int
    start: int
    wars: int
    pooled: bool


class _Fought(NamedTuple):
    endings: Endings
    finals: Ints
    dwindling: tuple[Dwindling, ...]


def _stride(war: War) -> int:
    return 1 if war.usual_rolls <= SHORT_WAR else ceil(war.usual_rolls / _MOMENTS)


def _slices(war: War, listed: int) -> Iterator[_Slice]:
    if war.rules.balanced_blitz:
        yield from (_Slice(number, number << 18, 1 << 18, False) for number in count())
    rolls = rolls_a_batch(war.rules)
    wars = max(1, int(rolls / war.usual_rolls))
    poolable = war.usual_rolls <= SHORT_WAR and rolls == ListedDiceSet.rolls_a_batch
    start = 0
    for number in count():
        pooled = poolable and start >= listed
        part_of_a_batch, most = _BATCHES[min(number, len(_BATCHES) - 1)]
        size = 4 * wars if pooled else min(ceil(wars * part_of_a_batch), most)
        yield _Slice(number, start, size, pooled)
        start += size


def _field(war: War, seed: int, batch: _Slice, defence: BestDefence | None, watched: int | None = None) -> ParallelWars:
    armies = np.full(batch.wars, war.attackers), np.full(batch.wars, war.defenders)
    return ParallelWars(war.rules, armies, war.retreat_at, stream_for(seed, batch.number), defence, watched)


def _one_by_one(war: War, field: ParallelWars, wanted: int) -> Batch[_Fought]:
    sides = field.attackers[:wanted], field.defenders[:wanted]
    dwindling = Dwindling(war.attackers), Dwindling(war.defenders)
    before = -1
    for round_is_over in chain([True], field.rounds(_stride(war))):
        if round_is_over:
            standing = int((sides[0] + sides[1]).sum(dtype=np.int64))
            if standing == before:  # every roll costs an army, so the wanted wars are over
                break
            before = standing
            for tally, armies in zip(dwindling, sides, strict=True):
                tally.note(armies)
        yield None
    return _Fought(Endings.tally(*sides), np.column_stack(sides), dwindling)


def _pooled(war: War, seed: int, number: int, wars: int) -> Batch[_Fought]:
    stream = stream_for(seed, number)
    dwindling = Dwindling(war.attackers), Dwindling(war.defenders)
    dice_sets = {}
    states = {(war.attackers, war.defenders): wars}
    while True:
        sides, weights = np.array(list(states)).T, np.array(list(states.values()), dtype=np.float64)
        for tally, armies in zip(dwindling, sides, strict=True):
            tally.note(armies, weights)
        after: Counter[tuple[int, int]] = Counter()
        for (attackers, defenders), there in states.items():
            dice = war.rules.dice_for(attackers, defenders) if attackers > war.retreat_at else None
            if dice is None:
                after[attackers, defenders] += there
                continue
            if dice not in dice_sets:
                dice_sets[dice] = dice_set_for(war.rules, *dice)
            for (lost, won), rolls in zip(dice_sets[dice].outcomes, dice_sets[dice].tally(stream, there), strict=True):
                if rolls:
                    after[attackers - lost, defenders - won] += rolls
        if after == states:
            return _Fought(Endings.of(sides[0], sides[1], weights), np.zeros((0, 2), dtype=np.int32), dwindling)
        states = dict(after)
        yield None


def _drawn(endings: Endings, seed: int, number: int, wars: int) -> Batch[_Fought]:
    sides = draw_endings(endings, stream_for(seed, number), wars)
    yield None
    return _Fought(Endings.tally(*sides), np.column_stack(sides), ())


def defence_for(war: War) -> Work[BestDefence | None]:
    """The defender's table, where the rules call for one."""
    if not (war.rules.look_first and war.begins):
        return None
    return (yield from part(best_defence(war.rules, war.attackers, war.defenders, war.retreat_at), 0, 0))


def rolls_each(war: War) -> float:
    return 1.0 if war.rules.balanced_blitz else war.usual_rolls


def quick_times(war: War) -> int:
    """About as many wars as take two seconds on a modest computer."""
    rolls = 20_000_000 if war.rules.balanced_blitz else 16 * rolls_a_batch(war.rules)
    return max(1, min(int(rolls / rolls_each(war)), most_times(rolls_each(war))))


def simulate_wars(war: War, times: int, seed: int | None = None, listed: int = 100) -> Run[WarSimulation]:
    times, seed, listed = limits.WARS.check(times), chosen_seed(seed), limits.LISTED.check(listed)
    check_work(times, rolls_each(war), "wars")
    exact = (yield from part(solve_war(war), 0, 0)).endings if war.rules.balanced_blitz else None
    defence = yield from defence_for(war)

    def batches() -> Iterator[Batch[_Fought]]:
        for batch in _slices(war, listed):
            if (wanted := min(batch.wars, times - batch.start)) <= 0:
                return
            if exact:
                yield _drawn(exact, seed, batch.number, wanted)
            elif batch.pooled:
                yield _pooled(war, seed, batch.number, wanted)
            else:
                yield _one_by_one(war, _field(war, seed, batch, defence), wanted)

    so_far: WarSimulation | None = None
    finals: Ints = np.zeros((0, 2), dtype=np.int32)
    dwindling = Dwindling(war.attackers), Dwindling(war.defenders)
    with closing(in_order(batches())) as results:
        for fought in results:
            if fought:
                finals = np.concatenate([finals, fought.finals[: listed - len(finals)]])
                attrition = None
                if fought.dwindling:
                    for total, more in zip(dwindling, fought.dwindling, strict=True):
                        total.add(more)
                    attackers, defenders = (total.spread() for total in dwindling)
                    attrition = Attrition(np.arange(len(attackers.mean)) * _stride(war), attackers, defenders)
                endings = so_far.endings + fought.endings if so_far else fought.endings
                so_far = WarSimulation(war, seed, times, endings, finals, attrition)
                yield so_far
            yield Progress(so_far.times / times if so_far else 0.0)
    assert so_far is not None
    return so_far


def trace_war(war: War, seed: int | None = None, index: int = 0) -> Work[Trace]:
    """The war that a simulation with this seed fights at this place in its list."""
    war.rules.require_rolls("single rolls to follow")
    seed = chosen_seed(seed)
    batch = next(batch for batch in _slices(war, index + 1) if index < batch.start + batch.wars)
    field = _field(war, seed, batch, (yield from defence_for(war)), index - batch.start)
    for step, _ in enumerate(field.rounds(_stride(war))):
        yield Progress(step / (step + _MOMENTS))
    rolls = sum(len(attack) for attack, _ in field.watched_dice)
    faces = np.zeros((rolls, 2, max(war.rules.attack.dice, war.rules.defence.dice)), dtype=np.uint8)
    lost = np.zeros((rolls + 1, 2), dtype=np.int32)
    done = 0
    for attack, defence in field.watched_dice:
        start, done = done, done + len(attack)
        faces[start:done, 0, : attack.shape[1]], faces[start:done, 1, : defence.shape[1]] = attack, defence
        lost[start + 1 : done + 1] = np.column_stack(losses(war.rules, attack, defence))
        yield Progress(1.0)
    return Trace(war, seed, index, np.array([war.attackers, war.defenders]) - lost.cumsum(axis=0), faces)
