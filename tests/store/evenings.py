"""The games that the samples of the log hold. To write a new format's sample: `python -m tests.store.evenings DIR`."""

import sys
from dataclasses import replace
from pathlib import Path

from risk_desktop.engine.rules.stop_rules import StopKind, StopRule, keep
from risk_desktop.game.guide import Setup
from risk_desktop.game.table import Action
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
    table.begin(Setup((9, 1), terms_of("teg"), ("Brazil", "Peru"), "a plan"))
    real(table, "641 5")
    table.suggest_move_in(1)
    table.move_in(2)
    table.next_turn()
    blitz(begin(table, 9, 20, "2210 attacking-commander", stop=keep(3)))
    blitz(begin(table, 9, 5, "global-domination balanced-blitz"))
    table.begin(Setup((7, 7), terms_of("look-first", StopRule(StopKind.BELOW, chance=0.05)), pause_at_defenders=1))
    roll(table)
    table.throw(Action.ROLL)
    return table


if __name__ == "__main__":
    Log(Path(sys.argv[1])).save(an_evening().game)
