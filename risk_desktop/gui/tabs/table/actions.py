"""What each key and tap does to the table."""

from PySide6.QtCore import QObject, Signal

from risk_desktop.engine.limits import InputError
from risk_desktop.game.battle import Phase
from risk_desktop.game.entry import Entry
from risk_desktop.game.move import Move
from risk_desktop.game.table import Action
from risk_desktop.gui.question_tab import is_quick
from risk_desktop.gui.table_keeper import TableKeeper
from risk_desktop.gui.tabs.table.action_queue import ActionQueue, in_turn
from risk_desktop.report import table_words

_BETWEEN_FACES = " ,v/"


class Actions(ActionQueue):
    """A key for something that cannot be done just now does nothing, as its button is greyed out."""

    told = Signal(str)  # something that the player may not have meant
    done = Signal()

    def __init__(self, parent: QObject, keeper: TableKeeper) -> None:
        super().__init__(parent, keeper)
        self.table, self.entry = keeper.table, Entry(keeper.table)
        self.keypad_is_open = False

    def cancel(self) -> None:
        """Give up a blitz that is still being thrown, and whatever has been half typed."""
        self.drop_all()
        self.do(self._take_typing_back)

    def start_afresh(self) -> None:
        """For a battle that something else has put on the table."""
        self.keypad_is_open = False
        self.entry.reset(begun=bool(self.table.battle.tag))

    # Typing

    @in_turn
    def type(self, character: str) -> None:
        if Action.ANSWER in self.table.legal:
            if character in "12":
                self._throw(Action.ANSWER, answer=int(character))
        elif character.isdecimal() or (self.entry.side is None and character in _BETWEEN_FACES):
            self.entry.type(character)
        elif character == "v" and self.entry.digits:  # as in 12v7
            self.entry.next_count()

    @in_turn
    def paste(self, text: str) -> None:
        """Real dice, which then wait for Enter as typed ones do."""
        if Action.REAL_ROLL not in self.table.legal:
            raise InputError(table_words.NOTHING_TO_PASTE)
        self.keypad_is_open = False
        self.entry.reset(begun=True)
        self.entry.type(" ".join(text.split()))

    @in_turn
    def erase(self) -> None:
        self.entry.erase()

    @in_turn
    def next_count(self) -> None:
        self.entry.next_count()
        self.keypad_is_open = self.keypad_is_open and self.entry.side is not None

    @in_turn
    def open_keypad(self, side: int) -> None:
        if Action.SET_UP in self.table.legal:
            self.entry.open(side, by_touch=True)
            self.keypad_is_open = True

    @in_turn
    def close_keypad(self) -> None:
        self._forget_typing()

    @in_turn
    def step(self, side: int, by: int) -> None:
        self.entry.step(side, by)

    @in_turn
    def step_marked_count(self, by: int) -> None:
        """After a conquest that is the number who move in."""
        self.entry.step(1 if self.table.battle.conquered else self.entry.side or 0, by)

    @in_turn
    def move_in_extreme(self, place: int) -> None:
        """0 for the fewest that may move in, and -1 for the most."""
        if Action.MOVE_IN in self.table.legal:
            self.table.move_in(self.table.battle.may_move_in[place])

    @in_turn
    def tap_face(self, face: int) -> None:
        if Action.REAL_ROLL in self.table.legal:
            self.entry.tap(face)
            if self.entry.has_every_face:
                self._enter_faces()

    # Fighting

    @in_turn
    def space(self) -> None:
        if not self.table.game.real_dice:
            self._throw(Action.ROLL)
        elif self.entry.side is None:
            self.entry.type(" ")
        elif self.entry.digits:
            self.told.emit(table_words.ARMIES_NOT_FACES)

    @in_turn
    def enter(self) -> None:
        """With the keypad open it is the keypad's Done, and throws nothing."""
        if self.keypad_is_open and not self.table.game.real_dice:
            self._forget_typing()
        else:
            self._roll()

    @in_turn
    def roll(self) -> None:
        self._roll()

    def _roll(self) -> None:
        if not self.table.game.real_dice:
            self._throw(Action.ROLL)
        elif self.entry.side is None and self.entry.faces:
            self._enter_faces()
        elif Action.REAL_ROLL in self.table.legal:
            self.keypad_is_open = False
            self.entry.reset(begun=True)
        else:
            self._forget_typing()

    @in_turn
    def blitz(self) -> None:
        if self.table.game.real_dice:
            raise InputError(table_words.NEVER_THROWS)
        self._throw(Action.BLITZ)

    @in_turn
    def retreat(self) -> None:
        if Action.RETREAT in self.table.legal:
            self._forget_typing()
            self.table.retreat()

    @in_turn
    def undo(self) -> None:
        """Faces that have not been entered yet go first."""
        if self.entry.faces:
            self.entry.reset(begun=True)
        elif Action.UNDO in self.table.legal:
            had_moves = bool(self.table.battle.moves)
            self.table.undo()
            self.keypad_is_open = False
            self.entry.reset(begun=had_moves)
            if not had_moves and self.table.battle.moves:
                self.told.emit(table_words.BACK_AT_LAST_BATTLE)

    # Going on

    @in_turn
    def next_territory(self, *, with_keypad: bool = False) -> None:
        """Its defenders come next, unless a plan knows them."""
        if self.entry.could_move_in:
            self.entry.move_typed_in()
        if Action.NEXT_TERRITORY in self.table.legal:
            self.table.next_territory()
            self.start_afresh()
            if not self.table.battle.tag:
                self.entry.open(1)
                self.keypad_is_open = with_keypad
        else:
            if self.entry.digits:
                self.told.emit(table_words.NOTHING_CONQUERED)
            self.entry.end_number()

    @in_turn
    def swap_sides(self) -> None:
        self.table.swap_sides()
        self._forget_typing()

    @in_turn
    def next_turn(self) -> None:
        self.table.next_turn()
        self._forget_typing()

    @in_turn
    def choose_player(self, side: int, name: str) -> None:
        self._choose(side, name)

    @in_turn
    def next_defender(self, by: int) -> None:
        attacker, defender = self.table.battle.names
        if others := [player.name for player in self.table.game.players if player.name != attacker]:
            place = others.index(defender) + by if defender in others else 0
            self._choose(1, others[place % len(others)])

    @in_turn
    def use_real_dice(self, real: bool | None = None) -> None:
        """Without a value, the other kind."""
        self.table.use_real_dice(not self.table.game.real_dice if real is None else real)
        self._keep_count_open()

    @in_turn
    def return_from_dialog(self) -> None:
        self._keep_count_open()

    def _choose(self, side: int, name: str) -> None:
        left = self.table.battle
        (self.table.choose_defender if side else self.table.choose_attacker)(name)
        self._keep_count_open()
        if left.phase is Phase.FIGHTING and left is not self.table.battle:
            self.told.emit(table_words.rolls_stay_with(left.players[side]))

    def _keep_count_open(self) -> None:
        """While a battle is set up, digits go on to the same count, whatever else is changed first."""
        if self.table.battle.phase is Phase.SETTING_UP:
            self.entry.open(self.entry.side or 0)
        else:
            self._forget_typing()

    def _take_typing_back(self) -> None:
        self.keypad_is_open = False
        self.entry.take_back()

    def _forget_typing(self) -> None:
        self.keypad_is_open = False
        self.entry.reset()

    def _enter_faces(self) -> None:
        faces = self.entry.faces.strip()
        self.entry.reset(begun=True)
        self._throw(Action.REAL_ROLL, faces=faces)

    def _throw(self, action: Action, *, faces: str = "", answer: int | None = None) -> None:
        if action not in self.table.legal:
            self.entry.end_number()
            return
        self.keypad_is_open = False
        self.entry.reset(begun=action is Action.REAL_ROLL)
        if work := self.table.throw(action, faces=faces, answer=answer):
            battle = self.table.battle
            quick = is_quick(battle.terms.rules, sum(battle.armies) if action is Action.BLITZ else 0)
            self.thrower.start(work, self._play, quick=quick)

    def _play(self, move: Move) -> None:
        self.entry.reset()
        self.table.play(move)
        self.go_on()
