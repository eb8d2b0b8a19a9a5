"""A quick estimate of many outlines at once, each on the same sample of luck.

A war's cost is drawn beforehand from its exact odds, and is paid much as the outline's script would pay it. Armies
need not be whole. A stack that runs out goes on all the same, and each army that it was short makes that turn count
for less. So even among outlines that nearly always fail, the estimate can tell which is better.
"""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Floats, Ints, Singles
from risk_desktop.engine.exact.fewest import rough_cost
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.search.best_play.aims import Aim, usefulness
from risk_desktop.search.best_play.counting import Counted, counted, passes
from risk_desktop.search.best_play.fortifying import best_fortifying
from risk_desktop.search.best_play.outlines.outline import Outline
from risk_desktop.search.best_play.outlines.script import SAFE, TINY, Conquest, Need, Script, fair_share
from risk_desktop.search.best_play.position import MOST_ARMIES
from risk_desktop.search.best_play.region import Armies, Lands, Region, mask_of, members

QUANTILES = 512
_MOST_HELPERS = 3
_SOFTNESS = 0.7  # being so many armies short makes a turn count for 1/e of a success


class Costs(NamedTuple):
    """`[war, quantile]`, from the best luck to the worst. The last war is no war at all."""

    lost: Floats  # by a stack that has plenty
    needed: Floats  # the fewest attackers who conquer
    wars: Ints  # [troop, target]


def _costs(rules: Rules, defenders: int) -> Counted[tuple[Floats, Floats]]:
    (mean, variance), shares = rough_cost(rules, defenders), (np.arange(QUANTILES) + 0.5) / QUANTILES
    plenty, model = min(round(mean + 5 * sqrt(variance)) + 10, MOST_ARMIES + 1), model_for(rules)
    endings = yield from counted(model.endings(plenty, defenders), passes(100))
    chances = (yield from counted(model.chances(plenty, [defenders]), passes(100)))[0]
    order = (-endings.attackers).argsort(kind="stable")
    left = endings.attackers[order].take(
        endings.weights[order].cumsum().searchsorted(shares * endings.total), mode="clip"
    )
    return (plenty - left).astype(np.float64), np.maximum.accumulate(chances).searchsorted(shares).astype(np.float64)


def costs_in(region: Region) -> Counted[Costs]:
    rows, places = list[tuple[Floats, Floats]](), dict[tuple[Rules, int], int]()
    wars = np.full((len(region.troops), region.size + 1), -1)
    for troop, target in region.wars(region.enemies):
        if (war := (region.rules_for(troop, target), region.armies[target])) not in places:
            places[war] = len(rows)
            rows.append((yield from _costs(*war)))
        wars[troop, target] = places[war]
    lost, needed = np.array([*rows, np.zeros((2, QUANTILES))], np.float32).swapaxes(0, 1)
    return Costs(lost, needed, wars)


class _Step(NamedTuple):
    """One conquest of each outline."""

    stay: Need
    go: Need
    helpers: list[tuple[Ints, Need, Floats]]  # and what each pays
    survivors: Floats


