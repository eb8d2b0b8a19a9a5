"""The flags of `attack` and `hold`."""

from risk_desktop.cli.flags.parser import Commands, Parser, add_dice, add_map_flag, command


def _add_marks(sub: Parser, flag: str, meaning: str, *, required: bool = True, dest: str | None = None) -> None:
    sub.add_argument(
        flag, dest=dest, metavar="T=N", nargs="+", action="append", default=[], required=required, help=meaning
    )


def add_attack_and_hold(commands: Commands) -> None:
    attack = command(commands, "attack", "the best attack on a map")
    _add_marks(attack, "--from", "your stacks with all their armies, as in Ukraine=9", dest="stacks")
    _add_marks(attack, "--take", "the territories that you want, as in Ural=7 or Ural=7:capital")
    _add_marks(attack, "--via", "enemy territories that may be taken if that helps", required=False)
    attack.add_argument("--any", action="store_true", help="any one of the wanted territories will do")
    add_dice(attack, "turns of the plan")
    hold = command(commands, "hold", "where to place reinforcements against the enemy's best attack")
    _add_marks(hold, "--mine", "the territories to keep, as in Brazil=3")
    _add_marks(hold, "--enemy", "the stacks that may attack them")
    hold.add_argument("--enemy-reinforce", metavar="E", default="0", help="armies that the enemy places after yours")
    for sub in (attack, hold):
        sub.add_argument("--reinforce", metavar="R", default="0", help="armies that you place first")
        add_map_flag(sub)
