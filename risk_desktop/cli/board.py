"""`risk-odds board`: the board of the game in play. It reads a copy of the log, and so never changes the log itself."""

from argparse import Namespace

from risk_desktop.cli.answer import Answer, page
from risk_desktop.cli.terminal import complain, with_progress
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game.board import Board
from risk_desktop.game.table import new_game
from risk_desktop.report import board_rows, board_words
from risk_desktop.session.session import own_map
from risk_desktop.store.board_file import file_document
from risk_desktop.store.earlier_files import chosen_edition
from risk_desktop.store.files import data_folder
from risk_desktop.store.log import Log


def board_in_play() -> tuple[Board, Edition]:
    edition = chosen_edition(data_folder())
    with Log(data_folder()).private_copy() as log:
        game = with_progress(log.resume(new_game(edition, game_map=own_map(edition))))
        if notice := log.take_notice():
            complain(notice)
    return game.board, game.edition


def board_answer(_arguments: Namespace) -> Answer:
    board, edition = board_in_play()
    sheet = board_rows.territories(board)
    text = page(*board_words.summary(board, edition), sheet if sheet.length else None)
    return Answer(file_document(board, edition), text, sheet)
