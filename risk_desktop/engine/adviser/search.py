"""Choosing among plans. What a board is worth comes from `judge`, and nothing here knows how.

1. Screening: every plan that `Goals` offers is valued by the boards that it is expected to end in.
2. Adjusting: the leaders try other placings and other numbers to move in.
3. Looking ahead: from each leader's success, the rest of the turn is screened in the same way.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from risk_desktop.engine.adviser import judge
from risk_desktop.engine.adviser.goals import Aim, Goals, Kind
from risk_desktop.engine.adviser.judge import Weights
from risk_desktop.engine.adviser.plans import Outcome, Placing, Plan, outcome_of
from risk_desktop.engine.adviser.position import Position, Setting
from risk_desktop.engine.work import Progress, Work

_RANKS = {kind: rank for rank, kind in enumerate(Kind)}
_ALIKE = 2  # the most leaders that have one aim


class Effort(NamedTuple):
    leaders: int  # the plans that are adjusted and looked ahead from
    adjustments: int  # rounds of them


FULL = Effort(leaders=5, adjustments=2)
QUICK = Effort(leaders=1, adjustments=1)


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
    effort: Effort = FULL

    def valued(self, position: Position, plans: Iterable[tuple[Aim, Plan]]) -> list[Choice]:
        """Best first, without those that are hopeless."""
        found = [(aim, plan, end) for aim, plan in plans if (end := outcome_of(self.setting, position, plan))]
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
            found.append((end.chance * success + sum(chance * next(values) for chance, _ in end.failures), success))
        return found

    def choices(self, position: Position) -> Work[list[Choice]]:
        """Everything that the turn could be for, best first."""
        goals = Goals(self.setting, position)
        plans = [*goals.stays(), *goals.plans()]
        yield Progress(0.1)
        return (yield from self.compared(position, goals, [(goals.aim_of(plan), plan) for plan in plans]))

    def compared(self, position: Position, goals: Goals, plans: Iterable[tuple[Aim, Plan]]) -> Work[list[Choice]]:
        choices = self.valued(position, plans)
        leaders = self._leaders(choices)
        for done, index in enumerate(leaders):
            yield Progress(0.2 + 0.8 * done / len(leaders))
            if choices[index].aim.kind is not Kind.WIN:
                choices[index] = self._adjusted(position, goals, choices[index])
                if self.effort.leaders > 1 or choices[index].aim.kind is Kind.ELIMINATE:
                    choices[index] = self._looked_ahead(choices[index], 2)
        return _best_first(choices)

    def _leaders(self, choices: Sequence[Choice]) -> list[int]:
        """Where the best few that differ are. An elimination may lead to another, so each gets a look."""
        leaders: list[int] = []
        for index, choice in enumerate(choices):
            alike = [set(choices[each].plan.take) for each in leaders if choices[each].aim == choice.aim]
            is_elimination = choice.aim.kind is Kind.ELIMINATE and not alike and choice.outcome.chance > 0.2
            has_room = len(leaders) < self.effort.leaders and len(alike) < _ALIKE
            if is_elimination or (has_room and set(choice.plan.take) not in alike):
                leaders.append(index)
        return leaders

    def _adjusted(self, position: Position, goals: Goals, choice: Choice) -> Choice:
        places = [goals.places(pool.among) for pool in position.pools]
        for _ in range(self.effort.adjustments):
            variants = self.valued(position, ((choice.aim, each) for each in _variants(choice.plan, places)))
            if not variants or variants[0].value <= choice.value:
                break
            choice = variants[0]
        return choice

    def _looked_ahead(self, choice: Choice, depth: int) -> Choice:
        """What follows may be no greater a goal than this one, which would else be only its first step."""
        position, kind = choice.outcome.success, choice.aim.kind
        if kind is Kind.WIN or choice.plan.move or not (choice.plan.legs or choice.plan.placings):
            return choice
        if kind is Kind.ELIMINATE:
            position = position.after_forced_trades(self.setting.rules)
        goals = Goals(self.setting, position)
        plans = [(Aim(Kind.STAY), plan) for plan in goals.stays()]
        if kind is not Kind.STAY:
            least = 0 if kind is Kind.ELIMINATE else _RANKS[kind]
            plans += [(aim, plan) for plan in goals.plans() if _RANKS[(aim := goals.aim_of(plan)).kind] >= least]
        following = self.valued(position, plans)
        best = following[0]
        if depth > 1 and (chain := next((each for each in following if each.aim.kind is Kind.ELIMINATE), None)):
            best = max(best, self._looked_ahead(chain, depth - 1), key=lambda each: each.value)
        gain = best.value - choice.if_it_succeeds
        value = choice.value + choice.outcome.chance * gain
        return choice._replace(value=value, if_it_succeeds=best.value, from_what_follows=gain)


def _best_first(choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.value)


def _variants(plan: Plan, places: Sequence[Sequence[int]]) -> Iterator[Plan]:
    """The plan with some armies placed elsewhere, or with another share moving into one conquest."""
    if plan.placings:
        largest = max(plan.placings, key=lambda each: each.armies)
        pool, territory, armies = largest
        others = tuple(each for each in plan.placings if each is not largest)
        amounts = sorted({armies, (armies + 1) // 2, (armies + 3) // 4})
        for place in places[pool]:
            for amount in amounts if place != territory else ():
                rest = (Placing(pool, territory, armies - amount),) if amount < armies else ()
                yield plan._replace(placings=(*others, *rest, Placing(pool, place, amount)))
    for index, leg in enumerate(plan.legs):
        if leg.exposed and not leg.helps and index in (0, len(plan.legs) - 1):
            for share in (0.0, 0.5, 0.8, 1.0):
                if share != leg.share:
                    yield plan._replace(legs=(*plan.legs[:index], leg._replace(share=share), *plan.legs[index + 1 :]))
