from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine import load_rules, route_odds, war_odds
from risk_desktop.engine.planner import search
from risk_desktop.engine.planner.advice import best_move_in, next_move
from risk_desktop.engine.planner.outlines.annealing import Annealing
from risk_desktop.engine.planner.outlines.attempts import first_attempt, outlined_attempts
from risk_desktop.engine.planner.outlines.outline import Costs
from risk_desktop.engine.planner.outlines.scopes import Freedom, first_stages, joined, network_of, scope_of
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.planner.states.layout import Allowance
from risk_desktop.engine.planner.trials import Trials
from risk_desktop.engine.simulate.attacks import simulate_attack
from risk_desktop.engine.work import Progress, finish
from tests import board_twins
from tests.positions import KNOWN, small_positions, typed
from tests.strategies import agrees

SOUTH_AMERICA = "--from centralam=4 northaf=3 --take Venezuela=3 Peru=1 Brazil=4 Argentina=2 --reinforce 8"
NORTH_AMERICA = next(case for case in KNOWN if "Kamchatka=10" in case["args"] and "floor" in case)


def solved(line):
    return finish(best_attack(typed(line)))


def first_plan(position, in_hand=None):
    return next(step for step in best_attack(position, in_hand) if isinstance(step, Plan))


@pytest.fixture
def no_proofs(monkeypatch):
    monkeypatch.setattr(search, "_AT_ONCE", Allowance(0, 0))
    monkeypatch.setattr(search, "_PROOF", Allowance(0, 0))
    monkeypatch.setattr(search, "_USUAL_WORK", 4_000_000)


@pytest.mark.parametrize(
    "case", [case for case in KNOWN if case.get("states", 1e9) < 400_000], ids=lambda case: case["args"]
)
def test_known_positions_are_proven_at_their_best(case):
    plan = solved(case["args"])
    assert plan.proven
    assert plan.chance == pytest.approx(case["best"], abs=1e-10)


@given(small_positions())
def test_no_legal_play_beats_the_plan_and_following_it_gives_its_chance(position):
    plan = finish(best_attack(position))
    kinds = plan.solution.region.rules
    assert plan.proven == (not any(rules.look_first or rules.balanced_blitz for rules in kinds))
    assert sum(plan.placement.values()) == position.reinforcements
    assert board_twins.refereed_chance(plan) == pytest.approx(plan.chance, abs=1e-12)
    assert plan.chance == pytest.approx(board_twins.best_chance(position), abs=1e-9)


@given(small_positions(most_enemies=6), st.sampled_from(Freedom))
def test_a_plan_within_outlines_is_legal_and_has_just_the_chance_that_it_claims(position, freedom):
    region = Region(position)
    if region.any_will_do:
        conquests, placements = outlined_attempts(Costs(region))[0]
        stages = first_attempt(region, conquests, freedom)
    else:
        annealing = Annealing(Costs(region))
        outlines = [finish(annealing.walk(changes))[1] for changes in (0, 30)]
        network = joined(*(network_of(finish(annealing.estimate(outline)).conquests()) for outline in outlines))
        stages, placements = first_stages(region, network, freedom), [outline.placement for outline in outlines]
    trials = Trials(region)
    plan = finish(
        trials.offer(finish(trials.solve(scope_of(region, stages, placements, freedom), Allowance(10**8, 10**8))))
    )
    assert board_twins.refereed_chance(plan) == pytest.approx(plan.chance, abs=1e-12)
    assert agrees(*thrown(plan, 2_000))


def thrown(plan, times):
    won = round(finish(simulate_attack(plan, times, 1)).chance * times)
    return {True: won, False: times - won}, {True: plan.chance, False: 1 - plan.chance}


@given(small_positions(most_enemies=3))
def test_asking_again_after_every_roll_arrives_at_the_chance_that_was_claimed(position):
    plan = finish(best_attack(position))

    @cache
    def chance(now):
        if now.won or (move := next_move(plan, now)) is None:
            return float(now.won)
        war, total = move.war, 0.0
        sent = war.attackers - war.stop.kept
        for (lost, won), share in board_twins.outcomes(war.rules, sent, war.defenders, move.dice).items():
            left, moved = war.attackers - lost, 0
            if won == war.defenders:
                moved = best_move_in(plan, now, move.source, move.target, left, war.rules.may_move_in(left, move.dice))
            total += share * chance(now.after(move.source, move.target, left, war.defenders - won, moved))
        return total

    assert chance(position.placed(plan.placement)) == pytest.approx(plan.chance, abs=1e-9)


