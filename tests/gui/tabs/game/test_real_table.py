"""One player follows a game that is played elsewhere, by touch alone or by keyboard alone.

An action is a tap, a key, a typed number or a typed name. `pytest -s` prints their counts.
"""

from random import Random

import pytest
from PySide6.QtCore import Qt

from tests.board.elsewhere import as_it_stands, watched, with_stacks
from tests.game.playing import dealt, luck_in
from tests.gui import finger
from tests.gui.player import CTRL, KEY

SEED = 63  # its elimination forces a trade in the middle of a turn


class ByTouch:
    def __init__(self, board):
        self.at, self.view, self.actions = board, board.tab.board_view, 0

    def tap(self, widget, point=None):
        assert widget.isEnabled()
        self.actions += 1
        finger.tap(widget, point)
        self.at.wait()

    def territory(self, territory):
        self.tap(self.view.map, self.view.map.overlay.tokens[territory].center())

    def number(self, number, keypad=None):
        for digit in str(number):
            self.tap((keypad or self.view.panel.keypad).digits[digit])
        self.actions -= len(str(number)) - 1

    def button(self, begins):
        assert self.at.button[: len(begins)] == begins
        self.tap(self.view.panel.main)

    def copy(self, real):
        self.button("Copy the board")
        for player in real.players:
            for territory in real.territories_of(player.id):
                if (armies := real.holdings[territory].armies) > 1 or player is not real.players[-1]:
                    self.territory(territory)
                if armies > 1:
                    self.number(armies)
        self.button("Done")

    def trade(self):
        if not self.at.button.startswith("Trade"):
            self.tap(next(chip for chip in self.at.tab.players.chips if chip.player.id == self.at.board.turn))
        self.button("Trade")

    def enter(self, changes):
        """The player in turn's own territories first, as the eye goes."""
        for territory, holding in sorted(changes, key=lambda change: not self.at.board.is_mine(change[0])):
            is_taken = holding.owner != self.at.board.holdings[territory].owner
            self.territory(territory)
            if (
                not self.view.panel.keypad.isVisible()
            ):  # on your own turn a tap proposes the battle, and a second selects
                self.territory(territory)
            if holding.armies > 1 or not is_taken:
                self.number(holding.armies)
            if is_taken and self.at.board.is_turn_here:
                self.tap(next(chip for chip in self.at.page.owners.chips if chip.player.id == holding.owner))
            elif is_taken:
                self.button(f"{self.at.turn} took it")

    def next_turn(self):
        self.tap(self.at.tab.next_turn_button)

    def result(self, armies):
        self.tap(self.at.page.view.sides[0].box)
        self.number(armies, self.at.page.view.tray.keypad)
        self.tap(self.view.panel.second)


class ByKeyboard:
    def __init__(self, board):
        self.at, self.actions = board, 0

    def press(self, *key):
        self.actions += 1
        self.at.press(*key)

    def type(self, board, holdings, owners=True):
        """With an owner wherever that changes, and a count where it is not a new owner's 1."""
        owner = None
        for territory, holding in holdings:
            is_new = self.at.board.holdings[territory].owner != holding.owner
            words = [board.name_of(holding.owner)] * (owners and holding.owner != owner and bool(is_new or owner))
            owner = holding.owner if words else owner
            words += [board.map.territories[territory], *[str(holding.armies)] * (holding.armies > 1 or not is_new)]
            self.actions += len(words)
            self.at.type(f"{' '.join(words).lower()}, ")

    def button(self, begins):
        assert self.at.button[: len(begins)] == begins
        self.press(KEY.Key_Return)

    def copy(self, real):
        self.button("Copy the board")
        listed = [(each, real.holdings[each]) for player in real.players for each in real.territories_of(player.id)]
        self.type(real, [each for each in listed if each[1].armies > 1 or each[1].owner != real.players[-1].id], False)
        self.press(KEY.Key_Return)
        self.button("Done")

    def trade(self):
        self.press(KEY.Key_T, Qt.KeyboardModifier.AltModifier)

    def enter(self, changes):
        board = self.at.board
        self.type(board, sorted(changes, key=lambda change: board.holdings[change[0]].owner != change[1].owner))

    def next_turn(self):
        self.press(KEY.Key_T, CTRL)

    def result(self, armies):
        self.actions += 3
        self.at.type(str(armies))
        self.at.press(KEY.Key_Tab)
        self.at.type("0")
        self.at.wait()


