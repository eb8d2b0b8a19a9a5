from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine import InputError, load_rules, war_odds
from risk_desktop.engine.exact.roll import loss_chances
from risk_desktop.engine.rules.rules import USUAL
from risk_desktop.engine.work import finish
from risk_desktop.report import table as report
from risk_desktop.table.game import Game
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.luck import Luck, Record, luck_of
from risk_desktop.table.move import ALL_DICE
from tests import twins
from tests.strategies import SHIPPED, agrees, house_rules
from tests.table.playing import blitz, game_of, real, roll

LOOK_FIRST = SHIPPED["look-first"]
BLITZ = load_rules("global-domination", ["balanced-blitz"])


def test_the_tape_is_fair_and_no_two_games_share_it():
    attack, defence = GameDice(1).faces(SHIPPED["2210 space-station"], 0, 100_000, (3, 2))
    pairs = Counter(zip(attack[:, 0].tolist(), defence[:, 0].tolist(), strict=True))
    assert agrees(pairs, dict.fromkeys(product(range(1, 7), range(1, 9)), 1 / 48))
    assert Game().tape != Game().tape


@given(house_rules(), st.integers(1, 30), st.integers(1, 30), st.integers(0, 99))
def test_a_blitz_is_the_same_as_rolling_one_by_one_and_each_roll_is_judged_rightly(rules, attackers, defenders, seed):
    stepped, blitzed = game_of(attackers, defenders, seed), game_of(attackers, defenders, seed)
    while not stepped.battle.is_over(rules):
        move = roll(stepped, rules)
        faces = [[die.face for die in side] for side in (move.throw(0).attack, move.throw(0).defence)]
        assert tuple(np.subtract(move.before, move.after)) == twins.losses(rules, *faces)
    assert blitz(blitzed, rules).record == b"".join(move.record for move in stepped.moves)


@pytest.mark.parametrize("rules", [USUAL, BLITZ])
def test_blitzes_agree_with_the_exact_odds(rules):
    endings = Counter(blitz(game_of(4, 3, seed), rules).after for seed in range(1_500))
    assert agrees(endings, {(a, d): p for a, d, p in war_odds(4, 3, rules=rules).outcomes})


def test_a_blitz_stops_at_the_retreat_limit():
    assert blitz(game_of(30, 300), retreat_at=10).after[0] in (9, 10)


def test_fewer_dice_only_where_the_rules_allow():
    def dice(rules, asked):
        return game_of(9, 9).turn(SHIPPED[rules], "").dice(asked)

    assert [dice("classic", (1, 5)), dice("classic", (5, 1)), dice("matched", (1, 5))] == [(1, 2), (3, 1), (1, 1)]
    assert dice("risiko-tournament", (1, 5)) == (3, 3)


@pytest.mark.parametrize("rules", [USUAL, LOOK_FIRST])
def test_undone_throws_come_back_whatever_is_tried(rules):
    game = game_of(30, 25)
    first = roll(game, rules, (2, 1))
    game.undo()
    assert roll(game, rules).record == first.record  # even when all dice are asked for
    whole_way = blitz(game, rules)
    game.undo()
    assert roll(game, rules, (1, 1)).record + blitz(game, rules).record == whole_way.record
    for _ in range(3):
        game.undo()
    game.begin((31, 25))
    assert blitz(game, rules).record.startswith(first.record)


def test_undone_rolls_stay_in_the_log_and_leave_luck():
    game = game_of(10, 10)
    real(game, "666 11")
    before = game.accounts["Attacker"].record
    real(game, "111 66")
    game.undo()
    assert (game.battle.armies, game.accounts["Attacker"].record) == ((10, 8), before)
    assert [(row[3], row[7]) for row in report.log_sheet(game)] == [
        ("6 6 6", "real dice"),
        ("1 1 1", "undone, real dice"),
    ]


def test_undo_returns_from_a_battle_that_was_set_up_by_a_slip():
    game = game_of(10, 10)
    real(game, "666 11")
    game.begin((11, 10))
    game.undo()
    assert game.battle.armies == (10, 8)


def test_an_attack_that_has_been_seen_cannot_be_taken_back_or_changed():
    game = game_of(9, 9)
    roll(game, LOOK_FIRST)
    game.look(2)
    seen = finish(game.turn(LOOK_FIRST, "").sighting())
    assert not game.can_undo
    throw = roll(game, LOOK_FIRST).throw(0)
    assert (throw.attack, len(throw.defence)) == (seen.attack, seen.best)


def test_what_to_do_on_the_board():
    game = game_of(9, 2)
    real(game, "111 66")
    real(game, "66 11", asked=(2, 2))
    assert report.on_the_board(game.battle) == "Remove 2 attackers. Move in at least 2."
    game.begin((9, 5))
    real(game, "611 55")
    game.add(game.turn(USUAL, "").retreat())
    assert report.outcome(game.battle) == "Retreated at 8 v 4"
    assert report.on_the_board(game.battle) == "Remove 1 attacker and 1 defender."


def test_luck_follows_the_players_across_battles_and_sides():
    game = game_of(9, 9)
    real(game, "111 66")
    game.rename(("North", "South"))
    game.begin((9, 9))
    game.rename(("south", "NORTH"))
    real(game, "666 11")
    north = finish(luck_of(game.accounts["North"].record))
    assert list(game.accounts) == ["North", "South"]
    assert (north.record.armies, north.rarity) == pytest.approx((-2, 2275 * 2890 / 7776**2))
    assert report.luck_sentence("North", north) == "North: 2.0 armies worse than average; 1 in 9 is this unlucky."
    with pytest.raises(InputError, match="both sides"):
        game.rename(("North", "north"))


def test_rarity_matches_listing_every_way_the_rolls_could_go():
    kinds = [loss_chances(USUAL, 3, 2)] * 3 + [loss_chances(USUAL, 2, 1)] * 2
    ways = [(sum(lost for lost, _ in way), np.prod([p for _, p in way])) for way in product(*map(enumerate, kinds))]
    for lost in range(9):
        luck = finish(luck_of(Record(tuple(Counter(kinds).items()), lost)))
        tail = [p for total, p in ways if (total <= lost if luck.record.armies > 0 else total >= lost)]
        assert luck.rarity == pytest.approx(sum(tail))


@pytest.mark.parametrize("rules", [USUAL, LOOK_FIRST])
def test_fair_dice_are_called_unlucky_no_more_often_than_the_figure_says(rules):
    lucks: list[Luck] = []
    for seed in range(600):
        game = game_of(60, 60, seed)
        for _ in range(8):
            roll(game, rules, ALL_DICE)
        lucks.append(finish(luck_of(game.accounts["Attacker"].record)))
    for figure in (0.02, 0.1, 0.3):
        called = sum(luck.record.armies < 0 and luck.rarity <= figure for luck in lucks) / len(lucks)
        assert figure / 8 < called <= figure + 2 * (figure / len(lucks)) ** 0.5


def test_balanced_blitz_has_no_rolls_and_no_luck():
    game = game_of(9, 9)
    with pytest.raises(InputError, match="no single rolls"):
        roll(game, BLITZ)
    blitz(game, BLITZ)
    assert game.battle.is_over(BLITZ)
    assert not game.accounts
