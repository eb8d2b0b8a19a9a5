"""Keeping the advice's word: the plan for a choice, its true chance, and carrying a goal on through the turn.

A goal is followed by its script, so its chance is that script's: exact where no stack steps in for another, and else
from thrown turns. On each later board the route may give way to a better one, but never to one that is less likely.
"""

from dataclasses import replace
from math import prod

import numpy as np

from risk_desktop.board import referee
from risk_desktop.board.actions import Fortify
from risk_desktop.board.effects import apply
from risk_desktop.engine.arrays import Floats
from risk_desktop.engine.exact import state_by_state
from risk_desktop.engine.exact.drawn_dice import Dice
from risk_desktop.engine.exact.stop_points import StopPoints
from risk_desktop.engine.exact.war_kinds import model_for
from risk_desktop.engine.rules.stop_rules import NEVER
from risk_desktop.engine.work import finish
from risk_desktop.search.best_play.aims import Take
from risk_desktop.search.best_play.chances import Chance, chance_of
from risk_desktop.search.best_play.course import script_course
from risk_desktop.search.best_play.policy import Turns, play
from risk_desktop.search.best_play.region import Region, mask_of, members
from risk_desktop.search.best_play.script import Candidate, Conquest, Script, scripted
from risk_desktop.search.best_play.telling import with_chance
from risk_desktop.search.candidates import Aims
from risk_desktop.search.choices import Choice, Chooser
from risk_desktop.search.forecast import ended
from risk_desktop.search.goal import Goal, Kind
from risk_desktop.search.options import Options
from risk_desktop.search.packing import pack
from risk_desktop.search.plan import Plan
from risk_desktop.search.positions import CLOSED

LEAST_CHANCE = 0.3  # only a win or an elimination is gone for with less
_HOPES = {Kind.WIN: 0.02, Kind.ELIMINATE: 0.08}  # at which a script gives up
_USUAL_HOPE = 0.35
_AS_LIKELY = 0.003
_NEARLY_SURE = 0.99  # beyond this, reserves add too little to be counted
_THROWN_TURNS, _FAILURES = 3_000, 24
_RARELY_FAILS = 0.93
_MOST_STEPS, _MOST_STEPS_SLOWLY = 700, 120  # armies, summed over the battles, that are valued exactly
_MOST_THROWN_CONQUESTS = 45
_CHEAP = 3  # defenders, on a territory that is a second try for a card


def _second_tries(region: Region, first: Conquest, armies: list[int]) -> list[Conquest]:
    """For a card: other stacks against other weak territories, the likeliest first."""
    owners, found = region.packed.position.owners[:, 0], [first]
    battles = [
        (armies[target] - min(armies[source], 2 * armies[target] + 4), source, target)
        for source in members(region.mine)
        for target in members(region.targets_of[source] & region.enemies)
        if armies[target] <= min(_CHEAP, armies[source] - 2) and owners[target] != CLOSED
    ]
    for _lead, source, target in sorted(battles):
        if len(found) < 3 and all(source != each.source and target != each.target for each in found):
            found.append(Conquest(source, target))
    return [replace(each, reserves={}, is_required=False) for each in found]


