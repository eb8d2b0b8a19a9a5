import codecs
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from risk_desktop.engine import InputError, load_rules
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.file_format import edition_document, parse_edition, read_edition
from risk_desktop.engine.rules.missions import Card
from risk_desktop.engine.rules.rules import Rules, Side
from risk_desktop.engine.rules.turn_rules import FixedSets, TurnRules

SAMPLE = Path(__file__).parents[2] / "samples" / "house-rules-1.toml"
TEXT = SAMPLE.read_text("utf-8")
DEEP = ("[{" + "a." * 450 + "a = [\n") * 20 + "]}]" * 20  # thousands of levels, in few brackets


def test_format_1_opens_whole():
    edition = read_edition(SAMPLE)
    assert edition.title == "Café rules"
    assert edition.rules == Rules(Side(3, 8, -1), Side(3, 6, 0, 1), "attacker", "matched", keep_within_faces=True)
    with_castles = replace(edition.rules, defence=Side(5, 6, 0, 1, (10, 10)), ties="defender")
    assert edition.rules_with(["castle", "Castle"]) == with_castles


@pytest.mark.parametrize(
    "edition",
    [*editions(), *map(read_edition, sorted(SAMPLE.parent.glob("house-rules-*.toml")))],
    ids=lambda edition: edition.name,
)
def test_what_is_written_reads_back(edition):
    written = tomli_w.dumps(edition_document(edition)).encode()
    assert replace(parse_edition(written, edition.name), rank=edition.rank) == edition


