"""Playing at the Qt-free table in a few words."""

from dataclasses import replace

from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import NEVER
from risk_desktop.engine.work import finish
from risk_desktop.game.evening import records
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.guide import Setup
from risk_desktop.game.players import players_named
from risk_desktop.game.table import Action, Table, new_game
from risk_desktop.game.terms import ALL_DICE, Terms
from risk_desktop.report.table_rows import log_sheet


def terms_of(rules="classic", stop=NEVER, dice=ALL_DICE):
    """`rules` are an edition's name and its modifiers, or a `Rules`."""
    if not isinstance(rules, str):
        return Terms.of(Edition("house", "House", rules=rules), (), stop, dice)
    name, *modifiers = rules.split()
    return Terms.of(find_edition(name), modifiers, stop, dice)


def table_of(attackers, defenders, rules="classic", *, seed=1, players=(), **terms):
    table = Table(find_edition("classic"))
    table.open(replace(new_game(table.edition, players_named(players)), dice=GameDice(seed)))
    return begin(table, attackers, defenders, rules, **terms)


def begin(table, attackers, defenders, rules="classic", **terms):
    table.begin(Setup((attackers, defenders), terms_of(rules, **terms)))
    return table


def play(table, action, **details):
    table.play(move := finish(table.throw(action, **details) or table.throw(action, **details)))
    return move


def roll(table):
    """A look-first defender gives the best answer."""
    return play(table, Action.ROLL)


def blitz(table):
    return play(table, Action.BLITZ)


def real(table, faces):
    table.use_real_dice(True)
    move = play(table, Action.REAL_ROLL, faces=faces)
    table.use_real_dice(False)
    return move


def whole(game):
    """All that a player can see of a game, or could find out by playing on."""
    battles = [
        (each.start, each.terms, each.names, each.territories, each.tag, each.moves, each.phase, each.moved_in)
        for each in game.battles
    ]
    state = game.players, game.current, game.attack_seen, game.real_dice, game.dice, game.next_move().position
    return list(log_sheet(game)), records(game.battles), battles, state
