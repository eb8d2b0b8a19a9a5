import hashlib
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine import InputError
from risk_desktop.engine.exact.war import solve_war
from risk_desktop.engine.rules import rules as rules_module
from risk_desktop.engine.rules.rules import USUAL, Rules, Side
from risk_desktop.engine.rules.stop_rules import NEVER, StopKind, StopRule, keep, retreat_at
from risk_desktop.engine.work import finish
from risk_desktop.game import real_dice
from risk_desktop.game.game_dice import GameDice
from risk_desktop.session.session import new_game
from risk_desktop.session.table import Option
from tests import twins
from tests.game.playing import begin, blitz, moves_of, play, real, roll, table_of
from tests.strategies import SHIPPED, agrees, house_rules

BALANCED = "global-domination balanced-blitz"
VARIANTS = Rules(Side(3, bonus_dice=1, rerolls_ones=True), Side(2, lowest_bonus=1, bonus_dice=2, needs_spare_army=True))
STOPS = [NEVER, retreat_at(2), keep(2), StopRule(StopKind.OUTNUMBERED), StopRule(StopKind.BELOW, chance=0.3)]

# What the first release threw for seed 2024: 30 v 25, 400 v 300, then 40 v 60 with a retreat at 10.
RELEASED = {
    "classic": ([(0, 1), (77, 0), (10, 36)], "e21ea9f490b5"),
    "risiko": ([(0, 18), (0, 94), (10, 39)], "1ff726fd94c2"),
    "look-first": ([(0, 1), (40, 0), (10, 29)], "ba63b448cbbc"),
    "risiko-tournament": ([(1, 18), (1, 93), (9, 43)], "e7bfc5500072"),
    "2210 attacking-commander space-station": ([(0, 15), (0, 36), (9, 47)], "d93ff5f59899"),
    "global-domination capital wall": ([(0, 20), (0, 160), (10, 54)], "ad5dedb1d02d"),
    BALANCED: ([(12, 0), (149, 0), (0, 22)], "e3b0c44298fc"),
}


@pytest.mark.parametrize("rules", RELEASED)
def test_a_saved_game_throws_the_dice_that_the_first_release_would_have(rules):
    table, last = table_of(1, 1, seed=2024), NEVER if rules == BALANCED else retreat_at(10)
    wars = [(30, 25, NEVER), (400, 300, NEVER), (40, 60, last)]
    moves = [blitz(begin(table, attackers, defenders, rules, stop=stop)) for attackers, defenders, stop in wars]
    faces = hashlib.sha256(b"".join(move.record for move in moves)).hexdigest()[:12]
    assert ([move.after for move in moves], faces) == RELEASED[rules]


def test_raising_the_limit_on_dice_would_change_no_saved_game(monkeypatch):
    monkeypatch.setattr(rules_module, "MOST_DICE", 8)
    attack, defence = GameDice(2024).faces(Rules(Side(8), Side(2)), 1000, 2, (8, 2))
    assert (attack[:, :3].tolist(), defence.tolist()) == ([[4, 5, 6], [3, 1, 5]], [[4, 1], [1, 2]])
    assert attack[:, 5:].tolist() != attack[:, :3].tolist()


def test_the_dice_are_fair_and_no_two_games_share_them():
    attack, defence = GameDice(1).faces(SHIPPED["2210 space-station"], 0, 100_000, (3, 2))
    pairs = Counter(zip(attack[:, 0].tolist(), defence[:, 0].tolist(), strict=True))
    assert agrees(pairs, dict.fromkeys(product(range(1, 7), range(1, 9)), 1 / 48))
    edition = table_of(1, 1).board.edition
    assert new_game(edition).dice != new_game(edition).dice


_MOST = st.sampled_from([None, None, 1, 2])


@given(
    house_rules(rare_dice=True), st.integers(1, 30), st.integers(1, 30), st.sampled_from(STOPS), st.tuples(_MOST, _MOST)
)
def test_a_blitz_is_the_same_as_rolling_one_by_one_and_each_roll_is_judged_rightly(rules, here, there, stop, dice):
    stepped, blitzed = (table_of(here, there, rules, stop=stop, dice=dice) for _ in range(2))
    while not finish(stepped.game.next_move().is_stopped()):
        move = roll(stepped)
        faces = [[face for face in side if face] for side in move.rows[0, :, 1:].tolist()]
        assert tuple(np.subtract(move.before, move.after)) == twins.losses(rules, *faces)
        if stepped.battle.ended:
            break
    if moves_of(stepped.game):
        assert blitz(blitzed).record == b"".join(move.record for move in moves_of(stepped.game))
        assert blitzed.battle.phase is stepped.battle.phase


@pytest.mark.parametrize(
    ("rules", "terms"),
    [
        *(("classic", {"stop": stop}) for stop in STOPS),
        ("classic", {"dice": (2, 1)}),
        ("look-first", {"stop": keep(2)}),
        ("look-first", {"dice": (2, None)}),
        (VARIANTS, {}),
        (replace(VARIANTS, defender_throws="look-first"), {}),
        (BALANCED, {}),
        (BALANCED, {"stop": keep(2)}),
    ],
)
def test_blitzes_agree_with_the_exact_odds_that_the_table_shows(rules, terms):
    coming = table_of(5, 3, rules, **terms).game.next_move()
    endings = Counter(finish(replace(coming, position=10 * battle).blitz()).after for battle in range(600))
    assert agrees(endings, {(a, d): chance for a, d, chance in finish(solve_war(coming.war)).outcomes})


def test_fewer_dice_only_where_the_rules_allow():
    def dice(rules, asked):
        return table_of(9, 9, rules).game.next_move().dice(asked)

    assert [dice("classic", (1, None)), dice("classic", (None, 1))] == [(1, 2), (3, 1)]
    assert [dice("matched", (1, None)), dice("risiko-tournament", (1, None))] == [(1, 1), (3, 3)]