AS_PEOPLE_SAVE_IT = {
    "BOM": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "Windows-1252": TEXT.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", TEXT).encode(),
    "letter case": TEXT.replace("ties", "Ties").replace("[attack]", "[ATTACK]").replace("true", "TRUE").encode(),
    "value case": TEXT.replace('"matched"', '" Matched "').replace("castle]", "Castle]").encode(),
    "stray spaces": TEXT.replace(" = ", "\u00a0=\t").replace("\n", " \u00a0\n  ").encode(),
    "numbers in quotes": TEXT.replace("= 3", '= " 3"').replace("= 1\n", '= "+1"\n').replace("= 8", "= 8.0").encode(),
    "words without quotes": TEXT.replace('"attacker"', "attacker").replace("false", "no").encode(),
    "curly quotes": TEXT.replace('"matched"', "\u201cmatched\u201d").encode(),
    "copied from the manual": f"```toml\n{TEXT}\n```".encode(),
    "other spellings": TEXT.replace("[defence]", "[Defense]").replace("every_bonus", "every bonus").encode(),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert parse_edition(AS_PEOPLE_SAVE_IT[way], "x") == parse_edition(TEXT.encode(), "x")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("format = 1\n[attack]\ndices = 3", '"attack.dices" is not a known key. Did you mean dice?'),
        ("format = 1\n[attack]\ndice = 6", "attack.dice cannot be 6. Use a whole number from 1 to 5"),
        ("format = 1\n[defence]\nfaces = 2.5", "defence.faces cannot be"),
        ("format = 1\n[defence]\nfaces = true", "defence.faces cannot be"),
        ('format = 1\nties = "nobody"', 'ties cannot be "nobody". Use one of "attacker", "defender"'),
        ("format = 5\nnew = 1", "format is 5, and this version reads up to 4. Update"),
        ("", "Begin the file with the line format = 4"),
        ("format = 1\nattack = 3", "Write it as a section, [attack]"),
        ("format = 1\nties = attacker\nTies = defender", "given twice"),
        ('format = 1\nname = "open', "Line 2"),
        ("format = 1\ndefender_throws = look-first\n[defence]\ndice = 3", "Set the defence dice to 2"),
        ("format = 1\n" + "# padding\n" * 7_000, "larger than 64 KiB"),
        ("a." * 20_000 + "a = 1", "longer than 1,000 characters"),
        ("a = " + "[\n" * 20_000, "nested too deeply"),
        ('format = 1\n[modifiers."a,b"]', "cannot name a modifier"),
        ("format = 3\nset_values = []", "List at least one number"),
        ("format = 3\nset_values = [4, -6]", "set_values cannot be -6"),
        ("format = 3\nset_values = [[4]]", "set_values cannot be"),
        ("format = 3\nfixed_sets.cannon = 4", '"fixed_sets.cannon" is not a known key'),
        ("format = 3\nboard = moon", 'Use one of "classic", "risiko", "teg", "war-brazil", "other"'),
        *((f"format = 3\n{key} = {DEEP}", f"{key} cannot be") for key in ("name", "ties", "rank", "seat_bonus")),
        (f"format = 3\nattack = {DEEP}", "attack cannot be"),
        (f"format = {DEEP}", "format cannot be"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_gets_one_line_with_the_file_the_key_and_the_fix(tmp_path, text, told):
    (path := tmp_path / "ours.toml").write_text(text)
    with pytest.raises(InputError) as refusal:
        load_rules(path)
    assert told in str(refusal.value)
    assert "ours.toml" in str(refusal.value)
    assert "\n" not in str(refusal.value)


PIECES = [*TEXT.split("\n"), "[", "]", "{", "}", "=", '"', "'''", "\\u0000", ".", "\n", "nan", "9" * 900, "2026-12-25"]


@settings(max_examples=max(400, settings().max_examples))
@given(
    st.one_of(
        st.binary(max_size=200),
        st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map(
            lambda lines: "\n".join(["format = 1", *lines]).encode()
        ),
        st.tuples(st.integers(0, len(TEXT)), st.integers(0, 12), st.sampled_from(PIECES) | st.text(max_size=5)).map(
            lambda cut: (TEXT[: cut[0]] + cut[2] + TEXT[cut[0] + cut[1] :]).encode()
        ),
    )
)
def test_any_bytes_give_rules_or_one_clear_line(data):
    try:
        answer = parse_edition(data, "x").rules
    except InputError as error:
        answer = str(error)
    assert isinstance(answer, Rules) or (answer.isprintable() and len(answer) < 400)


def test_modifiers_that_make_no_sense_are_explained():
    with pytest.raises(InputError, match=r'"capital" is not a modifier of the "Legacy" rules\. Use one of bunker'):
        load_rules("legacy", ["capital"])
    with pytest.raises(InputError, match=r"given 2 times\. Give it once"):
        load_rules("legacy", ["bunker", "bunker"])


def test_format_2_opens_whole():
    edition = read_edition(SAMPLE.with_name("house-rules-2.toml"))
    assert (edition.title, edition.turn.territories_an_army, edition.board) == ("Sábado", 2, "")
    assert edition.rules_with(["fort"]) == Rules(Side(4), Side(2, 6, 1), move_in="one-to-dice")
    assert [list(edition.rules.may_move_in(9, dice)) for dice in (1, 4)] == [[1], [1, 2, 3, 4]]


def test_format_3_opens_whole():
    edition = read_edition(SAMPLE.with_name("house-rules-3.toml"))
    assert (edition.board, edition.rules.leave_on_border) == ("teg", 3)
    with_bear = edition.rules_with(["bear"])
    assert (with_bear.attack, with_bear.defence) == (
        Side(3, lowest_bonus=1, bonus_dice=2, rerolls_ones=True, needs_spare_army=True),
        Side(2, lowest_bonus=-1, bonus_dice=1, rerolls_ones=True, needs_spare_army=True),
    )
    assert edition.turn == TurnRules(
        starting_armies=(50, 45),
        added_armies=(2,),
        starts_with_income=True,
        neutral_armies=30,
        deals_half_a_continent=True,
        seat_bonus=((0, 2), (0, 1, 3)),
        territories_an_army=4,
        least_income=2,
        first_round_income=False,
        bonus_stays_in_continent=True,
        most_armies=200,
        cards="fixed",
        set_values=(5, 10),
        set_step=1,
        sets_counted_per_player=True,
        fixed_sets=FixedSets(3, 5, 7, 9, 11),
        must_trade_at=6,
        two_conquests_after_sets=2,
        fortify="connected",
        several_fortifying_moves=True,
    )


@pytest.mark.parametrize("written", ["[4, 7, 10]", "4, 7, 10", "4 7 10  # sets", '"4; 7; 10"', '["4", 7.0, 10,]'])
def test_a_list_is_read_with_or_without_its_brackets(written):
    turn = parse_edition(f"format = 3\nset_values = {written}\nseat_bonus = {written}".encode(), "x").turn
    assert (turn.set_values, turn.seat_bonus) == ((4, 7, 10), ((4, 7, 10),))


def test_format_4_opens_whole():
    edition = read_edition(SAMPLE.with_name("house-rules-4.toml"))
    assert edition.missions == (
        Card(("Australia",), within=(("Europe", 2),), listed=("Japan", "Madagascar"), name="Islands"),
    )
    assert edition.turn == TurnRules(
        win="missions",
        lost_target="win",
        must_trade_at=4,
        must_trade="before-drawing",
        trades_after_elimination=False,
        cards_after_elimination=6,
        most_cards=8,
    )
