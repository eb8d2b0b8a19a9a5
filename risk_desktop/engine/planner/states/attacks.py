"""The attacks that the forces of one layer can make, and the ways to move in after each.

A *line* is one attack by forces that differ only in the attacking stack. It has a *slot* for each size of that
stack, in order, so that losing n attackers is going n slots down. An *arrival* is one choice after a conquest
from a slot: how many move in, and which stage comes next.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.counting import SPAN, Counted, TooLarge, distinct, runs, starts
from risk_desktop.engine.planner.states.forces import HASHES, MOST_A_LAYER, Forces, StageTable, padded
from risk_desktop.engine.planner.states.outcomes import GIVING_UP, moving_in
from risk_desktop.engine.planner.states.stages import WON, Scope, Stage

NO_FORCE = -1
_ARRIVAL_WORK, _ATTACK_WORK, _STAGE_WORK = 3, 30, 800
_ARRIVALS_A_STEP = 1 << 15
_MOST_ARRIVALS = 4_000_000


class _Attack(NamedTuple):
    stage: int
    source: int
    target: int
    kind: int  # of dice
    turn: int  # the source's place among those of its stage
    onward: list[int]  # the following stages that its conquest may lead to


class Attacks:
    """Each stage's attacks, end to end, and the stages that they lead to. Giving up is an attack from nowhere."""

    def __init__(self, region: Region, table: StageTable, rows: list[_Attack], following: list[Stage]) -> None:
        self.stage, self.source, self.target, self.kind, self.turn = np.array([row[:-1] for row in rows]).T
        onward = [row.onward for row in rows]
        self.count = np.bincount(self.stage, minlength=len(table.stages))
        self.following = StageTable(region, following or [WON])
        self.onward, self.choices = padded(onward, -1), np.array([len(each) for each in onward])
        self.leaves = padded([table.stages[index].leaves for index in self.stage], 0)
        self.dice = np.array([*(rules.attack.dice for rules in region.rules), 0])[self.kind]
        self.whole_war = np.array([*(rules.balanced_blitz for rules in region.rules), False])[self.kind]

    def still_live(self, territory: Ints) -> Ints:
        """For one territory of each attack: whether its armies can be of use after the conquest."""
        return np.asarray((self.following.live[territory, self.onward] & (self.onward >= 0)).any(axis=0))


def attacks_for(region: Region, table: StageTable, used: list[int]) -> Counted[Attacks]:
    following: dict[Stage, int] = {}
    rows = []
    for index in used:
        stage, turns, known = table.stages[index], table.turns[index], len(following)
        for source, target in stage.attacks:
            onward = [following.setdefault(each, len(following)) for each in stage.after(target)]
            rows.append(_Attack(index, source, target, region.borders[source, target], turns.index(source), onward))
        if stage.instead:
            onward = [following.setdefault(stage.instead, len(following))]
            rows.append(_Attack(index, table.nowhere, stage.attacks[0][1], GIVING_UP, 0, onward))
        yield _ATTACK_WORK * len(stage.attacks) + _STAGE_WORK * (len(following) - known)
    return Attacks(region, table, rows, list(following))


@dataclass(frozen=True, eq=False)
class Slots:
    attack: Ints
    attackers: Ints
    force: Ints  # or NO_FORCE, where that force is hopeless or cannot come about
    example: Ints  # some force of the same line


def slots_for(table: StageTable, attacks: Attacks, forces: Forces) -> Counted[Slots]:
    if attacks.count[forces.stage].sum() > 3 * MOST_A_LAYER:
        raise TooLarge
    force, place = runs(attacks.count[forces.stage])
    attack = starts(attacks.count)[forces.stage[force]] + place
    if table.takes_turns:
        allowed = np.array([table.may_attack(forces, turn) for turn in range(len(table.sources))])
        may = allowed[attacks.turn[attack], force]
        force, attack = force[may], attack[may]
    yield len(force) // 4
    source = attacks.source[attack]
    attackers = forces.attackers[source, force].astype(np.int64)
    keys = forces.key[force] - attackers * HASHES[source] + attack * HASHES[-2]
    yield len(force)
    example, line = distinct(keys)
    yield len(force) // 2
    size = np.zeros(len(example), np.int64)
    np.maximum.at(size, line, attackers + 1)
    if size.sum() > _MOST_ARRIVALS:
        raise TooLarge
    owner, counts = runs(size)
    yield len(force) // 2
    slot_force = np.full(len(owner), NO_FORCE, np.int32)
    slot_force[starts(size)[line] + attackers] = force
    return Slots(
        attack[example].astype(np.int32)[owner],
        counts.astype(np.int16),
        slot_force,
        force[example].astype(np.int32)[owner],
    )


