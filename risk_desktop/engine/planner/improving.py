"""Ever better plans for a position that is too large to prove.

Outlines from several random starts are solved one by one. The best is then joined with near variants of its own
likeliest course, so that the plan can choose among them as the dice fall, and whatever it hardly uses is dropped
again. Last, what remains is solved with all the freedom that can be afforded.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from risk_desktop.engine.planner.outlines.annealing import Annealing, following
from risk_desktop.engine.planner.outlines.attempts import first_attempt, outlined_attempts
from risk_desktop.engine.planner.outlines.outline import Costs, Outline
from risk_desktop.engine.planner.outlines.scopes import Freedom, Network, first_stages, joined, network_of, scope_of
from risk_desktop.engine.planner.states.counting import Counted
from risk_desktop.engine.planner.states.layer import FULL_WORTH
from risk_desktop.engine.planner.states.layout import Allowance
from risk_desktop.engine.planner.states.stages import Placement, Stage, every_attack
from risk_desktop.engine.planner.trials import Searching, Trial, Trials, with_one_more

Tries = Sequence[tuple[Freedom, int]]  # each with the work that is allowed for it

_QUICK, _LARGE, _LARGEST = 500_000, 20_000_000, 100_000_000
_QUICKLY: Tries = [(Freedom.ALL_SIDES, _QUICK), (Freedom.HELPERS, _QUICK)]
_AT_FIRST: Tries = [*_QUICKLY, (Freedom.IN_TURN, _LARGE // 4), (Freedom.ALONE, _LARGEST)]
_AT_WORST: Tries = [(Freedom.HELPERS, _LARGE), (Freedom.IN_TURN, _LARGE), (Freedom.ALONE, _LARGEST)]
_SEVERAL_STACKS, _MANY_TARGETS, _MANY_ATTACKERS = 3, 9, 60
_LEANEST, _RUNGS = 250_000, (1_000_000, 3_000_000, 8_000_000)  # the states that an outline's helpers may bring it to
_WALKS_A_RUNG, _SOLVING_A_RUNG = 0.15, 0.1  # shares of the work
_AS_GOOD_AS_SURE = FULL_WORTH * (1 - 1e-6)
_BETTER = 1 + 1e-4  # by enough to be worth following
_WALKS, _SCREENING, _GROWING = 0.15, 0.42, 0.8  # the shares of the work by which each is to end
_FINER_SPLITS = (7, 3)
_VARIANT_RISK = 1.4


def _freest(
    trials: Trials, stages: Callable[[Freedom], Sequence[Stage]], placements: Sequence[Placement], tries: Tries
) -> Counted[tuple[Trial, Freedom] | None]:
    """The first of these freedoms that fits the work allowed for it."""
    for freedom, allowed in tries:
        if first := stages(freedom):
            scope = scope_of(trials.region, first, placements, freedom)
            if trial := (yield from trials.solve(scope, Allowance(allowed, allowed))):
                return trial, freedom
    return None


class AnyTerritory:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._outlines = trials, outlined_attempts(Costs(trials.region))

    def first_plan(self) -> Searching[None]:
        for conquests, placements in self._outlines[:1]:
            stages = partial(first_attempt, self._trials.region, conquests)
            if found := (yield from _freest(self._trials, stages, placements[:1], _AT_FIRST)):
                yield from self._trials.offer(found[0])

    def improve(self, work: int) -> Searching[None]:
        trials, until = self._trials, self._trials.work + work
        tries: Tries = [(Freedom.ALL_DICE, work // 4), (Freedom.ALL_SIDES, work // 2), *_AT_WORST]
        for conquests, placements in self._outlines:
            stages = partial(first_attempt, trials.region, conquests)
            if found := (yield from _freest(trials, stages, with_one_more(trials.region, placements), tries)):
                tries = [each for each in tries if each[0] <= found[1]]
                if found[0].worth > trials.worth:
                    yield from trials.offer(found[0])
            if trials.work > until or trials.worth > _AS_GOOD_AS_SURE:
                return


@dataclass(frozen=True)
class _Leader:
    """The best that has come of the outlines so far."""

    outline: Outline  # its likeliest course
    network: Network  # what it usually does
    usually_taken: set[int]
    worth: float
    freedom: Freedom
    work: int


class AllTerritories:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._annealing = trials, Annealing(Costs(trials.region))
        self._changes = 2 * trials.region.size**2
        self._leader: _Leader | None = None
        self._crowded = False  # whether helpers are too costly to be taken on freely

    def _network(self, outline: Outline) -> Counted[Network]:
        return network_of((yield from self._annealing.estimate(outline)).conquests())

    def _try(
        self, outline: Outline, network: Network, placements: Sequence[Placement], tries: Tries, splits: int = 0
    ) -> Searching[Freedom | None]:
        """Solve the network, and let it lead if it is better. Gives the freedom that could be afforded."""
        found = yield from _freest(
            self._trials, partial(first_stages, self._trials.region, network, splits=splits), placements, tries
        )
        if found is None:
            return None
        trial, freedom = found
        if self._trials.best is None or trial.worth > (self._leader.worth * _BETTER if self._leader else 0):
            plan, place = (yield from self._trials.offer(trial)), self._trials.region.on_map.index
            course = following(
                outline, [(place(each.source), place(each.target)) for each in plan.course], trial.placement
            )
            usual = {key: network[key] for key in sorted(plan.usual)}
            self._leader = _Leader(course, usual or network, plan.usually_taken, trial.worth, freedom, trial.work)
        return freedom

    def first_plan(self) -> Searching[None]:
        _, outline = yield from self._annealing.walk(200)
        region, network = self._trials.region, (yield from self._network(outline))
        several = region.stacks >= _SEVERAL_STACKS and region.enemies.bit_count() >= _MANY_TARGETS
        several &= sum(region.attackers) + region.position.reinforcements >= _MANY_ATTACKERS
        freedom = yield from self._try(outline, network, [outline.placement], _QUICKLY if several else _AT_FIRST)
        if several and freedom is None:
            self._crowded, self._annealing.most_states = True, _LEANEST
            _, outline = yield from self._annealing.walk(self._changes)
            yield from self._try(outline, (yield from self._network(outline)), [outline.placement], _AT_WORST)

    def _climb(self, work: int) -> Searching[None]:
        """Outlines with ever more helpers. None is solved without them, as it would then be worth next to nothing."""
        trials = self._trials
        for states in _RUNGS:
            self._annealing.most_states, tried = states, []
            start = self._leader.outline if self._leader else None
            outlines = yield from self._walks(trials.work + work * _WALKS_A_RUNG, start)
            until, tries = trials.work + work * _SOLVING_A_RUNG, [(Freedom.HELPERS, min(10 * states, 2 * _LARGE))]
            for outline in outlines:
                network = yield from self._network(outline)
                if trials.work < until and (network, outline.placement) not in tried:
                    tried.append((network, outline.placement))
                    yield from self._try(outline, network, [outline.placement], tries)

    def _walks(self, until: float, start: Outline | None = None) -> Counted[list[Outline]]:
        """The best outline of each walk, the most promising first. The first walk sets out from `start`."""
        ends: dict[Outline, float] = {}
        while self._trials.work < until or not ends:
            risk, outline = yield from self._annealing.walk(self._changes, None if ends else start)
            ends[outline] = risk
        return sorted(ends, key=ends.__getitem__)

    def _screen(self, outlines: Iterable[Outline], until: float, each: int) -> Searching[None]:
        """An outline that is too large to solve with helpers makes those after it simpler."""
        tries, tried, crowded = [(Freedom.ALL_DICE, each // 3), (Freedom.ALL_SIDES, each), *_AT_WORST], [], False
        for outline in outlines:
            if crowded:
                _, outline = yield from self._annealing.walk(self._changes, outline)
            network = yield from self._network(outline)
            if (list(network), outline.placement) in tried:
                continue
            tried.append((list(network), outline.placement))
            freedom = (yield from self._try(outline, network, [outline.placement], tries)) or Freedom.ALONE
            if len(tried) == 1:
                tries = [each for each in tries if each[0] <= max(freedom, Freedom.HELPERS)]
            if freedom < Freedom.HELPERS:
                crowded = True
                self._annealing.most_states = max(self._annealing.most_states // 2, _QUICK)
            if self._trials.work > until + (_LARGE if crowded or len(tried) < 3 else 0):
                return

    def _variants(self, leader: _Leader, stages: int, tolerance: float) -> Counted[tuple[Network, list[Placement]]]:
        """The leader's network with about so many more stages, from variants of at most so many times its risk."""
        network, placements, base = leader.network, [leader.outline.placement], leader.outline
        most_risk = (yield from self._annealing.estimate(leader.outline)).risk * tolerance
        for _ in range(3 * stages + 50):
            variant = self._annealing.changed(base)
            estimate, base = (yield from self._annealing.estimate(variant)), leader.outline
            if estimate.risk <= most_risk:
                grown = joined(network, network_of(estimate.conquests()))
                network, base = grown, variant if len(grown) == len(network) else base  # stray where nothing is new
                placements.append(variant.placement)
            if len(network) >= len(leader.network) + stages:
                break
        return network, list(dict.fromkeys(placements))[:3]

    def _grow(self, until: float, each: int) -> Searching[None]:
        """A round that brings nothing makes the next one bolder, and a cheap round makes it larger."""
        stages, tolerance = 2 * self._trials.region.enemies.bit_count(), _VARIANT_RISK
        while (leader := self._leader) and stages and self._trials.work + leader.work < until:
            before = self._trials.work
            network, placements = yield from self._variants(leader, stages, tolerance)
            if (yield from self._try(leader.outline, network, placements, [(leader.freedom, each)])) is None:
                stages //= 2
            elif self._trials.work - before < each // 3:
                stages *= 2
            if self._leader is leader:
                tolerance *= _VARIANT_RISK

    def _with_more_freedom(self, leader: _Leader, allowed: int) -> Searching[None]:
        """And with nearby placements. Failing that, it is only asked what one more army would buy."""
        more = with_one_more(self._trials.region, [leader.outline.placement])[1:]
        placements = _nearby(self._trials, leader.outline.placement) + more
        tries = [(Freedom(min(leader.freedom + 1, Freedom.ALL_DICE)), allowed), (leader.freedom, allowed)]
        if (yield from self._try(leader.outline, leader.network, placements, tries)) is None:
            yield from self._try(leader.outline, leader.network, more, [(leader.freedom, _LARGE)])

    def _with_finer_splits(self, leader: _Leader, allowed: int) -> Searching[None]:
        placements = with_one_more(self._trials.region, [leader.outline.placement])
        tries = [(leader.freedom, max(allowed, min(4 * leader.work, _LARGE)))]
        for splits in _FINER_SPLITS if any(conquest.leeway > 1 for conquest in leader.network.values()) else ():
            if (yield from self._try(leader.outline, leader.network, placements, tries, splits)) is not None:
                return

    def _with_every_target(self, leader: _Leader, allowed: int) -> Searching[None]:
        """Any target may be worn down on the way, whichever is to fall next."""
        trials, region = self._trials, self._trials.region
        placements = with_one_more(region, [leader.outline.placement])
        scope = scope_of(region, [every_attack(region, leader.usually_taken)], placements, Freedom.ALL_DICE)
        trial = None
        for each in (replace(scope, every_split=True, most_stacks=None), scope):
            trial = trial or (yield from trials.solve(each, Allowance(allowed // 2, allowed)))
        if trial and trial.worth > trials.worth * _BETTER:
            yield from trials.offer(trial)

    def improve(self, work: int) -> Searching[None]:
        start = self._trials.work
        if self._trials.worth > _AS_GOOD_AS_SURE:
            return
        if self._crowded:
            yield from self._climb(work)
        else:
            outlines = yield from self._walks(start + work * _WALKS)
            yield from self._screen(outlines, start + work * _SCREENING, work // 10)
        yield from self._grow(start + work * _GROWING, work // 6)
        for finish in (self._with_more_freedom, self._with_finer_splits, self._with_every_target):
            if self._leader:
                yield from finish(self._leader, work // 5)


def _nearby(trials: Trials, placement: Placement) -> list[Placement]:
    """The placement, and those with one or two armies moved."""
    places = [stack for stack in range(len(placement)) if trials.region.targets_of[stack]]
    moved = (
        tuple(armies + count * ((each == taker) - (each == giver)) for each, armies in enumerate(placement))
        for giver, taker in permutations(places, 2)
        for count in (1, 2)
        if placement[giver] >= count
    )
    return [placement, *moved]
