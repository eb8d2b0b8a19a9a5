"""`risk-odds board`: the board of a saved game, now or after some of its turns."""

from argparse import Namespace

from risk_desktop.cli.answer import Answer, page
from risk_desktop.cli.games import game_in_play, saved_games
from risk_desktop.engine.limits import InputError, Limit
from risk_desktop.game.game import Game
from risk_desktop.language import N_, _
from risk_desktop.report import board_rows, board_words
from risk_desktop.report.grammar import whole
from risk_desktop.store.board_document import board_document


def _game(number: str | None) -> Game:
    if number is None:
        return game_in_play()
    if not (games := saved_games()):
        raise InputError(_("There are no saved games. The Game tab of risk-desktop saves them."))
    return games[whole(number, Limit(N_("The game's number"), 1, len(games))) - 1]


def board_answer(arguments: Namespace) -> Answer:
    game = _game(arguments.game)
    board, turns = game.board, game.turns
    if arguments.turn is not None:
        turn = whole(arguments.turn, Limit(N_("The number of turns"), 0, len(turns) - 1))
        board = turns[turn].with_names_of(board)
    sheet = board_rows.territories(board)
    return Answer(board_document(board), page(*board_words.summary(board), sheet if sheet.length else None), sheet)
