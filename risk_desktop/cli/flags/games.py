"""The flags of the commands about the saved games and their boards."""

from risk_desktop.cli.flags.parser import Commands, command


def add_games(commands: Commands) -> None:
    command(commands, "games", "list the games saved at the table; --csv saves their rolls", rules=False)
    command(commands, "board", "print the board of the game in play", rules=False)
    advise = command(commands, "advise", "what the player in turn should go for, and who is winning", rules=False)
    advise.add_argument("file", metavar="FILE", nargs="?", help="a board file; without one, the game in play")
    advise.add_argument("--serve", action="store_true", help="answer each line of input, a board, with a line of JSON")
