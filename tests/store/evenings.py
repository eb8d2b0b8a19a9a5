"""The games that the samples of the log hold. To write a new format's sample: `python -m tests.store.evenings DIR`."""

import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from risk_desktop.engine.maps.map import classic_map
from risk_desktop.engine.rules.stop_rules import StopKind, StopRule, keep
from risk_desktop.game.deal import deal
from risk_desktop.game.events import Agreed, CardsCounted, Laid, Moved, PlacingCounted, Traded, TurnGiven, Won
from risk_desktop.game.players import players_named
from risk_desktop.game.table import Action
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.typed_line import enter_line
from risk_desktop.store.log import Log
from tests.game.playing import begin, blitz, real, roll, table_of, terms_of

NAMES = ["=1+1", "Zo\u00eb'); DROP TABLE moves;--"]


def an_evening(seed=1):
    """It has something in every column of the log, and ends with an attack that has yet to be answered."""
    table = table_of(12, 9, "lotr stronghold", seed=seed, players=[*NAMES, "Green"])
    roll(table)
    table.set_terms(replace(table.battle.terms, most_dice=(2, 1)))
    roll(table)
    table.undo()
    table.set_armies(1, 12)
    table.retreat()
    table.begin((9, 1), terms_of("teg"))
    table.game.put(replace(table.battle, territories=("Brazil", "Peru")))
    real(table, "641 5")
    table.suggest_move_in(1)
    table.move_in(2)
    table.next_turn()
    blitz(begin(table, 9, 20, "2210 attacking-commander", stop=keep(3)))
    blitz(begin(table, 9, 5, "global-domination balanced-blitz"))
    table.begin((7, 7), terms_of("look-first").with_stops(StopRule(StopKind.BELOW, chance=0.05), 1))
    roll(table)
    table.throw(Action.ROLL)
    return table


def a_game_on_the_board():
    """It has every kind of event, and a goal."""
    table = table_of(1, 1, seed=2)
    players = players_named(["Red", "Blue", "Green"])
    table.record(Laid(deal(classic_map(), players, table.edition.turn, Random(1))))
    pointer = Pointer(table)
    enter_line("red brazil 9, blue peru 2, red brazil +4, brazil > peru", table, pointer)
    blitz(table)
    table.move_in(4)
    table.record(Moved(*table.game.places(table.battle), 2), Agreed("fixed", "connected", ()))
    table.next_turn()
    table.record(CardsCounted("Blue", 4), Traded(6), PlacingCounted(3))
    table.seat([replace(players[0], name="Ann"), *players[1:]], {"Red": "Ann"})
    table.record(TurnGiven("Green"), Won("Ann"))
    enter_line("asia", table, pointer)
    return table


if __name__ == "__main__":
    for table in (an_evening(), a_game_on_the_board()):
        Log(Path(sys.argv[1])).save(table.game)
