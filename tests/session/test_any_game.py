"""Random actions, undos, redos and restarts under every edition, beside a plain count of the armies on the board."""

import tempfile
from bisect import bisect_right
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from risk_desktop.board.actions import Fortify, Place, SetCards, Trade
from risk_desktop.board.deal import deal
from risk_desktop.board.players import players_named
from risk_desktop.engine import InputError
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.work import finish
from risk_desktop.game.game import State
from risk_desktop.game.game_dice import GameDice
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.session import Session
from risk_desktop.session.table import Option
from tests.game.playing import whole

PICK, FEW = st.integers(0, 999), st.integers(1, 12)


def raised(bug):
    raise bug


def when_possible(action):
    return precondition(lambda self: action in self.table.options)


class AnyGame(RuleBasedStateMachine):
    """`armies` is kept by adding what is placed and taking off what the dice cost. `earlier` and `later` hold what
    Undo and Redo should bring, and `thrown` the first roll that each place in the dice has shown.
    """

    def __init__(self, edition):
        super().__init__()
        self.edition = edition

    @initialize(seed=PICK, players=st.integers(2, 5))
    def sit_down(self, seed, players):
        self.folder = tempfile.TemporaryDirectory()
        self.start(self.edition)
        self.table.game.dice = GameDice(seed)
        names = players_named(["Red", "Blue", "Green", "Yellow", "Black"][:players])
        self.session.lay(deal(self.table.board, names, Random(seed)))
        self.armies, self.earlier, self.later, self.thrown = self.on_the_board(), [], [], {}

    def start(self, edition):
        self.session = Session(Path(self.folder.name), edition, raised)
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

    def seen(self, state=None):
        state = state or self.table.game.state
        return state.board, state.goal, state.battles, self.armies

    def acting(self, action, added=0):
        """It is one step, unless it changes nothing."""
        before, place = self.seen(), self.table.game.place
        self.table.end_edit()
        action()
        self.armies += added
        if self.table.game.place != place:
            self.earlier, self.later = [*self.earlier, before], []
        self.pointer.check()

    @when_possible(Option.SET_UP)
    @rule(place=PICK, armies=FEW)
    def place(self, place, armies):
        self.acting(lambda: self.table.record(Place(((self.mine(place), armies),))), armies)

    @when_possible(Option.SET_UP)
    @rule(place=PICK, armies=FEW)
    def correct_a_count(self, place, armies):
        territory = self.pick(range(len(self.table.board.holdings)), place)
        added = armies - self.table.board.holdings[territory].armies
        self.acting(lambda: self.table.count(territory, armies), added)

    @when_possible(Option.SET_UP)
    @rule(first=PICK, second=PICK, armies=FEW)
    def fortify(self, first, second, armies):
        source, target = self.mine(first), self.mine(second)
        if source != target and armies < self.table.board.holdings[source].armies:
            self.acting(lambda: self.table.record(Fortify(source, target, armies)))

    @when_possible(Option.SET_UP)
    @rule(places=st.lists(PICK, max_size=3))
    def tap(self, places):
        before = self.table.board
        for place in places:
            self.acting(partial(self.pointer.tap, self.pick(range(len(before.holdings)), place)))
        assert self.table.board is before

    @when_possible(Option.SET_UP)
    @rule(place=PICK, actions=st.lists(st.sampled_from([Option.ROLL, Option.BLITZ]), min_size=1, max_size=3))
    def attack(self, place, actions):
        board = self.table.board
        fronts = [(a, b) for a, b in board.map.borders if board.is_mine(a) and not board.is_mine(b)]
        if fronts := [front for front in fronts if board.holdings[front[0]].armies > 1]:
            self.acting(partial(self.pointer.attack, *self.pick(fronts, place)))
            assert self.table.battle.players == tuple(board.holdings[each].owner for each in self.pick(fronts, place))
        for action in actions:
            self.throw(action)

    @when_possible(Option.ROLL)
    @rule()
    def roll(self):
        self.throw(Option.ROLL)

    def throw(self, action):
        with suppress(InputError):  # it may be illegal by now
            if self.table.battle.on_board and (work := self.table.throw(action)):
                move = finish(work)
                if move.rolls:  # Undo never brings another first die
                    first = move.rows[0, :, 1].tolist()
                    assert self.thrown.setdefault((move.position, move.terms.rules), first) == first
                self.acting(lambda: self.table.play(move), sum(move.after) - sum(move.before))

    @when_possible(Option.MOVE_IN)
    @rule(armies=FEW)
    def move_in(self, armies):
        before = self.table.battle.moved_in
        self.table.move_in(armies)
        if self.table.battle.moved_in != before:  # it is part of the conquest's step
            self.later = []
            first = bisect_right(self.table.game.steps, self.table.game.latest) - 1
            self.earlier[first:] = [
                self.seen(self.table.game.states[each]) for each in self.table.game.steps[first + 1 :]
            ]

    @when_possible(Option.RETREAT)
    @rule()
    def retreat(self):
        self.acting(self.table.retreat)

    @when_possible(Option.SET_UP)
    @rule(trading=st.booleans())
    def pass_the_turn(self, trading):
        self.acting(self.pointer.next_turn)
        if trading:
            self.acting(lambda: self.table.record(Trade(4)))

    @when_possible(Option.SET_UP)
    @rule(edition=st.sampled_from(editions()))
    def change_the_rules(self, edition):
        self.acting(partial(self.session.change_rules, edition))

    @when_possible(Option.SET_UP)
    @rule(place=PICK, cards=st.integers(0, 6), name=st.sampled_from(["Ann", "Bo", "Cy"]))
    def correct_a_player(self, place, cards, name):
        players = self.table.board.players
        player = self.pick(players, place)
        self.acting(partial(self.table.record, SetCards(player.id, cards)))
        if name not in (each.name for each in players):
            renamed = [replace(each, name=name) if each is player else each for each in players]
            self.acting(partial(self.table.seat, renamed, {player.name: name}))

    @precondition(lambda self: self.earlier and Option.UNDO in self.table.options)
    @rule(steps=st.integers(1, 4))
    def undo(self, steps):
        for _ in self.earlier[:steps]:
            self.step(partial(self.table.undo, at_once=True), self.earlier, self.later)

    @when_possible(Option.REDO)
    @rule(steps=st.integers(1, 4))
    def redo(self, steps):
        for _ in self.later[:steps]:
            self.step(self.table.redo, self.later, self.earlier)

    def step(self, go, towards, away_from):
        away_from.append(self.seen())
        self.pointer.show_step(go())
        self.pointer.check()
        self.armies = towards[-1][-1]
        assert self.seen() == towards.pop()

    @invariant()
    def there_is_a_redo_just_after_an_undo(self):
        assert bool(self.table.game.step_ahead) == bool(self.later)

    @rule(chosen=st.sampled_from(editions()))
    def be_killed_and_restarted(self, chosen):
        game = self.table.game
        self.start(chosen)
        assert whole(self.table.game) == whole(game)

    @invariant()
    def the_board_is_a_replay_of_the_log(self):
        game = finish(self.session.log.load())
        assert reduce(State.after, game.actions[: game.place], State(game.start)) == self.table.game.state

    @invariant()
    def armies_are_conserved_and_no_territory_is_empty(self):
        assert self.on_the_board() == self.armies
        assert min(holding.armies for holding in self.table.board.holdings) >= 1

    @invariant()
    def the_battle_on_the_table_has_the_counts_of_the_board(self):
        battle = self.table.battle
        if battle.on_board and not battle.ended:
            assert battle.on_the_board == tuple(
                self.table.board.holdings[each].armies for each in battle.places(self.table.board)
            )


@pytest.mark.parametrize("edition", editions(), ids=lambda edition: edition.name)
def test_any_game(edition):
    """A failure is not shrunk, which takes minutes."""
    few = settings(stateful_step_count=50, max_examples=settings().max_examples // 15, phases=[Phase.generate])
    run_state_machine_as_test(partial(AnyGame, edition), settings=few)
