"""Trouble with the log never stops a game, and loses none of it unasked."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from risk_desktop.gui import crashes, table_keeper
from risk_desktop.store import log_reading
from tests.store.test_log import files, reopened, run_sql, sample, saved, three_games
from tests.table.playing import roll, table_of


@contextmanager
def locked(data):
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(table_keeper, "_RETRY_MS", 20)


def test_closing_saves_what_is_waiting(at, data):
    at.keys("50\t50 ")
    with locked(data):
        at.keys(" " * 5)
        assert (at.game.rolls, "not being saved" in at.message) == (6, True)
    assert at.window.close()
    assert reopened(data).game.rolls == 6


def test_closing_asks_when_it_still_cannot_save(at, data):
    at.keys(" ")
    with locked(data):
        at.keys(" ")
        for answer, closes in (("Cancel", False), ("Close anyway", True)):
            at.answer_next_question(answer)
            assert at.window.close() == closes


def test_the_warning_goes_by_itself_once_saving_has_caught_up(quick_retries, at, data, qtbot):
    at.keys(" ")
    with locked(data):
        at.keys(" ")
        at.tap(at.tab.messages)
        assert "not being saved" in at.note
    qtbot.waitUntil(lambda: "saved" not in at.tab.messages.text())
    assert reopened(data).game.rolls == 2
    with locked(data):
        at.keys(" ")
        assert "another program has locked it" in at.message
    at.keys(" ")
    assert "saved" not in at.tab.messages.text()


def test_a_log_that_is_locked_at_the_start_resumes_when_it_can(quick_retries, sit, data, qtbot):
    roll(table := table_of(30, 20))
    saved(data, table)
    with locked(data):
        at = sit()
        at.keys("5")
        assert (at.counts[0], "will resume" in at.message) == (5, True)
    qtbot.waitUntil(lambda: at.counts == table.battle.on_the_board)
    assert (at.message, len(at.tab.keeper.log.games())) == ("", 1)


def test_a_roll_while_the_log_is_locked_at_the_start_begins_a_game_of_its_own(quick_retries, sit, data, qtbot):
    saved(data)
    with locked(data):
        at = sit()
        at.keys(" ")
    qtbot.waitUntil(lambda: not at.game.unsaved)
    assert (at.game.rolls, len(at.tab.keeper.log.games())) == (1, 2)


def test_a_folder_that_cannot_be_made_is_a_message(sit, data):
    data.write_text("a file where the folder should be")
    at = sit()
    at.keys("  ")
    assert (at.game.rolls, "not being saved" in at.message) == (2, True)
    data.unlink()


def test_a_bad_game_is_named_and_the_others_open(sit, data):
    log, games = three_games(data)
    run_sql(log.path, "DELETE FROM moves WHERE game = 3 AND number = 1")
    at = sit()
    assert "2026-03-03 20:15 cannot be opened" in at.message
    at.keys("g")
    at.keys("_\n")
    assert (at.game.dice, "games-damaged.sqlite" in files(data)) == (games[1].dice, False)


def test_a_log_that_is_cut_short_opens_with_a_message(sit, data):
    log, _ = three_games(data)
    log.path.write_bytes(log.path.read_bytes()[:-40])
    at = sit()
    assert ("was damaged" in at.message, bool(at.history)) == (True, True)


def test_a_bug_while_reading_is_reported_as_one_and_the_table_still_plays(sit, data, monkeypatch):
    saved(data)
    monkeypatch.setattr(log_reading, "Battle", lambda *_: [][0])
    monkeypatch.setattr(crashes, "note", lambda error: f"Unexpected {type(error).__name__}")
    at = sit()
    at.keys(" ")
    assert (at.message, at.game.rolls, "games-damaged.sqlite" in files(data)) == ("Unexpected IndexError", 1, False)


def test_a_game_from_the_first_release_goes_on_in_the_window(sit, data):
    sample(data, 1)
    at = sit()
    assert (at.titles[0], at.counts, "one die or two" in at.prompt) == ("=1+1 attacks", (8, 6), True)
    at.keys(" b9\t3")
    assert (at.history[1][2], at.game.battle.terms.title) == ((6, 0), "Classic")


def test_looking_at_the_table_in_a_second_window_changes_nothing(at, sit, data):
    at.keys(" ")
    before = (data / "games.sqlite").read_bytes()
    sit().window.close()
    assert (data / "games.sqlite").read_bytes() == before
