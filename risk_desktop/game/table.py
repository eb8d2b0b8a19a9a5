"""The table: the one owner of the game in play. It says which actions are legal, and applies and undoes them.

Whatever sets a battle up goes through `_set_up`, which never touches a battle in which a move stands.
Dice are thrown in two steps, so that the slow one can run on another thread: `throw` gives the work of
making a move, and `play` adds that move to the game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import StopRule
from risk_desktop.engine.work import Work
from risk_desktop.game import next_battle
from risk_desktop.game.battle import Battle, Phase
from risk_desktop.game.game import Game
from risk_desktop.game.guide import Guide, Setup
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.players import NOBODY, UNNAMED, Names, Player, check_players, identity
from risk_desktop.game.terms import Pair, Terms

FIRST_BATTLE: Pair = (10, 7)


class Action(Enum):
    ROLL = auto()  # with the app's dice
    REAL_ROLL = auto()
    ANSWER = auto()  # a look-first defender chooses one die or two
    BLITZ = auto()
    RETREAT = auto()
    UNDO = auto()
    MOVE_IN = auto()
    NEXT_TERRITORY = auto()
    SET_UP = auto()  # change the armies, the players, the terms, or whose dice are thrown


def new_game(edition: Edition, players: Sequence[Player] = (), *, real_dice: bool = False) -> Game:
    attacker, defender, *_ = (*(player.name for player in players), *NOBODY)
    return Game([Battle(FIRST_BATTLE, Terms.of(edition), (attacker, defender))], tuple(players), real_dice)


class Table:
    def __init__(self, edition: Edition) -> None:
        self.game = new_game(edition)
        self.edition = edition  # of the next battle
        self.watchers: list[Callable[[], None]] = []  # each is called after every change
        self.advice = ""  # a guide's words for the player, shown during its battles
        self.advice_watchers: list[Callable[[], None]] = []
        self._guide: Guide | None = None
        self._opened = False
        self._turns_passed: list[Battle] = []  # without a roll, since the last one. Undo steps back through them

    @property
    def battle(self) -> Battle:
        return self.game.battle

    @property
    def legal(self) -> frozenset[Action]:
        game, battle = self.game, self.battle
        if game.attack_seen:  # dice that have been seen can be neither taken back nor changed
            return frozenset({Action.ANSWER, Action.ROLL})
        throws = battle.can_throw and not battle.ended
        rolls = throws and not battle.terms.rules.balanced_blitz
        allowed = {
            Action.SET_UP: True,
            Action.ROLL: rolls and not game.real_dice,
            Action.REAL_ROLL: rolls and game.real_dice,
            Action.BLITZ: throws and not game.real_dice and not battle.paused,
            Action.RETREAT: battle.phase in (Phase.FIGHTING, Phase.PAUSED),
            Action.UNDO: game.last_move is not None or bool(self._turns_passed),
            Action.MOVE_IN: battle.conquered,
            Action.NEXT_TERRITORY: battle.moved_in > 1 or self._plan_may_go_on,
        }
        return frozenset(action for action, is_allowed in allowed.items() if is_allowed)

    # Games, players and guides

    def open(self, game: Game) -> None:
        """Go on with a game, under the edition of its last battle where the log kept that."""
        self.game, self._opened, self._turns_passed = game, True, []
        self.edition = game.battle.terms.edition or self.edition
        battle, could_be_seen = game.battle, self.edition.rules.look_first
        if not battle.terms.edition and not battle.moves and (could_be_seen or not game.attack_seen):
            game.begin(replace(battle, terms=Terms.of(self.edition, most_dice=battle.terms.most_dice)))
        self._changed()

    def take_old_settings(self, modifiers: Sequence[str], stop: StopRule) -> None:
        """Complete a battle from log format 1, whose modifiers and stop rule were kept in the settings.

        They held for an attack that is on the table too. A battle fought under another edition keeps its rules.
        """
        battle, terms, edition = self.battle, self.battle.terms, self.edition
        if battle.ended or battle.tag or (battle.moves and terms.edition):
            return
        with suppress(InputError):  # modifiers that do not go together
            chosen = Terms.of(edition, edition.among(modifiers), most_dice=terms.most_dice)
            is_its_edition = not battle.moves or f"{terms.title}, ".startswith(f"{edition.title}, ")
            if chosen.rules.look_first if self.game.attack_seen else is_its_edition:
                terms = chosen
        self.game.put(replace(battle, terms=terms.with_stops(stop) if terms.rules.allows(stop.kind) else terms))
        self._changed()

    def attach(self, guide: Guide) -> None:
        self._guide = guide
        self._tell_guide()

    def advise(self, advice: str) -> None:
        """It changes nothing in the game, and stands until the next."""
        self.advice = advice
        for watcher in self.advice_watchers:
            watcher()

    def seat(self, players: Sequence[Player], renamed: Mapping[str, str] | None = None) -> None:
        """Say who plays, in the order of their turns. `renamed` corrects spellings, in past battles too."""
        self._require(Action.SET_UP)
        check_players(players)
        spelled = {identity(player.name): player.name for player in players}
        known = {name for battle in self.game.battles for name in battle.names}
        spelling = {name: spelled.get(identity(name), name) for name in known} | dict(renamed or {})
        respelled = [(spelling[battle.names[0]], spelling[battle.names[1]]) for battle in self.game.battles]
        for names, battle in zip(respelled, self.game.battles, strict=True):
            if battle.moves and names[0] and names[0] == names[1]:
                raise InputError(f"{quoted(names[0])} would be on both sides of a battle: choose another name.")
        for number, names in enumerate(respelled):
            if names != self.game.battles[number].names:
                self.game.put(replace(self.game.battles[number], names=names), number)
        self.game.seat(players)
        if self.battle.moves:
            self._changed()
        else:
            self._set_up(self.battle)

    def correct_players(self, number: int, names: Names) -> None:
        """Say who really fought a battle. Its rolls count towards their luck from now on."""
        if (names[0] or UNNAMED[0]) == (names[1] or UNNAMED[1]):
            raise InputError(f"{quoted(names[0] or names[1])} cannot be on both sides: choose two players.")
        self.game.put(replace(self.game.battles[number], names=names), number)
        self._changed()

    def use_real_dice(self, real: bool) -> None:
        self._require(Action.SET_UP)
        self.game.use_real_dice(real)
        self._changed()

    # Setting up

    def begin(self, setup: Setup) -> None:
        self._require(Action.SET_UP)
        self.edition = setup.terms.edition or self.edition
        pause = setup.pause_at_defenders if setup.pause_at_defenders < setup.armies[1] else 0
        terms = setup.terms.with_stops(setup.terms.stop, pause)
        self._set_up(Battle(setup.armies, terms, self.battle.names, setup.territories, setup.tag))

    def set_armies(self, side: int, armies: int, *, correcting: bool = False) -> None:
        """The armies on one territory. Mid-battle that corrects a miscount, and at a pause if `correcting`."""
        self._require(Action.SET_UP)
        stays = 1 - side  # the army that cannot attack
        most = self.terms_ahead.rules.army_limit("Armies", stop=self.terms_ahead.stop)
        count = Limit("Armies", 1, most.most + stays, most.fix).check(armies) - stays
        mid_battle = self.battle.phase is Phase.FIGHTING or (correcting and self.battle.paused)
        battle = self.battle if mid_battle else self._upcoming()
        counts = (battle.armies[0], count) if side else (count, battle.armies[1])
        if not mid_battle:
            self._set_up(replace(battle, start=counts))
        elif counts != battle.armies:
            self.play(self.game.next_move().without_dice(Kind.CORRECTION, counts))

    def choose_defender(self, name: str) -> None:
        if name not in self.battle.names:
            self._set_up(replace(self._upcoming(), names=(self.battle.names[0], name)))

    def choose_attacker(self, name: str) -> None:
        if name == self.battle.names[1]:
            self.swap_sides()
        elif name != self.battle.names[0]:
            self._set_up(next_battle.with_attacker(self._upcoming(), name))

    def swap_sides(self) -> None:
        self._set_up(next_battle.swapped(self.battle, self.edition))

    def next_turn(self) -> None:
        self._require(Action.SET_UP)
        if not self.battle.moves:
            self._turns_passed.append(self.battle)
        self._set_up(next_battle.of_next_turn(self.battle, self.edition, self.game.players))

    def next_territory(self) -> None:
        """Attack on from the conquered territory; or, after a guide's battle, begin its next."""
        self._require(Action.NEXT_TERRITORY)
        battle = self.battle
        if self._guide and self._plan_may_go_on and (setup := self._guide.next_battle()):
            self.begin(setup)
        elif battle.moved_in > 1:
            self._set_up(next_battle.onward(battle, self.edition))
        else:
            raise InputError("The plan has no further battle.")

    def choose_edition(self, edition: Edition, *, mid_battle: bool = False) -> None:
        """For a battle that is being set up, and those after it. One that is going on changes only if `mid_battle`."""
        self.edition, terms = edition, self.battle.terms
        follows = not self.battle.moves or (mid_battle and not self.battle.ended)
        if follows and not self.game.attack_seen and terms.edition != edition:
            self.set_terms(Terms.of(edition, (), terms.stop))
        else:
            self._changed()

    def set_modifiers(self, modifiers: Iterable[str]) -> None:
        self.set_terms(self.terms_ahead.with_modifiers(modifiers))

    def set_stop(self, stop: StopRule) -> None:
        self.set_terms(self.terms_ahead.with_stops(stop))

    def set_terms(self, terms: Terms) -> None:
        """For the rest of a battle that is going on, or else for the next."""
        self._require(Action.SET_UP)
        terms.rules.require_stop(terms.stop)
        if self.battle.moves and not self.battle.ended:
            self.game.put(replace(self.battle, terms=terms))
            self._changed()
        else:
            self._set_up(replace(self._upcoming(), terms=terms))

    @property
    def terms_ahead(self) -> Terms:
        """Those of the next roll, which after a battle's end are the next battle's."""
        return self._upcoming().terms if self.battle.ended else self.battle.terms

    # Fighting

    def throw(self, action: Action, *, faces: str = "", answer: int | None = None) -> Work[Move] | None:
        """The work of making a move. None where a look-first roll stops halfway, with the attack on the table."""
        self._require(action)
        coming = self.game.next_move()
        _ = coming.war  # refuses armies past the limit of these terms, before anything is seen
        if action is Action.BLITZ:
            return coming.blitz()
        if action is Action.REAL_ROLL:
            return coming.real_roll(faces)
        if coming.must_look_first and not self.game.attack_seen:
            self.game.show_attack()
            self._changed()
            return None
        return coming.roll(answer)

    def play(self, move: Move) -> None:
        self.game.add(move)
        self._turns_passed.clear()
        self._changed()

    def retreat(self) -> None:
        self._require(Action.RETREAT)
        self.play(self.game.next_move().without_dice(Kind.RETREAT, self.battle.armies))

    def undo(self) -> None:
        self._require(Action.UNDO)
        if self._turns_passed:
            self._set_up(self._turns_passed.pop())
        else:
            self.game.undo()
            self._changed()

    def move_in(self, armies: int) -> None:
        """Choose how many move into the conquest: the nearest number that the edition allows."""
        self._require(Action.MOVE_IN)
        self.game.put(replace(self.battle, chosen_move_in=max(armies, 1)))
        self._changed()

    def suggest_move_in(self, armies: int) -> None:
        if self.battle.conquered and armies != self.battle.suggested_move_in:
            self.game.put(replace(self.battle, suggested_move_in=armies))
            self._changed()

    def _require(self, action: Action) -> None:
        if action not in self.legal:
            answer = "The attack dice are on the table: the defender answers first."
            raise InputError(answer if self.game.attack_seen else "That cannot be done at this point of the battle.")

    @property
    def _plan_may_go_on(self) -> bool:
        return bool(self._guide and self.battle.tag) and (self.battle.ended or self.battle.paused)

    def _upcoming(self) -> Battle:
        return next_battle.upcoming(self.battle, self.edition)

    def _set_up(self, battle: Battle) -> None:
        self._require(Action.SET_UP)
        self.game.begin(replace(battle, names=next_battle.seated(battle.names, self.game.players)))
        self._changed()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
        self._tell_guide()

    def _tell_guide(self) -> None:
        if self._guide and self._opened:
            tagged = [battle for battle in self.game.battles if battle.tag]
            self._guide.follow([battle for battle in tagged if battle.moves or battle is self.battle])