def _exact_chance(script: Script, armies: list[int]) -> float | None:
    """Of a script with no helpers, whose reserves are left out. None where the armies are too many.

    It works backwards from the last battle. For each territory it keeps the chance that all later battles from there
    succeed, for every number of attackers on it. The two sides of a fork share no armies, so their chances multiply.
    """
    region, most, kinds, stacks = script.region, dict[int, int](), [], dict[int, int]()
    for each in script.conquests:
        most[each.target] = most.setdefault(each.source, armies[each.source] - 1)
        stacks[each.target] = stacks.get(each.source, each.source)
        kinds.append(int(region.packed.setting.kinds[stacks[each.target], each.target]))
    models = [model_for(region.packed.setting.dice_kinds[kind]) for kind in kinds]
    limit = _MOST_STEPS_SLOWLY if any(each.whole_grid or each.per_stack for each in models) else _MOST_STEPS
    if sum(most[each.target] + armies[each.target] for each in script.conquests) > limit:
        return None
    later, mine = dict[int, Floats](), region.mine | mask_of(stacks)
    for each, kind, model in reversed([*zip(script.conquests, kinds, models, strict=True)]):
        sizes, defenders = np.arange(most[each.source] + 1), armies[each.target]
        ahead, behind = later.pop(each.target, np.ones(len(sizes))), later.get(each.source, np.ones(len(sizes)))
        dice = np.minimum(sizes, model.rules.attack.dice)
        mine &= ~(1 << each.target)
        moving = script.moving_in(mine, each.source, each.target, sizes, dice)
        prizes = (ahead[moving - 1] * behind[sizes - moving] * (sizes > 0))[:, None]
        allowed = sizes[:, None] > np.floor(script.giving_up_at(each, kind, np.arange(defenders + 1)))
        if model.per_stack:
            later[each.source] = finish(model.backwards(prizes, [defenders]))[0, :, 0] * allowed[:, -1]
        else:
            rolls = finish(model.rolls(len(sizes) - 1, defenders, NEVER))
            stops = StopPoints(model.rules, NEVER, allowed)
            later[each.source] = finish(state_by_state.backwards(rolls, stops, prizes, defenders))[-1, :, 0]
    trees = [float(curve[-1]) for curve in later.values()]
    return 1 - prod(1 - each for each in trees) if region.any_will_do else prod(trees)


def _chance(candidate: Candidate) -> Chance:
    script, armies = candidate.script, (candidate.placement + candidate.script.region.armies).tolist()
    has_reserves = any(each.reserves for each in script.conquests)
    if not any(each.helpers for each in script.conquests) and (not has_reserves or script.estimate > 0.95):
        exact = _exact_chance(script, armies)
        if exact is not None and (not has_reserves or exact > _NEARLY_SURE):
            return Chance(exact, exact, exact=True)
    if script.estimate > 0.9995 or len(script.conquests) > _MOST_THROWN_CONQUESTS:
        return Chance(script.estimate, script.estimate)
    return finish(chance_of(script, [candidate.start], _THROWN_TURNS))


def with_true_stakes(chooser: Chooser, option: Options, plan: Plan) -> Options:
    """With the plan's own chance, and the mean of some failures that are thrown. The forecast's one is too kind."""
    option, policy, start = replace(option, chance=np.array([plan.chance])), plan.policy, plan.start
    if plan.chance > _RARELY_FAILS or not (policy and start and policy.region.has_its_dice):
        return option
    turns = Turns.of(start, policy.region, round(_FAILURES / (1 - plan.chance)))
    finish(play(policy, turns, Dice(np.random.SFC64(0))))
    failed = np.array([not policy.aim.reached(each.mine) for each in turns.lands])[turns.has].nonzero()[0]
    if not len(failed):
        return option
    mine, search = np.hstack([policy.region.column(each.mine) for each in turns.lands]), chooser.search()
    taken, armies = mine[:, turns.has[failed]] & ~chooser.position.mine, turns.boards[:, failed].astype(np.float32)
    ends = search.ended(ended(chooser.setting, chooser.position.only(0 * failed), taken, armies))
    return replace(option, if_not=search.judge(ends, failed).mean(axis=1, keepdims=True))


def best_move(chooser: Chooser) -> Fortify | None:
    """The best fortifying move on a board where nothing is left to place."""
    best = chooser.best_moves(chooser.position, 7 * referee.may_fortify(chooser.packed.board))[0]
    move = Fortify(int(best.source[0]), int(best.target[0]), int(best.armies[0]))
    return move if move.armies else None


