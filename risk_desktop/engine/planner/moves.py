"""A plan's next move, as one war with a point at which to stop."""

from dataclasses import dataclass

from risk_desktop.engine.exact.war import War
from risk_desktop.engine.planner.position import Position
from risk_desktop.engine.planner.region import Region
from risk_desktop.engine.planner.states.layer import FULL_WORTH
from risk_desktop.engine.planner.states.stretch import Stretch
from risk_desktop.engine.rules import stop_rules


@dataclass(frozen=True)
class Move:
    source: int
    target: int
    dice: int
    war: War  # it stops where the plan turns to something else
    look_again_at: int = 0  # it stops as well once the defenders are this few
    then: tuple[int, int] | None = None  # the (source, target) that nearly always follows a stop
    usually_conquers: bool = False  # before it comes to a stop
    chance: float = 0.0  # of the whole turn, from here
    fought_out: float = 0.0  # the same, if this war were fought to its end with all the dice

    @property
    def fewer_dice(self) -> bool:
        return self.dice < min(self.war.attackers, self.war.rules.attack.dice)


def move_for(region: Region, stretch: Stretch, position: Position) -> Move:
    """The position may have more attackers than the stretch counts on. They stay idle."""
    layer, attack = stretch.start.layer, int(stretch.start.layer.moves.attack[stretch.move])

    def border(attack: int) -> tuple[int, int]:
        return region.on_map[layer.attacks.source[attack]], region.on_map[layer.attacks.target[attack]]

    (source, target), rules, then = border(attack), region.rules[layer.attacks.kind[attack]], stretch.following
    attackers = position.armies(source) - 1
    idle = attackers - int(layer.slots.attackers[layer.moves.slot[stretch.move]])
    stop = stop_rules.keep(idle) if rules.balanced_blitz else stop_rules.retreat_at(stretch.attackers + idle)
    war, dice = War(attackers, position.armies(target), rules, stop), int(layer.moves.dice[stretch.move])
    chances = (min(max(worth / FULL_WORTH, 0.0), 1.0) for worth in (stretch.start.worth, stretch.fought_out))
    following = None if then is None else border(then)
    return Move(source, target, dice, war, stretch.defenders, following, stretch.usually_conquers, *chances)