@dataclass(frozen=True, eq=False)
class Arrivals:
    """In the order of their slots, and then of the number that moves in."""

    moved: Ints
    entry: Ints  # the place among `entries` of the force that results; NO_FORCE where the goal is reached
    first: Ints  # [dice, slot]: the first that is allowed after a conquest with so many dice
    count: Ints  # [dice, slot]


def _numbers_to_move(region: Region, scope: Scope, attacks: Attacks, slots: Slots) -> Ints:
    """`slot * SPAN + moved`, in order. More armies never do harm, so where only one side is live they all go there."""
    least, greatest = moving_in(region.position.edition.rules.move_in)
    slot = ((slots.attackers > 0) | (attacks.kind == GIVING_UP)[slots.attack]).nonzero()[0]
    attack, attackers = slots.attack[slot], slots.attackers[slot]
    full = np.minimum(attackers, attacks.dice[attack])
    fewest = np.where(attacks.whole_war[attack], full, np.minimum(full, 1)) if scope.fewer_dice else full
    stay, go = attacks.still_live(attacks.source)[attack], attacks.still_live(attacks.target)[attack]
    every_split = scope.every_split or region.most_move_in is not None
    low = np.where(stay, least[attackers, fewest], greatest[attackers, fewest])
    high = np.where(~stay | go & every_split, greatest[attackers, full], least[attackers, full])
    if (high - low + 1).sum() > _MOST_ARRIVALS:
        raise TooLarge
    owner, more = runs(high - low + 1)
    codes = (slot * SPAN + low)[owner] + more
    if every_split:
        return np.asarray(codes)
    fork = (stay & go).nonzero()[0]
    splits = np.vstack([attackers[fork], attackers[fork] - attacks.leaves[:, attack[fork]]])
    codes = np.sort(np.concatenate([codes, (slot[fork] * SPAN + splits)[splits > high[fork]]]))
    return np.asarray(codes[np.diff(codes, prepend=-1) > 0])


def _moved_in(
    scope: Scope, attacks: Attacks, slots: Slots, forces: Forces, slot: Ints, moved: Ints, stage: Ints
) -> Forces:
    attack, each = slots.attack[slot], np.arange(len(slot))
    attackers = forces.attackers.take(slots.example[slot], axis=1)
    attackers[attacks.source[attack], each] = slots.attackers[slot] - moved
    attackers[attacks.target[attack], each] = np.maximum(moved - 1, 0)
    attackers *= attacks.following.live.take(stage, axis=1)
    if scope.most_stacks:
        crowded = ((attackers > 0).sum(axis=0, dtype=np.int8) > scope.most_stacks).nonzero()[0]
        among = attackers[:, crowded]
        attackers[np.where(among > 0, among, SPAN).argmin(axis=0), crowded] = 0
    return Forces.of(stage, attackers)


def arrivals_for(
    region: Region, scope: Scope, attacks: Attacks, slots: Slots, forces: Forces
) -> Counted[tuple[Arrivals, Forces]]:
    """The arrivals that leave some hope, and the forces with which they enter the next layer."""
    codes = _numbers_to_move(region, scope, attacks, slots)
    yield len(codes) // 4
    kept, entry, parts, found = [], [], [], 0
    for start in range(0, len(codes), _ARRIVALS_A_STEP):
        some = codes[start : start + _ARRIVALS_A_STEP]
        owner, choice = runs(attacks.choices[slots.attack[some // SPAN]])
        slot, moved = np.divmod(some[owner], SPAN)
        stage = attacks.onward[choice, slots.attack[slot]]
        after = _moved_in(scope, attacks, slots, forces, slot, moved, stage)
        hopeful = attacks.following.hopeful(after)
        going_on = hopeful.nonzero()[0]
        example, place = distinct(after.key[going_on])
        places = np.full(len(slot), NO_FORCE, np.int32)
        places[going_on] = found + place
        useful = hopeful | attacks.following.won[stage]
        kept.append(some[owner[useful]])
        entry.append(places[useful])
        parts.append(after[going_on[example]])
        if (found := found + len(example)) > 2 * MOST_A_LAYER:
            raise TooLarge
        yield _ARRIVAL_WORK * len(slot)
    codes = np.concatenate(kept)
    least, greatest = moving_in(region.position.edition.rules.move_in)
    first, count = np.zeros((2, attacks.dice.max() + 1, len(slots.attack)), np.int32)
    unmoved = np.arange(len(slots.attack)) * SPAN
    for dice in range(1, len(first)):
        if dice == 1 or (greatest[:, dice] != greatest[:, dice - 1]).any():
            end = codes.searchsorted(unmoved + greatest[slots.attackers, dice], "right")
        first[dice] = codes.searchsorted(unmoved + least[slots.attackers, dice])
        count[dice] = end - first[dice]
        yield len(unmoved) // 2
    first[0], count[0] = first[1], count[1]  # giving up takes no dice, and moves nobody
    return Arrivals((codes % SPAN).astype(np.int16), np.concatenate(entry), first, count), Forces.joined(parts)
