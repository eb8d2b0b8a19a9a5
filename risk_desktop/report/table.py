"""The game at the table in words and sheets."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from risk_desktop.report import words
from risk_desktop.report.numbers import count, decimal, whole
from risk_desktop.report.spreadsheet import Row, Sheet
from risk_desktop.store.log import Summary
from risk_desktop.table.battle import Battle
from risk_desktop.table.game import Game
from risk_desktop.table.luck import Luck
from risk_desktop.table.turn import Sighting, Turn

NOT_SAVED = "This game is not being saved."

_RAREST = 1e-9
_NOTES = {"roll": "", "real": "real dice", "blitz": "blitz", "retreat": "retreat"}


def outcome(battle: Battle) -> str:
    standing = words.versus(*battle.armies)
    if battle.conquered:
        return f"Conquered with {whole(battle.armies[0])} left"
    if not battle.armies[0]:
        return f"Held with {whole(battle.armies[1])} left"
    return f"{'Retreated' if battle.retreated else 'Stopped'} at {standing}"


def on_the_board(battle: Battle) -> str:
    attackers, defenders = (start - now for start, now in zip(battle.start, battle.armies, strict=True))
    lost = [count(attackers, "attacker")] if attackers else []
    if battle.conquered:
        return words.sentences(f"Remove {lost[0]}." if lost else "", f"Move in at least {battle.must_move_in}.")
    lost += [count(defenders, "defender")] if defenders else []
    return f"Remove {' and '.join(lost)}." if lost else "Nothing changes on the board."


def next_step(battle: Battle, turn: Turn, sighting: Sighting | None) -> str:
    """What the table needs to know while the battle goes on."""
    if sighting:
        return (
            f"{battle.players[1]}: one die or two? {'One die' if sighting.best == 1 else 'Two dice'} is best (Space)."
        )
    if turn.bound_dice(turn.position) and not turn.rules.balanced_blitz:
        return "The next roll brings the undone dice back."
    if battle.armies[0] <= turn.retreat_at:
        return f"Down to the retreat limit. {on_the_board(battle)} Or fight on."
    if not battle.moves:
        return f"{battle.names[0]} attacks {battle.names[1]}." if all(battle.names) else ""
    last = battle.moves[-1]
    losses = zip(battle.players, last.before, last.after, strict=True)
    return ", ".join(f"{name} loses {whole(before - after)}" for name, before, after in losses if before > after) + "."


def rarity(luck: Luck) -> str:
    if luck.rarity < _RAREST:
        return f"under 1 in {whole(1 / _RAREST)}"
    odds = 1 / luck.rarity
    return f"1 in {decimal(odds) if odds < 2.95 else whole(odds)}"


def luck_sentence(name: str, luck: Luck) -> str:
    armies = luck.record.armies
    if abs(armies) < 0.05:
        return "The dice have fallen just as on average."
    way, kind = ("better", "lucky") if armies > 0 else ("worse", "unlucky")
    return f"{name}: {decimal(abs(armies))} armies {way} than average; {rarity(luck)} is this {kind}."


def luck_sheet(players: Mapping[str, Luck]) -> Sheet:
    rows: list[Row] = []
    for name, luck in sorted(players.items(), key=lambda player: player[1].record.armies):
        armies = luck.record.armies
        rows.append((name, armies, f"{rarity(luck)} {'lucky' if armies > 0 else 'unlucky'}" if armies else "average"))
    return Sheet.of(("Player", "Armies", "How rare"), rows)


def log_sheet(game: Game) -> Sheet:
    """Every roll, the undone ones too, with the armies after it. Later moves do not lengthen it."""

    def row(index: int) -> Row:
        number, roll = game.line(index)
        move = game.moves[number]
        dice, left = ("", ""), move.after
        if move.rolls:
            throw = move.throw(roll)
            dice, left = (words.dice(throw.attack), words.dice(throw.defence)), move.armies[roll].tolist()
        note = ", ".join(filter(None, ["undone" if number in game.undone else "", _NOTES[move.kind]]))
        return index + 1, *game.battles[move.battle].players, *dice, *left, note, move.rules_title

    headings = ("Line", "Attacker", "Defender", "Attack", "Defence", "Attackers", "Defenders", "Note", "Rules")
    return Sheet(headings, game.lines, row)


def short_log_sheet(game: Game) -> Sheet:
    """The log for a glance, the latest roll first."""
    whole_log = log_sheet(game)

    def row(index: int) -> Row:
        _, attacker, defender, attack, defence, attackers, defenders, note, _ = whole_log.row(
            whole_log.length - 1 - index
        )
        left = words.versus(int(attackers or 0), int(defenders or 0))
        return f"{attacker} v {defender}", attack, defence, left, note

    return Sheet(("Battle", "Attack", "Defence", "Left", "Note"), whole_log.length, row)


def _when(started: str) -> str:
    try:
        return f"{datetime.fromisoformat(started):%Y-%m-%d %H:%M}"
    except (ValueError, TypeError):
        return str(started)


def games_sheet(games: Sequence[Summary]) -> Sheet:
    rows = [(_when(game.started), ", ".join(game.players), game.rolls) for game in games]
    return Sheet.of(("Started", "Players", "Rolls"), rows)
