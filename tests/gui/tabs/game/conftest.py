from random import Random

import pytest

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
def dealt(board, monkeypatch):
    monkeypatch.setattr(start_page, "SystemRandom", lambda: Random(3))
    board.deal()
    board.actions = 0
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
