from risk_desktop.engine.rules.rules import USUAL
from risk_desktop.engine.work import finish
from risk_desktop.report.table import log_sheet
from risk_desktop.table.game import Game
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.move import ALL_DICE


def game_of(attackers, defenders, seed=1):
    game = Game(GameDice(seed))
    game.begin((attackers, defenders))
    return game


def play(game, work):
    game.add(move := finish(work))
    return move


def roll(game, rules=USUAL, asked=ALL_DICE):
    return play(game, game.turn(rules, "Rules").roll(asked))


def blitz(game, rules=USUAL, retreat_at=0):
    return play(game, game.turn(rules, "Rules", retreat_at).blitz())


def real(game, text, rules=USUAL, asked=ALL_DICE):
    return play(game, game.turn(rules, "Rules").real_roll(text, asked))


def whole(game):
    """All that a player can see of a game."""
    luck = {name: account.record for name, account in game.accounts.items()}
    return list(log_sheet(game)), luck, game.battle.armies, game.battle.names, game.seen, game.tape
