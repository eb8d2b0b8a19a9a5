from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from risk_desktop.engine import InputError, limits
from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.game import real_dice
from risk_desktop.report import grammar
from risk_desktop.report.route_grammar import route, route_text
from tests.strategies import SHIPPED, house_rules

EDITION = find_edition("global-domination")
CLASSIC = SHIPPED["classic"]
noise = st.text("0123456789 ,.:;%-+_v/\u00b2\u0663\u00a0\n", max_size=20) | st.text(max_size=12)
many = settings(max_examples=max(400, settings().max_examples))


@pytest.mark.parametrize(
    ("text", "group"),
    [("1,000", ","), ("1.000", "."), ("1\u202f000", "\u202f"), ("1 000", "\u202f"), ("1'000", "\u2019")],
)
def test_a_thousand(text, group):
    assert grammar.whole(text, limits.WARS, group) == 1000


@pytest.mark.parametrize(
    ("text", "group"), [("1.000", ","), ("1,000", "."), ("1.5", "."), ("0,500", ","), ("1e3", ",")]
)
def test_a_fraction_is_never_taken_for_thousands(text, group):
    with pytest.raises(InputError):
        grammar.whole(text, limits.WARS, group)


@pytest.mark.parametrize(
    "text", ["3 1 4:capital,wall", " 3, 1, 4:Capital,WALL ", "3,1,4:capital,wall", "3;1;4:capital,wall,"]
)
def test_a_route(text):
    assert route_text(route(text, EDITION).steps) == "3 1 4:capital,wall"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("3,1", "3 1"),
        ("10,10,100", "10 10 100"),
        ("10,100", "10 100"),
        ("1,2,,5", "1 2 5"),
        ("[3,2,1]", "3 2 1"),
        ("(3, 2) -> 1", "3 2 1"),
        ("1x10", "1 1 1 1 1 1 1 1 1 1"),
        ("5, 2 x 2:wall", "5 2:wall 2:wall"),
        ("3: 4 : wall", "3 4:wall"),
        ("4:capital,3", "4:capital 3"),
        ("1,000 10,000 2_000", "1000 10000 2000"),
        ("3 Brazil, 2 North Africa", "Brazil 3, North Africa 2"),
        ("Brazil 3 leave 3, Peru 2", "Brazil 3 leave 3, Peru 2"),
        ("3:wall, Leaving 2 4", "3:wall leave 2, 4"),
        ("3\u00a01", "3 1"),
        ("Brazil 3, Peru 2", "Brazil 3, Peru 2"),
        ("North Africa: 3 Per\u00fa=2:Wall", "North Africa 3, Per\u00fa 2:wall"),
        ("Brazil 3; Peru 2; 1", "Brazil 3, Peru 2, 1"),
    ],
)
def test_a_route_as_players_write_it(text, read):
    typed = route(text, EDITION)
    assert (route_text(typed.steps), typed.note) == (read, "")


def test_a_comma_that_could_part_two_territories_means_thousands_and_says_so():
    typed = route("3 1,100", EDITION)
    assert route_text(typed.steps) == "3 1100"
    assert typed.note == "1,100 is read as one territory of 1100. For two, write 1 100."
    assert route_text(route("1,100 1.100", EDITION, ".").steps) == "1 100 1100"


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("3 five 4", '"five" is not a number'),
        ("Brazil 3, Peru", '"Peru" has no number'),
        ("3 capital", '"capital" is a modifier. Join it'),
        ("3:capitol", '"capitol" is not a modifier'),
        ("3 1.5", 'Defenders cannot be "1.5"'),
        ("3,0,1", "Defenders cannot be 0"),
        ("1x500", "territories cannot be 500"),
    ],
)
def test_a_refused_route_blames_the_right_word(text, blamed):
    with pytest.raises(InputError, match=blamed):
        route(text, EDITION)


@pytest.mark.parametrize("text", ["10v5", "10 v 5", "10 vs 5", "10 VS. 5", "10 versus 5", " 10 5 ", "10 v5"])
def test_two_sides(text):
    assert (
        grammar.versus(text, limits.WARS, limits.WARS)
        == grammar.versus(text.split(), limits.WARS, limits.WARS)
        == (10, 5)
    )


@pytest.mark.parametrize("text", ["80", "80%", "80 %", "0.8", "0,8", ".8", "80,0"])
def test_a_chance(text):
    assert grammar.chance(text) == 0.8


@pytest.mark.parametrize(
    "text", ["641 54", "64154", "6 4 1 5 4", "6 4 1 v 5 4", "641-54", " 6,4,1 / 5,4 ", "641 VS 54"]
)
def test_real_dice(text):
    assert real_dice.read(text, CLASSIC, (3, 2)) == ([6, 4, 1], [5, 4])


@pytest.mark.parametrize(
    ("text", "rules", "told"),
    [
        ("6421 54", "classic", "attacker may throw 3 dice, not 4"),
        ("641 543", "classic", "defender may throw 2 dice, not 3"),
        ("741 54", "classic", "cannot have thrown 7. That die shows 1 to 6"),
        ("641 50", "classic", "cannot have thrown 0"),
        ("871 54", "2210 attacking-commander", "cannot have thrown 7"),
        ("six", "classic", "is not a roll"),
    ],
)
def test_wrong_real_dice_are_pointed_out(text, rules, told):
    with pytest.raises(InputError, match=told):
        real_dice.read(text, SHIPPED[rules], (3, 2))


def value_or_message(read, *arguments):
    try:
        return read(*arguments)
    except InputError as error:
        message = str(error)
    assert message.isprintable()
    assert len(message) < 300
    return None


@many
@given(st.lists(noise | st.sampled_from([":capital", ":wall,wall", "3 ", "1,000"])).map("".join))
def test_any_text_gives_a_route_or_one_clear_line(text):
    if (read := value_or_message(route, text, EDITION)) is not None:
        again = route(route_text(read.steps), EDITION).steps
        assert [replace(step, name="") for step in again] == [replace(step, name="") for step in read.steps]


@many
@given(noise)
def test_any_text_gives_a_number_or_one_clear_line(text):
    assert 0 <= (value_or_message(grammar.chance, text) or 0) <= 1
    assert 1 <= (value_or_message(grammar.whole, text, limits.WARS) or 1) <= limits.WARS.most


@many
@given(noise | st.text("123456 ", min_size=2, max_size=7), house_rules())
def test_any_text_gives_possible_dice_or_one_clear_line(text, rules):
    if faces := value_or_message(real_dice.read, text, rules, (2, 2)):
        assert 1 <= len(faces[0]) <= 2
        assert all(1 <= face <= max(rules.attack.faces_of(2)) for face in faces[0])
