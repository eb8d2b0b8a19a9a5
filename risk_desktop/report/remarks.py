"""What the referee has found, in a player's words."""

from risk_desktop.board import referee
from risk_desktop.board.actions import Action, Discard, EndTurn
from risk_desktop.board.board import Board
from risk_desktop.board.referee import Breach, Rule
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.game.game import Game
from risk_desktop.language import _, ngettext


def on(board: Board, action: Action) -> str:
    """Empty for an action that breaks nothing."""
    return next((sentence(board, breach, action) for breach in referee.breaches(board, action)), "")


def on_a_conquest(game: Game) -> str:
    """What a full hand now calls for, or that it has been cut."""
    if not (game.battle.on_board and game.battle.conquered):
        return ""
    if due := referee.trade_due(game.board, ending=True):
        return sentence(game.board, due)
    cuts = [action for action in game.actions_in(game.step_back) if isinstance(action, Discard)]
    return cut(cuts[0]) if cuts else ""


def not_placed(armies: int) -> str:
    """For a first battle, which ends the placing."""
    return ngettext(
        "{count} army was not placed. If it stands on the board, type that territory's count.",
        "{count} armies were not placed. If they stand on the board, type those territories' counts.",
        armies,
    )


def cut(discard: Discard) -> str:
    return _("These rules cut the hand to {cards} cards.", cards=discard.kept)


def sentence(board: Board, breach: Breach, action: Action | None = None) -> str:
    first, last = (breach.figures or (0,))[0], (breach.figures or (0,))[-1]
    match breach.rule:
        case Rule.GAME_IS_OVER:
            return _("The game is over.")
        case Rule.OUT_OF_TURN:
            return _("It is not {player}'s turn.", player=board.title_of(first))
        case Rule.TRUCE:
            return _("That breaks your truce with {player}.", player=board.title_of(first))
        case Rule.NOT_MOVED_IN:
            return _("Nobody has moved into {territory} yet.", territory=board.map.title_of(first))
        case Rule.MOVE_IN_OUT_OF_RANGE:
            return _("Move in {least} to {most}.", least=first, most=last)
        case Rule.NOT_PLACED:
            name = board.title_of(board.turn)
            return ngettext(
                "{player} has not placed {count} army.", "{player} has not placed {count} armies.", first, player=name
            )
        case Rule.TOO_MANY_PLACED:
            return _("That is more than the {armies} left to place.", armies=first)
        case Rule.BONUS_OUTSIDE_CONTINENT:
            return _(
                "{armies} of these belong in {continent}.", armies=last, continent=board.map.continent_title(first)
            )
        case Rule.OVER_ARMY_LIMIT:
            return _("These rules allow a player {armies} armies on the board.", armies=first)
        case Rule.NO_BORDER:
            ends = {"source": board.map.title_of(first), "target": board.map.title_of(last)}
            return _("{source} does not border {target}.", **ends)
        case Rule.NO_BATTLE:
            return _("That battle cannot be fought.")
        case Rule.ATTACK_AFTER_MOVING:
            return _("The fortifying move has been made, and that ends the attacks.")
        case Rule.ATTACK_AFTER_LAST_TRADE:
            return _("A trade before drawing the card ends the attacks.")
        case Rule.NO_WAY_THERE if board.rules.fortify == "adjacent":
            return _("These rules allow a move only to a neighbour.")
        case Rule.NO_WAY_THERE:
            return _("No chain of your territories leads there.")
        case Rule.SECOND_MOVE:
            return _("These rules allow one fortifying move a turn.")
        case Rule.NOBODY_STAYS:
            return _("One army must stay, so at most {armies} can move.", armies=first)
        case Rule.BORDER_LEFT_THIN:
            return _("These rules keep {armies} armies on a border.", armies=first)
        case Rule.ARMY_MOVES_TWICE:
            return ngettext(
                "An army moves once a turn, and {count} here has moved.",
                "An army moves once a turn, and {count} here have moved.",
                first,
            )
        case Rule.NO_SET:
            return _("A set is three cards, and the count of cards was {cards}.", cards=first)
        case Rule.LATE_TRADE:
            return _("These rules allow a trade only before the turn's attacks.")
        case Rule.FULL_HAND_AT_START | Rule.FULL_HAND_AFTER_ELIMINATION | Rule.FULL_HAND_AT_DRAW if isinstance(
            action, EndTurn
        ):
            values = {"player": board.title_of(board.turn), "cards": first}
            return _("With {cards} cards, {player} had to trade a set before ending the turn.", **values)
        case Rule.FULL_HAND_AT_START:
            return _("With {cards} cards, a set must be traded.", cards=first)
        case Rule.FULL_HAND_AFTER_ELIMINATION:
            full = max(board.rules.must_trade_at, CARDS_IN_A_SET)
            return _("With {cards} cards, trade sets now until fewer than {full} are left.", cards=first, full=full)
        case Rule.FULL_HAND_AT_DRAW:
            return _("With {cards} cards, trade a set before drawing another.", cards=first)
        case Rule.WRONG_FIGURES:  # the table's figures are the true ones
            return ""
