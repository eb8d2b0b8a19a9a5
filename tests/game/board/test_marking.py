from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.planner.position import Goal, Role
from risk_desktop.engine.rules.editions import editions
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Stance, Turn

MAP = classic_map()
CONTINENTS = [continent.name for continent in MAP.continents]
EDITIONS = {edition.name: edition for edition in editions()}


@pytest.fixture
def marking():
    return Marking(Turn(MAP))


def pick(marking, *names):
    for name in names:
        if name in CONTINENTS:
            marking.pick_continent(CONTINENTS.index(name))
        else:
            marking.pick(MAP.territories.index(name))


def marked(marking, role):
    return {MAP.territories[mark.territory]: mark.armies for mark in marking.turn.marks if mark.role is role}


def test_the_first_mark_is_mine_and_later_ones_are_wanted_with_one_defender(marking):
    pick(marking, "Brazil", "Peru", "Brazil")
    marking.set_armies(9)
    assert (marked(marking, Role.MINE), marked(marking, Role.WANTED)) == ({"Brazil": 9}, {"Peru": 1})


def test_a_continent_is_wanted_but_for_what_is_mine_and_keeps_the_armies_that_were_typed(marking):
    pick(marking, "Brazil", "Peru")
    marking.set_armies(4)
    marking.set_role(Role.IN_THE_WAY)
    pick(marking, "South America")
    assert marked(marking, Role.WANTED) == {"Venezuela": 1, "Peru": 4, "Argentina": 1}
    assert marked(marking, Role.MINE) == {"Brazil": 1}


def test_holding_a_continent_marks_its_borders_as_mine(marking):
    marking.set_stance(Stance.HOLD)
    pick(marking, "North America")
    assert set(marked(marking, Role.MINE)) == {"Alaska", "Greenland", "Central America"}


def test_a_number_typed_digit_by_digit_is_undone_at_once(marking):
    pick(marking, "Brazil")
    for armies in (2, 25, 250):
        marking.set_armies(armies)
    pick(marking, "Peru")
    marking.set_armies(3)
    for left in ({"Peru": 1}, {}):
        marking.undo()
        assert marked(marking, Role.WANTED) == left
    assert marked(marking, Role.MINE) == {"Brazil": 250}
    marking.undo()
    assert marked(marking, Role.MINE) == {"Brazil": 1}


def test_too_many_marks_are_refused_and_change_nothing(marking):
    pick(marking, "Brazil", "Asia", "Europe")
    before = marking.turn
    with pytest.raises(InputError, match="mark at most 22"):
        pick(marking, "Africa")
    assert marking.turn is before
    with pytest.raises(InputError, match=r"19 marked territories defend: remove marks until 16 are left"):
        before.position(EDITIONS["classic"])


def test_a_modifier_counts_only_under_its_edition_and_on_its_side(marking):
    pick(marking, "Brazil", "Peru")
    marking.set_modifiers(("capital", "zombie-attacker"), ("balanced-blitz",))
    turn, video_game = marking.turn, EDITIONS["global-domination"]
    assert turn.position(video_game).marks[1].modifiers == ("capital",)
    assert turn.position(video_game).modifiers == ("balanced-blitz",)
    assert replace(turn, stance=Stance.HOLD).position(video_game).marks[1].modifiers == ("zombie-attacker",)
    assert turn.position(EDITIONS["classic"]).modifiers_between(*turn.territories(*Role)) == ()


ACTIONS = st.one_of(
    st.tuples(st.just(Marking.pick), st.integers(5, 14)),
    st.tuples(st.just(Marking.pick_continent), st.integers(0, 1)),
    st.tuples(st.just(Marking.set_role), st.sampled_from(Role)),
    st.tuples(st.just(Marking.set_stance), st.sampled_from(Stance)),
    st.tuples(st.just(Marking.set_goal), st.sampled_from(Goal)),
    st.tuples(st.sampled_from([Marking.set_armies, Marking.set_reinforcements]), st.integers(1, 9)),
    st.tuples(st.sampled_from([Marking.remove, Marking.clear, Marking.select_next])),
)


@given(st.lists(ACTIONS, max_size=30))
def test_undo_goes_back_through_earlier_turns_to_the_empty_map(actions):
    marking = Marking(Turn(MAP))
    seen = [marking.turn]
    for action, *arguments in actions:
        action(marking, *arguments)
        seen.append(marking.turn)
        assert marking.selected is None or marking.mark
    while marking.can_undo:
        marking.undo()
        while seen.pop() != marking.turn:
            pass
        assert marking.selected is None or marking.mark
    assert marking.turn == Turn(MAP)
