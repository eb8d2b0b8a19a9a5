"""The flags of `attack` and `hold`."""

from risk_desktop.cli.flags.parser import Commands, Parser, add_dice, add_map_flag, command
from risk_desktop.language import _


def _add_marks(sub: Parser, flag: str, meaning: str, *, required: bool = True, dest: str | None = None) -> None:
    sub.add_argument(
        flag, dest=dest, metavar="T=N", nargs="+", action="append", default=[], required=required, help=meaning
    )


def add_attack_and_hold(commands: Commands) -> None:
    attack = command(commands, "attack", _("the best attack on a map"))
    _add_marks(attack, "--from", _("your stacks with all their armies, as in Ukraine=9"), required=False, dest="stacks")
    _add_marks(attack, "--take", _("the territories that you want, as in Ural=7 or Ural=7:capital"))
    _add_marks(attack, "--via", _("enemy territories that may be taken if that helps"), required=False)
    attack.add_argument("--any", action="store_true", help=_("any one of the wanted territories will do"))
    attack.add_argument("--plain", action="store_true", help=_("the plainest plan within one point of the best"))
    attack.add_argument("--and-hold", action="store_true", help=_("and keep it all through the enemy's turn"))
    add_dice(attack, _("turns of the plan"))
    hold = command(commands, "hold", _("where to place reinforcements against the enemy's best attack"))
    _add_marks(hold, "--via", _("territories of yours that may fall"), required=False)
    for sub in (attack, hold):
        _add_marks(sub, "--mine", _("the territories to keep, as in Brazil=3"), required=sub is hold)
        _add_marks(sub, "--enemy", _("the stacks that may attack them"), required=sub is hold)
        sub.add_argument("--reinforce", metavar="R", default="0", help=_("armies that you place first"))
        sub.add_argument(
            "--enemy-reinforce", metavar="E", default="0", help=_("armies that the enemy places after yours")
        )
        sub.add_argument(
            "--fortify", choices=("none", "adjacent", "connected"), default="none", help=_("your one fortifying move")
        )
        add_map_flag(sub)
