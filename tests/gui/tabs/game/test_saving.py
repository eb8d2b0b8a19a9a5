"""Trouble with the log never stops a game, and loses none of it unasked."""

import json
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import asdict

import pytest

from risk_desktop.board.players import players_named
from risk_desktop.engine.work import finish
from risk_desktop.gui import crashes
from risk_desktop.session import session
from risk_desktop.store import log_tables
from tests.game.playing import moves_of, roll, table_of, terms_of
from tests.store.test_log import files, reopened, run_sql, sample, saved, three_games


@contextmanager
def locked(data):
    with closing(sqlite3.connect(data / "games.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(session, "_RETRY_SECONDS", 0.02)
    monkeypatch.setattr(session, "_PAUSE_SECONDS", 0.02)


def test_closing_saves_what_is_waiting(at, data):
    at.keys("50\t50 ")
    with locked(data):
        at.keys(" " * 5)
        assert (at.game.state.rolls, "not being saved" in at.message) == (6, True)
    assert at.window.close()
    assert reopened(data).game.state.rolls == 6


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
    assert reopened(data).game.state.rolls == 2
    with locked(data):
        at.keys(" ")
        assert "Another program has locked" in at.message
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
    assert (at.message, len(at.tab.session.log.games())) == ("", 1)


def test_a_roll_while_the_log_is_locked_at_the_start_begins_a_game_of_its_own(quick_retries, sit, data, qtbot):
    saved(data)
    with locked(data):
        at = sit()
        at.keys(" ")
    qtbot.waitUntil(lambda: not at.game.unsaved)
    assert (at.game.state.rolls, len(at.tab.session.log.games())) == (1, 2)


def test_a_folder_that_cannot_be_made_is_a_message(sit, data):
    data.write_text("a file where the folder should be")
    at = sit()
    at.keys("  ")
    assert (at.game.state.rolls, "not being saved" in at.message) == (2, True)
    data.unlink()


def test_a_bad_game_is_named_and_the_others_open(sit, data):
    log, games = three_games(data)
    run_sql(log.path, "DELETE FROM actions WHERE game = 3 AND number = 1")
    at = sit()
    assert "2026-03-03 20:15 is damaged" in at.message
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
    monkeypatch.setattr(log_tables, "Game", lambda *_, **__: [][0])
    monkeypatch.setattr(crashes, "note", lambda error: f"Unexpected {type(error).__name__}")
    at = sit()
    at.keys(" ")
    assert (at.message, at.game.state.rolls, "games-damaged.sqlite" in files(data)) == (
        "Unexpected IndexError",
        1,
        False,
    )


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


def test_a_bug_while_saving_is_shown_and_closing_asks(at, data, monkeypatch):
    at.keys(" ")
    with monkeypatch.context() as patch:
        patch.setattr("risk_desktop.store.log.write", lambda *_: {}["bug"])
        patch.setattr(crashes, "note", lambda error: f"Unexpected {type(error).__name__}")
        at.keys(" ")
        assert at.message == "This game is not being saved. Something went wrong (KeyError: 'bug')."
        at.answer_next_question("Cancel")
        assert not at.window.close()
    assert (at.window.close(), reopened(data).game.state.rolls) == (True, 2)


@pytest.mark.parametrize("change", ["players", "seen attack"])
def test_closing_asks_about_changes_that_are_not_moves(sit, data, change):
    roll(table := table_of(30, 20, "look-first"))
    saved(data, table)
    at = sit()
    with locked(data):
        at.tab.table.seat(players_named(["Ann", "Bob"])) if change == "players" else at.keys(" ")
        at.answer_next_question("Cancel")
        assert (at.game.state.rolls, at.window.close()) == (1, False)


def test_what_was_typed_or_opened_during_a_lock_does_not_reach_the_resumed_battle(quick_retries, sit, data, qtbot):
    roll(table := table_of(30, 20))
    saved(data, table)
    with locked(data):
        at = sit()
        at.keys("12\t3o")
        assert at.dialog
    qtbot.waitUntil(lambda: at.counts == table.battle.on_the_board)
    assert (at.tab.input.entry.number, at.tab.input.entry.is_opened, at.dialog) == (0, False, None)


def test_the_last_game_does_not_resume_in_the_middle_of_typing(quick_retries, sit, data, qtbot, monkeypatch):
    monkeypatch.setattr(session, "_PAUSE_SECONDS", 600)
    roll(table := table_of(30, 20))
    saved(data, table)
    with locked(data):
        at = sit()
        at.keys("12\t3")
    qtbot.wait(200)
    monkeypatch.setattr(session, "_PAUSE_SECONDS", 0.02)
    at.keys("5")
    qtbot.waitUntil(lambda: bool(moves_of(at.game)))
    assert (at.counts, len(moves_of(at.game))) == (table.battle.on_the_board, 1)


def test_reopening_the_game_on_the_table_keeps_a_roll_that_waits(at, data):
    at.keys(" ")
    stale = finish(at.tab.session.log.load(1))
    with locked(data):
        at.keys(" ")
    at.tab.games._reopen(stale)  # as when the lock lifts while the game is read
    assert (at.game.state.rolls, reopened(data).game.state.rolls, len(at.tab.session.log.games())) == (2, 2, 1)


def test_a_newer_log_promises_no_resuming(sit, data):
    run_sql(saved(data)[0].path, "PRAGMA user_version = 99")
    message = sit().message
    assert ("not being saved" in message, "newer version" in message, "resume" in message) == (True, True, False)


def old_settings(data, edition, modifiers=()):
    values = {"format": 1, "rules": edition, "modifiers": modifiers, "inputs": {"table": {"retreat_at": 3}}}
    (data / "settings.json").write_text(json.dumps(values))


@pytest.mark.parametrize(
    ("fought_under", "modifiers", "goes_on_under"),
    [
        ("global-domination", ["capital"], "global-domination capital"),
        ("global-domination", ["balanced-blitz"], "global-domination balanced-blitz"),
        ("global-domination capital", [], "global-domination"),
        ("risiko", ["capital"], "risiko"),
    ],
)
def test_an_old_battle_goes_on_with_the_modifiers_that_were_ticked(sit, data, fought_under, modifiers, goes_on_under):
    terms = terms_of(fought_under)
    with closing(sqlite3.connect(sample(data, 1))) as db, db:
        db.execute("UPDATE rules SET title = ?, dice = ? WHERE id = 4", (terms.title, json.dumps(asdict(terms.rules))))
        db.execute("UPDATE games SET seen = NULL")
    old_settings(data, "global-domination", modifiers)
    sit()
    assert reopened(data).battle.terms.rules == terms_of(goes_on_under).rules


def test_the_old_retreat_limit_outlasts_a_lock_a_restart_and_an_unanswered_attack(quick_retries, sit, data, qtbot):
    sample(data, 1)
    old_settings(data, "look-first")
    with locked(data):
        assert sit().window.close()
        at = sit()
    qtbot.waitUntil(lambda: at.game.attack_seen)
    assert reopened(data).battle.terms.stop.attackers == 3