def whole_move(chooser: Chooser, move: Fortify) -> tuple[Fortify, bool]:
    """With the armies that the next moves would send the same way; and whether yet another move would help."""
    while following := best_move(Chooser(pack(apply(chooser.packed.board, move)))):
        if (following.source, following.target) != (move.source, move.target):
            return move, True
        move = replace(move, armies=move.armies + following.armies)
    return move, False


def plan_for(chooser: Chooser, choice: Choice) -> Plan | None:
    """None where its script gives up at once."""
    goal, board, to_card = choice.goal, chooser.packed.board, int(chooser.position.to_card[0])
    is_any = goal.advised is Kind.CARD and to_card == 1
    everything = frozenset(each for each in range(len(board.holdings)) if not board.is_mine(each))
    region = Region(chooser.packed, Goal(everything, any_one=True) if is_any else goal)
    candidate, placed = scripted(Take(region), choice.option.outlines, _HOPES.get(goal.advised, _USUAL_HOPE))
    script, waiting = candidate.script, board.moving_in
    if is_any and len(script.conquests) == 1 and not script.conquests[0].helpers:
        script.conquests = _second_tries(region, script.conquests[0], (candidate.placement + region.armies).tolist())
    plan = Plan(
        board,
        goal,
        move_in=waiting.least + int(placed[0, waiting.target]) if waiting else 0,
        placement={each: armies for each, armies in enumerate(placed[bool(waiting) :].sum(axis=0).tolist()) if armies},
        course=tuple(script_course(script, candidate.start)[0]),
        policy=script,
        start=candidate.start,
    )
    if goal.advised is Kind.STAY:
        return plan if plan.move_in or plan.placement else replace(plan, fortify=best_move(chooser))
    if not plan.course:
        return None
    plan = with_chance(plan, _chance(candidate))
    return plan if plan.chance >= LEAST_CHANCE or goal.advised in _HOPES else None


def is_reached(chooser: Chooser, goal: Goal) -> bool:
    if goal.advised is Kind.CARD and not chooser.position.to_card[0]:
        return True
    return goal.advised is not Kind.STAY and not goal.wanted(chooser.packed.board)


def carried_on(chooser: Chooser, goal: Goal) -> list[Choice]:
    """The ways to go on with a goal, best first. The rest of its own outline is the last to be given up."""
    packed, search, start = chooser.packed, chooser.search(), chooser.position
    wanted, is_staying = np.zeros_like(start.mine), goal.advised is Kind.STAY
    wanted[goal.wanted(packed.board)] = True
    if is_reached(chooser, goal) or (referee.attacks_ended(packed.board) and not is_staying):
        return []
    rest = packed.rest_of(goal.outline) if goal.outline else None
    if rest and (wanted > rest.routes.taken(len(wanted))).any():
        rest = None
    own = [search.judged(np.zeros(1, np.intp), rest)] if rest else []
    if own and (is_staying or (own[0].chance[0] > _NEARLY_SURE and not start.pools.any())):
        return [Choice(replace(goal, outline=packed.outline_of(own[0].outlines)), own[0])]
    aims = Aims(np.zeros(1, np.intp), wanted, wanted.sum(axis=0), np.array([goal.advised in _HOPES]))
    tried, routes = search.routes(aims, chooser.breadth)
    found = [search.options(tried, routes)] if len(tried.position) else []
    if not (options := [*own, *found]):
        return []
    longest = max(len(each.outlines.routes.source) for each in options)
    every = Options.joined(
        [replace(e, outlines=replace(e.outlines, routes=e.outlines.routes.padded(longest))) for e in options]
    )
    least = max(float(own[0].chance[0]) - _AS_LIKELY, 0) if own else float(every.chance.max()) - 0.05
    best = chooser.refined(search, every.only((every.chance >= least).nonzero()[0]), 1, least)
    picked = [best.only(best.standings[0].argmax(keepdims=True))] if len(best) else []
    return [Choice(replace(goal, outline=packed.outline_of(each.outlines)), each) for each in (*picked, *own)]
