"""A map on screen by itself, with a game on it."""

from dataclasses import replace

from risk_desktop.board.board import Board, Holding
from risk_desktop.board.players import Colour, Player
from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.engine.work import finish
from risk_desktop.gui.map.artwork import artwork_of
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.map.view import MapView


def dealt(game_map, counts=(3,)):
    """Every colour plays, and the territories have these counts in turn."""
    players = tuple(Player(colour.name, colour, id=index) for index, colour in enumerate(Colour, 1))
    territories = range(len(game_map.territories))
    holdings = (Holding(1 + each % len(players), counts[each % len(counts)]) for each in territories)
    return replace(Board.empty(game_map, find_edition("classic"), players), holdings=tuple(holdings))


def view_of(board, size):
    view = MapView()
    view.resize(*size)
    view.set_artwork(finish(artwork_of(board.map)))
    view.show_board(board, Pointing())
    view.show()
    return view
