"""Best play by plain recursion over every legal move, and a referee who follows a plan through every outcome."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from risk_desktop.engine.work import finish
from risk_desktop.search.best_play.fortifying import best_fortifying
from risk_desktop.search.best_play.policy import NO_BORDER, Boards
from tests import twins
from tests.positions import Role, position_of

_GO_WITH_A_STACK = ("leader", "blitz")


@cache
def outcomes(rules, attackers, defenders, dice):
    """The chance of each (attackers lost, defenders lost); empty where those dice may not be thrown."""
    most = twins.most_dice(rules.attack, attackers)
    if rules.balanced_blitz:
        endings = twins.war(rules, attackers, defenders)
        losses = {(attackers - a, defenders - d): chance for (a, d), chance in endings.items() if chance}
        return {} if (0, 0) in losses or dice != most else losses
    answer = min(twins.most_dice(rules.defence, defenders), dice if rules.defender_throws == "matched" else defenders)
    if dice > most or (rules.attacker_must_match and dice < answer):
        return {}
    return twins.shares(twins.roll_counts(rules, dice, answer))


class Land(NamedTuple):
    mine: bool
    armies: int
    carried: tuple[str, ...]


def _with(board, changes):
    return tuple(map(changes.get, range(len(board)), board))


def _adding(board, armies):
    return _with(board, {t: Land(board[t].mine, board[t].armies + armies[t], board[t].carried) for t in armies})


class Twin:
    """For a position that marks every territory of its map. A board is a `Land` for each."""

    def __init__(self, position):
        self.position, self.near, self.rules = position, position.map.neighbours, position.edition.rules
        marks = sorted(position.marks, key=lambda mark: mark.territory)
        self.start = tuple(
            Land(mark.role is Role.MINE, mark.armies, tuple(n for n in mark.modifiers if n in _GO_WITH_A_STACK))
            for mark in marks
        )
        self._guards = [tuple(n for n in mark.modifiers if n not in _GO_WITH_A_STACK) for mark in marks]
        self._wanted = [mark.territory for mark in position.wanted]
        for name in ("_mine", "_theirs", "holding", "_throw"):
            setattr(self, name, cache(getattr(self, name)))

    def dice_rules(self, stack, target):
        return self.position.edition.rules_with((*stack.carried, *self._guards[target]))

    def _throw(self, stack, target, defenders, dice):
        return outcomes(self.dice_rules(stack, target), stack.armies - 1, defenders, dice).items()

    def _may_leave(self, board, source):
        exposed = any(board[each].mine != board[source].mine for each in self.near[source])
        return board[source].armies - (self.rules.leave_on_border if exposed else 1)

    def after(self, board, source, target, lost, won, dice):
        """The boards that a throw can leave, by the number who move in."""
        board = _adding(board, {source: -lost, target: -won})
        if board[target].armies:
            return {0: board}
        board, attackers = _with(board, {target: board[source]._replace(armies=0)}), board[source].armies - 1
        dice = min(dice, twins.most_dice(self.rules.attack, attackers))
        least, most = {"dice-or-more": (dice, 999), "one-to-three": (1, 3), "one-to-dice": (1, dice)}[
            self.rules.move_in
        ]
        allowed = range(least, max(least, min(most, self._may_leave(board, source))) + 1)
        return {moved: _adding(board, {source: -moved, target: moved}) for moved in allowed}

    def _attacks(self, board, side, worth):
        """The worth of each throw that one side may make."""
        for source, land in enumerate(board):
            for target in self.near[source] if land.mine == side else ():
                for dice in range(1, min(land.armies, 6)) if board[target].mine != side else ():
                    yield sum(
                        chance * max(map(worth, self.after(board, source, target, *losses, dice).values()))
                        for losses, chance in self._throw(land, target, board[target].armies, dice)
                    )

    def _placings(self, board, side, armies):
        own = [territory for territory, land in enumerate(board) if land.mine == side]
        for chosen in combinations_with_replacement(own, armies if own else 0):
            yield _adding(board, {territory: chosen.count(territory) for territory in chosen})

    def has_taken(self, board):
        return (any if self.position.any_one else all)(board[each].mine for each in self._wanted)

    def _theirs(self, kept, board):
        if not all(board[each].mine for each in kept):
            return 1.0
        return max(self._attacks(board, False, lambda after: self._theirs(kept, after)), default=0.0)

    def holding(self, board):
        """The chance to keep what must be kept, against the enemy's best turn."""
        if not (holding := self.position.holding):
            return 1.0
        kept = holding.kept | {each for each in self._wanted if board[each].mine}
        return 1 - max(self._theirs(kept, each) for each in self._placings(board, False, holding.enemy_reinforcements))

    def fortifyings(self, board):
        yield board
        for source in [each for each, land in enumerate(board) if land.mine and self.position.fortify]:
            reach = {source}
            for _step in range(len(board) if self.position.fortify == "connected" else 1):
                reach |= {each for start in reach for each in self.near[start] if board[each].mine}
            for target in reach - {source}:
                for moved in range(1, self._may_leave(board, source) + 1):
                    yield _adding(board, {source: -moved, target: moved})

    def _stopping(self, board):
        return max(map(self.holding, self.fortifyings(board))) if self.has_taken(board) else 0.0

    def _mine(self, board):
        stopping = self._stopping(board)
        return stopping if stopping == 1 else max([stopping, *self._attacks(board, True, self._mine)])

    def best_chance(self, *, attacking=True):
        starts = self._placings(self.start, True, self.position.reinforcements)
        return max(map(self._mine if attacking else self._stopping, starts))