@pytest.mark.parametrize("line", [SOUTH_AMERICA, "--from Ukraine=9 Afghanistan=6 --take Ural=10"])
def test_keeping_to_the_next_move_until_it_ends_costs_nothing_that_could_be_seen(line):
    plan = solved(line)
    position, move = plan.position.placed(plan.placement), plan.next

    def rest(later):
        return 1.0 if later.won else finish(best_attack(later)).chance if next_move(plan, later) else 0.0

    states, total = {(move.war.attackers, move.war.defenders): 1.0}, 0.0
    while states:
        attackers, defenders = state = max(states, key=sum)
        chance, dice = states.pop(state), min(move.dice, attackers)
        if not defenders:
            allowed = move.war.rules.may_move_in(attackers, dice)
            total += chance * rest(
                position.after(
                    move.source,
                    move.target,
                    attackers,
                    0,
                    best_move_in(plan, position, move.source, move.target, attackers, allowed),
                )
            )
        elif attackers <= move.war.retreat_at or defenders <= move.look_again_at:
            total += chance * rest(position.after(move.source, move.target, attackers, defenders))
        else:
            for (lost, won), share in board_twins.outcomes(move.war.rules, attackers, defenders, dice).items():
                states[attackers - lost, defenders - won] = (
                    states.get((attackers - lost, defenders - won), 0) + chance * share
                )
    assert plan.chance - 5e-5 <= total <= plan.chance + 1e-9


@given(small_positions())
def test_the_likeliest_course_can_be_played_on_the_board_and_reaches_the_goal(position):
    plan = finish(best_attack(position))
    now = position.placed(plan.placement)
    for step in plan.course:
        assert now.mark(step.source) in now.mine
        assert now.mark(step.target) in now.enemies
        assert step.target in now.map.neighbours[step.source]
        assert 1 <= min(step.move_in, step.left) < step.move_in + step.left <= now.armies(step.source)
        now = now.after(step.source, step.target, step.move_in + step.left - 1, 0, step.move_in)
    assert now.won == (plan.chance > 0) == (plan.next is not None)


def test_the_course_begins_with_a_next_move_that_is_fought_to_the_end():
    plan = solved("--from Brazil=21 Venezuela=3 --take Peru=2 Argentina=3")
    assert (plan.next.war.retreat_at, plan.next.look_again_at) != (0, 0) or plan.course[0].target == plan.next.target


def test_a_move_that_stops_says_what_fighting_it_out_would_give():
    plan = solved("--from Ukraine=9 Afghanistan=6 --take Ural=10")
    helper_first = war_odds(5, 10).outcomes
    plainly = sum(chance * (war_odds(8, left).conquest if left else 1) for _, left, chance in helper_first)
    assert (plan.next.chance, plan.next.fought_out) == pytest.approx((plan.chance, plainly), abs=1e-9)


def test_one_stack_in_a_row_of_territories_is_a_route():
    plan = solved("--from Siam=40 --take India=9 Middle=14 Egypt=6")
    assert plan.chance == pytest.approx(route_odds(39, [9, 14, 6]).conquest, abs=1e-13)


def test_one_balanced_blitz_has_the_chance_of_that_war_and_is_never_called_proven():
    plan = solved("--from Siam=61 --take India=65 --rules global-domination --with balanced-blitz")
    war = war_odds(60, 65, rules=load_rules("global-domination", ["balanced-blitz"]))
    assert (plan.chance, plan.proven) == (pytest.approx(war.conquest, abs=1e-12), False)


def test_a_chance_is_0_or_1_only_where_it_is_certain():
    assert 0 < solved("--from Siam=2 --take India=990").chance < 1e-300
    assert 1 - 1e-12 < solved("--from Siam=990 --take India=1").chance < 1
    assert solved("--from Siam=3 --take India=1 China=1 Ural=1").chance == 0
    assert solved("--from Siam=30 --take India=1 --rules global-domination --with balanced-blitz").chance == 1


@pytest.mark.parametrize("rules", ["", "--rules global-domination --with balanced-blitz"])
def test_a_sure_win_is_taken_plainly_with_full_dice_and_no_detour(rules):
    plan = solved(f"--from Siam=70 --take India=2 Middle=1 --via China=1 {rules}")
    assert (plan.next.dice, plan.next.war.retreat_at, plan.next.look_again_at) == (3, 0, 0)
    assert [(plan.position.name(step.target), step.left) for step in plan.course] == [("India", 1), ("Middle East", 1)]


