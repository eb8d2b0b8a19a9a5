"""A war, its exact odds, and the attackers that it takes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import sqrt
from statistics import NormalDist

import numpy as np

from risk_desktop.engine.exact import balanced_blitz, fixed_dice
from risk_desktop.engine.exact.certainty import extreme_survivors, honest_chance
from risk_desktop.engine.exact.endings import Endings
from risk_desktop.engine.exact.look_first import best_defence
from risk_desktop.engine.exact.roll import mean_losses
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.rules import USUAL, Rules
from risk_desktop.engine.rules.stop_rules import NEVER, StopRule
from risk_desktop.engine.work import Work, finish, part, share

GOOD_CHANCE = 0.8


@dataclass(frozen=True)
class War:
    attackers: int
    defenders: int
    rules: Rules = USUAL
    stop: StopRule = NEVER

    def __post_init__(self) -> None:
        for name, limit in (
            ("attackers", self.rules.army_limit("Attackers")),
            ("defenders", self.rules.army_limit("Defenders")),
        ):
            object.__setattr__(self, name, limit.check(getattr(self, name)))  # a numpy integer could overflow
        if self.retreat_at:
            self.rules.require_rolls("retreat")

    @property
    def retreat_at(self) -> int:
        return self.stop.retreat_at

    @property
    def begins(self) -> bool:
        """Whether there is a first roll."""
        return self.attackers > self.retreat_at and self.rules.dice_for(self.attackers, self.defenders) is not None

    @property
    def usual_rolls(self) -> float:
        """About how many rolls it lasts, at least 1."""
        if not self.begins:
            return 1.0
        at_stake = (self.attackers - self.retreat_at, self.defenders)
        losses = mean_losses(self.rules, self.attackers, self.defenders)
        return max(1.0, min(armies / loss for armies, loss in zip(at_stake, losses, strict=True) if loss))


@dataclass(frozen=True, eq=False)
class WarOdds:
    war: War
    endings: Endings
    conquest: float  # 0 or 1 only where the war is truly impossible or certain

    @property
    def attackers_left(self) -> float:
        return self.endings.mean(self.endings.attackers)

    @property
    def defenders_left(self) -> float:
        return self.endings.mean(self.endings.defenders)

    @property
    def survivors(self) -> float | None:
        """The mean attackers left by a conquest; None where one is too rare to say."""
        return self.endings.mean_among(self.endings.attackers, self.endings.won)

    @property
    def holders(self) -> float | None:
        """The mean defenders left when they hold; None where that is too rare to say."""
        return self.endings.mean_among(self.endings.defenders, ~self.endings.won)

    @property
    def outcomes(self) -> list[tuple[int, int, float]]:
        """(attackers, defenders, chance), from the defender's best to the attacker's best."""
        return self.endings.rows()

    @property
    def dropped(self) -> float:
        """An upper bound on the total chance of the outcomes that were left out as negligible."""
        small = self.war.attackers + self.war.defenders <= fixed_dice.WHOLE
        return 0.0 if small or not self.war.begins else fixed_dice.DROPPED


def _conquest(war: War, won: float, lost: float) -> float:
    if war.rules.balanced_blitz:
        return won / (won + lost)
    armies = (war.attackers, war.defenders, war.retreat_at)
    return honest_chance(won, lost, lambda lucky: extreme_survivors(war.rules, *armies, lucky=lucky))


def solve_war(war: War) -> Work[WarOdds]:
    if not war.begins:
        endings = Endings(np.array([war.attackers]), np.array([war.defenders]), np.ones(1))
    elif war.rules.look_first:
        table = yield from part(best_defence(war.rules, war.attackers, war.defenders, war.retreat_at), 0, 0.6)
        stack = np.zeros(war.attackers + 1)
        stack[-1] = 1
        endings = yield from part(table.endings(stack, war.defenders), 0.6, 1)
    else:
        endings = yield from fixed_dice.endings(war.rules, war.attackers, war.defenders, war.retreat_at)
    if war.rules.balanced_blitz:
        endings = balanced_blitz.reshaped(endings)
    won = endings.won
    return WarOdds(war, endings, _conquest(war, float(endings.weights[won].sum()), float(endings.weights[~won].sum())))


def war_odds(attackers: int, defenders: int, *, rules: Rules = USUAL, retreat_at: int = 0) -> WarOdds:
    """The exact odds of a war. `attackers` leaves out the army that must stay on the territory."""
    return finish(solve_war(War(attackers, defenders, rules, stop_rules.retreat_at(retreat_at))))


def conquest_chance(war: War) -> Work[float]:
    """The chance alone, which look-first rules can read from a table that they already have."""
    if war.begins and war.rules.look_first and not war.rules.balanced_blitz:
        table = yield from best_defence(war.rules, war.attackers, war.defenders, war.retreat_at)
        return _conquest(war, *table.chances(war.attackers, war.defenders))
    return (yield from solve_war(war)).conquest


def rough_cost(rules: Rules, defenders: int) -> tuple[float, float]:
    """About how many attackers it costs to beat these defenders: the mean, and the variance."""
    lost, won = mean_losses(rules, rules.attack.dice, defenders)
    rate = lost / max(won, 1e-9)
    return defenders * rate, 1.3 * defenders * rate * (1 + rate)  # the pairs of one roll tend to fall together


def rough_attackers(mean: float, variance: float, chance: float) -> int:
    return round(mean + NormalDist().inv_cdf(min(max(chance, 1e-9), 1 - 1e-9)) * sqrt(variance))


def fewest(chance_with: Callable[[int], Work[float]], chance: float, guess: int, most: int) -> Work[int | None]:
    """The fewest attackers up to `most` who reach the chance: stride out from a guess, then halve."""
    too_few, enough = 0, most + 1
    trial, stride, tries = min(max(guess, 1), most), 1, 0
    while enough - too_few > 1:
        reached = yield from share(chance_with(trial), tries, tries + 4)
        if reached >= chance:
            enough = trial
        else:
            too_few = trial
        trial = min(trial - stride if reached >= chance else trial + stride, most)
        if not too_few < trial < enough:
            trial = (too_few + enough) // 2
        stride, tries = 2 * stride, tries + 1
    return enough if enough <= most else None


def attackers_for(war: War, chance: float = GOOD_CHANCE) -> Work[int | None]:
    """The fewest attackers who would give this war the chance; None if that is past the limit."""
    guess = war.retreat_at + rough_attackers(*rough_cost(war.rules, war.defenders), chance)
    most = war.rules.army_limit("Attackers").most
    return fewest(lambda attackers: conquest_chance(replace(war, attackers=attackers)), chance, guess, most)
