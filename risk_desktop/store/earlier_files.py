"""What earlier versions kept beside the log, and that now belongs to the game played last.

Version 1.0 kept a battle's edition, modifiers and retreat limit in the settings. Version 1.1 kept the marks on the map
in position.json, format 1: territories that were "mine", "wanted" or "in-the-way", and `fights`, the battles that had
gone from there to the table.
"""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from risk_desktop.engine.limits import RETREAT, InputError, one_line
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.game import next_battle
from risk_desktop.game.board import Board, Holding
from risk_desktop.game.game import Game
from risk_desktop.game.goal import Goal
from risk_desktop.game.players import Colour, Player, name_of
from risk_desktop.game.terms import Terms
from risk_desktop.language import _
from risk_desktop.store.board_document import whole_number
from risk_desktop.store.files import unused_path
from risk_desktop.store.house_rules import SavedRules
from risk_desktop.store.maps import find_map, name_now
from risk_desktop.store.settings import Settings, stored, stored_list, stored_within

POSITION = "position.json"
_LARGEST_FILE = 1_000_000


def chosen_edition(folder: Path) -> Edition:
    """The one in the window's bar."""
    name = stored(Settings(folder).values, "rules", "")
    return next((each for each in (*editions(), *SavedRules.read(folder).editions) if each.name == name), editions()[0])


def complete_battle(game: Game, folder: Path) -> None:
    """Give the battle on the table of a log of format 1 what the settings kept for it.

    That held for an attack that is on the table too. A battle that was fought under another edition keeps its rules.
    """
    battle, terms, edition = game.battle, game.battle.terms, chosen_edition(folder)
    if battle.ended:
        return
    state = stored(Settings(folder).values, "inputs", dict[str, object]()).get("table")
    if battle.moves and not (isinstance(state, dict) and "modifiers" in state):
        return
    stop = stop_rules.retreat_at(stored_within(state, "retreat_at", RETREAT, 0))
    with suppress(InputError):  # modifiers that do not go together
        chosen = Terms.of(edition, edition.among(stored_list(state, "modifiers", str)), most_dice=terms.most_dice)
        is_its_edition = not battle.moves or f"{terms.title}, ".startswith(f"{edition.title}, ")
        if chosen.rules.look_first if game.attack_seen else is_its_edition:
            terms = chosen
    game.put(
        replace(battle, terms=terms.with_stops(stop) if stop.attackers and terms.rules.allows(stop.kind) else terms)
    )


def with_marks(game: Game, folder: Path) -> Game | None:
    """The game with the marks as its board, or None if there are none. Raises InputError where they cannot be used."""
    path = folder / POSITION
    try:
        with path.open("rb") as file:
            position = json.loads(file.read(_LARGEST_FILE))
        if position["format"] != 1:
            raise ValueError(position["format"])
        return _marked(game, position, find_map(name_now(position["map"])))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = _("The marks in {file} cannot be read, or their map is gone.", file=one_line(path))
        raise InputError(cause, _("Mark them again.")) from error


def put_marks_aside(folder: Path) -> None:
    """Once they are in the log."""
    with suppress(OSError):
        (folder / POSITION).rename(unused_path(folder / "position-format-1.json"))


def _marked(game: Game, position: Any, game_map: Map) -> Game:
    players = game.players or (Player(name_of(Colour.RED), Colour.RED),) * bool(position["marks"])
    turn = game.board.turn or next((player.name for player in players), "")
    board = replace(
        Board.empty(game_map, players),
        turn=turn,
        to_place=whole_number(position["reinforcements"], "reinforcements"),
        modifiers=tuple(map(str, position["modifiers"])),
    )
    for mark in position["marks"]:
        board = _with_mark(board, mark)
    holding = position["stance"] == "hold"
    aimed = [mark for mark in position["marks"] if mark["role"] == ("mine" if holding else "wanted")]
    goal = Goal(
        frozenset(game_map.territories.index(mark["territory"]) for mark in aimed),
        any_one=position["goal"] == "any" and not holding,
        and_hold=holding,
        enemy_places=whole_number(position["enemy_reinforcements"], "enemy_reinforcements") or None,
    )
    battles = list(game.battles)
    if position["fights"] and (before := _before_the_battle(game, board, position["fights"][-1])):
        board, battles[game.current] = before, replace(game.battle, on_board=True)
    marked = replace(game, start=board, battles=battles, goal=goal if aimed else None)
    marked.unsaved.start = True
    marked.unsaved.battles.add(game.current)
    return marked


def _with_mark(board: Board, mark: Any, added: int = 0) -> Board:
    owner = board.turn if mark["role"] == "mine" else None
    armies = whole_number(mark["armies"], "armies", 1) + whole_number(added, "placement")
    holding = Holding(owner, armies, modifiers=tuple(map(str, mark["modifiers"])))
    return board.with_holding(board.map.territories.index(mark["territory"]), holding)


def _before_the_battle(game: Game, board: Board, fight: Any) -> Board | None:
    """The board as the battle on the table found it, if that is the last fight. Its moves then change the board."""
    battle, names = game.battle, (fight["source"]["territory"], fight["target"]["territory"])
    if battle.territories != names:
        return None
    source, target = map(board.map.territories.index, names)
    outcome = fight["outcome"]
    marked = board.holdings[source].armies, board.holdings[target].armies
    if outcome and marked != (outcome["on_source"], outcome["on_target"]):  # the marks were corrected afterwards
        return None
    if fight["placement"] and not outcome:  # the reinforcements went on with the first roll
        for mark, added in fight["placement"]:
            board = _with_mark(board, mark, added)
        board = replace(board, to_place=0)
    board = _with_mark(board, fight["source"] | {"armies": battle.start[0] + 1})
    board = _with_mark(board, fight["target"] | {"armies": battle.start[1]})
    if board.player(battle.names[1]):
        board = board.with_holding(target, board.holdings[target]._replace(owner=battle.names[1]))
    return board if next_battle.on_the_board(board, game.edition, source, target) else None
