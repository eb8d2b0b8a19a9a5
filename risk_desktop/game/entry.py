"""Where typed digits go: into the armies of one territory, into how many move in, or into the faces of real dice."""

from collections.abc import Callable
from functools import partial

from risk_desktop.game import real_dice
from risk_desktop.game.battle import Phase
from risk_desktop.game.table import Action, Table
from risk_desktop.game.terms import Pair


class Entry:
    """A count takes effect digit by digit. Faces wait until the roll is entered.

    A number typed straight after a conquest may be the next battle's armies or those who move in. It is taken for
    the first, or in a plan's battle for the second, and the next key settles it: Tab for a new battle, N to go on.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self.digits = ""  # of the count that is being typed
        self.faces = ""
        self._opened: int | None = None  # the count that the player has turned to
        self._moving_in = False  # that count stands for those who move into a conquest
        self._begun = False  # with real dice: the armies are set, though no roll has been entered yet
        self._put_back: Callable[[], None] | None = None  # undoes the digits
        self._after_conquest = range(0)  # those who may move in, if the digits were typed straight after one

    @property
    def side(self) -> int | None:
        """The count that a digit would go to, or None where it would be a face."""
        under_way = self._begun or self._table.battle.phase is not Phase.SETTING_UP
        if self._opened is None and under_way and Action.REAL_ROLL in self._table.legal:
            return None
        return self._opened or 0

    @property
    def marked_side(self) -> int | None:
        """The count to mark as taking digits. A result is left clear until the player turns to a count."""
        is_result = self._table.battle.ended and not self.is_opened
        return None if is_result or Action.SET_UP not in self._table.legal else self.side

    @property
    def is_opened(self) -> bool:
        """Whether the player has turned to a count."""
        return self._opened is not None

    @property
    def is_moving_in(self) -> bool:
        return self._moving_in and self._table.battle.conquered

    @property
    def could_move_in(self) -> bool:
        """Whether the digits, which have set a new battle up, could as well be those who move in and attack on."""
        armies = int(self.digits or 0)
        return armies > 1 and armies in self._after_conquest and not self.is_moving_in

    @property
    def dice_due(self) -> Pair:
        """The most real dice that each side may throw next."""
        return self._table.game.next_move().faces_due

    @property
    def faces_so_far(self) -> real_dice.Faces:
        return real_dice.faces_so_far(self.faces, self._table.battle.terms.rules, self.dice_due)

    @property
    def is_at_defence(self) -> bool:
        """Whether the next face is the defender's."""
        attack, defence = self.faces_so_far
        return bool(defence) or len(attack) >= self.dice_due[0] or self.faces.endswith(" ")

    @property
    def has_every_face(self) -> bool:
        return len(self.faces_so_far[1]) >= self.dice_due[1]

    def reset(self, *, begun: bool = False) -> None:
        self.digits, self.faces, self._opened, self._moving_in, self._begun = "", "", None, False, begun

    def open(self, side: int, *, by_touch: bool = False) -> None:
        """The next digits replace this count. A tap on those who move in means them, and not the next defenders."""
        self.reset(begun=self._begun)
        self._opened, self._moving_in = side, by_touch and side == 1

    def next_count(self) -> None:
        """From the faces to the attacker's count, then to the defender's, and round again."""
        if self.is_moving_in and self.digits and self._after_conquest:  # they were a new battle's armies after all
            armies = int(self.digits)
            self.take_back()
            self._table.set_armies(0, armies)
            self.open(1)
        elif self.side == 1:
            self.reset(begun=self._begun)
        else:
            self.open(0 if self.side is None else 1)

    def type(self, text: str) -> None:
        """Digits for a count; or for faces, digits and whatever stands between them."""
        if (side := self.side) is None:
            faces, rules = (self.faces + text).lstrip(), self._table.battle.terms.rules
            real_dice.check_not_too_many(real_dice.faces_so_far(faces, rules, self.dice_due), self.dice_due)
            self.faces = faces
        elif digits := (self.digits + text).lstrip("0"):
            if not self.digits:
                self._after_conquest = range(0) if self.is_opened else self._table.battle.may_move_in
                if self._after_conquest and self._table.battle.tag:
                    side, self._moving_in = 1, True
                self._put_back = self._way_back(side)
            self._set_count(side, digits)

    def move_typed_in(self) -> None:
        """Go back to the conquest, and move in as many as were typed."""
        armies = int(self.digits)
        self.take_back()
        self._table.move_in(armies)

    def end_number(self) -> None:
        """The next digit begins a new one."""
        if self.is_moving_in and self._after_conquest:
            self.reset()
        self.digits = ""

    def take_back(self) -> None:
        """Forget the faces, or put back the count that the digits replaced."""
        if self.digits and self._put_back:
            self._put_back()
        self.reset(begun=self._begun)

    def tap(self, face: int) -> None:
        """One more face: the attacker's until they are all there, then the defender's."""
        if self.side is not None:
            self.reset(begun=True)
        attack, defence = self.faces_so_far
        (defence if self.is_at_defence else attack).append(face)
        self._put_faces(attack, defence)

    def erase(self) -> None:
        if (side := self.side) is None:
            attack, defence = self.faces_so_far
            del (defence or attack)[-1:]
            self._put_faces(attack, defence)
        elif len(self.digits) > 1:
            self._set_count(side, self.digits[:-1])
        else:
            self.end_number()

    def step(self, side: int, by: int) -> None:
        """So many armies more on one territory. After a conquest they come from the other."""
        self.end_number()
        battle = self._table.battle
        if battle.conquered:
            self._table.move_in(battle.moved_in + (by if side else -by))
        elif battle.on_the_board[side] + by >= 1:
            self._table.set_armies(side, battle.on_the_board[side] + by, correcting=True)

    def _way_back(self, side: int) -> Callable[[], None]:
        battle = self._table.battle
        if self.is_moving_in:
            return partial(self._table.move_in, battle.moved_in)
        if battle.ended or battle.paused:  # the digits set a new battle up
            return self._table.undo
        return partial(self._table.set_armies, side, battle.on_the_board[side])

    def _set_count(self, side: int, digits: str) -> None:
        if self.is_moving_in:
            self._table.move_in(min(int(digits), self._table.battle.armies[0]))
        else:
            self._table.set_armies(side, int(digits))
        self.digits, self._opened = digits[:9], side

    def _put_faces(self, attack: list[int], defence: list[int]) -> None:
        self.faces = real_dice.as_typed((attack, defence), self._table.battle.terms.rules)
