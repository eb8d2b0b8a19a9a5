"""`risk-odds games`: the saved games. It reads a copy of the log, and so never changes the log itself."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from risk_desktop.board.players import shown
from risk_desktop.cli.answer import Answer
from risk_desktop.cli.terminal import complain, with_progress
from risk_desktop.engine.limits import one_line
from risk_desktop.game.game import Game
from risk_desktop.language import _
from risk_desktop.report import board_words, luck_words, table_rows
from risk_desktop.session.session import following, new_game
from risk_desktop.store.files import data_folder
from risk_desktop.store.house_rules import chosen_edition
from risk_desktop.store.log import DamagedGameError, Log


def game_in_play() -> Game:
    edition = chosen_edition(data_folder())
    with Log(data_folder()).private_copy() as log:
        game = with_progress(log.resume(new_game(edition)))
        if notice := log.take_notice():
            complain(notice)
    return following(game, edition)


def saved_games() -> list[Game]:
    """Oldest first."""
    games = []
    with Log(data_folder()).private_copy() as log:
        for key in sorted(summary.key for summary in log.games(checking=True)):
            try:
                games.append(with_progress(log.load(key)))
            except DamagedGameError as error:
                complain(str(error))
        if notice := log.take_notice():
            complain(notice)
    return [game for game in games if game]


def _text(games: Sequence[Game]) -> Iterator[str]:
    if not games:
        yield _("There are no saved games. The Game tab of risk-desktop saves them.")
    for number, game in enumerate(games, 1):
        yield _("Game {number}, {title}", number=number, title=luck_words.game_title(game.started, game.fought))
        if game.board.winner:
            yield "    " + one_line(board_words.has_won(game.board))
        for name, armies in table_rows.luck_by_player(game).items():
            yield "    " + _(
                "{player}: {armies} armies of luck", player=one_line(shown(name)), armies=luck_words.signed(armies)
            )


def games_answer(_arguments: Namespace) -> Answer:
    games = saved_games()
    return Answer({"games": list(map(table_rows.game_document, games))}, _text(games), table_rows.all_logs_sheet(games))
