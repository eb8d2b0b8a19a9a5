"""The flags of `roll`, `war`, `route`, `needed` and `garrison`."""

from risk_desktop.cli.flags.parser import Commands, add_dice, command

_ATTACKERS = "the armies that fight, without the one that stays on the territory"


def add_roll_and_war(commands: Commands) -> None:
    roll = command(commands, "roll", "the odds of one roll")
    roll.add_argument("words", metavar="ATTACK_DICE DEFENCE_DICE", nargs="+", help="1 to 10 each, as in 3 2 or 3v2")
    add_dice(roll, "rolls")
    war = command(commands, "war", "the odds of a war")
    war.add_argument("words", metavar="ATTACKERS DEFENDERS", nargs="+", help=f"as in 10 5 or 10v5: {_ATTACKERS}")
    war.add_argument("--retreat-at", metavar="R", help="stop once R or fewer attackers are left")
    war.add_argument("--keep", metavar="K", help="hold K attackers back: they never throw or fall")
    war.add_argument("--stop-outnumbered", action="store_true", help="stop with fewer attackers than defenders")
    war.add_argument("--stop-below", metavar="C", help="stop where fighting to the end has a chance under C")
    war.add_argument("--at-least", metavar="N", help="the chance to conquer with N or more attackers left")
    war.add_argument("--down-to", metavar="N", help="the chance that N or fewer defenders are left")
    add_dice(war, "wars")
    war.add_argument("--trace", action="store_true", help="throw one war and show every roll")
    war.add_argument("--list", metavar="N", help="throw N wars and show how each ended")


def add_plans(commands: Commands) -> None:
    route = command(commands, "route", "the odds of taking territories in a row")
    defenders = "each territory's defenders, as in 3 1 10:capital,wall or 1x10 or Brazil 3, Peru 2"
    route.add_argument("words", metavar="ATTACKERS DEFENDERS", nargs="+", help=f"{_ATTACKERS}; then {defenders}")
    add_dice(route, "routes")
    needed = command(commands, "needed", "the fewest attackers who take territories in a row")
    needed.add_argument("words", metavar="DEFENDERS", nargs="*", help=defenders)
    needed.add_argument("--chance", default="0.8", help="as 80, 80%%, 0.8 (the default) or 0,8")
    for sub in (route, needed):
        sub.add_argument("--leave", metavar="L", default="1", help="armies to leave on each conquest (default 1)")
        sub.add_argument("--retreat-at", metavar="R", default="0", help="stop once R or fewer attackers are left")
    garrison = command(commands, "garrison", "the split of armies that is hardest to take")
    garrison.add_argument("attackers", metavar="ATTACKERS", help=_ATTACKERS)
    garrison.add_argument("armies", metavar="ARMIES", help="the armies to defend with")
    garrison.add_argument("territories", metavar="TERRITORIES", help="how many lie in a row")
