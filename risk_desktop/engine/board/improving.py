"""Ever better plans for a position that is too large to prove.

Outlines from several random starts are solved one by one. The best is then joined with near variants of its own
likeliest course, so that the plan can choose among them as the dice fall, and whatever it hardly uses is dropped
again. Last, what remains is solved with all the freedom that can be afforded.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations

from risk_desktop.engine.board.outlines.annealing import Annealing, following
from risk_desktop.engine.board.outlines.attempts import first_attempt, outlined_attempts
from risk_desktop.engine.board.outlines.estimate import Costs, Outline
from risk_desktop.engine.board.outlines.scopes import Freedom, Network, first_stages, network_of, scope_of
from risk_desktop.engine.board.states.counting import Counted
from risk_desktop.engine.board.states.flow import Flow
from risk_desktop.engine.board.states.layer import FULL_WORTH
from risk_desktop.engine.board.states.stages import Placement, Stage
from risk_desktop.engine.board.trials import Searching, Trial, Trials, with_one_more

Stages = Callable[[Freedom], Sequence[Stage]]

_QUICK = 600_000
_LARGEST = 36_000_000
_SELDOM = 0.005
_AS_GOOD_AS_SURE = FULL_WORTH * (1 - 1e-6)


def _freest(
    trials: Trials, stages: Stages, placements: Sequence[Placement], tries: Iterable[tuple[Freedom, int]]
) -> Counted[tuple[Trial, Freedom] | None]:
    """The first of these freedoms that fits the work allowed for it."""
    for freedom, allowed in tries:
        if first := stages(freedom):
            scope = scope_of(trials.region, first, placements, freedom)
            if trial := (yield from trials.solve(scope, allowed, allowed)):
                return trial, freedom
    return None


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


_AT_FIRST = [(Freedom.HELPERS, _QUICK), (Freedom.IN_TURN, _QUICK), (Freedom.ALONE, _LARGEST)]


def _at_most(allowed: int) -> list[tuple[Freedom, int]]:
    return [(freedom, allowed) for freedom in reversed(Freedom)]


class AnyTerritory:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._outlines = trials, outlined_attempts(Costs(trials.region))

    def first_plan(self) -> Searching[None]:
        for conquests, placements in self._outlines[:1]:
            stages = partial(first_attempt, self._trials.region, conquests)
            if found := (yield from _freest(self._trials, stages, placements[:1], _AT_FIRST)):
                yield from self._trials.offer(found[0])

    def improve(self, until: int) -> Searching[None]:
        trials, tries = self._trials, _at_most(_LARGEST // 3)
        for conquests, placements in self._outlines:
            stages = partial(first_attempt, trials.region, conquests)
            if found := (yield from _freest(trials, stages, with_one_more(trials.region, placements), tries)):
                tries = [each for each in tries if each[0] <= found[1]]
                if found[0].worth >= trials.worth:
                    yield from trials.offer(found[0])
            if trials.work > until or trials.worth > _AS_GOOD_AS_SURE:
                return


class AllTerritories:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._annealing = trials, Annealing(Costs(trials.region))
        self._freedom = Freedom.ALL_SIDES

    def _network(self, outline: Outline) -> Counted[Network]:
        return network_of((yield from self._annealing.estimate(outline)).conquests())

    def _solve(
        self, network: Network, placements: Sequence[Placement], tries: Iterable[tuple[Freedom, int]]
    ) -> Counted[tuple[Trial, Freedom] | None]:
        return _freest(self._trials, partial(first_stages, self._trials.region, network), placements, tries)

    def first_plan(self) -> Searching[None]:
        outline = yield from self._annealing.run(250)
        if found := (yield from self._solve((yield from self._network(outline)), [outline.placement], _AT_FIRST)):
            yield from self._trials.offer(found[0])

    def _promising(self, until: int) -> Counted[list[Outline]]:
        """The best of each walk, in the order of their risks."""
        ends: list[Outline] = []
        while not ends or self._trials.work < until:
            ends.append((yield from self._annealing.run(40 * self._trials.region.size)))
        return sorted(dict.fromkeys(ends), key=self._annealing.found.__getitem__)

    def _screened(
        self, outlines: Sequence[Outline], until: int, each: int
    ) -> Searching[tuple[Outline, Network, Trial, Flow | None] | None]:
        tries = [
            (Freedom.ALL_SIDES, each),
            (Freedom.HELPERS, _LARGEST // 2),
            (Freedom.IN_TURN, _LARGEST // 2),
            (Freedom.ALONE, _LARGEST),
        ]
        best, seen = None, []
        for outline in outlines:
            network = yield from self._network(outline)
            if (list(network), outline.placement) in seen:
                continue
            seen.append((list(network), outline.placement))
            found = yield from self._solve(network, [outline.placement], tries)
            if found and (best is None or found[0].worth > best[2].worth):
                self._freedom = found[1]
                best = outline, network, found[0], (yield from self._trials.offer(found[0]))
            if len(seen) >= 3 and self._trials.work > until:
                break
        return best

    def _variants(self, outline: Outline, network: Network, stages: int) -> Counted[tuple[Network, list[Placement]]]:
        """The network with about so many more stages, from variants that do not look much worse than the outline."""
        grown, placements = dict(network), [outline.placement]
        estimate = yield from self._annealing.estimate(outline)
        for _ in range(10 * stages):
            variant = self._annealing.changed(outline)
            other = yield from self._annealing.estimate(variant)
            if other.risk > estimate.risk * 1.25:
                continue
            for key, conquest in network_of(other.conquests()).items():
                known = grown.setdefault(key, conquest)
                grown[key] = replace(
                    known if known.leave else conquest, sources=tuple(dict.fromkeys(known.sources + conquest.sources))
                )
            placements.append(variant.placement)
            if len(grown) >= len(network) + stages:
                break
        return grown, list(dict.fromkeys(placements))[:3]

    def improve(self, until: int) -> Searching[None]:
        trials = self._trials
        start, budget = trials.work, until - trials.work
        if trials.worth > _AS_GOOD_AS_SURE:
            budget //= 10
        outlines = yield from self._promising(start + budget * 15 // 100)
        screened = yield from self._screened(outlines, start + budget * 35 // 100, budget // 8)
        if screened is None:
            return
        outline, network, best, flow = screened
        stages, work = len(network), best.work
        while flow and trials.work + 4 * work < start + budget:
            outline = following(outline, [conquest[:2] for conquest in flow.course], best.placement)
            grown, placements = yield from self._variants(outline, network, stages)
            found = yield from self._solve(grown, placements, [(self._freedom, budget // 5)])
            if found is None:
                stages = max(2, stages // 2)
            elif found[0].worth > best.worth * (1 + 1e-4):
                better = yield from trials.offer(found[0])
                best, flow, work = found[0], better, found[0].work
                network = {key: each for key, each in grown.items() if better and better.shares[key] > _SELDOM}
        placements = with_one_more(trials.region, [best.placement]) + _nearby(trials, best.placement)[1:]
        tries = [each for each in _at_most(max(budget // 4, 2 * work)) if each[0] >= self._freedom]
        if found := (yield from self._solve(network, placements, tries)):
            yield from trials.offer(found[0])
