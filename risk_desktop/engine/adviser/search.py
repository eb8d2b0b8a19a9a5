"""Choosing among plans. What a board is worth comes from `judge`, and nothing here knows how.

1. Screening: every plan that `Goals` offers is valued by the boards that it is expected to end in.
2. Adjusting: the best plan tries other placings and other numbers to move in.
3. Looking ahead: an elimination wins cards, which may be traded at once and lead to another. So from its success the
   next elimination is screened in the same way.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.adviser import judge, patience
from risk_desktop.engine.adviser.goals import Aim, Goals, Kind
from risk_desktop.engine.adviser.judge import Weights
from risk_desktop.engine.adviser.plans import FAIR_CHANCE, Outcome, Placing, Plan, outcome_of
from risk_desktop.engine.adviser.position import ME, Position, Setting
from risk_desktop.engine.work import Progress, Work

_AS_GOOD_AS_WON = 0.99  # and so much is the most that an unfinished game is worth
_FAILING = 0.9  # the most that a failure is worth beside the success, so that no plan is chosen for how it fails
_CARD = 1.05  # the least factor by which earning a card raises my odds
_UNHARMED = 0.95  # of its chance, which an adjusted plan must keep


class Choice(NamedTuple):
    value: float  # about my chance to win the game, if I choose this
    aim: Aim
    plan: Plan
    outcome: Outcome
    if_it_succeeds: float  # the value then
    from_what_follows: float = 0.0  # the part of that which the rest of the turn adds


class Search:
    """For one turn, of which `now` is the present position."""

    def __init__(self, setting: Setting, weights: Weights, now: Position) -> None:
        self.setting, self._weights, self._now = setting, weights, now
        self._card_gain = self._for_a_card(now) if now.conquests_to_card else 1.0

    def _for_a_card(self, now: Position) -> float:
        """The judge looks one round ahead, in which a card may only bring on a cheap trade, or tempt a rival. But a
        player who takes none falls behind for good. So the odds of a board with a card are made up by this factor."""
        without, earned = judge.chances(self.setting, [now, now._replace(conquests_to_card=0)], self._weights)[ME]
        return float(max(_CARD * without * (1 - earned) / (earned * (1 - without) + 1e-12), 1.0))

    def valued(self, position: Position, plans: Iterable[tuple[Aim, Plan]], least: float = FAIR_CHANCE) -> list[Choice]:
        """Best first, without those whose chance is below `least`."""
        found = [(aim, plan, end) for aim, plan in plans if (end := outcome_of(self.setting, position, plan, least))]
        values = self.values([end for *_, end in found])
        return _best_first(
            [Choice(value, *each, success) for each, (value, success) in zip(found, values, strict=True)]
        )

    def values(self, outcomes: Sequence[Outcome]) -> list[tuple[float, float]]:
        """Each one's value, and the value of its success."""
        boards = [board for end in outcomes for board in (end.success, *(each for _, each in end.failures))]
        values = iter(self._worth(boards) if boards else ())
        found = []
        for end in outcomes:
            success = next(values)
            failing = sum(chance * min(next(values), _FAILING * success) for chance, _ in end.failures)
            found.append((end.chance * success + failing, success))
        return found

    def _worth(self, boards: Sequence[Position]) -> list[float]:
        """What it is worth to me to end my turn on each."""
        chances = judge.chances(self.setting, boards, self._weights)
        gain = np.array([1.0 if each.conquests_to_card else self._card_gain for each in boards])
        gain *= patience.gains(self.setting, self._now, boards)
        mine = chances[ME] * gain / (chances[ME] * (gain - 1) + 1)
        worth: list[float] = np.where(chances[1:].any(axis=0), _AS_GOOD_AS_WON * mine, 1.0).tolist()
        return worth

    def choices(self, position: Position) -> Work[list[Choice]]:
        """Everything that the turn could be for, best first."""
        goals = Goals(self.setting, position)
        stays = [(Aim(Kind.STAY), plan) for plan in goals.stays()]
        wins = [(Aim(Kind.WIN), plan) for plan in goals.plans_for(Aim(Kind.WIN))]
        if any(outcome_of(self.setting, position, plan, _AS_GOOD_AS_WON) for _, plan in wins):
            return self.valued(position, wins + stays)
        yield Progress(0.1)
        others = [(goals.aim_of(plan), plan) for plan in goals.lesser_plans()]
        return (yield from self.compared(position, goals, wins + stays + others))

    def compared(
        self, position: Position, goals: Goals, plans: Iterable[tuple[Aim, Plan]], least: float = FAIR_CHANCE
    ) -> Work[list[Choice]]:
        choices = self.valued(position, plans, least)
        yield Progress(0.5)
        if choices and choices[0].aim.kind not in (Kind.WIN, Kind.ELIMINATE):  # those may need every army for more
            _, aim, plan, outcome, *_ = choices[0]
            variants = ((aim, each) for each in _variants(plan, position, goals))
            choices += self.valued(position, variants, max(least, _UNHARMED * outcome.chance))
        for index in _eliminations(choices):
            yield Progress(0.7)
            choices[index] = self._looked_ahead(choices[index])
        return _best_first(choices)

    def _looked_ahead(self, choice: Choice) -> Choice:
        position = choice.outcome.success.after_forced_trades(self.setting.rules)
        goals = Goals(self.setting, position)
        plans = [*goals.stays(), *goals.plans_for(Aim(Kind.WIN)), *goals.eliminations()]
        best = self.valued(position, ((choice.aim, plan) for plan in plans))[0].value
        gain = best - choice.if_it_succeeds
        value = choice.value + choice.outcome.chance * gain
        return choice._replace(value=value, if_it_succeeds=best, from_what_follows=gain)


def _eliminations(choices: Sequence[Choice]) -> list[int]:
    """Where the likeliest plan to eliminate each player is. Of two that are about as likely, the better."""
    found: dict[Aim, int] = {}
    for index, choice in enumerate(choices):
        if choice.aim.kind is Kind.ELIMINATE:
            so_far = choices[found.setdefault(choice.aim, index)]
            if choice.outcome.chance > so_far.outcome.chance + 0.02:
                found[choice.aim] = index
    return list(found.values())


def _best_first(choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.value)


def _variants(plan: Plan, position: Position, goals: Goals) -> Iterator[Plan]:
    """The plan with some armies placed elsewhere, or with another share moving into one conquest."""
    if plan.placings:
        largest = max(plan.placings, key=lambda each: each.armies)
        pool, territory, armies = largest
        others = tuple(each for each in plan.placings if each is not largest)
        amounts = sorted({armies, (armies + 1) // 2})
        for place in (goals.reserves if plan.legs else goals.places)(position.pools[pool].among):
            for amount in amounts if place != territory else ():
                rest = (Placing(pool, territory, armies - amount),) if amount < armies else ()
                yield plan._replace(placings=(*others, *rest, Placing(pool, place, amount)))
    for index, leg in enumerate(plan.legs):
        if leg.exposed and not leg.helps and index in (0, len(plan.legs) - 1):
            for share in (0.0, 0.5, 1.0):
                if share != leg.share:
                    yield plan._replace(legs=(*plan.legs[:index], leg._replace(share=share), *plan.legs[index + 1 :]))
