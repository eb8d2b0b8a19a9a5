"""Advice for the player in turn: what to go for, and whether to trade a set first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from risk_desktop.board import cards, referee
from risk_desktop.board.actions import EndTurn, Fortify, MoveIn, Place, Play, Trade
from risk_desktop.board.board import Board
from risk_desktop.board.effects import apply
from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.engine.adviser import judge
from risk_desktop.engine.adviser.cards import ALWAYS_A_SET, set_chances
from risk_desktop.engine.adviser.exact import exact_chance
from risk_desktop.engine.adviser.goals import Aim, Goals
from risk_desktop.engine.adviser.goals import Kind as Kind
from risk_desktop.engine.adviser.plans import Plan, placed
from risk_desktop.engine.adviser.position import ME
from risk_desktop.engine.adviser.search import Choice, Search
from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.engine.work import Work, part, share
from risk_desktop.language import _
from risk_desktop.search.goal import Goal
from risk_desktop.search.next_action import next_action
from risk_desktop.search.view import View, view_of

MOST_GOALS = 5
LONG_SHOT = 0.35


@dataclass(frozen=True)
class Suggestion:
    """One goal of the list."""

    kind: Kind
    goal: Goal  # what the game keeps when the player chooses this
    take: tuple[int, ...]  # territories, in the order of the plan
    chance: float  # that the plan takes them all
    exact: bool  # the chance is an estimate where the armies are too many
    action: Play  # the first
    battles: tuple[tuple[int, int], ...]  # of the plan, as (source, target)
    player: PlayerId = NOBODY  # who is eliminated, or whose continent is broken
    continent: int | None = None  # that is taken or broken
    defenders: int = 0  # on all that is taken
    losses: int = 0  # mine, on average, if it succeeds. No battle is promised for less than 1
    cards: int = 0  # that an elimination wins
    set_value: int = 0  # the armies for my next set
    earns_card: bool = False
    has_card: bool = False  # whether the turn has earned its card already
    more: bool = False  # whether another fortifying move would help, after the one that is its action


class Trading(Enum):
    """The values are in the JSON of `risk-odds advise`."""

    MUST = "must"
    NOW = "now"  # if the hand holds a set
    LATER = "later"


class Gaps(NamedTuple):
    """The territories that bear on an answer, and of which the board is not sure."""

    unknown: tuple[int, ...]  # armies
    doubtful: tuple[int, ...]  # armies
    unowned: tuple[int, ...]  # the armies are known, and the owner is not


@dataclass(frozen=True)
class Advice:
    goals: tuple[Suggestion, ...]  # best first; there is always one
    trade: Trading | None  # None where no set could be traded now
    set_value: int
    gaps: Gaps

    @property
    def action(self) -> Play:
        """The next for the best goal."""
        return self.goals[0].action

    @property
    def first_trade(self) -> Trade | None:
        """What comes before that, for a player who holds a set. Moving into a conquest comes first of all."""
        is_time = self.trade in (Trading.MUST, Trading.NOW) and not isinstance(self.action, MoveIn)
        return Trade(self.set_value) if is_time else None


def advise(board: Board) -> Work[Advice]:
    check_turn(board)
    view, search = search_on(board)
    choices = _different((yield from part(choices_on(board, view, search), 0, 0.7)))
    goals = []
    for index, choice in enumerate(choices):
        work = suggestion_of(board, view, search, choice, 0.0 if index else 1.0)
        goals.append((yield from part(share(work, index, len(choices)), 0.7, 0.9)))
    is_ending = isinstance(goals[0].action, EndTurn | Fortify) and not goals[0].more
    trade = (
        Trading.MUST if referee.trade_due(board, ending=is_ending) else (yield from part(_trade(board, view), 0.9, 1))
    )
    return Advice(tuple(goals), trade, cards.armies_for_a_set(board), gaps(board, goals))


def search_on(board: Board) -> tuple[View, Search]:
    view = view_of(board)
    return view, Search(view.setting, judge.fitted_weights(), view.position)


def check_turn(board: Board) -> None:
    """Refuses a board on which nobody can be advised."""
    player = board.player(board.turn)
    if player is None:
        raise InputError(_("Nobody is in turn."), _("Say whose turn it is."))
    name = quoted(player.title)
    if player.neutral:
        raise InputError(_("{name} is neutral, and never gets a turn.", name=name), _("Say whose turn it is."))
    if not board.territories_of(player.id):
        cause = _("{name} is in turn, and has no territory.", name=name)
        raise InputError(cause, _("Give them a territory, or give the turn to another player."))
    is_alone = board.all_owners_known and len(board.playing) < 2
    if board.named_winner or (is_alone and not board.moving_in):
        raise InputError(_("The game is over."), _("Begin another, or give a territory to a second player."))


def choices_on(board: Board, view: View, search: Search) -> Work[list[Choice]]:
    """Those that the rules allow, best first."""
    if not referee.attacks_ended(board):
        return (yield from search.choices(view.position))
    may_stay = referee.may_fortify(board) or view.position.pools
    plans = Goals(view.setting, view.position).stays() if may_stay else [Plan()]
    return search.valued(view.position, [(Aim(Kind.STAY), plan) for plan in plans])


def _whole_move(board: Board, move: Fortify) -> Work[tuple[Fortify, bool]]:
    """With the armies that the next moves would send the same way; and whether yet another move would help."""
    while referee.may_fortify(after := apply(board, move)):
        following = (yield from choices_on(after, *search_on(after)))[0].plan.move
        if following is None or following[:2] != (move.source, move.target):
            return move, following is not None
        move = replace(move, armies=move.armies + following[2])
    return move, False


def is_worth_following(choice: Choice, stay: Choice) -> bool:
    """A player may prefer a goal that the adviser likes less than staying put, unless it is also a long shot."""
    return choice.value >= stay.value or choice.outcome.chance >= LONG_SHOT


def _different(choices: Sequence[Choice]) -> list[Choice]:
    """The best plan for each aim."""
    stay = next(choice for choice in choices if not choice.plan.legs)
    found: dict[Aim, Choice] = {}
    for choice in choices:
        if len(found) < MOST_GOALS and is_worth_following(choice, stay):
            found.setdefault(choice.aim, choice)
    return list(found.values())


def suggestion_of(
    board: Board, view: View, search: Search, choice: Choice, persisting: float = 1.0
) -> Work[Suggestion]:
    """Its first battle has no stop for as long as the goal's chance is `persisting` or more."""
    position, plan, (kind, subject) = view.position, choice.plan, choice.aim
    action = next_action(board, search, position, choice, persisting)
    if not plan.legs:
        goal = Goal(frozenset(), advised=kind.value)
        action, more = (yield from _whole_move(board, action)) if isinstance(action, Fortify) else (action, False)
        return Suggestion(kind, goal, (), 1.0, True, action, (), has_card=not position.conquests_to_card, more=more)
    exact = yield from exact_chance(position, plan)
    start, end, rules = placed(position, plan), choice.outcome.success, view.setting.rules
    continent = subject if kind in (Kind.CONTINENT, Kind.BREAK) else None
    victim = subject if kind is Kind.ELIMINATE else None
    if kind is Kind.BREAK:
        victim = position.holder(board.map.continents[subject].territories)
    before, after = (sum(each.armies[territory] for territory in each.mine()) for each in (start, end))
    player = view.players[victim] if victim is not None and victim < len(view.players) else NOBODY
    return Suggestion(
        kind,
        _goal_of(board, choice.aim, plan.take, player),
        plan.take,
        min(choice.outcome.chance, 0.999) if exact is None else exact,
        exact is not None,
        action,
        tuple((leg.source, leg.target) for leg in plan.legs),
        player,
        continent,
        round(sum(start.armies[territory] for territory in plan.take)),
        max(round(before - after), 1),
        end.cards[ME] - start.cards[ME],
        cards.set_value(board) if cards.known_set(board) else position.set_value(rules),
        start.conquests_to_card > 0 == end.conquests_to_card,
        not start.conquests_to_card,
    )


