"""Words for marking the map and counting reinforcements."""

from risk_desktop.engine.maps.map import Continent
from risk_desktop.engine.planner.moves import Move
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Role
from risk_desktop.engine.planner.reinforcements import Income
from risk_desktop.game.battle import Battle
from risk_desktop.game.marks.turn import Stance, Turn
from risk_desktop.report import attack_words, words
from risk_desktop.report.numbers import percent, whole

_ROLES = {Role.MINE: "mine", Role.WANTED: "wanted", Role.IN_THE_WAY: "in the way"}

HOW_TO_MARK = (
    "Tap a territory, or type its name. Then type the armies on it.",
    "The first is yours. For a second stack, tap it and choose Mine.",
    "Tap a continent's name for all of it.",
)
WHAT_HOLDING_MEANS = "This is the chance that none of your marked territories falls, against the enemy's best attack."


def prompt(turn: Turn) -> tuple[str, str] | None:
    """A headline and a sentence that stand in for the answer, while there is nothing to work out."""
    holding = turn.stance is Stance.HOLD
    if not turn.territories(Role.MINE):
        return "Tap what you hold" if holding else "Tap your stack", "Then type the armies on it."
    if holding:
        enemies = turn.territories(Role.WANTED, Role.IN_THE_WAY)
        return None if enemies else ("Tap an enemy stack", "Then type the armies on it.")
    if turn.won and turn.territories(Role.WANTED):
        return "Taken", "One of them has fallen. Choose All to go on, or Clear for the next turn."
    if turn.won:
        return "Taken", "You have what you wanted. Tap more to go on, or Clear for the next turn."
    return None if turn.territories(Role.WANTED) else ("Tap what you want", "Then type its defenders.")


def proof(proven: bool, searching: bool) -> str:
    return "Proven best" if proven else "Best so far, searching\u2026" if searching else "Best found, not proven"


def numbered_attacks(plan: Plan) -> list[tuple[tuple[int, int], str]]:
    """The (from, to) and the words of each conquest. A next move that only helps one of them comes first."""
    attacks = [((step.source, step.target), attack_words.step(plan, step)) for step in plan.course]
    if (move := plan.next) and not (attacks and attacks[0][0] == (move.source, move.target)):
        name = plan.position.name
        attacks.insert(0, ((move.source, move.target), f"Weaken {name(move.target)} from {name(move.source)}."))
    return [(attack, f"{number}. {text}") for number, (attack, text) in enumerate(attacks, 1)]


def worth_of_stop(move: Move | None) -> str | None:
    """In a line short enough to stand beside the turn's own chance, what a stop or fewer dice are good for."""
    if move is None or attack_words.reason(move) is None:
        return None
    if percent(move.fought_out) == percent(move.chance):
        return "Fighting the next battle to its end would do nearly as well."
    return f"Fighting the next battle to its end would make it {percent(move.fought_out)}."


def at_the_table(turn: Turn, plan: Plan | None, battle: Battle, *, searching: bool) -> str:
    """What the Table cannot know: where to place, the odds of the whole turn, and what follows this battle."""
    if turn.stance is Stance.HOLD or all(fight.tag != battle.tag for fight in turn.fights):
        return ""
    if turn.won:
        return "You have taken what you wanted."
    if not (plan and plan.next):
        return "" if searching else "The plan has no further move."
    odds, following = f"The turn: {attack_words.headline(plan)}.", attack(turn, plan.next.source, plan.next.target)
    if not battle.moves:
        return words.sentences(attack_words.placement(plan) or "", odds, worth_of_stop(plan.next) or "")
    return f"{odds} {following} next." if battle.ended or battle.paused else odds


def continent_title(continent: Continent) -> str:
    return f"{continent.name} {continent.bonus:+}"


def whole_continent(continent: Continent) -> str:
    return f"All of {continent.name}"


def attack(turn: Turn, source: int, target: int) -> str:
    return f"Attack {turn.map.territories[target]} from {turn.map.territories[source]}"


def marks(turn: Turn) -> str:
    """For a screen reader, which cannot see the map."""
    names = turn.map.territories
    return " ".join(f"{names[mark.territory]}: {_ROLES[mark.role]}, {whole(mark.armies)}." for mark in turn.marks)


def income(counted: Income) -> str:
    parts = (counted.territories, "territories"), (counted.continents, "continents"), (counted.cards, "the set")
    return f"{whole(counted.total)} to place: {', '.join(f'{whole(n)} for {what}' for n, what in parts if n)}."
