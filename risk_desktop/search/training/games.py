"""Many games in step, as arrays. Every player is the search itself, narrowed to a few candidates.

The rules are the edition's, but simpler: a card has no symbol, and a hand holds a set by chance; a continent's bonus may
be placed anywhere; and a turn has one fortifying move. A turn follows one route, and then perhaps another.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from risk_desktop.engine.arrays import Bools, Floats, Ints, Singles
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.engine.work import finish
from risk_desktop.search import candidates
from risk_desktop.search.best_play.dice import Dice, Orders
from risk_desktop.search.best_play.throws import rolls_of
from risk_desktop.search.candidates import POSTINGS, Breadth
from risk_desktop.search.forecast import Outlines, ended, marches
from risk_desktop.search.judge import network
from risk_desktop.search.judge.network import Weights
from risk_desktop.search.options import Options, Search, firsts
from risk_desktop.search.positions import Batch, Positions, Setting, by_rule, incomes

_BREADTH = Breadth(battles=2, continents=2, runs=1, tries=1, sight=2)
_KEEPS_A_SET = 0.1  # how often a player who need not trade does not


@dataclass(frozen=True, eq=False)
class Styles(Batch):
    """How each seat plays. The arrays are `[player, game]`."""

    judge: Ints  # which of the judges it believes
    rashness: Singles  # from 0, for one who follows that judge, to 1
    tastes: Singles  # [taste, player, game]: the armies that it gives for each thing that `_deeds` counts

    @staticmethod
    def drawn(players: int, games: int, judges: int, random: Generator) -> "Styles":
        """At some tables nearly all are rash, and at others nearly none."""
        is_rash = random.random((players, games)) < random.random(games)
        rashness = (is_rash * (0.3 + 0.7 * random.random((players, games)))).astype(np.float32)
        most = np.array([0.9, 1.5, 5, 3, 20], np.float32)[:, None, None]
        judge = random.integers(judges, size=(players, games)) * (random.random((players, games)) < 0.3)
        return Styles(judge, rashness, most * rashness * random.random((len(most), players, games), np.float32))


class Step(NamedTuple):
    """What the games came to with one more route each."""

    begun: Positions  # before it, with any set traded
    after: Positions
    is_over: Bools  # the game. Another takes its place


def _standing(setting: Setting, positions: Positions) -> tuple[Any, Any]:
    """Each player's territories, and `[player, continent, position]` whether they hold each."""
    owned = positions.owned.astype(np.float32)
    return owned.sum(axis=1), (setting.geography.members @ owned == setting.geography.sizes).astype(np.float32)


def _deeds(setting: Setting, positions: Positions) -> Singles:
    """`[deed, position]`: what a rash player likes to see grow. That is fewer rival armies, more land, more bonus, less
    rival bonus, and fewer rivals."""
    held, whole = _standing(setting, positions)
    bonus, rivals = setting.geography.bonuses @ whole, ~positions.in_turn
    armies = (positions.armies * ~positions.mine).sum(axis=0)
    return np.array(
        [-armies, positions.own(held), positions.own(bonus), *(-(e * rivals).sum(0) for e in (bonus, held > 0))]
    )


def dealt(setting: Setting, players: int, games: int, random: Generator) -> Positions:
    size, each = setting.geography.size, np.arange(games)
    owners = random.permuted(np.tile(np.arange(size)[:, None] % players, games), axis=0).astype(np.int8)
    armies, rules = np.ones((size, games), np.float32), setting.rules
    for player in range(players):
        own = (owners == player).T.nonzero()[1].reshape(games, -1)
        held = own.shape[1]
        more = rules.armies_at_start(players, held) - held + rules.territory_income(held) * rules.starts_with_income
        np.add.at(armies, (own[each, random.integers(held, size=(more, games))], each), 1)
    cards, nothing = np.zeros((players, games), np.intp), np.zeros(games, np.int8)
    pools, places = np.zeros((1, games), np.float32), np.ones((1, size, games), np.bool_)
    return Positions(
        owners, armies, cards, cards.astype(np.float32), cards, nothing, nothing > 0, each * 0, pools, places
    )


def begun(setting: Setting, positions: Positions, random: Generator) -> Positions:
    """Where a turn has not begun, the next player who is not out gets their income, and trades if they can."""
    (held, whole), rules, is_new = _standing(setting, positions), setting.rules, ~positions.has_begun
    waiting = (np.arange(len(held))[:, None] - positions.turn) % len(held)
    at = replace(positions, turn=np.where(held > 0, waiting, len(held)).argmin(axis=0).astype(np.int8))
    income = setting.room_for(at.own(incomes(setting, held, whole)), (at.armies * at.mine).sum(axis=0))
    has_set = random.random(len(at)) < at.own(at.set_chances)
    at = replace(
        at,
        set_chances=np.where(at.in_turn & is_new, has_set, at.set_chances),
        has_begun=np.ones_like(is_new),
        to_card=np.where(is_new, by_rule(rules.conquests_for_a_card, at.own(at.sets)), at.to_card),
        pools=at.pools + income * is_new,
    )
    keeps = (random.random(len(at)) < _KEEPS_A_SET) & (at.own(at.cards) < CARDS_IN_A_SET + 2) & (rules.cards != "fixed")
    return at.with_trade(setting, is_new & has_set & ~keeps)


