"""The flags of `roll`, `war`, `route`, `needed` and `garrison`."""

from risk_desktop.cli.flags.parser import Commands, add_dice, command
from risk_desktop.language import _


def add_roll_and_war(commands: Commands) -> None:
    roll = command(commands, "roll", _("the odds of one roll"))
    roll.add_argument(
        "words", metavar=_("ATTACK_DICE DEFENCE_DICE"), nargs="+", help=_("1 to 10 each, as in 3 2 or 3v2")
    )
    add_dice(roll)
    war = command(commands, "war", _("the odds of a war"))
    war.add_argument(
        "words",
        metavar=_("ATTACKERS DEFENDERS"),
        nargs="+",
        help=_("as in 10 5 or 10v5: the armies that fight, without the one that stays"),
    )
    war.add_argument("--retreat-at", metavar="R", help=_("stop once R or fewer attackers are left"))
    war.add_argument("--keep", metavar="K", help=_("hold K attackers back: they never throw or fall"))
    war.add_argument("--stop-outnumbered", action="store_true", help=_("stop with fewer attackers than defenders"))
    war.add_argument("--stop-below", metavar="C", help=_("stop where fighting to the end has a chance under C"))
    war.add_argument("--at-least", metavar="N", help=_("the chance to conquer with N or more attackers left"))
    war.add_argument("--down-to", metavar="N", help=_("the chance that N or fewer defenders are left"))
    add_dice(war)
    war.add_argument("--trace", action="store_true", help=_("throw one war and show every roll"))
    war.add_argument("--list", metavar="N", help=_("throw N wars and show how each ended"))


def add_plans(commands: Commands) -> None:
    route = command(commands, "route", _("the odds of taking territories in a row"))
    attackers = _("the armies that fight, without the one that stays")
    defenders = _("each territory's defenders, as in 3 1 10:capital,wall or 1x10 or Brazil 3, Peru 2")
    route.add_argument("words", metavar=_("ATTACKERS DEFENDERS"), nargs="+", help=f"{attackers}; {defenders}")
    add_dice(route)
    needed = command(commands, "needed", _("the fewest attackers who take territories in a row"))
    needed.add_argument("words", metavar=_("DEFENDERS"), nargs="*", help=defenders)
    needed.add_argument(
        "--chance",
        default="0.8",
        metavar="C",
        help=_("the chance to reach, as in {forms}; 80 by default", forms="80, 80%%, 0.8"),
    )
    for sub in (route, needed):
        sub.add_argument(
            "--leave", metavar="L", help=_("armies to leave on each conquest, in place of what the rules ask")
        )
        sub.add_argument("--retreat-at", metavar="R", default="0", help=_("stop once R or fewer attackers are left"))
    garrison = command(commands, "garrison", _("the split of armies that is hardest to take"))
    garrison.add_argument("attackers", metavar=_("ATTACKERS"), help=attackers)
    garrison.add_argument("armies", metavar=_("ARMIES"), help=_("the armies to defend with"))
    garrison.add_argument("territories", metavar=_("TERRITORIES"), help=_("how many lie in a row"))
