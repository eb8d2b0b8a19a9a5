"""The table: the one owner of the game in play. It says which actions are legal, and applies and undoes them.

Whatever sets a battle up goes through `_set_up`, which never touches a battle in which a move stands. Whatever else
changes the board goes through `record`. Dice are thrown in two steps, so that the slow one can run on another thread:
`throw` gives the work of making a move, and `play` adds that move to the game.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import reduce

from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.maps.map import Map, classic_map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.stop_rules import NEVER, StopRule
from risk_desktop.engine.work import Work
from risk_desktop.game import next_battle, turns
from risk_desktop.game.battle import Battle, Phase
from risk_desktop.game.board import Board
from risk_desktop.game.events import Agreed, Event, Marked, Respelled, Seated, TurnGiven, TurnPassed, apply
from risk_desktop.game.game import Change, Game
from risk_desktop.game.goal import Goal
from risk_desktop.game.move import Kind, Move
from risk_desktop.game.players import MOST_PLAYERS, NOBODY, UNNAMED, Names, Player, check_players, identity, shown
from risk_desktop.game.terms import ALL_DICE, MostDice, Pair, Terms
from risk_desktop.language import N_, _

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
    CHOOSE_SIDES = auto()  # on the board, the territories say who fights
    SET_UP = auto()  # change the board, the armies, the players, the terms, or whose dice are thrown


def new_game(
    edition: Edition, players: Sequence[Player] = (), *, real_dice: bool = False, game_map: Map | None = None
) -> Game:
    seats = tuple(Player(player.name, player.colour) for player in players if not player.neutral)
    attacker, defender, *_others = (*(player.name for player in seats), *NOBODY)
    first = Battle(FIRST_BATTLE, Terms.of(edition), (attacker, defender))
    return Game(edition, Board.empty(game_map or classic_map(), seats), [first], real_dice)


class Table:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.watchers: list[Callable[[], None]] = []  # each is called after every change
        self._editing: tuple[Hashable, Change] | None = None  # the number that the last change was to, and that change

    @property
    def battle(self) -> Battle:
        return self.game.battle

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def edition(self) -> Edition:
        return self.game.edition

    @property
    def fresh_conquest(self) -> int | None:
        """The battle whose move-in may still be changed, as nothing has been done since."""
        last = self.game.last_action
        return last.battle if isinstance(last, Move) and self.game.battles[last.battle].conquered else None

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
            Action.UNDO: game.last_action is not None,
            Action.MOVE_IN: battle.conquered and (not battle.on_board or self.fresh_conquest == game.current),
            Action.NEXT_TERRITORY: battle.ended or battle.paused if battle.on_board else battle.moved_in > 1,
            Action.CHOOSE_SIDES: not battle.on_board or battle.ended,
        }
        return frozenset(action for action, is_allowed in allowed.items() if is_allowed)

    def open(self, game: Game) -> None:
        self.game = game
        self._changed()

    # The board

    def record(self, *events: Event, editing: Hashable = None) -> None:
        """One action. Changes in a row to the same thing, as a count is typed, are one as well."""
        self._require(Action.SET_UP)
        self._record(events, editing)
        self._follow_board()
        self._changed()

    def _record(self, events: Sequence[Event], editing: Hashable = None) -> None:
        game, edited = self.game, self._editing
        if editing is not None and edited and edited[0] == editing and edited[1] is game.last_action:
            earlier = edited[1].events[:-1]  # such as the seating of a new owner, which the new events count on
            game.undo()
            events = (*earlier, *events)
        if any(isinstance(each, Respelled | TurnPassed) for each in events) or (
            reduce(apply, events, game.board) != game.board
        ):
            game.record(events)
            self._editing = editing, game.changes[-1]

    def end_edit(self) -> None:
        """The next change to the same thing is another step for Undo."""
        self._editing = None

    def aim_at(self, goal: Goal | None) -> None:
        self.game.set_goal(goal)
        if self.game.unsaved:
            self._changed()

    def next_turn(self) -> None:
        self._require(Action.SET_UP)
        passed = turns.passing(self.board, self.board.rules(self.edition))
        if passed.player:
            self._record([passed])
        self.game.set_goal(None)
        self._set_up(next_battle.of_next_turn(self.battle, self.edition, passed.player))

    def undo(self, *, at_once: bool = False) -> None:
        """From a battle that was set up by hand, the first step is back to the battle before, unless `at_once`."""
        self._require(Action.UNDO)
        game, last = self.game, self.game.last_action
        if isinstance(last, Move) and last.battle != game.current and not (self.battle.on_board or at_once):
            game.go_back_to(last.battle)
        else:
            game.undo()
            if isinstance(last, Change):
                self._return_to_last_battle()
        self._follow_board()
        self._changed()

    def _return_to_last_battle(self) -> None:
        if isinstance(before := self.game.last_action, Move):
            self.game.go_back_to(before.battle)

    def _follow_board(self) -> None:
        """Keep the battle on the table in step with a board that something else has changed."""
        battle, board = self.battle, self.board
        if battle.on_board and not battle.ended:
            standing = next_battle.on_the_board(board, self.edition, *self.game.places(battle))
            if standing is None:
                self._begin(self._idle())
            elif not battle.moves:
                terms = standing.terms.with_choices_of(battle.terms)
                self._begin(replace(standing, terms=terms))
            elif standing.start != battle.armies or standing.names[0] != battle.names[0]:
                self._begin(standing)
        elif not battle.moves:
            defender = battle.names[0] if battle.names[1] == board.turn else battle.names[1]
            self._begin(replace(battle, names=(board.turn, defender)))

    # Players

    def seat(self, players: Sequence[Player], renamed: Mapping[str, str] | None = None) -> None:
        """Say who plays, in the order of their turns. `renamed` corrects spellings, in past battles too."""
        self._require(Action.SET_UP)
        check_players(players, max(MOST_PLAYERS, len(self.game.players)))
        spelled = {identity(player.name): player.name for player in players}
        known = {name for battle in self.game.battles for name in battle.names}
        known.update(player.name for player in self.game.players)
        spelling = {name: spelled.get(identity(name), name) for name in known} | dict(renamed or {})
        respelled = {}
        for number, battle in enumerate(self.game.battles):
            names = spelling[battle.names[0]], spelling[battle.names[1]]
            if battle.moves and names[0] and names[0] == names[1]:
                cause = _("{name} would be on both sides of a battle.", name=quoted(shown(names[0])))
                raise InputError(cause, _("Choose another name."))
            if names != battle.names:
                respelled[number] = names
        earlier = {spelling[player.name]: player for player in self.game.players}
        seats = tuple(replace(earlier.get(each.name, each), name=each.name, colour=each.colour) for each in players)
        changed = tuple(sorted((old, new) for old, new in spelling.items() if old != new))
        self.record(Seated(seats, changed), *self._respell(respelled))

    def correct_players(self, number: int, names: Names) -> None:
        """Say who really fought a battle. Its rolls count towards their luck from now on."""
        if (names[0] or UNNAMED[0]) == (names[1] or UNNAMED[1]):
            cause = _("{name} cannot be on both sides.", name=quoted(shown(names[0] or names[1])))
            raise InputError(cause, _("Choose two players."))
        self._require(Action.SET_UP)
        if names != self.game.battles[number].names:
            self._record(self._respell({number: names}))
        self._changed()

    def _respell(self, battles: Mapping[int, Names]) -> list[Respelled]:
        events = [Respelled(number, self.game.battles[number].names) for number in battles]
        for number, names in battles.items():
            self.game.put(replace(self.game.battles[number], names=names), number)
        return events

    def choose_defender(self, name: str) -> None:
        if name in self.battle.names:
            return
        self._require(Action.CHOOSE_SIDES)
        self._set_up(replace(self._upcoming(), names=(self.battle.names[0], name)))

    def choose_attacker(self, name: str) -> None:
        if name == self.battle.names[1]:
            self.swap_sides()
        elif name != self.battle.names[0]:
            self._require(Action.CHOOSE_SIDES)
            self._give_turn(next_battle.with_attacker(self._upcoming(), name))

    def swap_sides(self) -> None:
        self._require(Action.CHOOSE_SIDES)
        self._give_turn(next_battle.swapped(self.battle, self.edition))

    def _give_turn(self, battle: Battle) -> None:
        """The one who attacks is in turn."""
        if self.board.player(battle.names[0]):
            self._record([TurnGiven(battle.names[0])] * (battle.names[0] != self.board.turn))
        self._set_up(battle)

    def use_real_dice(self, real: bool) -> None:
        self._require(Action.SET_UP)
        self.game.use_real_dice(real)
        self._changed()

    # Setting up

    def begin(self, armies: Pair, terms: Terms) -> None:
        """A battle that is not on the board, between the players who are at the table."""
        self._set_up(Battle(armies, terms, self.battle.names))

    def propose(
        self, source: int, target: int, stop: StopRule = NEVER, dice: MostDice = ALL_DICE, pause_at_defenders: int = 0
    ) -> None:
        """The battle between two territories, whose counts are known. One that is going on there goes on."""
        self._require(Action.SET_UP)
        battle = next_battle.on_the_board(self.board, self.edition, source, target)
        if battle is None:
            raise InputError(_("That battle cannot be fought."), _("Give both counts, and two different owners."))
        if isinstance(last := self.game.last_action, Move):
            earlier = self.game.battles[last.battle]
            if earlier.on_board and not earlier.ended and earlier.territories == battle.territories:
                self.game.go_back_to(last.battle)
                battle = earlier
        pause = pause_at_defenders if pause_at_defenders < battle.armies[1] else 0
        chosen = replace(battle.terms, most_dice=dice).with_stops(stop, pause)
        if battle.moves:
            self.game.put(replace(battle, terms=chosen))
            self._changed()
        else:
            self._set_up(replace(battle, terms=chosen))

    def drop_proposal(self) -> None:
        """The player points at something else, so a battle on the board that has had no roll leaves the table."""
        if self.battle.on_board and not self.battle.moves and not self.game.attack_seen:
            self._begin(self._idle())
            self._return_to_last_battle()
            self._changed()

    def armies_limit(self, side: int) -> Limit:
        """Of the armies on one side's territory."""
        most = self.terms_ahead.rules.army_limit(N_("Armies"), stop=self.terms_ahead.stop)
        return replace(most, most=most.most + 1 - side)

    def set_armies(self, side: int, armies: int, *, correcting: bool = False) -> None:
        """The armies on one territory. Mid-battle that corrects a miscount, and at a pause if `correcting`."""
        self._require(Action.SET_UP)
        count, battle = self.armies_limit(side).check(armies) - (1 - side), self.battle
        if battle.on_board and not battle.moves:
            territory = self.game.places(battle)[side]
            holding = self.board.holdings[territory]._replace(armies=armies, doubtful=False)
            self.record(Marked(territory, holding), editing=("armies", territory))
            return
        mid_battle = battle.phase is Phase.FIGHTING or (battle.paused and (correcting or battle.on_board))
        battle = battle if mid_battle else self._upcoming()
        counts = (battle.armies[0], count) if side else (count, battle.armies[1])
        if not mid_battle:
            self._set_up(replace(battle, start=counts))
        elif counts != battle.armies:
            self.play(self.game.next_move().without_dice(Kind.CORRECTION, counts))

    def next_territory(self) -> None:
        """Attack on from the conquered territory of a battle that is not on the board."""
        self._require(Action.NEXT_TERRITORY)
        self._set_up(next_battle.onward(self.battle, self.edition))

    def choose_edition(self, edition: Edition, *, mid_battle: bool = False) -> None:
        """For a battle that is being set up, and those after it. One that is going on changes only if `mid_battle`."""
        self.game.set_edition(edition)
        battle = self.battle
        follows = not battle.moves or (mid_battle and not battle.ended)
        if follows and not self.game.attack_seen and not (battle.terms.edition and battle.terms.is_under(edition)):
            self._put_terms(Terms.of(edition, (), battle.terms.stop))
            self._follow_board()
        self._changed()

    def set_modifiers(self, modifiers: Iterable[str]) -> None:
        self.set_terms(self.terms_ahead.with_modifiers(modifiers))

    def set_terms(self, terms: Terms) -> None:
        """For the rest of a battle that is going on, or else for the next."""
        self._require(Action.SET_UP)
        terms.rules.require_stop(terms.stop)
        if self.battle.on_board and not self.battle.ended and terms.modifiers != self.battle.terms.modifiers:
            self._record(self._marks_for(terms))
        self._put_terms(terms)
        self._changed()

    def _put_terms(self, terms: Terms) -> None:
        if self.battle.moves and not self.battle.ended:
            self.game.put(replace(self.battle, terms=terms))
        else:
            self._begin(replace(self._upcoming(), terms=terms))

    def _marks_for(self, terms: Terms) -> list[Event]:
        """A modifier that is chosen in a battle stays on its territory afterwards."""
        board, events = self.board, list[Event]()
        before = self.battle.terms.carried, self.battle.terms.staying
        for territory, old, new in zip(
            self.game.places(self.battle), before, (terms.carried, terms.staying), strict=True
        ):
            holding = board.holdings[territory]
            others = tuple(name for name in holding.modifiers if name not in old)
            events.append(Marked(territory, holding._replace(modifiers=others + new)))
        everywhere = tuple(name for name in terms.attackers_modifiers if name not in terms.carried)
        return [*events, Agreed(board.cards, board.fortify, everywhere)]

    @property
    def terms_ahead(self) -> Terms:
        """Those of the next roll, which after a battle's end are the next battle's."""
        return self._upcoming().terms if self.battle.ended else self.battle.terms

    # Fighting

    def throw(self, action: Action, *, faces: str = "", answer: int | None = None) -> Work[Move] | None:
        """The work of making a move. None where a look-first roll stops halfway, with the attack on the table."""
        self._require(action)
        coming = self.game.next_move()
        _war = coming.war  # refuses armies past the limit of these terms, before anything is seen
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
        self._changed()

    def retreat(self) -> None:
        self._require(Action.RETREAT)
        self.play(self.game.next_move().without_dice(Kind.RETREAT, self.battle.armies))

    def move_in(self, armies: int) -> None:
        """Choose how many move into the conquest: the nearest number that the edition allows."""
        self._require(Action.MOVE_IN)
        self.game.put(replace(self.battle, chosen_move_in=max(armies, 1)))
        self._changed()

    def suggest_move_in(self, armies: int) -> None:
        """A plan's number, which stands unless the player chooses another."""
        if Action.MOVE_IN in self.legal and armies != self.battle.suggested_move_in:
            self.game.put(replace(self.battle, suggested_move_in=armies))
            self._changed()

    def require_free_hands(self) -> None:
        """Nothing else may be done while attack dice wait for the defender's answer."""
        self._require(Action.SET_UP)

    def _require(self, action: Action) -> None:
        if action in self.legal:
            return
        if self.game.attack_seen:
            raise InputError(_("The attack dice are on the table."), _("The defender answers first."))
        if action is Action.CHOOSE_SIDES:
            raise InputError(
                _("The owners of these territories are the ones who fight."), _("Change them on the Board.")
            )
        raise InputError(_("That cannot be done at this point of the battle."))

    def _upcoming(self) -> Battle:
        return next_battle.upcoming(self.battle, self.edition)

    def _idle(self) -> Battle:
        return Battle(next_battle.NO_ARMIES, Terms.of(self.edition), (self.board.turn, self.battle.names[1]))

    def _begin(self, battle: Battle) -> None:
        if not battle.on_board:
            battle = replace(battle, names=next_battle.seated(battle.names, self.game.players))
        if self.battle.moves or battle.setting != self.battle.setting:
            self.game.begin(battle)

    def _set_up(self, battle: Battle) -> None:
        self._require(Action.SET_UP)
        self._begin(battle)
        self._changed()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
