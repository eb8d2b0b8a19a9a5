"""Random actions, undos and restarts, beside a plain count of the armies on the board."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from risk_desktop.engine import InputError
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.work import finish
from risk_desktop.game import board_actions
from risk_desktop.game.deal import deal
from risk_desktop.game.events import Moved, Placed, Traded
from risk_desktop.game.game_dice import GameDice
from risk_desktop.game.players import players_named
from risk_desktop.game.table import Action
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.session import Session
from tests.game.playing import whole

PICK, FEW = st.integers(0, 999), st.integers(1, 12)


def raised(bug):
    raise bug


def when_legal(action):
    return precondition(lambda self: action in self.table.legal)


class AnyGame(RuleBasedStateMachine):
    """`armies` is kept by adding what is placed and taking off what the dice cost. `earlier` is for Undo."""

    @initialize(seed=PICK, players=st.integers(2, 5), edition=st.sampled_from(editions()))
    def sit_down(self, seed, players, edition):
        self.folder, self.edition = tempfile.TemporaryDirectory(), edition
        self.start()
        self.table.game.dice = GameDice(seed)
        names = players_named(["Red", "Blue", "Green", "Yellow", "Black"][:players])
        self.session.lay(deal(self.table.board.map, names, edition.turn, Random(seed)))
        self.armies, self.earlier = self.on_the_board(), []

    def start(self):
        self.session = Session(Path(self.folder.name), self.edition, raised)
        self.session.resume(finish(self.session.reading()))
        self.table, self.pointer = self.session.table, Pointer(self.session.table)
        self.pointer.start_afresh()

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def on_the_board(self):
        return sum(holding.armies for holding in self.table.board.holdings)

    def pick(self, territories, place):
        return territories[place % len(territories)]

    def mine(self, place):
        return self.pick(self.table.board.territories_of(self.table.board.turn), place)

    def acting(self, action, added=0):
        before, last = (self.table.board, self.armies), self.table.game.last_action
        self.table.end_edit()
        action()
        self.armies += added
        if self.table.game.last_action is not last:
            self.earlier.append(before)
        self.pointer.check()

    @when_legal(Action.SET_UP)
    @rule(place=PICK, armies=FEW)
    def place(self, place, armies):
        self.acting(lambda: self.table.record(Placed(self.mine(place), armies)), armies)

    @when_legal(Action.SET_UP)
    @rule(place=PICK, armies=FEW)
    def correct_a_count(self, place, armies):
        territory = self.pick(range(len(self.table.board.holdings)), place)
        added = armies - self.table.board.holdings[territory].armies
        self.acting(lambda: board_actions.count(self.table, territory, armies), added)

    @when_legal(Action.SET_UP)
    @rule(first=PICK, second=PICK, armies=FEW)
    def fortify(self, first, second, armies):
        source, target = self.mine(first), self.mine(second)
        if source != target and armies < self.table.board.holdings[source].armies:
            self.acting(lambda: self.table.record(Moved(source, target, armies)))

    @when_legal(Action.SET_UP)
    @rule(places=st.lists(PICK, max_size=3))
    def tap(self, places):
        before = self.table.board
        for place in places:
            self.pointer.tap(self.pick(range(len(before.holdings)), place))
            self.pointer.check()
        assert self.table.board is before

    @when_legal(Action.SET_UP)
    @rule(place=PICK, actions=st.lists(st.sampled_from([Action.ROLL, Action.BLITZ]), min_size=1, max_size=3))
    def attack(self, place, actions):
        board = self.table.board
        fronts = [(a, b) for a, b in board.map.borders if board.is_mine(a) and not board.is_mine(b)]
        if fronts := [front for front in fronts if board.holdings[front[0]].armies > 1]:
            self.pointer.attack(*self.pick(fronts, place))
            assert self.table.battle.names == tuple(board.holdings[each].owner for each in self.pick(fronts, place))
        for action in actions:
            self.throw(action)

    @when_legal(Action.ROLL)
    @rule()
    def roll(self):
        self.throw(Action.ROLL)

    def throw(self, action):
        with suppress(InputError):  # it may be illegal by now
            if self.table.battle.on_board and (work := self.table.throw(action)):
                move = finish(work)
                self.acting(lambda: self.table.play(move), sum(move.after) - sum(move.before))

    @when_legal(Action.MOVE_IN)
    @rule(armies=FEW)
    def move_in(self, armies):
        self.table.move_in(armies)

    @when_legal(Action.RETREAT)
    @rule()
    def retreat(self):
        self.acting(self.table.retreat)

    @when_legal(Action.SET_UP)
    @rule(trading=st.booleans())
    def pass_the_turn(self, trading):
        self.acting(self.pointer.next_turn)
        if trading:
            self.acting(lambda: self.table.record(Traded(4)))

    @precondition(lambda self: self.earlier and Action.UNDO in self.table.legal)
    @rule()
    def undo(self):
        board, self.armies = self.earlier.pop()
        self.table.undo(at_once=True)
        self.pointer.check()
        assert self.table.board == board

    @rule()
    def be_killed_and_restarted(self):
        game = self.table.game
        self.start()
        assert whole(self.table.game) == whole(game)

    @invariant()
    def the_board_is_a_replay_of_the_log(self):
        assert replace(self.table.game).board == finish(self.session.log.load()).board == self.table.board

    @invariant()
    def armies_are_conserved_and_no_territory_is_empty(self):
        assert self.on_the_board() == self.armies
        assert min(holding.armies for holding in self.table.board.holdings) >= 1

    @invariant()
    def the_battle_on_the_table_has_the_counts_of_the_board(self):
        battle = self.table.battle
        if battle.on_board and not battle.ended:
            assert battle.on_the_board == tuple(
                self.table.board.holdings[each].armies for each in self.table.game.places(battle)
            )


class TestAnyGame(AnyGame.TestCase):
    """A failure is not shrunk, which takes minutes."""

    settings = settings(stateful_step_count=40, max_examples=settings().max_examples // 3, phases=[Phase.generate])
