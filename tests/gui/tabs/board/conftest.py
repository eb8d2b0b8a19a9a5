import pytest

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