class Estimate:
    """The arrays are `[step, outline]`, or `[outline, territory]`. A short outline has steps on a spare territory."""

    def __init__(self, aim: Aim, costs: Costs, outlines: Sequence[Outline]) -> None:
        region = self._region = aim.region
        self._aim, self._costs, self._outlines, self._each = aim, costs, outlines, np.arange(len(outlines))
        steps, spare = max(len(outline.targets) for outline in outlines), (region.size,)
        self._target = np.array([each.targets + spare * (steps - len(each.targets)) for each in outlines], np.intp).T
        self._source = np.array([each.parent + spare for each in outlines])[self._each, self._target]
        self._beside = np.array([*region.sources_of, 0])[:, None] >> np.arange(region.size + 1) & 1 > 0
        troop = np.zeros((len(outlines), region.size + 1), np.intp)
        troop[:, [*members(region.mine)]] = [region.troop_on(region.start, stack) for stack in members(region.mine)]
        for source, target in zip(self._source, self._target, strict=True) if len(region.troops) > 1 else ():
            troop[self._each, target] = troop[self._each, source]
        self._war = costs.wars[troop[self._each, self._target], self._target]
        self._steps: list[_Step] = []

    def _needs(self) -> tuple[Singles, Floats, list[tuple[Need, ...]]]:
        """Every territory's need at the start, and those of each source and target just after the conquest."""
        each, costs, rules, after = self._each, self._costs, self._region.rules, []
        mean = np.array([(*outline.garrisons, 0) for outline in self._outlines], np.float32)
        variance = (mean / 2) ** 2 + mean + np.float32(TINY**2)
        # Attackers whom neither side needs go to the one that is beside more of the later wars, or else of more use.
        pull = np.tile(np.array([*usefulness(self._region), 0], np.float32) / 2, (len(each), 1))
        least = rules.may_move_in(MOST_ARMIES, rules.attack.dice)[0]
        moments = np.array([costs.lost.mean(axis=1) + 1, costs.lost.var(axis=1), costs.needed.mean(axis=1)])
        for source, target, war in zip(self._source[::-1], self._target[::-1], self._war[::-1], strict=True):
            stay, go, onward = mean[each, source], mean[each, target], pull[each, target] >= pull[each, source]
            unneeded, (cost, spread, needed) = stay + go == 0, moments[:, war]
            deviations = variance[each, source] + unneeded * ~onward, variance[each, target] + unneeded * onward
            after.append(
                tuple(Need(m[:, None], np.sqrt(v)[:, None]) for m, v in zip((stay, go), deviations, strict=True))
            )
            mean[each, source] += np.where(unneeded, needed, cost + go.clip(least - 1, rules.most_move_in - 1))
            variance[each, source] += spread + variance[each, target] * (rules.most_move_in > MOST_ARMIES)
            pull += self._beside[target] * cost[:, None]
        return mean, variance, after[::-1]

    def scores(self, luck: Ints, toll: float) -> Counted[Floats]:
        """About the logarithm of each outline's worth. `luck` has some quantiles for each territory."""
        region, each, rules = self._region, self._each, self._region.rules
        mean, variance, after = self._needs()
        typical = np.array([(*outline.placement, 0) for outline in self._outlines], np.float32)
        typical[:, : region.mine.bit_length()] += np.array(region.armies[: region.mine.bit_length()]) - 1
        attackers = typical[:, :, None].repeat(luck.shape[1], axis=2)
        short, battles = np.zeros((len(each), luck.shape[1]), np.float32), np.zeros(len(each))
        least, ones = (
            rules.may_move_in(MOST_ARMIES, rules.attack.dice)[0],
            np.full(luck.shape[1], 1 / luck.shape[1], "f4"),
        )
        defenders, waste = (
            np.array([*region.armies, 1], np.float32),
            (self._costs.needed - self._costs.lost).mean(axis=1),
        )
        cost_mean, cost_variance = self._costs.lost.mean(axis=1), self._costs.lost.var(axis=1)
        pairs = np.float32(rules.defence.dice)
        share = np.where(defenders > pairs, 1 - (pairs + 1) / 2 / defenders, np.float32(0))
        for source, target, war, (stay, go) in zip(self._source, self._target, self._war, after, strict=True):
            cells = luck[target] + (war % len(waste) * QUANTILES)[:, None]
            lost, needed, own = self._costs.lost.take(cells), self._costs.needed.take(cells), attackers[each, source]
            through, real = go.mean > 0, (target < region.size)[:, None]
            offers = (typical - mean / 2) * self._beside[target] * (~through | (share[target] > 0)[:, None])
            offers[each, source], helpers, helping, alone = 0, list[tuple[Ints, Need, Any]](), [], np.float32(1)
            while len(helpers) < _MOST_HELPERS and offers.max() >= 0.5:
                helper = np.where(offers.max(axis=1) >= 0.5, offers.argmax(axis=1), region.size)
                offers[each, helper] = 0
                need = Need(
                    mean[each, helper, None] * (helper < region.size)[:, None], np.sqrt(variance[each, helper, None])
                )
                helpers.append((helper, need, attackers[each, helper]))
            if helpers:
                spare = own - (1 + stay.mean + go.mean + cost_mean[war, None])
                deviation = np.sqrt(cost_variance[war, None] + stay.deviation**2 + go.deviation**2)
                unpaid = np.where(through, lost * share[target, None], lost + 1) * (spare < SAFE * deviation)
                leeway = stay.deviation + go.deviation + sum(need.deviation for _, need, _ in helpers)
                spare += sum(armies - need.mean for _, need, armies in helpers)
                for helper, need, armies in helpers:
                    keep = np.maximum(need.mean + spare * (need.deviation / leeway * (need.mean > 0)), 0)
                    able = np.maximum(armies - np.maximum(keep, np.minimum(armies * 0.6, waste[war, None])), 0)
                    paid = np.minimum(able, unpaid)
                    unpaid, lost, needed = unpaid - paid, lost - paid, needed - paid
                    attackers[each, helper] = armies = armies - paid * (np.maximum(armies - keep, 0) / (able + 1e-6))
                    typical[each, helper] = armies @ ones
                    helping.append((helper, need, paid @ ones))
                    battles += (paid > 0) @ ones
                alone, lost = (1 + lost).clip(0, 1), np.maximum(lost, 0)  # the share of the conquest left to the source
            short += np.logaddexp(0, (np.maximum(needed, 1) - 0.5 - own).clip(-9) * 3) * (alone * real / 3)
            left = np.maximum(own - lost, alone)
            most = np.minimum(left - (rules.leave_on_border - 1), rules.most_move_in)
            moved = np.maximum(np.minimum(left - fair_share(left - 1, stay, go), most), np.minimum(left, least)) * alone
            for territory, armies, need in ((source, left - moved, stay), (target, np.maximum(moved - 1, 0), go)):
                attackers[each, territory] = armies = armies * real
                typical[each, territory], mean[each, territory] = armies @ ones, need.mean[:, 0]
                variance[each, territory] = np.where(need.mean > 0, need.deviation**2, TINY**2)[:, 0]
            battles += real[:, 0]
            self._steps.append(_Step(stay, go, helping, left))
            yield passes(35 + 20 * len(helpers), own.size // 2) + passes(110 + 25 * len(helpers))
        logs = -short.astype(np.float64) / _SOFTNESS
        if self._aim.minds_the_board:
            logs += np.log((yield from self._worths(attackers[:, :-1])) + 1e-30)
        useful = typical[:, :-1] @ np.array(usefulness(region)) / max(region.attackers, 1)
        top = logs.max(axis=1)
        return np.asarray(
            top + np.log(np.exp(logs - top[:, None]).mean(axis=1)) + toll * (useful - 1 - battles / 2) / 4
        )

    def _worths(self, attackers: Singles) -> Counted[Floats]:
        """Each outline makes the fortifying move that is best on its mean board, in proportion."""
        region, worths, alike = self._region, np.zeros(attackers.shape[::2]), dict[int, list[int]]()
        for place, outline in enumerate(self._outlines):
            alike.setdefault(region.mine | mask_of(outline.targets), []).append(place)
        rounding = np.arange(attackers.shape[2], dtype=np.float32) * 0.618 % 1 + 1
        for mine, places in alike.items():
            lands, each, armies = Lands(mine, ()), np.arange(len(places)), attackers[places]
            theirs = [*members(region.everything & ~mine)]
            armies[:, theirs] = np.array(region.armies)[theirs, None] - 1
            typical = np.rint(armies.mean(axis=2) + 1).astype(np.int16)
            move, _ = yield from best_fortifying(self._aim, lands, Armies.of(typical.T), roughly=True)
            moved = armies[each, move.source] * (move.armies / np.maximum(typical[each, move.source] - 1, 1))[:, None]
            armies[each, move.source] -= moved
            armies[each, move.target] += moved
            boards = (armies.clip(0) + rounding).astype(np.int16).swapaxes(0, 1).reshape(region.size, -1)
            worths[places] = (yield from self._aim.judge(lands, Armies.of(boards))).reshape(len(places), -1)
            yield passes(6, armies.size // 2) + passes(300)
        return worths

    def script(self, place: int) -> Script:
        """Once the scores are known."""
        outline, region, conquests = self._outlines[place], self._region, []
        required = outline.leading_to(outline.ends & region.wanted)
        for target, step, war in zip(outline.targets, self._steps, self._war[:, place], strict=False):
            source, lost = outline.parent[target], self._costs.lost[war]
            helpers = {int(helper[place]): need for helper, need, paid in step.helpers if paid[place] > 0.02}
            needs = {
                territory: Need(float(need.mean[place, 0]), float(need.deviation[place, 0]))
                for territory, need in (helpers | {source: step.stay, target: step.go}).items()
            }
            cost = Need(float(lost.mean()) / region.armies[target], sqrt(lost.var() / region.armies[target]))
            survivors = tuple(np.quantile(step.survivors[place], (0.15, 0.5, 0.85)).tolist())
            order = tuple(sorted(helpers, key=lambda helper: needs[helper].mean))
            conquests.append(Conquest(source, target, bool(required >> target & 1), order, needs, cost, survivors))
        return Script(self._aim, conquests)
