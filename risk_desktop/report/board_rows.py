"""The board, and the course of a game on it, as sheets."""

from risk_desktop.board.board import Board
from risk_desktop.language import N_
from risk_desktop.report.spreadsheet import Row, Sheet, Words


def territories(board: Board) -> Sheet:
    """Those of which anything is known."""
    rows: list[Row] = [
        (
            Words.by(board.map.title_of, territory),
            holding.owner and Words.by(board.title_of, holding.owner),
            holding.armies,
            Words(N_("doubtful")) if board.is_doubtful(territory) else "",
        )
        for territory, holding in enumerate(board.holdings)
        if holding.owner or holding.armies
    ]
    return Sheet.of((N_("Territory"), N_("Owner"), N_("Armies"), N_("Note")), rows)
