"""The games at the table as sheets and as JSON."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from risk_desktop.game.battle import Battle
from risk_desktop.game.evening import records
from risk_desktop.game.events import TurnPassed
from risk_desktop.game.game import Game
from risk_desktop.game.luck import Luck
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.players import shown
from risk_desktop.game.terms import Pair
from risk_desktop.language import N_, _
from risk_desktop.report import board_words, luck_words, table_words, words
from risk_desktop.report.result_json import Document
from risk_desktop.report.spreadsheet import Row, Sheet, Words
from risk_desktop.store.log import Summary, when

_NOTES = {
    Kind.ROLL: "",
    Kind.REAL_ROLL: N_("real dice"),
    Kind.BLITZ: N_("blitz"),
    Kind.RETREAT: N_("retreat"),
    Kind.CORRECTION: N_("count corrected"),
}
_UNDONE = N_("undone")
_LOG_HEADINGS = (  # of a file, and so never translated
    *("Line", "Attacker", "Defender", "Attack", "Defence", "Attackers", "Defenders"),  # not shown
    *("Note", "Rules", "From", "To"),  # not shown
)


def luck_sheet(players: Mapping[str, Luck]) -> Sheet:
    rows = [
        (Words.by(shown, name), luck.record.armies, Words.by(luck_words.rarity, luck)) for name, luck in players.items()
    ]
    return Sheet.of((N_("Player"), N_("Armies"), N_("How rare")), rows)


class _Line(NamedTuple):
    """A roll, or a move without one."""

    move: Move
    battle: Battle
    dice: tuple[str, str]
    left: Pair  # the attackers and the defenders after it
    notes: list[str]


def _line(game: Game, index: int) -> _Line:
    number, roll = game.line(index)
    move = game.moves[number]
    dice, left = ("", ""), move.after
    if move.rolls:
        throw, (attackers, defenders) = move.throw(roll), move.armies[roll].tolist()
        dice, left = (words.dice(throw.attack), words.dice(throw.defence)), (attackers, defenders)
    notes = list(filter(None, [_UNDONE if number in game.undone else "", _NOTES[move.kind]]))
    return _Line(move, game.battles[move.battle], dice, left, notes)


def log_sheet(game: Game) -> Sheet:
    """For a file: every roll, the undone ones too, with the attackers and defenders after it."""

    def row(index: int) -> Row:
        move, battle, dice, left, notes = _line(game, index)
        return index + 1, *battle.players, *dice, *left, ", ".join(notes), move.terms.title, *battle.territories

    return Sheet(_LOG_HEADINGS, game.lines, row)


def saved_log_sheet(game: Game) -> Sheet:
    """For a file from the window, which also has the count that the window shows."""
    rolls = log_sheet(game)

    def row(index: int) -> Row:
        return *rolls.row(index), _line(game, index).left[0] + 1

    return Sheet((*rolls.headings, "Armies on the attacker's territory"), rolls.length, row)  # not shown


def story_sheet(game: Game) -> Sheet:
    """All that has happened, the latest first, with each line's turn and the armies as they stood on the board."""
    changes, length = list(game.changes), game.lines + len(game.changes)
    change_lines = [game.first_line(change.after_moves) + number for number, change in enumerate(changes)]
    passed = (any(isinstance(event, TurnPassed) for event in change.events) for change in changes)
    turn_lines = list(compress(change_lines, passed))

    def row(from_the_end: int) -> Row:
        index = length - 1 - from_the_end
        turn, earlier = 1 + bisect_right(turn_lines, index), bisect_right(change_lines, index)
        if earlier and change_lines[earlier - 1] == index:
            return turn, board_words.change(game.start.map, changes[earlier - 1]), "", "", "", ""
        move, battle, dice, (attackers, defenders), notes = _line(game, index - earlier)
        (attacker, defender), (source, target) = map(shown, battle.players), table_words.places(game, battle)
        values = {"attacker": attacker, "defender": defender, "source": source, "target": target}
        what = _("{attacker} v {defender}", **values)
        if source and target:
            what = _("{attacker} in {source} v {defender} in {target}", **values)
        left = _("{here} and {there}", here=attackers + 1, there=defenders)
        if not defenders and battle.conquered and move is battle.moves[-1]:
            left = _("{here} left, {count} moved in", here=battle.on_the_board[0], count=battle.moved_in)
        return turn, what, *dice, left, ", ".join([*map(_, notes), *move.terms.modifier_titles])

    headings = N_("Turn"), N_("What happened"), N_("Attack"), N_("Defence"), N_("Armies left"), N_("Note")
    return Sheet(headings, length, row)


def battle_in_story(game: Game, row: int) -> int:
    """The battle of a row of that sheet; for a row that is none's, the battle before it, or else the first."""
    index = game.lines + len(game.changes) - 1 - row
    earlier = sum(game.first_line(change.after_moves) + number <= index for number, change in enumerate(game.changes))
    return game.moves[game.line(max(index - earlier, 0))[0]].battle


def all_logs_sheet(games: Sequence[Game]) -> Sheet:
    """One log after another, each line with the number of its game."""
    logs = [log_sheet(game) for game in games]
    firsts = [0, *accumulate(log.length for log in logs)]

    def row(index: int) -> Row:
        number = bisect_right(firsts, index) - 1
        return number + 1, when(games[number].started), *logs[number].row(index - firsts[number])

    return Sheet(("Game", "Started", *_LOG_HEADINGS), firsts[-1], row)  # not shown


def games_sheet(games: Sequence[Summary]) -> Sheet:
    rows = [(when(game.started), ", ".join(map(shown, game.players)), game.rolls) for game in games]
    return Sheet.of((N_("Started"), N_("Players"), N_("Rolls")), rows)


def luck_by_player(game: Game) -> dict[str, float]:
    """In armies: those at the table in their order, then any others who rolled."""
    seated = dict.fromkeys((player.name for player in game.players), 0.0)
    return seated | {name: record.armies for name, record in records(game.fought).items()}


def _battle_document(battle: Battle) -> Document:
    attacker, defender = battle.players
    places = {"from": battle.territories[0], "to": battle.territories[1]} if any(battle.territories) else {}
    armies = {"start": list(battle.start), "left": list(battle.armies)}
    return {"attacker": attacker, "defender": defender, **armies, "rolls": battle.rolls, **places}


def game_document(game: Game) -> Document:
    return {
        "started": game.started,
        "players": [{"name": name, "luck": armies} for name, armies in luck_by_player(game).items()],
        "battles": [_battle_document(battle) for battle in game.fought],
    }
