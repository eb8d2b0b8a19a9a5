"""A plan fought at the table, with no window: the search is run to its end after every change of the marks."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.planner.position import Goal, Mark, Role
from risk_desktop.engine.planner.search import best_attack
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.stop_rules import NEVER
from risk_desktop.engine.work import finish
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.marks.guide import PlanGuide
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Turn
from risk_desktop.game.table import Action, Table, new_game

MAP = classic_map()
EDITIONS = {edition.name: edition for edition in editions()}


def turn_of(mine, wanted, reinforcements=0, **more):
    roles = (Role.MINE, mine), (Role.WANTED, wanted)
    marks = [Mark(MAP.territories.index(name), role, armies) for role, each in roles for name, armies in each.items()]
    return Turn(MAP, tuple(marks), reinforcements, **more)


class Fighting:
    def __init__(self, turn, rules="classic", seed=1):
        self.edition, self.marking = EDITIONS[rules], Marking(turn)
        self.table = Table(self.edition)
        self.guide = PlanGuide(self.marking, self.table)
        self.table.open(replace(new_game(self.edition), dice=GameDice(seed)))
        self.table.attach(self.guide)
        self.search()

    def search(self):
        turn = self.marking.turn
        try:
            plan = None if turn.won else finish(best_attack(turn.position(self.edition), self.guide.in_hand))
        except InputError:
            plan = None
        self.guide.take(plan, searching=False)

    def begin(self, attack=None):
        self.table.begin(self.guide.set_up(self.guide.plan, attack and tuple(map(MAP.territories.index, attack))))

    def throw(self, action=Action.BLITZ, faces=""):
        self.table.play(finish(self.table.throw(action, faces=faces)))
        self.search()

    def real(self, *rolls):
        self.table.use_real_dice(True)
        for faces in rolls:
            self.throw(Action.REAL_ROLL, faces)

    @property
    def armies(self):
        return {MAP.territories[mark.territory]: mark.armies for mark in self.marking.turn.marks}


def test_the_map_changes_with_the_first_roll_and_undo_takes_the_placing_back_too():
    fighting = Fighting(start := turn_of({"Ukraine": 3}, {"Ural": 4}, 5))
    fighting.begin()
    assert (fighting.table.battle.start, fighting.table.battle.territories) == ((7, 4), ("Ukraine", "Ural"))
    assert fighting.marking.turn.marks == start.marks
    fighting.real("641 55")
    assert (fighting.armies, fighting.marking.turn.reinforcements) == ({"Ukraine": 7, "Ural": 3}, 0)
    fighting.table.undo()
    assert replace(fighting.marking.turn, fights=()) == start


def test_at_a_fork_the_table_offers_a_split_and_the_map_follows_the_players_own_number():
    fighting = Fighting(turn_of({"Brazil": 13}, {"North Africa": 1, "Egypt": 3, "Argentina": 3}))
    fighting.begin(("Brazil", "North Africa"))
    fighting.real("666 1")
    battle = fighting.table.battle
    assert battle.may_move_in[0] < battle.moved_in < battle.may_move_in[-1]
    assert fighting.armies["North Africa"] == battle.moved_in
    offered = fighting.guide.plan.chance
    for number in battle.may_move_in:
        fighting.table.move_in(number)
        fighting.search()
        assert (fighting.armies["Brazil"], fighting.armies["North Africa"]) == (13 - number, number)
        assert (fighting.guide.plan.chance if fighting.guide.plan else 0) <= offered + 1e-12


def test_a_battle_gets_the_modifiers_of_its_territories_and_the_stop_of_its_plan():
    turn = turn_of({"Ukraine": 9, "Afghanistan": 6}, {"Ural": 10})
    fighting = Fighting(turn.with_marks([replace(turn.marks[2], modifiers=("stronghold",))]), "lotr")
    fighting.begin()
    terms = fighting.table.battle.terms
    assert terms.modifiers == ("stronghold",)
    assert terms.stop == fighting.guide.plan.next.war.stop != NEVER


def test_next_goes_on_with_the_plan_in_hand_while_the_search_has_nothing_yet():
    fighting = Fighting(turn_of({"Siam": 9}, {"Indonesia": 1, "New Guinea": 2}))
    fighting.begin()
    fighting.table.use_real_dice(True)
    fighting.table.play(finish(fighting.table.throw(Action.REAL_ROLL, faces="666 1")))
    fighting.guide.take(None, searching=True)
    fighting.table.next_territory()
    assert (fighting.table.battle.territories, fighting.table.battle.start) == (("Indonesia", "New Guinea"), (7, 2))


def test_the_plan_ends_once_any_one_has_fallen_and_the_player_may_still_attack_on():
    fighting = Fighting(turn_of({"Ukraine": 9}, {"Ural": 1, "Scandinavia": 8}, goal=Goal.ANY))
    fighting.begin()
    fighting.real("666 1")
    with pytest.raises(InputError, match="The plan is done"):
        fighting.table.next_territory()
    fighting.table.next_territory()
    assert (fighting.table.battle.territories[0], fighting.table.battle.tag) == ("Ural", "")


def test_marks_made_between_rolls_stay_and_a_new_game_leaves_the_map_alone():
    fighting = Fighting(turn_of({"Ukraine": 9}, {"Ural": 5}))
    fighting.begin()
    fighting.real("666 11")
    fighting.marking.pick(MAP.territories.index("Siberia"))
    fighting.real("111 66")
    fighting.table.open(new_game(fighting.edition))
    assert fighting.armies == {"Ukraine": 7, "Ural": 3, "Siberia": 1}


def test_a_cleared_map_is_left_alone_by_the_table_until_the_clearing_is_undone():
    fighting = Fighting(turn_of({"Ukraine": 9}, {"Ural": 5}))
    fighting.begin()
    fighting.real("666 11")
    fighting.marking.clear()
    fighting.real("666 11")
    assert fighting.armies == {}
    fighting.marking.undo()
    fighting.real("111 6")
    assert fighting.armies == {"Ukraine": 8, "Ural": 1}


@settings(max_examples=12)
@given(st.integers(0, 1_000), st.sampled_from(["classic", "teg", "war-brazil", "risiko", "matched"]))
def test_blitz_and_next_lose_on_the_map_what_the_dice_cost_and_undo_goes_back_to_the_start(seed, rules):
    start = turn_of({"Central America": 5, "North Africa": 6}, {"Venezuela": 2, "Brazil": 2, "Peru": 1}, 3)
    fighting = Fighting(start, rules, seed)
    table = fighting.table
    fighting.begin()
    fighting.throw()
    while fighting.guide.plan and fighting.guide.plan.next:
        table.next_territory()
        fighting.throw()
    lost = sum(sum(battle.start) - sum(battle.armies) for battle in table.game.battles if battle.moves)
    assert sum(fighting.armies.values()) == 16 + 3 - lost
    while Action.UNDO in table.legal:
        table.undo()
    assert replace(fighting.marking.turn, fights=()) == start
