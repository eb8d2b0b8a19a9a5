"""What the Roll tab says, and its table of match-ups."""

from collections.abc import Sequence

from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.simulate.rolls import CLASSIC_MATCH_UPS, MatchUp, RollSimulation
from risk_desktop.language import N_, _, ngettext
from risk_desktop.report import result_rows, words
from risk_desktop.report.spreadsheet import Chance, Row, Sheet


def outcome(attacker_loses: int, defender_loses: int) -> str:
    if attacker_loses == defender_loses:
        return ngettext("Each loses one", "Each loses {count}", attacker_loses)
    if not attacker_loses:
        return _("Defender loses {armies}", armies=defender_loses)
    if not defender_loses:
        return _("Attacker loses {armies}", armies=attacker_loses)
    return _("You lose {yours}, they {theirs}", yours=attacker_loses, theirs=defender_loses)


def simulated(run: RollSimulation | None, cancelled: bool) -> str:
    """The chosen dice are thrown first, and then the match-ups."""
    cut_short = cancelled and run is not None and run.times == run.asked
    return words.sentences(words.simulated(run, cancelled), _("The match-ups were cancelled.") if cut_short else "")


def match_ups(exact: Sequence[RollOdds], thrown: Sequence[MatchUp]) -> Sheet:
    """The thrown column is the share of the simulated rolls that the attacker won."""
    shares = {each.dice: Chance(each.simulation.tally.attacker) for each in thrown}
    rows: list[Row] = [
        (result_rows.versus(*dice), Chance(odds.attacker), shares.get(dice), Chance(odds.tie), Chance(odds.defender))
        for dice, odds in zip(CLASSIC_MATCH_UPS, exact, strict=True)
    ]
    return Sheet.of((N_("Dice"), N_("Attacker wins"), N_("Thrown"), N_("Equal losses"), N_("Defender wins")), rows)
