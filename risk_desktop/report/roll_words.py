"""What the Roll tab says, and its table of match-ups."""

from collections.abc import Sequence

from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.simulate.rolls import CLASSIC_MATCH_UPS, MatchUp, RollSimulation
from risk_desktop.report import words
from risk_desktop.report.spreadsheet import Chance, Row, Sheet

WINNERS = ("Attacker wins", "Equal losses", "Defender wins")


def outcome(attacker_loses: int, defender_loses: int, between: str = " ") -> str:
    """`between` stands where a narrow label may be broken."""
    if attacker_loses == defender_loses:
        return f"Each{between}loses {'one' if attacker_loses == 1 else attacker_loses}"
    if not attacker_loses:
        return f"Defender{between}loses {defender_loses}"
    if not defender_loses:
        return f"Attacker{between}loses {attacker_loses}"
    return f"You lose {attacker_loses},{between}they {defender_loses}"


def simulated(run: RollSimulation | None, cancelled: bool) -> str:
    """The chosen dice are thrown first, and then the match-ups."""
    cut_short = cancelled and run is not None and run.times == run.asked
    return words.sentences(words.simulated(run, cancelled), "The match-ups were cancelled." if cut_short else "")


def match_ups(exact: Sequence[RollOdds], thrown: Sequence[MatchUp]) -> Sheet:
    """The thrown column is the share of the simulated rolls that the attacker won."""
    shares = {each.dice: Chance(each.simulation.tally.attacker) for each in thrown}
    rows: list[Row] = [
        (words.versus(*dice), Chance(odds.attacker), shares.get(dice), Chance(odds.tie), Chance(odds.defender))
        for dice, odds in zip(CLASSIC_MATCH_UPS, exact, strict=True)
    ]
    return Sheet.of(("Dice", WINNERS[0], "Thrown", *WINNERS[1:]), rows)
