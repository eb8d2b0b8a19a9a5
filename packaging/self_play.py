"""Whole games of the project's own Risk, played by the adviser's search under any weights."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import TypeAlias

from risk_desktop.engine.adviser.judge import Weights
from risk_desktop.engine.adviser.plans import Leg, Plan, outcome_of
from risk_desktop.engine.adviser.search import Choice, Search
from risk_desktop.engine.adviser.steps import EndTurn, Fight, MoveIn, Place, Step, first_fight, next_step
from risk_desktop.engine.exact.roll import loss_chances
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.engine.work import finish
from risk_desktop.game import events
from risk_desktop.game.advice_view import view_of
from risk_desktop.game.board import Board, MovingIn
from risk_desktop.game.deal import deal
from risk_desktop.game.players import Colour, name_of, players_named
from risk_desktop.game.turns import has_earned_a_card, next_set_value, passing

Strategy: TypeAlias = Callable[[Board, Edition], Step]

_WILD = 3  # the other symbols are 0, 1 and 2
_STILL_GOING_WELL = 0.9  # of a plan's first chance


class Foul(Exception):
    """A step that the rules do not allow."""


class Game:
    """Sets are traded as soon as there is one, and the defender throws all the dice that are allowed."""

    def __init__(self, board: Board, edition: Edition, random: Random) -> None:
        self.board, self.edition, self.random, self.rules = board, edition, random, board.rules(edition)
        self._hands = {player.name: [self._card() for _ in range(player.cards)] for player in board.players}

    @staticmethod
    def dealt(game_map: Map, edition: Edition, players: int, random: Random) -> "Game":
        seats = players_named(map(name_of, list(Colour)[:players]))
        return Game(deal(game_map, seats, edition.turn, random), edition, random)

    def turns(self, strategies: Sequence[Strategy], rounds: int) -> Iterator[tuple[Board, Board]]:
        """Plays until somebody has won, or for so many rounds. Yields each turn's first board and its last."""
        seats = dict(zip((player.name for player in self.board.players), strategies, strict=False))
        while not self.board.winner and self.board.round <= rounds:
            self._trade_down_to(CARDS_IN_A_SET - 1)
            first, step = self.board, None
            while not isinstance(step, EndTurn) and not self.board.winner:
                self.take(step := seats[self.board.turn](self.board, self.edition))
            yield first, self.board
            if has_earned_a_card(self.board, self.rules):
                self._hands[self.board.turn].append(self._card())
            self._apply(passing(self.board, self.rules))

    def take(self, step: Step) -> None:
        board = self.board
        expected = MoveIn if board.moving_in else Place if board.to_place else (Fight, EndTurn)
        self._require(isinstance(step, expected), step)
        match step:
            case Place(armies):
                self._require(sum(count for _, count in armies) == board.to_place, step)
                for continent, tied in board.tied:
                    inside = board.map.continents[continent].territories
                    self._require(sum(count for territory, count in armies if territory in inside) >= tied, step)
                for territory, count in armies:
                    self._require(count > 0 and board.is_mine(territory), step)
                    self._apply(events.Placed(territory, count))
            case MoveIn(source, target, count):
                self._require(
                    count in self._may_move_in and board.moving_in == (source, target, self._may_move_in[0]), step
                )
                self._apply(events.Moved(source, target, count))
                if 0 < self.rules.must_trade_at < len(self._hands[board.turn]):
                    self._trade_down_to(self.rules.must_trade_at - 1)
            case Fight():
                self._fight(step)
            case EndTurn(move) if move:
                most = self.edition.rules.may_leave(
                    self._armies(move.source), exposed=board.borders_an_enemy(move.source)
                )
                self._require(board.is_mine(move.source) and 0 < move.armies <= most, step)
                self._require(move.target in board.can_reach(move.source, self.rules.fortify), step)
                self._apply(events.Moved(*move))

    def _fight(self, fight: Fight) -> None:
        board, rules, source, target = self.board, self.edition.rules, fight.source, fight.target
        armies, defenders, thrown = self._armies(source), self._armies(target), 0
        allowed = rules.dice_for(armies - 1, defenders) or (0, 0)
        self._require(board.is_mine(source) and not board.is_mine(target) and 0 < fight.dice <= allowed[0], fight)
        while armies > fight.until_armies and defenders > fight.until_defenders:
            if not (dice := rules.dice_for(armies - 1, defenders)):
                break
            thrown = min(dice[0], fight.dice)
            chances = loss_chances(rules, thrown, dice[1])
            [lost] = self.random.choices(range(len(chances)), chances)
            armies, defenders = armies - lost, defenders - (len(chances) - 1 - lost)
        self._require(thrown > 0 and target in board.map.neighbours[source], fight)
        self._apply(events.Fought(source, target, armies, defenders, conquered=not defenders))
        if not defenders:
            self._may_move_in = rules.may_move_in(armies - 1, thrown, exposed=self.board.borders_an_enemy(source))
            self.board = replace(self.board, moving_in=MovingIn(source, target, self._may_move_in[0]))
            if (loser := board.holdings[target].owner) and self.board.is_out(loser):
                self._hands[board.turn] += self._hands.pop(loser)

    def _trade_down_to(self, most: int) -> None:
        hand = self._hands[self.board.turn]
        while len(hand) > most:
            worth, cards = max((self._worth(cards), cards) for cards in combinations(sorted(hand), CARDS_IN_A_SET))
            if not worth:
                break
            for card in cards:
                hand.remove(card)
            self._apply(events.Traded(worth if self.rules.cards == "fixed" else next_set_value(self.board, self.rules)))

    def _worth(self, cards: tuple[int, ...]) -> int:
        """Under fixed sets, or 0 if they are no set."""
        sets, symbols = self.rules.fixed_sets, [card for card in cards if card != _WILD]
        if len(set(symbols)) == len(symbols):
            return sets.mixed
        return (sets.infantry, sets.cavalry, sets.artillery)[symbols[0]] if len(set(symbols)) == 1 else 0

    def _card(self) -> int:
        territories = len(self.board.map.territories)
        drawn = self.random.randrange(territories + 2)
        return drawn % _WILD if drawn < territories else _WILD

    def _armies(self, territory: int) -> int:
        return self.board.holdings[territory].armies or 1

    def _apply(self, event: events.Event) -> None:
        self.board = events.apply(self.board, event)

    @staticmethod
    def _require(holds: bool, step: Step) -> None:
        if not holds:
            raise Foul(step)


