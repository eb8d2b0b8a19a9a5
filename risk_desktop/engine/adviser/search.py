"""Choosing among plans. What a board is worth comes from `judge`, and nothing here knows how.

1. Screening: every plan that `Goals` offers is valued by the boards that it is expected to end in.
2. Adjusting: the leaders try other placings and other numbers to move in.
3. Looking ahead: an elimination wins cards, which may be traded at once and lead to another. So from its success the
   rest of the turn is screened in the same way.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from risk_desktop.engine.adviser import judge
from risk_desktop.engine.adviser.goals import Aim, Goals, Kind
from risk_desktop.engine.adviser.judge import Weights
from risk_desktop.engine.adviser.plans import HOPELESS, Outcome, Placing, Plan, outcome_of
from risk_desktop.engine.adviser.position import Position, Setting
from risk_desktop.engine.work import Progress, Work

_LEADERS = 2
_CLOSE = 0.97  # of the best value: a plan with less is no leader
_ADJUSTMENTS = 2  # rounds of them
_ELIMINATIONS_AHEAD = 2
_WORTH_A_LOOK = 0.2  # the least chance of an elimination that is looked ahead from
_AS_GOOD_AS_WON = 0.99
_FAILING = 0.9  # the most that a failure is worth beside the success, so that no plan is chosen for how it fails
_FAIR_CHANCE = 0.3  # a plan with less is looked at only if it puts a player out


class Choice(NamedTuple):
    value: float  # about my chance to win the game, if I choose this
    aim: Aim
    plan: Plan
    outcome: Outcome
    if_it_succeeds: float  # the value then
    from_what_follows: float = 0.0  # the part of that which the rest of the turn adds


@dataclass(frozen=True)
class Search:
    setting: Setting
    weights: Weights

    def valued(self, position: Position, plans: Iterable[tuple[Aim, Plan]]) -> list[Choice]:
        """Best first, without those that are hopeless."""
        found = []
        for aim, plan in plans:
            least = HOPELESS if aim.kind in (Kind.WIN, Kind.ELIMINATE) else _FAIR_CHANCE
            if end := outcome_of(self.setting, position, plan, least):
                found.append((aim, plan, end))
        values = self.values([end for *_, end in found])
        return _best_first(
            [Choice(value, *each, success) for each, (value, success) in zip(found, values, strict=True)]
        )

    def values(self, outcomes: Sequence[Outcome]) -> list[tuple[float, float]]:
        """Each one's value, and the value of its success."""
        boards = [board for end in outcomes for board in (end.success, *(each for _, each in end.failures))]
        values = iter(judge.values(self.setting, boards, self.weights) if boards else ())
        found = []
        for end in outcomes:
            success = next(values)
            failing = sum(chance * min(next(values), _FAILING * success) for chance, _ in end.failures)
            found.append((end.chance * success + failing, success))
        return found

    def choices(self, position: Position) -> Work[list[Choice]]:
        """Everything that the turn could be for, best first."""
        goals = Goals(self.setting, position)
        stays = [(Aim(Kind.STAY), plan) for plan in goals.stays()]
        wins = [(Aim(Kind.WIN), plan) for plan in goals.plans_for(Aim(Kind.WIN))]
        ends = (outcome_of(self.setting, position, plan) for _, plan in wins)
        if any(end and end.chance > _AS_GOOD_AS_WON for end in ends):
            return self.valued(position, wins + stays)
        yield Progress(0.1)
        others = [(goals.aim_of(plan), plan) for plan in goals.lesser_plans()]
        return (yield from self.compared(position, goals, wins + stays + others))

    def compared(self, position: Position, goals: Goals, plans: Iterable[tuple[Aim, Plan]]) -> Work[list[Choice]]:
        choices = self.valued(position, plans)
        yield Progress(0.4)
        choices = self._adjusted(position, goals, choices)
        for index in _eliminations(choices):
            yield Progress(0.7)
            choices[index] = self._looked_ahead(choices[index], _ELIMINATIONS_AHEAD)
        return _best_first(choices)

    def _adjusted(self, position: Position, goals: Goals, choices: list[Choice]) -> list[Choice]:
        """An elimination is left as it is, since every army may be needed for what follows it."""
        places = [goals.places(pool.among) for pool in position.pools]
        leaders = {choices[0].plan.take: choices[0]} if choices else {}
        for choice in choices:
            if len(leaders) < _LEADERS and choice.value > _CLOSE * choices[0].value:
                leaders.setdefault(choice.plan.take, choice)
        leading = [each for each in leaders.values() if each.aim.kind not in (Kind.WIN, Kind.ELIMINATE)]
        for _ in range(_ADJUSTMENTS):
            variants = self.valued(
                position, ((one.aim, each) for one in leading for each in _variants(one.plan, places))
            )
            is_better = variants and variants[0].value > choices[0].value
            choices = _best_first(choices + variants)
            if not is_better:
                break
            leading = choices[:1]
        return choices

    def _looked_ahead(self, choice: Choice, depth: int) -> Choice:
        position = choice.outcome.success.after_forced_trades(self.setting.rules)
        goals = Goals(self.setting, position)
        plans = [*goals.stays(), *goals.plans_for(Aim(Kind.WIN)), *goals.lesser_plans()]
        following = self.valued(position, ((goals.aim_of(plan), plan) for plan in plans))
        further = [self._looked_ahead(following[each], depth - 1) for each in _eliminations(following) if depth > 1]
        best = max(each.value for each in following + further)
        gain = best - choice.if_it_succeeds
        value = choice.value + choice.outcome.chance * gain
        return choice._replace(value=value, if_it_succeeds=best, from_what_follows=gain)


def _eliminations(choices: Sequence[Choice]) -> list[int]:
    """Where the likeliest plan to eliminate each player is."""
    found: dict[Aim, int] = {}
    for index, choice in enumerate(choices):
        if choice.aim.kind is Kind.ELIMINATE and choice.outcome.chance > _WORTH_A_LOOK:
            so_far = choices[found.setdefault(choice.aim, index)]
            if choice.outcome.chance > so_far.outcome.chance + 0.02:
                found[choice.aim] = index
    return list(found.values())


def _best_first(choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.value)


def _variants(plan: Plan, places: Sequence[Sequence[int]]) -> Iterator[Plan]:
    """The plan with some armies placed elsewhere, or with another share moving into one conquest."""
    if plan.placings:
        largest = max(plan.placings, key=lambda each: each.armies)
        pool, territory, armies = largest
        others = tuple(each for each in plan.placings if each is not largest)
        amounts = sorted({armies, (armies + 1) // 2})
        for place in places[pool]:
            for amount in amounts if place != territory else ():
                rest = (Placing(pool, territory, armies - amount),) if amount < armies else ()
                yield plan._replace(placings=(*others, *rest, Placing(pool, place, amount)))
    for index, leg in enumerate(plan.legs):
        if leg.exposed and not leg.helps and index in (0, len(plan.legs) - 1):
            for share in (0.0, 0.5, 1.0):
                if share != leg.share:
                    yield plan._replace(legs=(*plan.legs[:index], leg._replace(share=share), *plan.legs[index + 1 :]))
