import threading
import time

import pytest
from PySide6.QtCore import QObject

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.work import Progress
from risk_desktop.gui.worker import Worker
from tests.gui.player import running_threads


@pytest.fixture
def worker(app):
    owner = QObject()
    made = Worker(owner)
    yield made
    made.shut_down()
    assert not running_threads(owner)


def returning(result, *steps):
    yield from steps
    return result


def endless(snapshot, ended=None):
    try:
        while True:
            yield Progress(0.25)
            yield snapshot
            time.sleep(0.001)
    finally:
        if ended:
            ended.set()


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("result", [0.5, None, 0, "done"])
def test_any_result_is_shown_once_and_never_taken_for_progress(worker, qtbot, result, quick):
    shown = []
    worker.start(returning(result, Progress(0.5)), shown.append, quick=quick)
    qtbot.waitUntil(lambda: not worker.busy)
    assert shown == [result]


def test_work_runs_off_the_windows_thread_and_is_shown_on_it(worker, qtbot):
    def where():
        yield Progress(0)
        return threading.get_ident()

    shown = []
    worker.start(where(), lambda worked_on: shown.append((worked_on, threading.get_ident())))
    qtbot.waitUntil(lambda: bool(shown))
    assert shown[0][0] != shown[0][1] == threading.get_ident()


def test_quick_work_is_shown_at_once_unless_it_outlasts_a_frame(worker, monkeypatch):
    shown = []
    with monkeypatch.context() as patient:
        patient.setattr("risk_desktop.gui.worker._FRAME_SECONDS", 60)
        worker.start(returning("soon", Progress(0.5)), shown.append, quick=True)
    assert (shown, worker.busy) == (["soon"], False)
    worker.start(endless("so far"), shown.append, quick=True)
    assert worker.busy


def test_a_superseded_job_is_closed_and_shows_nothing_even_if_it_had_finished(worker, qtbot):
    shown, ended = [], threading.Event()
    worker.start(returning("late"), shown.append)
    for thread in running_threads(worker):
        thread.wait()  # its result now waits in the event queue
    shown.clear()
    worker.start(endless("stale", ended), (stale := []).append)
    qtbot.waitUntil(lambda: bool(stale))
    worker.start(returning("fresh"), shown.append)
    qtbot.waitUntil(lambda: not worker.busy and not running_threads(worker))
    assert (shown, ended.is_set()) == (["fresh"], True)


def test_cancel_keeps_the_latest_snapshot_and_closes_the_work(worker, qtbot):
    shown, ended = [], threading.Event()
    worker.start(endless("so far", ended), shown.append, cancelled=lambda: shown.append("cancelled"))
    qtbot.waitUntil(lambda: bool(shown))
    assert worker.fraction == 0.25
    worker.cancel()
    assert ended.wait(600)
    assert (shown, worker.busy) == (["so far", "cancelled"], False)


@pytest.mark.parametrize(
    ("error", "told"),
    [(InputError("Too many."), "Too many."), (KeyError("lost"), "Something went wrong (KeyError: 'lost').")],
)
def test_bad_input_is_told_in_its_own_words_and_a_bug_as_a_bug(worker, qtbot, caplog, error, told):
    def failing():
        yield Progress(0)
        raise error

    with qtbot.waitSignal(worker.failed) as failure:
        worker.start(failing(), pytest.fail)
    assert (str(*failure.args), worker.busy) == (told, False)
    assert (failure.args == [error]) == isinstance(error, InputError)
    assert ("in failing" in caplog.text) == isinstance(error, KeyError)


def test_waiting_lets_the_job_finish(worker):
    def slow():
        for _ in range(20):
            time.sleep(0.002)
            yield Progress(0)
        return "whole"

    shown = []
    worker.start(slow(), shown.append)
    assert worker.wait()
    assert shown == ["whole"]
