"""How armies are shared out along routes, and the positions that the routes are expected to end in.

What the rest of a route asks of a territory's attackers is its *need*: a mean with a standard deviation. Armies that
are placed or that move in are divided so that all needs have the same number of deviations to spare, up to the route's
*care*. What is left beyond that goes to its *posts*: the territories on which it should end the turn.

The forecast follows the mean and the variance of each stack through the battles. For a chain of them it is within five
points of the exact chance. It takes every battle to be fought to its end, and no stack to step in for another.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from risk_desktop.engine.arrays import Bools, Ints, Singles
from risk_desktop.engine.rules.rules import Rules
from risk_desktop.search.positions import Batch, Positions, Setting
from risk_desktop.search.routes import NONE, Routes

_LONG_TAIL = 0.5  # armies that a deviation is widened by, as a small battle goes very badly more often than is normal
_TINY = np.float32(1e-6)


@dataclass(frozen=True, eq=False)
class Outlines(Batch):
    """Routes, with all else that decides how they are played."""

    routes: Routes
    posts: Singles  # [territory, route]: in proportion to the spare armies that should end there
    care: Singles  # standard deviations


class Split(NamedTuple):
    """What the attackers of one battle are needed for afterwards. Each is a number or an array."""

    ahead: Any  # the mean need on the target
    ahead_deviation: Any
    behind: Any  # and on the source
    behind_deviation: Any
    share: Any  # of those that neither needs, the part that moves in
    care: Any
    stays: Any  # the attackers that the rules keep from moving in by choice

    def wish(self, survivors: Any) -> tuple[Any, Any]:
        """How many should move in; and how many more of them for each further survivor."""
        free, deviation = survivors - 1 - self.ahead - self.behind, self.ahead_deviation + self.behind_deviation
        margin, slope = np.minimum(free, self.care * deviation), self.ahead_deviation / (deviation + _TINY)
        wish = 1 + self.ahead + margin * slope + (free - margin) * self.share
        return wish, np.where(free > margin, self.share, slope)

    def allowed(self, rules: Rules, survivors: Any, moving: Any, dice: Any) -> Any:
        """The nearest number that the rules let move in, after a last roll of so many dice."""
        least = np.minimum(survivors, dice if rules.move_in == "dice-or-more" else 1)
        most = dice if rules.move_in == "one-to-dice" else rules.most_move_in
        return np.maximum(np.minimum(np.minimum(moving, survivors - self.stays), most), least)


class Battle(NamedTuple):
    """The same battle, the first or the second and so on, of all routes that are so long."""

    routes: Ints
    here: Ints  # the source's cell in a flattened `[territory, route]` array
    there: Ints  # the target's
    helps: Bools
    kind: Ints  # of dice


class Marches(NamedTuple):
    """Outlines that have been worked out on their positions."""

    battles: list[Battle]
    splits: list[Split]
    placed: Singles  # [pool, territory, route], in whole armies


class Ending(NamedTuple):
    """How one battle of each route is expected to end, if it is won."""

    chance: Singles  # of the route so far
    survivors: Singles
    variance: Singles  # of those
    on_source: Singles  # after moving in
    on_target: Singles
    holding: Singles  # the defenders who are left if it is lost


class Forecast(NamedTuple):
    chance: Singles
    success: Positions
    failure: Positions  # a typical one
    marches: Marches
    course: list[Ending]


def _battles(setting: Setting, routes: Routes) -> list[Battle]:
    size, count, battles = setting.geography.size, routes.source.shape[1], []
    stacks = np.arange(size).repeat(count) if len(setting.dice_kinds) > 1 else None  # whose modifiers stand there
    for sources, targets, helps in zip(routes.source, routes.target, routes.helps, strict=True):
        if not len(some := (targets != NONE).nonzero()[0]):
            break
        here, there, kind = sources[some] * count + some, targets[some] * count + some, 0 * some
        if stacks is not None:
            kind, stacks[there] = setting.kinds[stacks[here], targets[some]], stacks[here]
        battles.append(Battle(some, here, there, helps[some], kind))
    return battles


def _deviation(mean: Singles, variance: Singles) -> Singles:
    return np.asarray(np.sqrt(variance) + np.float32(_LONG_TAIL) * (mean > 0))


def _wearing(setting: Setting, kind: Ints, spare: Any, defenders: Any) -> Any:
    """The defenders that a helper beats. It stops before it loses its full dice, and before it could conquer."""
    spent = (spare - (setting.dice.attack.dice - 1)) / setting.battles.rates.take(kind)
    return np.maximum(np.minimum(spent, defenders - setting.dice.defence.dice), 0)


def marches(setting: Setting, positions: Positions, outlines: Outlines) -> Marches:
    """The needs are summed from the last battle to the first."""
    rules, battles, splits = setting.dice, _battles(setting, outlines.routes), []
    armies, posts = positions.armies.flatten(), outlines.posts.flatten()
    for _, here, there, helps, kind in filter(lambda battle: battle.helps.any(), battles):
        armies[there] -= _wearing(setting, kind, armies[here] - 1, armies[there]) * helps
    mine = positions.mine | outlines.routes.taken(len(positions.armies))
    front = setting.geography.facing(~mine)
    need, variance = np.zeros((2, armies.size), np.float32)
    forced = rules.attack.dice - 1 if rules.move_in == "dice-or-more" else 0
    for some, here, there, helps, kind in reversed(battles):
        ahead, behind, is_exposed = need[there] * ~helps, need[here], front.take(here)
        ahead_deviation, behind_deviation = _deviation(ahead, variance[there]), _deviation(behind, variance[here])
        ahead_posts, is_onward = posts[there] * ~helps, front.take(there) | ~is_exposed
        by_need = (ahead_deviation + _TINY * is_onward) / (ahead_deviation + behind_deviation + _TINY)
        share = (ahead_posts + _TINY * by_need) / (ahead_posts + posts[here] + _TINY)
        stays = (rules.leave_on_border - 1) * is_exposed.astype(np.float32)
        splits.append(Split(ahead, ahead_deviation, behind, behind_deviation, share, outlines.care[some], stays))
        price, moving = setting.battles.price(kind, armies[there]), np.maximum(ahead, forced * (behind > 0))
        need[here] += (price.loss + 1 + np.minimum(moving, setting.most_move_in - 1)) * ~helps
        variance[here] += (price.loss_variance + variance[there] * (ahead < setting.most_move_in)) * ~helps
        posts[here] += ahead_posts
    needs = (each.reshape(mine.shape) * positions.mine for each in (need, _deviation(need, variance), posts))
    return Marches(battles, splits[::-1], _placed(positions, outlines.care, front, *needs))


def _placed(
    positions: Positions, care: Singles, front: Bools, need: Singles, deviation: Singles, posts: Singles
) -> Singles:
    placed, short = np.zeros(positions.places.shape, np.float32), need + 1 - positions.armies
    for pool, among, found in zip(positions.pools, positions.places & positions.mine, placed, strict=True):
        if not pool.any():
            continue
        margin, needy = care, among & (need > 0)
        for _ in range(3):  # Newton's method, for the margin that the pool can give to every need
            wished = np.maximum(short + margin * deviation, 0) * needy
            over = np.maximum(wished.sum(axis=0) - pool, 0)
            margin = margin - over / ((deviation * (wished > 0)).sum(axis=0) + _TINY)
        wished = np.maximum(short + margin * deviation, 0) * needy
        spare = posts * among
        # With no post within its reach, the rest joins a stack that attacks, or else the largest on the front.
        rank = among * (1 + 2 * needy + front + positions.armies / (positions.armies + 100))
        spare[rank.argmax(axis=0), np.arange(len(pool))] += _TINY
        wished += spare * (np.maximum(pool - wished.sum(axis=0), 0) / spare.sum(axis=0))
        running = wished.cumsum(axis=0)
        found[:] = np.diff(np.rint(running * (pool / np.maximum(running[-1], _TINY))), axis=0, prepend=np.float32(0))
        short = short - found
    return placed


def ended(setting: Setting, start: Positions, taken: Bools, armies: Singles) -> Positions:
    """The position after some conquests, with nothing left to place but what an elimination brings."""
    owners, to_card = np.where(taken, start.turn, start.owners), np.maximum(start.to_card - taken.sum(axis=0), 0)
    return replace(start, owners=owners, armies=armies, to_card=to_card, pools=0 * start.pools).with_spoils(setting)


def forecast(setting: Setting, positions: Positions, outlines: Outlines) -> Forecast:
    found, rules = marches(setting, positions, outlines), setting.dice
    start = positions.armies + found.placed.sum(axis=0)
    armies, variances = start.flatten(), np.zeros(start.size, np.float32)
    chance, course = np.ones(len(positions), np.float32), []
    for (some, here, there, helps, kind), split in zip(found.battles, found.splits, strict=True):
        attackers, defenders, variance = armies[here] - 1, armies[there], variances[here] + variances[there]
        wins, survivors, spread, holding = setting.battles.fight(kind, attackers, variance, defenders)
        wish, slope = split.wish(survivors)
        moving = split.allowed(rules, survivors, wish, rules.attack.dice)
        slope = np.where(moving == wish, slope, moving > survivors - 1.5)
        after = [1 + survivors - moving, moving, spread * (1 - slope) ** 2, spread * slope**2]
        if helps.any():
            worn = _wearing(setting, kind, attackers - split.behind - split.behind_deviation, defenders)
            lost = worn * setting.battles.rates.take(kind)
            helped = [1 + attackers - lost, defenders - worn, variances[here], variances[there] + 2 * lost]
            after, wins = [np.where(helps, *each) for each in zip(helped, after, strict=True)], np.maximum(wins, helps)
        armies[here], armies[there], variances[here], variances[there] = after
        chance[some] *= wins
        course.append(Ending(chance[some], survivors, spread, after[0], after[1], holding))

    # The typical failure is at the battle by which half of all failures have happened.
    failed, taken, middle = start.flatten(), np.zeros(start.size, np.bool_), (1 + chance) / 2
    is_going = np.ones(len(positions), np.bool_)
    for (some, here, there, helps, _), (so_far, _, _, left, moved, holding) in zip(found.battles, course, strict=True):
        going, goes_on = is_going[some], so_far > middle[some]
        failed[here[going]], failed[there[going]] = (
            np.where(goes_on, left, 1)[going],
            np.where(goes_on, moved, holding)[going],
        )
        taken[there] |= going & goes_on & ~helps
        is_going[some] &= goes_on
    success = ended(setting, positions, outlines.routes.taken(len(start)), armies.reshape(start.shape))
    failure = ended(setting, positions, taken.reshape(start.shape), failed.reshape(start.shape))
    return Forecast(chance, success, failure, found, course)
