"""Playing at the Qt-free table in a few words."""

from dataclasses import replace

from risk_desktop.engine.maps.names import find_territory
from risk_desktop.engine.rules.editions import find_edition
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import NEVER
from risk_desktop.engine.work import finish
from risk_desktop.game.board import Holding
from risk_desktop.game.evening import records
from risk_desktop.game.events import Marked
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.players import players_named
from risk_desktop.game.table import Action, Table, new_game
from risk_desktop.game.terms import ALL_DICE, Terms
from risk_desktop.report.table_rows import log_sheet
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.typed_line import enter_line


def terms_of(rules="classic", stop=NEVER, dice=ALL_DICE):
    """`rules` are an edition's name and its modifiers, or a `Rules`."""
    if not isinstance(rules, str):
        return Terms.of(Edition("house", "House", rules=rules), (), stop, dice)
    name, *modifiers = rules.split()
    return Terms.of(find_edition(name), modifiers, stop, dice)


def table_of(attackers, defenders, rules="classic", *, seed=1, players=(), **terms):
    table = Table(replace(new_game(find_edition("classic"), players_named(players)), dice=GameDice(seed)))
    return begin(table, attackers, defenders, rules, **terms)


def begin(table, attackers, defenders, rules="classic", **terms):
    table.game.set_edition((chosen := terms_of(rules, **terms)).edition)
    table.begin((attackers, defenders), chosen)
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
        (each.start, each.terms, each.names, each.territories, each.on_board, each.moves, each.phase, each.moved_in)
        for each in game.battles
    ]
    state = (
        game.board,
        game.changes,
        game.goal,
        game.turns,
        game.current,
        game.attack_seen,
        game.real_dice,
        game.dice,
        game.next_move().position,
    )
    return list(log_sheet(game)), records(game.battles), battles, state


class AtTheBoard:
    """Taps and typed lines on a Qt-free Board."""

    def __init__(self, *lines, rules="classic", table=None):
        self.table = table or Table(replace(new_game(find_edition(rules)), dice=GameDice(1)))
        self.pointer = Pointer(self.table)
        for line in lines:
            self.type(line)

    @classmethod
    def with_all_owned(cls, *lines, rules="classic"):
        """Red, Blue and Green are seated. Blue has 1 on every territory, before the lines."""
        at = cls("red, blue, green", rules=rules)
        at.table.record(*(Marked(each, Holding("Blue", 1)) for each in range(len(at.board.holdings))))
        for line in lines:
            at.type(line)
        return at

    @property
    def board(self):
        return self.table.board

    def place(self, name):
        return find_territory(self.board.map, name)

    def __getitem__(self, name):
        return self.board.holdings[self.place(name)][:2]

    def type(self, line):
        return enter_line(line, self.table, self.pointer)

    def tap(self, *names):
        for name in names:
            self.pointer.tap(self.place(name))
            self.pointer.check()
        return self.pointer.focus
