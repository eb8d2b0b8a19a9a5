"""What a screen reader is told on War and One roll."""

import pytest

from risk_desktop.gui.question_tab import PAUSE_MS
from risk_desktop.gui.tab import TabName


@pytest.mark.parametrize(
    ("tab", "typed", "begins", "ends"),
    [
        (TabName.WAR, "11v7", "85.20% to conquer", "12 armies are enough for 80%."),
        (TabName.WAR, "15v3+1+4+2", "79.44% to take all 4", "You need 17 armies for 80%."),
        (TabName.WAR, "0", "Use a whole number", "cannot be 0."),
        (TabName.ROLL, "1v1", "41.67% to win the roll", "they 0.42."),
    ],
)
def test_the_whole_answer_is_said_once_and_no_half_typed_one(player, heard, qtbot, tab, typed, begins, ends):
    player.open(tab)
    heard.clear()
    player.type(typed)
    qtbot.waitUntil(lambda: bool(heard))
    player.window.tab.refresh()  # as after a change of the seed, which leaves the answer as it is
    qtbot.wait(PAUSE_MS + 100)
    answers = [text for text in heard if "\n" in text]
    assert [(text.startswith(begins), text.endswith(ends)) for text in answers] == [(True, True)]


def test_only_the_tab_in_view_is_heard(player, heard, qtbot):
    player.type("11v7")
    player.open(TabName.ROLL)
    qtbot.waitUntil(lambda: any("to win the roll" in text for text in heard))
    assert not any("85.20%" in text for text in heard)
