import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from risk_desktop.engine.work import finish
from risk_desktop.report.table import log_sheet
from risk_desktop.store.log import Log
from tests.strategies import SHIPPED
from tests.table.playing import blitz, game_of, real, roll, whole

SAMPLE = Path(__file__).parent.parent / "samples" / "games-1.sqlite"


def an_evening():
    game = game_of(12, 9)
    game.rename(("=1+1", "Zoë'); DROP TABLE moves;--"))
    roll(game, SHIPPED["lotr stronghold"])
    roll(game, asked=(2, 1))
    game.undo()
    real(game, "841 54", SHIPPED["2210 attacking-commander"])
    blitz(game)
    game.begin((7, 7))
    roll(game, SHIPPED["look-first"])
    game.look(3)
    return game


def saved(folder, game=None):
    log, game = Log(folder), game or an_evening()
    log.save(game)
    assert not log.take_news()
    return log, game


def test_a_game_comes_back_whole_with_the_rules_it_was_thrown_under(data):
    _, game = saved(data)
    again = finish(Log(data).load())
    assert whole(again) == whole(game)
    assert [move.rules for move in again.moves] == [move.rules for move in game.moves]


def test_schema_1_opens_whole_and_goes_on_with_the_same_dice(data):
    data.mkdir()
    shutil.copyfile(SAMPLE, data / "games.sqlite")
    stored, played = finish(Log(data).load()), an_evening()
    assert whole(stored) == whole(played)
    assert roll(stored, SHIPPED["look-first"]).record == roll(played, SHIPPED["look-first"]).record


def test_old_games_are_kept_until_they_are_deleted(data):
    log, first = saved(data)
    roll(second := game_of(5, 5, seed=2))
    log.save(second)
    newer, older = log.games()
    assert (older.players[0], older.rolls, newer.rolls) == ("=1+1", first.rolls, 1)
    assert whole(finish(log.load(older.key))) == whole(first)
    log.delete(older.key)
    assert (log.games(), finish(log.load(older.key))) == ([newer], None)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork, to be quick")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_killed_100_times_it_loses_no_roll_that_was_shown(data):
    saved(data, game_of(100_000, 100_000))
    chance, shown = random.Random(1), []
    for _ in range(100):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                log = Log(data)
                game = finish(log.load())
                while not log.problem:
                    move = roll(game)
                    log.save(game)
                    os.write(writer, f"{len(game.moves) - 1} {move.record.hex()}\n".encode())
            finally:
                os._exit(1)
        os.close(writer)
        with open(reader) as screen:
            shown.append(screen.readline())
            time.sleep(chance.uniform(0, 0.006))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            shown += screen.readlines()
    moves = finish(Log(data).load()).moves
    assert len(shown) >= 100
    assert set(shown) <= {f"{number} {move.record.hex()}\n" for number, move in enumerate(moves)}
    assert [path.name for path in data.glob("*.sqlite")] == ["games.sqlite"]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


DAMAGE = {
    "not a database": lambda path: path.write_bytes(b"my shopping list" * 100),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6_000]),
    "pages wiped": lambda path: path.write_bytes(path.read_bytes()[:8_192].ljust(path.stat().st_size, b"\xff")),
    "a table gone": lambda path: run_sql(path, "DROP TABLE rules"),
    "a move gone": lambda path: run_sql(path, "DELETE FROM moves WHERE number = 0"),
    "bad rules": lambda path: run_sql(path, "UPDATE rules SET dice = id"),
    "bad dice": lambda path: run_sql(path, "UPDATE moves SET record = x'00'"),
    "bad armies": lambda path: run_sql(path, "UPDATE moves SET attackers_left = 'x' WHERE number = 4"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_log_is_set_aside_and_never_overwritten(data, damage):
    log, _ = saved(data)
    (earlier := data / "games-damaged.sqlite").write_text("from an earlier day")
    DAMAGE[damage](log.path)
    damaged = log.path.read_bytes()
    assert finish(log.load()) is None
    assert "games-damaged-2.sqlite" in log.take_news()
    saved(data)
    assert ((data / "games-damaged-2.sqlite").read_bytes(), earlier.read_text()) == (damaged, "from an earlier day")


def test_damage_in_the_middle_of_a_game_loses_none_of_it(data):
    log, game = saved(data)
    DAMAGE["not a database"](log.path)
    roll(game)
    log.save(game)
    assert "was damaged" in log.take_news()
    assert whole(finish(Log(data).load())) == whole(game)


def test_a_newer_log_is_left_untouched(data):
    log, _ = saved(data)
    run_sql(log.path, "PRAGMA user_version = 2")
    before = log.path.read_bytes()
    assert finish(log.load()) is None
    log.save(an_evening())
    assert "not being saved" in log.problem
    assert "newer version" in log.problem
    assert (log.path.read_bytes(), list(data.iterdir())) == (before, [log.path])


@pytest.mark.parametrize("trouble", ["PRAGMA max_page_count = 1", "PRAGMA query_only = ON"], ids=["full", "read-only"])
def test_on_a_disk_that_refuses_the_game_goes_on_and_catches_up_later(data, monkeypatch, trouble):
    log, game = saved(data, game_of(9_000, 9_000))
    connect = sqlite3.connect

    def troubled(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(trouble)
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", troubled)
        blitz(game, retreat_at=5_000)
        log.save(game)
        assert "not being saved" in log.take_news()
    roll(game)
    log.save(game)
    assert not log.problem
    assert whole(finish(Log(data).load())) == whole(game)


def test_a_folder_that_cannot_be_made_is_a_message(tmp_path):
    (tmp_path / "file").touch()
    log = Log(tmp_path / "file" / "data")
    assert finish(log.load()) is None
    log.save(an_evening())
    assert "not being saved" in log.problem


def test_two_windows_on_one_game_each_keep_their_own(data):
    saved(data, game_of(30, 30))
    logs = Log(data), Log(data)
    games = [finish(log.load()) for log in logs]
    for _ in range(3):
        for log, game, dice in zip(logs, games, ("666 11", "111 66"), strict=True):
            real(game, dice)
            log.save(game)
    assert "another window" in logs[1].take_news()
    for game in games:
        assert list(log_sheet(finish(Log(data).load(game.stored_as[0])))) == list(log_sheet(game))
    assert [game.battle.armies for game in games] == [(30, 24), (24, 30)]
