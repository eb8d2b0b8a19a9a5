"""Best play and holding by plain recursion over every legal move, and a referee who follows a plan."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from risk_desktop.engine.planner.position import Goal, Role
from risk_desktop.engine.planner.states.attacks import NO_FORCE
from risk_desktop.engine.planner.states.outcomes import GIVING_UP
from tests import twins


def may_move_in(rules, attackers, dice):
    least, most = {"dice-or-more": (dice, attackers), "one-to-three": (1, 3), "one-to-dice": (1, dice)}[rules.move_in]
    return range(min(least, attackers), min(most, attackers) + 1)


@cache
def outcomes(rules, attackers, defenders, dice):
    """The chance of each (attackers lost, defenders lost); empty where those dice may not be thrown."""
    if rules.balanced_blitz:
        endings = twins.war(rules, attackers, defenders)
        losses = {(attackers - a, defenders - d): chance for (a, d), chance in endings.items() if chance}
        return {} if (0, 0) in losses or dice < min(attackers, rules.attack.dice) else losses
    answer = min(defenders, rules.defence.dice, dice if rules.defender_throws == "matched" else defenders)
    if dice > min(attackers, rules.attack.dice) or (rules.attacker_must_match and dice < answer):
        return {}
    return twins.shares(twins.roll_counts(rules, dice, answer))


def placements(territories, armies):
    for chosen in combinations_with_replacement(territories, armies):
        yield {territory: chosen.count(territory) for territory in set(chosen)}


def changed(armies, changes):
    return tuple((territory, changes.get(territory, count)) for territory, count in armies)


def best_chance(position):
    wanted = {mark.territory for mark in position.wanted}
    rules_between = cache(position.rules_between)

    @cache
    def best(mine, armies):
        if wanted & mine if position.goal is Goal.ANY else wanted <= mine:
            return 1.0
        on = dict(armies)
        borders = [(s, t) for s in mine for t in position.map.neighbours[s] if t in on and t not in mine and on[s] > 1]
        return max(
            (attack(mine, armies, s, t, dice) for s, t in borders for dice in range(1, min(on[s], 6))), default=0.0
        )

    def attack(mine, armies, source, target, dice):
        on, rules, total = dict(armies), rules_between(source, target), 0.0
        for (lost, won), chance in outcomes(rules, on[source] - 1, on[target], dice).items():
            left = on[source] - lost
            if won < on[target]:
                total += chance * best(mine, changed(armies, {source: left, target: on[target] - won}))
            else:
                splits = ({source: left - moved, target: moved} for moved in may_move_in(rules, left - 1, dice))
                total += chance * max(best(mine | {target}, changed(armies, split)) for split in splits)
        return total

    stacks = frozenset(mark.territory for mark in position.mine)
    starts = (position.placed(placement).marks for placement in placements(stacks, position.reinforcements))
    return max(best(stacks, tuple((mark.territory, mark.armies) for mark in marks)) for marks in starts)


def chance_to_hold(position, placement, enemy_reinforcements):
    marks = tuple(
        type(mark)(mark.territory, Role.WANTED if mark.role is Role.MINE else Role.MINE, mark.armies, mark.modifiers)
        for mark in position.placed(placement).marks
    )
    return 1 - best_chance(type(position)(position.map, marks, position.edition, enemy_reinforcements, Goal.ANY))


def refereed_chance(plan):
    """The chance that comes of doing as the plan says after every outcome, on a board that is kept apart from it.

    Every move is checked against the rules, and only that board says whether the goal is reached.
    """
    position, on_map = plan.position.placed(plan.placement), plan.solution.region.on_map
    wanted = {mark.territory for mark in position.wanted}
    rules_between = cache(position.rules_between)

    def onward(layer, move, damage, lost, mine, armies, border=None, dice=0):
        arrived = layer.arrive(move, damage, np.array([lost]))
        if not len(arrived.which):
            return 0.0
        if border:
            moved, left = int(arrived.moved[0]), dict(armies)[border[0]] - lost
            survivors = int(layer.slots.attackers[layer.moves.slot[move[0]]]) - lost
            assert moved in may_move_in(position.edition.rules, min(survivors, left - 1), dice)
            mine, armies = mine | {border[1]}, changed(armies, {border[0]: left - moved, border[1]: moved})
        if wanted & mine if position.goal is Goal.ANY else wanted <= mine:
            return 1.0
        return play(layer.following, int(arrived.force[0]), int(arrived.damage[0]), mine, armies)

    @cache
    def play(layer, force, damage, mine, armies):
        force, damage, on = np.array([force]), np.array([damage]), dict(armies)
        if force[0] == NO_FORCE or not layer.worth[layer.state(force, damage)][0]:
            return 0.0
        move = layer.chosen(force, damage)
        attack, dice = layer.moves.attack[move[0]], int(layer.moves.dice[move[0]])
        if layer.attacks.kind[attack] == GIVING_UP:
            return onward(layer, move, damage, 0, mine, armies)
        source, target = on_map[layer.attacks.source[attack]], on_map[layer.attacks.target[attack]]
        sent, total = int(layer.slots.attackers[layer.moves.slot[move[0]]]), 0.0
        assert source in mine
        assert target in set(position.map.neighbours[source]) - mine
        assert dice <= sent < on[source]
        for (lost, won), chance in outcomes(rules_between(source, target), sent, on[target], dice).items():
            if won == on[target]:
                total += chance * onward(layer, move, damage, lost, mine, armies, (source, target), dice)
            else:
                after = (int(each[0]) for each in layer.after_roll(move, damage, lost, won))
                total += chance * play(
                    layer, *after, mine, changed(armies, {source: on[source] - lost, target: on[target] - won})
                )
        return total

    stacks = frozenset(mark.territory for mark in position.mine)
    return (
        play(*plan.start, stacks, tuple((mark.territory, mark.armies) for mark in position.marks))
        if plan.start
        else 0.0
    )
