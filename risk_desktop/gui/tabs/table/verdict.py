"""What the Table tab works out after every move: the chance from here, and everyone's luck."""

from dataclasses import dataclass, field, replace

from risk_desktop.engine.exact.war import conquest_chance
from risk_desktop.engine.work import Run, part
from risk_desktop.table.game import Game
from risk_desktop.table.luck import Luck, Record, luck_of
from risk_desktop.table.turn import Sighting, Turn


@dataclass(frozen=True)
class Verdict:
    conquest: float | None = None
    sighting: Sighting | None = None
    battle: tuple[str, Luck] | None = None  # of whoever has had the worse of it
    players: dict[str, Luck] = field(default_factory=dict)


def verdict(game: Game, turn: Turn, known: dict[str, Luck]) -> Run[Verdict]:
    """`known` is the last verdict's luck, most of which a move leaves as it was.

    The game is read here and now, so that the work may go on on another thread.
    """
    battle = game.battle
    sides = [(name, account.record) for name, account in zip(battle.players, battle.accounts, strict=True)]
    unluckier = min(sides, key=lambda side: side[1].armies)
    records = {name: account.record for name, account in game.accounts.items()}
    return _work(None if battle.is_over(turn.rules) else turn, unluckier, records, known)


def _work(
    turn: Turn | None, side: tuple[str, Record], records: dict[str, Record], known: dict[str, Luck]
) -> Run[Verdict]:
    found = Verdict()
    if turn:
        sighting = (yield from part(turn.sighting(), 0, 0.2)) if turn.seen is not None else None
        found = Verdict((yield from part(conquest_chance(turn.war), 0.2, 0.6)), sighting)
        yield found
    if side[1].count:
        found = replace(found, battle=(side[0], (yield from part(luck_of(side[1]), 0.6, 0.7))))
    players = {}
    for name, record in records.items():
        unchanged = name in known and known[name].record == record
        players[name] = known[name] if unchanged else (yield from part(luck_of(record), 0.7, 1))
    return replace(found, players=players)
