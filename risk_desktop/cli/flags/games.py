"""The flags of the commands about the saved games."""

from risk_desktop.cli.flags.parser import Commands, command


def add_games(commands: Commands) -> None:
    command(commands, "games", "list the games saved at the table; --csv saves their rolls", rules=False)
    command(commands, "board", "print the board of the game in play", rules=False)
