"""The flags of the commands about the saved games and their boards."""

from risk_desktop.cli.flags.parser import Commands, command
from risk_desktop.language import _


def add_games(commands: Commands) -> None:
    command(commands, "games", _("list the saved games; --csv saves their rolls"), rules=False)
    board = command(commands, "board", _("print the board of the game in play"), rules=False)
    board.add_argument("--game", metavar="N", help=_("of game N in the list of saved games, from 1"))
    board.add_argument("--turn", metavar="T", help=_("as it stood after T turns"))
    advise = command(commands, "advise", _("what the player in turn should go for, and who is winning"), rules=False)
    advise.add_argument("file", metavar=_("FILE"), nargs="?", help=_("a board file; without one, the game in play"))
    advise.add_argument(
        "--serve", action="store_true", help=_("answer each line of input, a board, with a line of JSON")
    )
    advise.add_argument("--level", choices=("easy", "fair", "strong"), help=_("play as that computer player would"))
