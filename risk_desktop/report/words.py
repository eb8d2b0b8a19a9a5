"""Results in a player's words."""

from collections.abc import Iterable
from typing import Protocol

from risk_desktop.engine.exact.roll import RollOdds
from risk_desktop.engine.exact.war import GOOD_CHANCE, War, WarOdds
from risk_desktop.engine.plans.stopping import Retreat
from risk_desktop.engine.rules.judge import Die, high_second_die
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.engine.rules.stop_rules import StopKind
from risk_desktop.engine.simulate.batches import interval
from risk_desktop.engine.simulate.rolls import RollSimulation
from risk_desktop.engine.simulate.routes import RouteSimulation
from risk_desktop.engine.simulate.wars import Trace, WarSimulation
from risk_desktop.report.numbers import count, decimal, percent, short, whole

BLITZ_NOTE = "This is Balanced Blitz as it was published; later versions of the game changed it."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def versus(attackers: int, defenders: int) -> str:
    return f"{whole(attackers)} v {whole(defenders)}"


def dice(thrown: Iterable[Die]) -> str:
    """A modified die shows its face, then in brackets what it counted as."""
    return " ".join(f"{die.face}" if die.counts == die.face else f"{die.face}({die.counts})" for die in thrown)


def target(chance: float) -> str:
    text = short(chance * 100)
    return percent(chance) if text in ("0", "100") else f"{text}%"


def roll_headline(odds: RollOdds) -> str:
    return f"{percent(odds.attacker)} to win the roll"


def roll_details(odds: RollOdds) -> str:
    tie = f"Each loses as many: {percent(odds.tie)}." if odds.tie else ""
    return sentences(f"The defender wins {percent(odds.defender)}.", tie)


def mean_losses(odds: RollOdds | WarOdds) -> str:
    attacker, defender = decimal(odds.attacker_loses, 2), decimal(odds.defender_loses, 2)
    return f"On average the attacker loses {attacker} and the defender {defender}."


def rule_of_thumb(rules: Rules) -> str:
    if not rules.look_first:
        return ""
    return f"The defender throws one die when the second attack die is {high_second_die(rules)} or more."


def war_headline(conquest: float) -> str:
    return f"{percent(conquest)} to conquer"


def war_details(odds: WarOdds) -> str:
    war = odds.war
    if war.attackers <= war.retreat_at:
        return "No dice are thrown: the attackers are already down to the retreat limit."
    if war.attackers <= war.stop.kept:
        return "No dice are thrown: all of the attackers are held back."
    if war.begins and not odds.begins:
        why = "the attackers are outnumbered" if war.stop.kind is StopKind.OUTNUMBERED else "the chance is too low"
        return f"No dice are thrown: {why} from the start."
    if not war.begins:
        return "No dice are thrown: the attacker may not throw fewer dice than the defender."
    if odds.survivors is not None and odds.conquest >= 1e-4:
        return f"A win leaves {count(odds.survivors, 'attacker')} on average."
    return f"The defender keeps {count(odds.holders or 0, 'army', 'armies')} on average."


def attackers_for(war: War, attackers: int | None) -> str:
    if attackers is None:
        return f"{target(GOOD_CHANCE)} takes more than {whole(war.rules.army_limit('', stop=war.stop).most)} attackers."
    return f"{count(attackers, 'attacker makes', 'attackers make')} it {target(GOOD_CHANCE)}."


def means(odds: WarOdds) -> str:
    dropped = f"Outcomes left out as negligible add up to less than {odds.dropped:g}." if odds.dropped else ""
    return sentences(mean_losses(odds), dropped)


def at_least(odds: WarOdds, left: int) -> str:
    return f"{whole(left)} or more left: {percent(odds.at_least(left))}"


def down_to(odds: WarOdds, left: int) -> str:
    worn_down = f"Defenders down to {whole(left)} or fewer" if left else "No defenders left"
    return f"{worn_down}: {percent(odds.down_to(left))}"


def simulated(run: RollSimulation | WarSimulation | RouteSimulation | None, cancelled: bool = False) -> str:
    if run is None:
        return "Cancelled before any dice were counted." if cancelled else ""
    share = run.tally.attacker if isinstance(run, RollSimulation) else run.conquest
    what = {RollSimulation: "roll", WarSimulation: "war", RouteSimulation: "route"}[type(run)]
    return simulated_share(run, share, what, cancelled)


class _Simulation(Protocol):
    @property
    def seed(self) -> int: ...
    @property
    def asked(self) -> int: ...
    @property
    def times(self) -> int: ...


def simulated_share(run: _Simulation, share: float, what: str, cancelled: bool) -> str:
    if share in (0, 1) or run.times < 100:
        result = f"won {whole(share * run.times)} of {count(run.times, what)}"
    else:
        low, high = interval(share, run.times)
        reach = 100 * max(share - low, high - share)
        result = f"{percent(share)} \u00b1 {decimal(max(reach, 0.01), 2)} in {count(run.times, what)}"
    stopped = f" Cancelled before {whole(run.asked)}." if cancelled and run.times < run.asked else ""
    return f"Simulated: {result} (seed {run.seed}).{stopped}"


def ending(attackers: int, defenders: int) -> str:
    if not defenders:
        return f"the attacker wins with {whole(attackers)} left"
    if not attackers:
        return f"the defender holds with {whole(defenders)} left"
    return f"the attacker stops at {versus(attackers, defenders)}"


def one_war(trace: Trace) -> str:
    result = ending(*trace.armies[-1].tolist())
    return f"War {whole(trace.index + 1)} of seed {trace.seed}: {result} after {count(trace.rolls, 'roll')}."


def retreat_details(row: Retreat) -> str:
    if not row.limit:
        return f"Fighting to the end leaves {decimal(row.attackers_left)} attackers on average."
    return (
        f"Retreating at {whole(row.limit)} costs {decimal(100 * row.chance_lost)} points of chance "
        f"and saves {decimal(row.armies_saved)} attackers on average."
    )


def best_answers(answers: dict[tuple[int, ...], int]) -> str:
    """The look-first defender's best answer to every attack throw, by what its top two dice count as."""
    one_die = ["\u2011".join(map(str, top)) for top, thrown in sorted(answers.items(), reverse=True) if thrown == 1]
    if len(one_die) in (0, len(answers)):
        return f"The defender's best answer now: {'one die' if one_die else 'two dice'} against any throw."
    return f"The defender's best answer now: one die if the top attack dice are {', '.join(one_die)}; otherwise two."
