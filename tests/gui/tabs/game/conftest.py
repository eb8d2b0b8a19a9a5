from random import Random

import pytest

from risk_desktop.board.players import Level
from risk_desktop.gui.tabs.game import computer_turns
from risk_desktop.gui.tabs.game.pages import start as start_page
from tests.gui.board_player import BoardPlayer
from tests.gui.table_player import AtTheTable


@pytest.fixture
def open_board(start):
    def opened():
        player = start()
        player.window.resize(1280, 720)
        return BoardPlayer.at_the_board(player)

    return opened


@pytest.fixture
def board(open_board):
    return open_board()


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(start_page, "SystemRandom", lambda: Random(3))


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """A computer's next move comes only when the test says so."""
    monkeypatch.setattr(computer_turns, "_MOVE_MS", 3_600_000)


@pytest.fixture
def dealt(board, seeded):
    board.deal()
    board.actions = 0
    return board


@pytest.fixture
def against(board, seeded):
    """Red, and three computers."""
    board.deal(Level.FAIR)
    return board


@pytest.fixture
def sit(start):
    """Open a window on the large battle. Opening another without closing it is what a kill leaves behind."""
    return lambda: AtTheTable(start().window)


@pytest.fixture
def at(sit):
    return sit()


@pytest.fixture
def four(at):
    at.seat("Red", "Blue", "Green", "Yellow")
    return at
