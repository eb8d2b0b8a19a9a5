"""The games at the table as sheets and as JSON."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from risk_desktop.game.battle import Battle
from risk_desktop.game.evening import records
from risk_desktop.game.game import Game
from risk_desktop.game.luck import Luck
from risk_desktop.game.move import Kind
from risk_desktop.report import table_words, words
from risk_desktop.report.numbers import whole
from risk_desktop.report.result_json import Document
from risk_desktop.report.spreadsheet import Row, Sheet
from risk_desktop.store.log import Summary, when

_NOTES = {
    Kind.ROLL: "",
    Kind.REAL_ROLL: "real dice",
    Kind.BLITZ: "blitz",
    Kind.RETREAT: "retreat",
    Kind.CORRECTION: "count corrected",
}
_LOG_HEADINGS = (
    *("Line", "Attacker", "Defender", "Attack", "Defence", "Attackers", "Defenders", "Note", "Rules"),
    *("From", "To"),
)


def luck_sheet(players: Mapping[str, Luck]) -> Sheet:
    rows = [(name, luck.record.armies, table_words.rarity(luck)) for name, luck in players.items()]
    return Sheet.of(("Player", "Armies", "How rare"), rows)


def log_sheet(game: Game) -> Sheet:
    """Every roll, the undone ones too, with the attackers and defenders after it. Later moves do not lengthen it."""

    def row(index: int) -> Row:
        number, roll = game.line(index)
        move = game.moves[number]
        battle, dice, left = game.battles[move.battle], ("", ""), move.after
        if move.rolls:
            throw = move.throw(roll)
            dice, left = (words.dice(throw.attack), words.dice(throw.defence)), move.armies[roll].tolist()
        note = ", ".join(filter(None, ["undone" if number in game.undone else "", _NOTES[move.kind]]))
        return index + 1, *battle.players, *dice, *left, note, move.terms.title, *battle.territories

    return Sheet(_LOG_HEADINGS, game.lines, row)


def short_log_sheet(game: Game) -> Sheet:
    """The log for a glance: the latest roll first, with the armies as they stand on the board."""
    whole_log = log_sheet(game)
    places = any(any(battle.territories) for battle in game.battles)

    def row(index: int) -> Row:
        _, attacker, defender, attack, defence, attackers, defenders, note, _, source, target = whole_log.row(
            whole_log.length - 1 - index
        )
        where = [" to ".join(str(name) for name in (source, target) if name)] if places else []
        terms = game.moves[game.line(whole_log.length - 1 - index)[0]].terms
        note = ", ".join(filter(None, [str(note), *terms.modifier_titles]))
        left = f"{whole(int(attackers or 0) + 1)} and {whole(int(defenders or 0))}"
        return f"{attacker} v {defender}", *where, attack, defence, left, note

    return Sheet(("Battle", *["Where"] * places, "Attack", "Defence", "Armies left", "Note"), whole_log.length, row)


def all_logs_sheet(games: Sequence[Game]) -> Sheet:
    """One log after another, each line with the number of its game."""
    logs = [log_sheet(game) for game in games]
    firsts = [0, *accumulate(log.length for log in logs)]

    def row(index: int) -> Row:
        number = bisect_right(firsts, index) - 1
        return number + 1, when(games[number].started), *logs[number].row(index - firsts[number])

    return Sheet(("Game", "Started", *_LOG_HEADINGS), firsts[-1], row)


def games_sheet(games: Sequence[Summary]) -> Sheet:
    rows = [(when(game.started), ", ".join(game.players), game.rolls) for game in games]
    return Sheet.of(("Started", "Players", "Rolls"), rows)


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
