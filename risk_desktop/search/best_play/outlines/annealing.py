"""A search among outlines. Several *chains* each try some changes a round, and go on from the best, or by chance from
one that is nearly as good. As the search goes on that chance falls, and the worst chains give way to the best."""

from collections.abc import Sequence
from math import ceil, log

import numpy as np

from risk_desktop.engine.arrays import Floats
from risk_desktop.search.best_play.aims import Aim
from risk_desktop.search.best_play.counting import Counted, passes
from risk_desktop.search.best_play.outlines.changes import Changes
from risk_desktop.search.best_play.outlines.estimate import QUANTILES, Estimate, costs_in
from risk_desktop.search.best_play.outlines.outline import Outline, drawn
from risk_desktop.search.best_play.outlines.script import Candidate

_CHAINS, _CHANGES = 16, 7
_HOT, _COLD = 0.1, 0.01  # the share by which a change may raise the risk and still stand a fair chance
_SAMPLES, _CANDIDATES = 64, 40
_ROUNDS_A_TARGET, _MOST_ROUNDS = 3, 60


class Annealing:
    def __init__(self, aim: Aim, toll: float) -> None:
        self._aim, self._toll, self._changes, self._stream = aim, toll, Changes(aim), np.random.SFC64(0)
        self._outlines: list[Outline] = []  # the best so far come first

    def _scores(self, outlines: Sequence[Outline], samples: int) -> Counted[tuple[Floats, Estimate]]:
        """On fresh luck, in which each war has every quantile's share."""
        region = self._aim.region
        shuffled = np.zeros((region.size + 1, samples), np.intp)
        shuffled[region.mine.bit_length() : -1] = self._stream.random_raw(
            (region.enemies.bit_count(), samples)
        ).argsort()
        estimate = Estimate(self._aim, self._costs, outlines)
        return (yield from estimate.scores((2 * shuffled + 1) * QUANTILES // (2 * samples), self._toll)), estimate

    def _changed(self, outlines: Sequence[Outline]) -> Counted[list[Outline]]:
        """Each outline, followed by some changes of it."""
        found = [self._changes.changed(old) if place else old for old in outlines for place in range(_CHANGES + 1)]
        yield passes(len(found) * (15 + 3 * len(found[0].targets) + len(found[0].order) // 2))
        return found

    def _ranked(self, outlines: Sequence[Outline], samples: int, most: int) -> Counted[list[Candidate]]:
        outlines = [*{outline.course: outline for outline in outlines}.values()]
        scores, estimate = yield from self._scores(outlines, samples)
        order = (-scores.round(6)).argsort(kind="stable").tolist()
        self._outlines = [outlines[place] for place in order]
        firsts = {outlines[place].conquests: place for place in reversed(order)}
        best = [place for place in order if place in firsts.values()][:most]
        return [Candidate(estimate.script(place), np.array(outlines[place].placement)) for place in best]

    def at_first(self) -> Counted[list[Candidate]]:
        """The best of some outlines that are drawn afresh."""
        outlines, region = [], self._aim.region
        self._costs = yield from costs_in(region)
        for _ in range(_CHAINS):
            outlines.append(self._changes.tidied(drawn(self._aim, self._changes.random)))
            yield passes(region.enemies.bit_count() * (10 + region.size))
        return (yield from self._ranked(outlines, _SAMPLES, 1))

    def in_the_end(self, effort: float) -> Counted[list[Candidate]]:
        """The best that annealing makes of those, and their near variants."""
        rounds = ceil(effort * min(_ROUNDS_A_TARGET * (len(self._outlines[0].targets) + 1), _MOST_ROUNDS))
        yield from self._ranked((yield from self._walk(self._outlines, rounds)), QUANTILES, 0)
        variants = yield from self._changed(self._outlines[:_CHAINS])
        return (yield from self._ranked([*variants, *self._outlines], QUANTILES, _CANDIDATES))

    def _walk(self, chains: Sequence[Outline], rounds: int) -> Counted[list[Outline]]:
        """The last outline of each chain, and some different ones that they went through."""
        chains = [chains[place % len(chains)] for place in range(_CHAINS)]
        random, seen = self._changes.random, dict[object, Outline]()
        for done in range(rounds):
            tried, heat = (yield from self._changed(chains)), _HOT * (_COLD / _HOT) ** (done / rounds)
            scores, _ = yield from self._scores(tried, _SAMPLES * (1 if done < 0.7 * rounds else 2))
            risks = np.log(np.maximum(-scores, 0) + 1e-4).round(5).reshape(_CHAINS, -1)
            noise = np.array([log(-log(1 - random()) + 1e-9) for _ in tried]).reshape(risks.shape)
            chosen = (risks + heat * noise).argmin(axis=1) + np.arange(_CHAINS) * risks.shape[1]
            chains = [tried[place] for place in chosen[risks.take(chosen).argsort(kind="stable")]]
            seen |= {outline.conquests: outline for outline in reversed(chains)}
            if (done + 1) * _CHAINS // rounds > done * _CHAINS // rounds:
                chains[-1] = chains[int(random() * _CHAINS / 4)]
        return [*chains, *[*seen.values()][-8 * _CHAINS :]]
