"""Pictures of the real window: `python dev.py screenshots` remakes those in docs/.

`python dev.py screenshots DIR WIDTHxHEIGHT [light|dark] [RULES [MODIFIER...]]` pictures every page, to look over.
"""

import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from risk_desktop.engine.work import finish
from risk_desktop.gui.app import application
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.window import Window
from risk_desktop.store.log import Log
from risk_desktop.table.game import Game
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.move import ALL_DICE

DOCS = Path(__file__).resolve().parent.parent / "docs" / "pictures"
IN_DOCS = ("war", "roll", "route", "table")


def an_evening(folder, choice):
    game = Game(GameDice(4))
    for armies, names in [((14, 9), ("North", "South")), ((20, 16), ("West", "North")), ((17, 12), ("South", "West"))]:
        game.begin(armies)
        game.rename(names)
        while not game.battle.is_over(choice.rules) and (names[0] != "South" or len(game.battle.moves) < 5):
            turn = game.turn(choice.rules, choice.title)
            game.add(finish(turn.blitz() if choice.rules.balanced_blitz else turn.roll(ALL_DICE)))
    Log(folder).save(game)


def pictures(size, theme, rules, modifiers):
    application()
    with tempfile.TemporaryDirectory() as folder:
        window = Window(Path(folder))
        window.look.set_theme(theme)
        window.set_text_size(int(os.environ.get("TEXT_SIZE", 0)))
        window.rules_bar.offer([], rules, modifiers)
        an_evening(Path(folder), window.rules_bar.choice)
        window.resize(*size)
        window.show()
        for page in window.pages:
            window.bring_up(page)
            settle(window)
            if simulating := getattr(page, "simulating", None):
                simulating.seed_text.setText("81723")
                simulating.button.click()
                settle(window)
            if page is window.war:
                page.wars_list.view.selectRow(0)
                settle(window)
            yield page.key, window.grab()
        window.close()


def main(folder=DOCS, size="1280x720", theme="light", rules="", *modifiers):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, picture in pictures([int(length) for length in size.split("x")], theme, rules, modifiers):
        if (folder != DOCS or name in IN_DOCS) and not picture.save(str(Path(folder) / f"{name}.png")):
            sys.exit(f"Cannot write {name}.png in {folder}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