def _goal_of(board: Board, aim: Aim, take: Sequence[int], player: PlayerId) -> Goal:
    if aim.kind in (Kind.CONTINENT, Kind.BREAK):
        whole = frozenset(board.map.continents[aim.subject].territories)
        return Goal(whole, any_one=aim.kind is Kind.BREAK, advised=aim.kind.value)
    return Goal(frozenset(take), player=player, advised=aim.kind.value)


def _trade(board: Board, view: View) -> Work[Trading | None]:
    position, rules, armies = view.position, board.rules, cards.armies_for_a_set(board)
    if not armies or board.attacked or referee.breaches(board, Trade(armies)):
        return None
    if armies < cards.set_value(board):
        return Trading.LATER  # some of its armies would be lost to the limit on the board
    if position.after_trading(rules).set_value(rules) <= position.set_value(rules) or rules.sets_counted_per_player:
        return Trading.NOW  # waiting cannot make this set worth more
    sure = tuple(float(hand >= CARDS_IN_A_SET) for hand in range(ALWAYS_A_SET + 1))
    values = []
    for index, (start, sets) in enumerate(((position, sure), (position.after_trading(rules), set_chances()))):
        search = Search(replace(view.setting, my_set_chances=sets), judge.fitted_weights(), position)
        values.append((yield from share(search.choices(start), index, 2))[0].value)
    return Trading.NOW if values[1] > values[0] else Trading.LATER


def gaps(board: Board, goals: Sequence[Suggestion]) -> Gaps:
    """They are among what any of the plans touches, and what borders the first plan or a stack of mine."""
    touched = [{each for battle in goal.battles for each in battle} for goal in goals]
    if isinstance(goals[0].action, Place):
        touched[0].update(territory for territory, _armies in goals[0].action.armies)
    stacks = {each for each in board.territories_of(board.turn) if board.holdings[each].armies != 1}
    near = {each for territory in touched[0] | stacks for each in board.map.neighbours[territory]}
    bearing = [(each, board.holdings[each]) for each in sorted(near.union(stacks, *touched))]
    return Gaps(
        tuple(territory for territory, each in bearing if each.armies is None),
        tuple(territory for territory, each in bearing if board.is_doubtful(territory)),
        tuple(territory for territory, each in bearing if each.armies and not each.owner and len(board.players) > 1),
    )