def test_one_more_reinforcement_buys_what_the_plan_says():
    plan = solved(SOUTH_AMERICA)
    assert plan.one_more == pytest.approx(
        finish(best_attack(replace(plan.position, reinforcements=9))).chance, abs=1e-9
    )


def test_a_stack_has_its_own_modifiers_and_not_those_that_defend_it():
    def chance(line):
        return solved(f"{line} --rules lotr").chance

    assert chance("--from Siam=9:stronghold --take India=5 Middle=2") == chance("--from Siam=9 --take India=5 Middle=2")
    everywhere = chance("--from Siam=9 --take India=5 Middle=2 --with attacking-leader")
    assert chance("--from Siam=9:attacking-leader --take India=5 Middle=2") == everywhere


def test_a_continent_gets_ever_better_plans_the_same_each_time_and_reaches_a_known_one():
    steps = list(best_attack(typed(NORTH_AMERICA["args"])))
    plans = [step for step in steps if isinstance(step, Plan)]
    fractions = [step.fraction for step in steps if isinstance(step, Progress)]
    assert all(a.chance <= b.chance + 1e-9 for a, b in pairwise(plans))
    assert 0 <= fractions[0] <= fractions[-1] < 1
    assert fractions == sorted(fractions)
    assert plans[0].chance < NORTH_AMERICA["floor"] - 1e-6 <= plans[-1].chance
    assert not plans[-1].proven
    assert first_plan(plans[0].position).course == plans[0].course
    assert agrees(*thrown(plans[-1], 100_000))


def test_several_large_stacks_get_a_good_plan_from_the_first():
    plan = first_plan(
        typed(
            "--from Ukraine=40 Alaska=25 Indonesia=30 --reinforce 8 --take Ural=4 Siberia=9 Yakutsk=7 Kamchatka=4 "
            "Irkutsk=9 Mongolia=7 Japan=4 Afghanistan=9 China=7 Middle-East=4 India=9 Siam=7"
        )
    )
    assert plan.chance > 0.85
    assert agrees(*thrown(plan, 20_000))


@pytest.mark.usefixtures("no_proofs")
@pytest.mark.parametrize("case", [KNOWN[index] for index in (3, 4, 12, 22, 23, 26)], ids=lambda case: case["args"])
def test_outlines_alone_come_near_the_best_play(case):
    plan = solved(case["args"])
    assert not plan.proven
    assert case["best"] - 0.02 < plan.chance < case["best"] + 1e-9


@pytest.mark.usefixtures("no_proofs")
@pytest.mark.parametrize("goal", ["", "--any"])
def test_a_territory_too_far_for_the_three_who_may_move_in_has_no_plan(goal):
    plan = solved(
        f"--from Siam=50 --via India=1 Middle=1 Egypt=1 northaf=1 --take Brazil=1 --rules teg --map classic {goal}"
    )
    assert (plan.chance, plan.next, plan.course) == (0, None, ())


def test_going_on_is_never_worse_than_the_rest_of_the_plan_in_hand(request):
    plan = solved(SOUTH_AMERICA)
    later = plan.position.placed(plan.placement).after(plan.next.source, plan.next.target, 8, 3)
    best = finish(best_attack(later)).chance
    request.getfixturevalue("no_proofs")
    assert first_plan(later, plan).chance == pytest.approx(best, abs=1e-12)
    assert finish(best_attack(later, plan)).chance == pytest.approx(best, abs=1e-12)


def test_a_plan_in_hand_says_nothing_of_another_question():
    plan = solved("--from Siam=9 --take India=5 --rules lotr")
    for other in ("--take India=6", "--take India=5:stronghold", "--take China=5", "--take India=5 China=1"):
        assert next_move(plan, typed(f"--from Siam=9 {other} --rules lotr")) is None
    assert next_move(plan, typed("--from Siam=7 --take India=2 --rules lotr")).war.attackers == 6


def test_a_simulation_counts_the_territories_that_fell_and_the_armies_left():
    plan = solved("--from Siam=12 --take India=4 Middle=3")
    run, first = finish(simulate_attack(plan, 50_000, 3)), war_odds(11, 4)
    assert run.fell == finish(simulate_attack(plan, 50_000, 3)).fell
    assert run.fell == pytest.approx([1 - first.conquest, first.conquest - plan.chance, plan.chance], abs=0.008)
    assert run.armies.mean[:2] == pytest.approx([12, 1 + first.survivors], abs=0.05)