def _played(setting: Setting, start: Positions, outlines: Outlines, random: Generator) -> Positions:
    """With dice. A stack gives up once it is short of dice against as many defenders."""
    found, rules, throws = marches(setting, start, outlines), setting.dice, rolls_of(setting.dice)
    armies = (start.armies + found.placed.sum(axis=0)).astype(np.intp).ravel()
    dice = Dice(random.bit_generator)
    mine, is_going = start.mine.ravel().copy(), np.ones(len(start), np.bool_)
    for (some, here, there, helps, _), split in zip(found.battles, found.splits, strict=True):
        attackers, defenders = armies[here] - 1, armies[there]
        keep = np.where(helps, rules.attack.dice - 1 + split.behind, np.minimum(defenders - 1, 2)).astype(np.intp)
        spare, left, holding = helps * rules.defence.dice, attackers.copy(), defenders.copy()
        on = is_going[some] & (attackers > keep) & (defenders > spare) & throws.can_fight(attackers, defenders)
        orders = Orders(keep[on], np.full(on.sum(), rules.attack.dice), keep[on], spare[on])
        left[on], holding[on] = finish(dice.fight(throws, attackers[on], defenders[on], orders))
        moving = split.allowed(rules, left, np.rint(split.wish(left)[0]), rules.attack.dice).astype(np.intp) * (
            holding == 0
        )
        armies[here], armies[there] = np.maximum(1 + left - moving, 1), holding + moving
        mine[there] |= holding == 0
        is_going[some] &= helps | (holding == 0)
    shape = start.armies.shape
    return ended(setting, start, mine.reshape(shape) & ~start.mine, armies.reshape(shape).astype(np.float32))


class Games:
    """A game that is won, or that has gone on for `rounds`, is dealt anew."""

    def __init__(self, setting: Setting, players: int, games: int, rounds: int, random: Generator) -> None:
        self.setting, self._players, self._random, self._most_turns = setting, players, random, rounds * players
        self.positions, self._turns = dealt(setting, players, games, random), np.zeros(games, np.intp)
        self.styles = self._styles()

    def _styles(self) -> Styles:
        return Styles.drawn(self._players, len(self.positions), 3, self._random)

    def _judge(self, judges: Sequence[Weights], at: Positions) -> Callable[[Positions, Ints], Floats]:
        believed = at.own(self.styles.judge) % len(judges)

        def judge(positions: Positions, games: Ints) -> Floats:
            chances = np.empty(positions.cards.shape)
            for which, weights in enumerate(judges):
                if len(some := (believed[games] == which).nonzero()[0]):
                    chances[:, some] = network.chances(self.setting, positions.only(some), weights)
            return chances

        return judge

    def _best(self, at: Positions, options: Options) -> Options:
        """For each game. A rash player adds its tastes, and some whim, to the logarithm of its odds."""
        games, chance = options.position, options.success.own(options.standings).clip(1e-12, 1 - 1e-12)
        gains = _deeds(self.setting, options.success) - _deeds(self.setting, at)[:, games]
        tastes = self.styles.tastes[:, at.turn, np.arange(len(at))][:, games]
        whim = (0.3 + 2 * at.own(self.styles.rashness))[games] * candidates.noise(self._random, len(games))
        an_army = 2 / (10 + (at.armies * at.mine).sum(axis=0) + at.pools[-1])  # about what one is worth, in that unit
        liking = ((gains * tastes).sum(axis=0) * options.chance + whim) * an_army[games]
        return options.only(firsts(games, np.log(chance / (1 - chance)) + liking))

    def step(self, judges: Sequence[Weights]) -> Step:
        setting, random = self.setting, self._random
        at = begun(setting, self.positions, random)
        search = Search(setting, at, self._judge(judges, at), random)
        aims = candidates.aims(setting, at, _BREADTH, random)
        best = self._best(at, search.options(*search.routes(aims, _BREADTH)))
        others = search.reposted(best, random.integers(1, [[4], [POSTINGS + 4]], size=(2, len(at))))
        after = _played(setting, at, self._best(at, Options.joined([best, others])).outlines, random)

        moves = candidates.moves(setting, after, 2, random)
        moves = moves.only(((moves.armies == 0) | (random.random(len(moves.armies)) < 0.6)).nonzero()[0])
        passed = moves.made(after).passed_on(setting)
        chances = search.judge(passed, moves.position)[at.turn[moves.position], np.arange(len(passed))]
        has_conquered = after.mine.sum(axis=0) > at.mine.sum(axis=0)
        goes_on = after.pools.any(axis=0) | has_conquered & (
            random.random(len(at)) < 0.4 * at.own(self.styles.rashness)
        )
        after = passed.only(firsts(moves.position, chances)).but(goes_on, after)

        self._turns += ~goes_on
        is_over = (after.owned.any(axis=1).sum(axis=0) == 1) | (self._turns >= self._most_turns)
        self.positions = after.but(is_over, dealt(setting, self._players, len(at), random))
        self.styles = self.styles.but(is_over, self._styles())
        self._turns[is_over] = 0
        return Step(at, after, is_over)