def refereed_chance(plan):
    """The chance that comes of doing as the plan says after every outcome, on a board that is kept apart from it.

    Every move is checked against the rules. The enemy, if they have a turn, play their best.
    """
    twin, policy, region = Twin(position_of(plan)), plan.policy, plan.policy.region

    def seen(lands, board):
        return Boards.one(region, [board[each].armies for each in region.on_map], lands).armies

    def ending(lands, board):
        if not twin.has_taken(board):
            return 0.0
        move, _ = finish(best_fortifying(policy.aim, lands, seen(lands, board)))
        source, target, moved = (int(each[0]) for each in move)
        after = _adding(board, {region.on_map[source]: -moved, region.on_map[target]: moved}) if moved else board
        assert after in twin.fortifyings(board)
        return twin.holding(after)

    @cache
    def turn(lands, board, last):
        orders = tuple(int(each[0]) for each in policy.orders(lands, seen(lands, board), np.array([last])))
        return ending(lands, board) if orders[0] == NO_BORDER else battle(lands, board, *orders)

    @cache
    def battle(lands, board, border, most_dice, keep, spare):
        source, target = (region.on_map[each] for each in region.ends_of(border))
        assert (board[source].mine, board[target].mine, target in twin.near[source]) == (True, False, True)
        rules, total = twin.dice_rules(board[source], target), 0.0
        sent = board[source].armies - 1 - keep * rules.balanced_blitz
        dice = min(most_dice, twins.most_dice(rules.attack, sent))
        throw = outcomes(rules, sent, board[target].armies, dice)
        assert throw
        for (lost, won), chance in throw.items():
            left, standing = board[source].armies - 1 - lost, board[target].armies - won
            after = twin.after(board, source, target, lost, won, rules.attack.dice if rules.balanced_blitz else dice)
            if not standing:
                armies = seen(lands, _adding(board, {source: -lost, target: -won}))
                thrown = np.array([min(most_dice, twins.most_dice(rules.attack, left))])
                moved = int(policy.move_in(lands, *region.ends_of(border), armies, thrown)[0])
                total += chance * turn(lands.after(*region.ends_of(border)), after[moved], NO_BORDER)
            elif left > keep and standing > spare and twins.dice(rules, left, standing) and not rules.balanced_blitz:
                total += chance * battle(lands, after[0], border, most_dice, keep, spare)
            else:
                total += chance * turn(lands, after[0], border)
        return total

    return turn(region.start, _adding(twin.start, plan.placement), NO_BORDER)