def test_the_apps_defender_plans_for_the_attack_dice_that_the_odds_are_shown_for():
    coming = table_of(24, 12, "look-first", dice=(2, None)).game.next_move()
    assert finish(solve_war(coming.war)).conquest == pytest.approx(0.6281, abs=5e-5)
    rules, differing = coming.terms.played, 0
    for position in range(200):
        seen = finish(replace(coming, position=position).seen_attack())
        attack = tuple(die.counts for die in seen.dice)
        assert seen.best_answer == twins.best_dice(rules, 24, 12, 0, attack)
        differing += seen.best_answer != twins.best_dice(coming.terms.rules, 24, 12, 0, attack)
    assert differing


class Showing(GameDice):
    """Dice whose attack always shows the faces in `seed`."""

    def faces(self, rules, position, rolls, dice):
        return np.array([self.seed]), None


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize("dice", [(2, None), (1, None), (2, 1)])
def test_the_answers_of_the_apps_defender_come_to_exactly_the_odds_that_are_shown(stop, dice):
    first = table_of(7, 4, "look-first", stop=stop, dice=dice).game.next_move()
    rules = first.terms.rules

    @cache
    def chance(attackers, defenders):
        coming = replace(first, armies=(attackers, defenders))
        if not (attackers and defenders) or finish(coming.is_stopped()):
            return not defenders
        total, attacks = 0, twins.throws(rules, rules.attack, coming.dice(dice)[0])
        for attack, ways in attacks.items():
            looks = coming.must_look_first
            answer = finish(replace(coming, game_dice=Showing(attack)).seen_attack()).best_answer if looks else 1
            for (lost, killed), count in twins.against(rules, attack, answer).items():
                total += ways * count / 6**answer * chance(attackers - lost, defenders - killed)
        return total / attacks.total()

    assert chance(7, 4) == pytest.approx(finish(solve_war(first.war)).conquest, abs=1e-12)


def test_real_bonus_dice_are_all_typed_and_only_those_that_count_must_move_in():
    table = table_of(9, 2, VARIANTS)
    assert table.game.next_move().faces_due == (4, 3)
    for typed, told in (("6521 543", "a 1 is thrown again"), ("6522 54", "at least 3"), ("6522 5432", "3 dice, not 4")):
        with pytest.raises(InputError, match=told):
            real(table, typed)
    assert (real(table, "6522 413").after, real(table, "265 413").asked) == ((9, 1), (2, 1))
    assert table.battle.may_move_in == range(2, 10)


@pytest.mark.parametrize("rules", ["classic", "look-first"])
def test_undone_throws_come_back_whatever_is_tried(rules):
    def throw_at_most(*dice):
        table.set_terms(replace(table.battle.terms, most_dice=dice))

    table = table_of(30, 25, rules, dice=(2, 1))
    first = roll(table)
    table.undo()
    throw_at_most(None, None)
    assert roll(table).record == first.record
    whole_way = blitz(table)
    table.undo()
    throw_at_most(1, 1)
    assert roll(table).record + blitz(table).record == whole_way.record
    for _ in range(3):
        table.undo()
    assert blitz(begin(table, 31, 25, rules)).record.startswith(first.record)


def test_an_attack_that_has_been_seen_cannot_be_taken_back_or_changed():
    table = table_of(9, 9, "look-first")
    roll(table)
    assert table.throw(Option.ROLL) is None
    seen = finish(table.game.next_move().seen_attack())
    for way_out in (table.undo, table.retreat, table.next_turn, lambda: table.use_real_dice(True)):
        with pytest.raises(InputError, match="answers first"):
            way_out()
    other = 3 - seen.best_answer
    throw = play(table, Option.ANSWER, answer=other).throw(0)
    assert (throw.attack, len(throw.defence)) == (seen.dice, other)


@pytest.mark.parametrize(
    "typed",
    [
        "632 43",
        "63243",
        "6 3 2 4 3",
        "6 3 2 v 4 3",
        "6,3,2 4,3",
        "[6, 3, 2] [4, 3]",
        "[[6,3,2],[4,3]]",
        "(6 3 2) vs (4 3)",
    ],
)
def test_real_dice_are_read_however_they_are_written(typed):
    assert real_dice.read(typed, USUAL, (3, 2)) == ([6, 3, 2], [4, 3])


def test_either_side_may_have_thrown_fewer_real_dice():
    assert [real(table_of(9, 9), typed).asked for typed in ("641 5", "64 54", "6415")] == [(3, 1), (2, 2), (3, 1)]


def test_faces_of_two_digits_read_back_as_they_were_tapped():
    rules = Rules(Side(3, 12), Side(2, 12))
    for faces in (([12, 1, 10], [11, 2]), ([11], [12])):
        assert real_dice.read(real_dice.as_typed(faces, rules), rules, (3, 2)) == faces


@pytest.mark.parametrize(
    ("rules", "typed", "told"),
    [
        ("classic", "771 54", "cannot have thrown 7"),
        ("classic", "641 50", "cannot have thrown 0"),
        ("classic", "6412 54", "may throw 3 dice, not 4"),
        ("classic", "641", "defender's dice are missing"),
        ("classic", "6 4 5 4", "where the defence begins"),
        ("classic", "six", "is not a roll"),
        ("matched", "6 54", "never throws more"),
        ("2210 attacking-commander", "871 54", "cannot have thrown 7"),
    ],
)
def test_impossible_real_dice_are_refused_by_their_cause(rules, typed, told):
    with pytest.raises(InputError, match=told):
        real_dice.read(typed, SHIPPED[rules], (3, 2))
