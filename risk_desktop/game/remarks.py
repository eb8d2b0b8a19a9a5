"""The app is a companion, not a referee: a move that breaks a rule is made all the same, with a remark."""

from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.game.board import Board, Tied
from risk_desktop.game.players import shown
from risk_desktop.language import _, ngettext


def _out_of_turn(board: Board, territory: int) -> str:
    owner = board.holdings[territory].owner
    return _("It is not {player}'s turn.", player=shown(owner)) if owner and owner != board.turn else ""


def _tied_elsewhere(board: Board, territory: int) -> list[Tied]:
    return [each for each in board.tied if territory not in board.map.continents[each.continent].territories]


def on_placing(board: Board, territory: int, armies: int) -> str:
    if remark := _out_of_turn(board, territory):
        return remark
    if board.is_mine(territory) and 0 < board.to_place < armies:
        return _("That is more than the {armies} left to place.", armies=board.to_place)
    elsewhere = _tied_elsewhere(board, territory)
    if elsewhere and armies > free_to_place(board, territory):
        continent, tied = elsewhere[0]
        return _(
            "{armies} of these belong in {continent}.", armies=tied, continent=board.map.continent_title(continent)
        )
    return ""


def free_to_place(board: Board, territory: int) -> int:
    """Those of the armies to place that the rules allow on this territory."""
    return board.to_place - sum(each.armies for each in _tied_elsewhere(board, territory))


def on_attacking(board: Board, source: int, target: int) -> str:
    if target not in board.map.neighbours[source]:
        return _(
            "{source} does not border {target}.", source=board.map.title_of(source), target=board.map.title_of(target)
        )
    if remark := _out_of_turn(board, source):
        return remark
    if board.to_place:
        return ngettext(
            "{count} army is not placed yet. Rolling now leaves your counts in doubt.",
            "{count} armies are not placed yet. Rolling now leaves your counts in doubt.",
            board.to_place,
        )
    return _("The fortifying move has been made, and that ends the attacks.") if board.fortified else ""


def may_move(board: Board, edition: Edition, source: int) -> int:
    """The most that the rules let leave a territory."""
    return edition.rules.may_leave(board.holdings[source].armies or 1, exposed=board.borders_an_enemy(source))


def on_moving(board: Board, edition: Edition, source: int, target: int, armies: int) -> str:
    rules = board.rules(edition)
    if remark := _out_of_turn(board, source):
        return remark
    if target not in board.can_reach(source, rules.fortify):
        if rules.fortify == "adjacent":
            return _("These rules allow a move only to a neighbour.")
        return _("No chain of your territories leads there.")
    if board.fortified and not rules.several_fortifying_moves:
        return _("These rules allow one fortifying move a turn.")
    if armies > may_move(board, edition, source):
        return _("These rules keep {armies} armies on a border.", armies=edition.rules.leave_on_border)
    return ""


def on_trading(board: Board) -> str:
    player = board.player(board.turn)
    if player and player.cards < CARDS_IN_A_SET:
        return _("A set is three cards, and the count of cards was {cards}.", cards=player.cards)
    return ""


def on_cards(board: Board, edition: Edition) -> str:
    """At the start of a turn."""
    player, rules = board.player(board.turn), board.rules(edition)
    if (
        player
        and 0 < rules.must_trade_at <= player.cards
        and (not board.conquests or player.cards > rules.must_trade_at)
    ):
        return _("With {cards} cards, a set must be traded.", cards=player.cards)
    return ""
