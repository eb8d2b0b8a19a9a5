from random import Random

import pytest

from risk_desktop.gui.tabs.board.pages import start as start_page
from tests.gui.board_player import BoardPlayer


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
    board.do_it()
    board.actions = 0
    return board