@pytest.fixture(params=[ByTouch, ByKeyboard])
def user(request, board):
    return request.param(board)


@pytest.fixture
def real():
    return with_stacks(dealt("classic", 4, SEED), Random(SEED))


def counted(user, *jobs):
    before = user.actions
    for job in jobs:
        job()
    return user.actions - before


def test_six_rounds_with_an_elimination_are_followed_by_their_trades_and_results(user, board, real):
    stretches, last = watched(real, SEED, 6)
    assert (last.round, len(last.playing), last.sets_traded > 2) == (7, 3, True)
    copying = counted(user, lambda: user.copy(real))
    assert (as_it_stands(board.board), board.board.to_place, copying <= 80) == (as_it_stands(real), real.to_place, True)
    for stretch in stretches:
        for _ in stretch.trades:
            user.trade()
        user.enter(stretch.changes)
        if stretch.ends_the_turn:
            user.next_turn()
    assert as_it_stands(board.board) == as_it_stands(last)
    turns, changes = sum(each.ends_the_turn for each in stretches), sum(len(each.changes) for each in stretches)
    print(
        f"{type(user).__name__}: {copying} to copy, {user.actions - copying} for {turns} turns with {changes} changes"
    )


def test_copying_takes_one_action_for_each_territory_and_each_count_above_1_and_3_more_at_most(user, board):
    user.copy(real := dealt("classic", 4, SEED))
    assert as_it_stands(board.board) == as_it_stands(real)
    assert user.actions <= len(real.holdings) + sum(each.armies > 1 for each in real.holdings) + 3


def test_anothers_turn_is_6_actions_and_each_further_conquest_3(user, board, real):
    user.copy(real)
    user.next_turn()
    taken = []
    for conquests in (1, 2):
        now = board.board
        source = max(
            now.territories_of(now.turn),
            key=lambda each: sum(not now.is_mine(near) for near in now.map.neighbours[each]),
        )
        targets = [each for each in now.map.neighbours[source] if not now.is_mine(each)][:conquests]
        changes = [(each, now.holdings[source]._replace(armies=12)) for each in (source, *targets)]
        taken.append(counted(user, lambda changes=changes: user.enter(changes), user.next_turn))
        assert [board.board.holdings[each] for each, _ in changes] == [holding for _, holding in changes]
        assert (board.board.player(now.turn).cards, board.message.endswith("draws a card.")) == (1, True)
    assert (taken[0] <= 6, taken[1] - taken[0] <= 3) == (True, True)


def test_your_own_turn_on_advice_with_real_dice_entered_as_a_result_is_8_actions(user, board, real):
    user.copy(real)
    board.table.use_real_dice(True)
    for name, holding in zip(real.map.territories, real.holdings, strict=True):  # so that one battle alone is worth it
        board.correct(f"{real.name_of(holding.owner)} {name} {2 if holding.owner == real.turn else 4}")
    board.correct("red brazil 5, argentina 1, peru 3, blue venezuela 1, central america 5, north africa 5")
    for _ in range(4):
        board.next_turn()
    first = user.actions
    for begins in ("Follow the best", "Place", "Attack Venezuela"):
        user.button(begins)
    user.result(7)
    for begins in ("Move", "End the turn"):
        user.button(begins)
    assert (user.actions - first, board["venezuela"][0], board.player("Red").cards, board.turn) == (8, "Red", 1, "Blue")
    assert luck_in(board.table.game) == {}
