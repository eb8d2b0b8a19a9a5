"""A plan of attack, and a way to hold, in a player's words."""

from risk_desktop.engine.maps.map import CLASSIC
from risk_desktop.engine.planner.hold import Hold
from risk_desktop.engine.planner.moves import Move
from risk_desktop.engine.planner.plan import Plan, Step
from risk_desktop.engine.planner.position import Goal, Position
from risk_desktop.engine.simulate.attacks import AttackSimulation
from risk_desktop.report import words
from risk_desktop.report.numbers import count, percent, whole


def _are(armies: int) -> str:
    return f"{whole(armies)} {'is' if armies == 1 else 'are'}"


def headline(plan: Plan) -> str:
    position, wanted = plan.position, plan.position.wanted
    if len(wanted) == 1:
        goal = position.name(wanted[0].territory)
    elif position.goal is Goal.ANY:
        goal = "either" if len(wanted) == 2 else f"any of the {len(wanted)}"
    else:
        goal = "both" if len(wanted) == 2 else f"all {len(wanted)}"
    return f"{percent(plan.chance)} to take {goal}"


def hold_headline(hold: Hold) -> str:
    mine = hold.position.mine
    kept = {1: hold.position.name(mine[0].territory), 2: "both"}.get(len(mine), f"all {len(mine)}")
    return f"{percent(hold.chance)} to hold {kept}"


def proof(answer: Plan | Hold) -> str:
    if isinstance(answer, Hold):
        if answer.proven:
            return "Proven best, against the enemy's best attack."
        return "The best placement found, not proven. The chance is exact against the best attack found."
    return "Proven best." if answer.proven else "The best plan found, not proven. Its chance is exact."


def placement(answer: Plan | Hold) -> str | None:
    largest_first = sorted(answer.placement.items(), key=lambda each: -each[1])
    parts = [f"{whole(armies)} on {answer.position.name(territory)}" for territory, armies in largest_first]
    if not parts:
        return None
    return f"Place {', '.join(parts[:-1])} and {parts[-1]}." if parts[1:] else f"Place {parts[0]}."


def move(position: Position, next_up: Move) -> str:
    source, target, stop = position.name(next_up.source), position.name(next_up.target), next_up.war.stop
    text = f"Attack {target} from {source}"
    if next_up.war.rules.balanced_blitz:
        return f"Blitz {target} from {source}" + (f", holding {whole(stop.kept)} back." if stop.kept else ".")
    if next_up.fewer_dice:
        text += f" with only {count(next_up.dice, 'die', 'dice')}"
    ends = [f"{_are(stop.retreat_at + 1)} left in {source}"] if stop.retreat_at else []
    if next_up.look_again_at:
        ends.append(f"{target} is down to {whole(next_up.look_again_at)}")
    then = "look again"
    if next_up.then:
        then_source, then_target = map(position.name, next_up.then)
        then = f"attack it from {then_source}" if then_target == target else f"attack {then_target} from {then_source}"
    if not ends:
        return f"{text} to the end. If that fails, {then}." if next_up.then else f"{text} until it falls."
    if next_up.usually_conquers:
        return f"{text}. If {' or '.join(ends)} and it still stands, stop and {then}."
    return f"{text} until {' or '.join(ends)}, then {then}."


def reason(next_up: Move | None) -> str | None:
    """What a stop or fewer dice are good for, so that the player can judge whether they are worth the trouble."""
    if next_up is None or not (next_up.fewer_dice or next_up.look_again_at or next_up.war.stop.retreat_at):
        return None
    chance, fought_out = percent(next_up.chance), percent(next_up.fought_out)
    if chance == fought_out:
        return "Fighting this battle to the end with all your dice would do nearly as well."
    return f"That gives the turn {chance}. Fighting this battle to the end with all your dice gives it {fought_out}."


def next_move(plan: Plan) -> str:
    if plan.next:
        return move(plan.position, plan.next)
    if plan.proven:
        return "Not even perfect dice would do it: add armies, or want less."
    return "No attack was found that stands a chance: add armies, or want less."


def step(plan: Plan, conquest: Step) -> str:
    source, target = plan.position.name(conquest.source), plan.position.name(conquest.target)
    if conquest.left == 1:
        return f"Take {target} from {source}; move in all ({whole(conquest.move_in)})."
    return f"Take {target} from {source}; move in {whole(conquest.move_in)} and leave {whole(conquest.left)}."


def one_more(plan: Plan) -> str | None:
    if plan.one_more is None or percent(plan.one_more) == percent(plan.chance):
        return None
    return f"One more reinforcement would make it {percent(plan.one_more)}."


def simulated(run: AttackSimulation | None, cancelled: bool = False) -> str:
    if run is None:
        return words.simulated(None, cancelled)
    return words.simulated_share(run, run.chance, "turn", cancelled)


def weakest(hold: Hold) -> str | None:
    if hold.weakest is None:
        return None
    source, target = map(hold.position.name, hold.weakest)
    return f"The weakest border is {target}, attacked from {source}."


def other_board(position: Position) -> str | None:
    if position.edition.own_board and position.map.name == CLASSIC:
        return f"The board of {position.edition.title} differs from the classic map: check the borders against yours."
    return None