class Searcher:
    """Several times quicker than `advise`: it keeps to a plan, with no new search, for as long as that goes well."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._choice: Choice | None = None  # with the legs that are not yet won
        self._has_begun: Leg | None = None

    def __call__(self, board: Board, edition: Edition) -> Step:
        view = view_of(board, edition)
        search, choice = Search(view.setting, self._weights, view.position), self._choice
        if choice and choice.plan.legs and not board.to_place and not (leg := choice.plan.legs[0]).helps:
            if board.moving_in:
                [(free, _), *trades], (source, target, least) = view.position.pools, board.moving_in
                if not trades:
                    self._choice = choice._replace(plan=Plan(legs=choice.plan.legs[1:]))
                    wanted = round(leg.moving_in((board.holdings[source].armies or 1) - 1))
                    return MoveIn(source, target, min(max(wanted, least), least + free))
            elif self._has_begun != leg:
                plan, least_chance = Plan(legs=choice.plan.legs), _STILL_GOING_WELL * choice.outcome.chance
                if outcome := outcome_of(view.setting, view.position, plan, least_chance):
                    self._has_begun = leg
                    return first_fight(search, view.position, choice._replace(plan=plan, outcome=outcome))
        self._choice = choice = finish(search.choices(view.position))[0]
        step = next_step(search, view.position, choice)
        self._has_begun = choice.plan.legs[0] if isinstance(step, Fight) else None
        if isinstance(step, MoveIn) and board.moving_in and len(view.position.pools) > 1:
            self._choice = None
        return step
