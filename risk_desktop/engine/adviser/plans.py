"""A plan for the rest of a turn, and the boards that it is expected to end in.

A plan places armies and then fights a list of battles. They form trees: each starts at one of my stacks, and may fork.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from risk_desktop.engine.adviser.battles import Battles
from risk_desktop.engine.adviser.position import ME, Position, Setting

FAIR_CHANCE = 0.3  # a plan with less is never advised
GIVING_UP = 0.1  # a goal that the player chose is followed until its chance is below this
_NEGLIGIBLE = 0.003  # a failure that is rarer gets no board of its own
_AMPLE = 2.0  # the margins that a stack gets beyond its need, before the rest goes to the main stack


class Attack(NamedTuple):
    source: int
    target: int
    helps: bool = False  # it only wears the target down, for the attack that follows


class Leg(NamedTuple):
    """One battle of a plan, and how its survivors are divided."""

    source: int
    target: int
    helps: bool
    battles: Battles
    ahead: float  # the attackers that later battles need from the target
    behind: float  # and from the source
    share: float  # of the armies that neither needs, the part that moves in
    exposed: bool  # whether the source still borders an enemy afterwards

    def moving_in(self, survivors: float) -> float:
        """How many of them move in, within the rules."""
        free, needed = survivors - 1, self.ahead + self.behind
        wanted = 1 + (free * self.ahead / needed if free < needed else self.ahead + (free - needed) * self.share)
        least, most = self.battles.may_move_in(round(survivors), self.exposed)
        return max(min(least if wanted < least else most if wanted > most else wanted, survivors), 1)

    def helping(self, attackers: float) -> tuple[int, int]:
        """The attackers and the defenders at which a helper stops: it keeps full dice, and never conquers."""
        rules = self.battles.rules
        return min(rules.attack.dice - 1, int(attackers)), rules.defence.dice


class Placing(NamedTuple):
    pool: int
    territory: int
    armies: int


class Move(NamedTuple):
    source: int
    target: int
    armies: int


class Plan(NamedTuple):
    placings: tuple[Placing, ...] = ()
    legs: tuple[Leg, ...] = ()
    move: Move | None = None  # the fortifying move of a plan that has no battles

    @property
    def take(self) -> tuple[int, ...]:
        return tuple(leg.target for leg in self.legs if not leg.helps)


class Outcome(NamedTuple):
    chance: float  # an estimate
    success: Position
    failures: tuple[tuple[float, Position], ...] = ()  # typical ones, each with the chance that it stands for


def margin(cost: float) -> float:
    """About one standard deviation of the losses in battles that cost so many armies."""
    return sqrt(cost)


def plan_for(
    setting: Setting, position: Position, attacks: Sequence[Attack], guards: Mapping[int, float] | None = None
) -> Plan:
    """Armies go where the attacks need them. What is left over goes along, or to `guards` in these proportions."""
    neighbours, armies, owners = setting.map.neighbours, position.armies, list(position.owners)
    stacks: dict[int, int | None] = {}  # where the modifiers come from that stand on a territory by now
    fights = []
    for source, target, helps in attacks:
        stack = stacks.get(source, source)
        if not helps:
            owners[target], stacks[target], stacks[source] = ME, stack, None
        fights.append((setting.battles(stack, target), any(owners[near] != ME for near in neighbours[source])))
    needs: dict[int, float] = {}
    wanted = dict(guards or {})
    legs: list[Leg] = []
    for index in range(len(attacks) - 1, -1, -1):
        (source, target, helps), (battles, exposed) = attacks[index], fights[index]
        if helps:
            helped = legs[-1].source if not legs[-1].helps else next(leg.source for leg in legs[::-1] if not leg.helps)
            needs[helped] = max(needs[helped] - min(armies[source] - 3, armies[target] * battles.toll), 1.0)
            legs.append(Leg(source, target, helps, battles, 0.0, 0.0, 0.0, exposed))
            continue
        ahead, behind = needs.pop(target, 0.0), needs.get(source, 0.0)
        there, here = wanted.pop(target, 0.0), wanted.get(source, 0.0)
        if there or here:
            share, wanted[source] = there / (there + here), there + here
        elif ahead or behind:
            share = margin(ahead) / (margin(ahead) + margin(behind))
        else:
            share = float(not exposed or any(owners[near] != ME for near in neighbours[target]))
        if battles.rules.move_in != "dice-or-more":
            ahead = min(ahead, battles.rules.most_move_in)
        needs[source] = behind + ahead + battles.cost(armies[target])
        ahead, behind = (need and need + 1 + margin(need) for need in (ahead, behind))
        legs.append(Leg(source, target, helps, battles, ahead, behind, share, exposed))
    return Plan(_placings(setting, position, needs), tuple(reversed(legs)))


def _placings(setting: Setting, position: Position, needs: Mapping[int, float]) -> tuple[Placing, ...]:
    """Each pool goes, a few armies at a time, to the stack that is furthest from its need."""
    spare = {stack: position.armies[stack] - 1 - need for stack, need in needs.items()}
    placings: list[Placing] = []
    for index, (left, among) in enumerate(position.pools):
        stacks = [stack for stack in needs if stack in among] or [front_line(setting, position, among)]
        placed = dict.fromkeys(stacks, 0)
        while left and len(stacks) > 1:
            lead, neediest = min((spare[stack] / (1 + margin(needs[stack])), stack) for stack in stacks)
            if lead > _AMPLE:
                break
            some = 1 + left // 8
            placed[neediest] += some
            spare[neediest] += some
            left -= some
        main = max(stacks, key=lambda stack: needs.get(stack, 0.0))
        placed[main] += left
        spare[main] = spare.get(main, 0.0) + left
        placings += (Placing(index, *each) for each in placed.items() if each[1])
    return tuple(placings)


def front_line(setting: Setting, position: Position, among: Sequence[int]) -> int:
    """The largest stack among these that borders an enemy."""
    return max(among, key=lambda each: (position.is_exposed(setting.map, each), position.armies[each]))


def placed(position: Position, plan: Plan) -> Position:
    armies = list(position.armies)
    for _, territory, more in plan.placings:
        armies[territory] += more
    if plan.move:
        armies[plan.move.source] -= plan.move.armies
        armies[plan.move.target] += plan.move.armies
    return Position(position.owners, armies, *position[2:5])


def outcome_of(setting: Setting, position: Position, plan: Plan, least: float) -> Outcome | None:
    """Follows the mean and the variance of each stack through the battles. None if its chance is below `least`."""
    start = placed(position, plan)
    owners, armies = list(start.owners), start.armies
    chance, conquests = 1.0, 0
    variances: dict[int, float] = {}
    failures: list[tuple[float, int, list[int], list[float]]] = []
    for leg in plan.legs:
        source, target, battles = leg.source, leg.target, leg.battles
        attackers, defenders = armies[source] - 1, armies[target]
        variance = variances.pop(source, 0.0) + variances.pop(target, 0.0)
        if not variance and not battles.rules.dice_for(round(attackers), round(defenders)):
            return None
        if leg.helps:
            keeps, leaves = leg.helping(attackers)
            lost = min(attackers - keeps, (defenders - leaves) * battles.toll)
            if lost <= 0:
                return None
            armies[source], armies[target] = armies[source] - lost, defenders - lost / battles.toll
            variances[target] = variance + 2 * lost
            continue
        wins, survivors, variance, holding = battles.fight(attackers, variance, defenders)
        if chance * (1 - wins) > _NEGLIGIBLE:
            failed = list(armies)
            failed[source], failed[target] = 1.0, holding
            failures.append((chance * (1 - wins), conquests, list(owners), failed))
        chance *= wins
        if chance < least:
            return None
        moving = leg.moving_in(survivors)
        owners[target], armies[target], armies[source] = ME, moving, 1 + (survivors - moving)
        part = min(leg.ahead / (leg.ahead + leg.behind), moving / survivors * 1.5) if leg.ahead else 0.0
        variances[target], variances[source] = variance * part**2, variance * (1 - part) ** 2
        conquests += 1
    success = _ended(setting, start, conquests, owners, armies)
    if not failures:
        return Outcome(1.0, success)
    typical = [(each[0], _ended(setting, start, *each[1:])) for each in _typical(failures, 1 - chance)]
    return Outcome(chance, success, tuple(typical))


def _typical(
    failures: list[tuple[float, int, list[int], list[float]]], total: float
) -> list[tuple[float, int, list[int], list[float]]]:
    """Failures before the first conquest and after it differ by a card, so each kind keeps its median."""
    scale = total / (sum(each[0] for each in failures) or 1)
    typical = []
    for kind in ([each for each in failures if not each[1]], [each for each in failures if each[1]]):
        weight, running = sum(each[0] for each in kind), 0.0
        for each in kind:
            running += each[0]
            if 2 * running >= weight:
                typical.append((weight * scale, *each[1:]))
                break
    return typical


def _ended(setting: Setting, start: Position, conquests: int, owners: list[int], armies: list[float]) -> Position:
    cards = start.cards
    out = [player for player in range(len(cards)) if player not in owners]
    if out and setting.all_owners_known:
        taken = sum(cards[player] for player in out)
        mine = setting.rules.cards_kept(cards[ME] + taken) if taken else cards[ME]
        cards = (mine, *(0 if player in out else cards[player] for player in range(1, len(cards))))
    return Position(owners, armies, cards, start.sets, max(start.conquests_to_card - conquests, 0))
