"""From a goal on the board to the position that the planner answers, and what that answer rests on."""

from collections import deque
from collections.abc import Collection, Iterable

from risk_desktop.board import referee
from risk_desktop.board.board import Board
from risk_desktop.board.turns import income_of
from risk_desktop.engine.limits import InputError
from risk_desktop.language import _
from risk_desktop.search.best_play import position as planner
from risk_desktop.search.best_play.position import MOST_ARMIES, MOST_MARKS, Mark, Position, Role
from risk_desktop.search.goal import Goal


def wanted(board: Board, goal: Goal) -> list[int]:
    """What is still to be taken."""
    others = sorted(each for each in goal.territories if not board.is_mine(each))
    return [] if goal.any_one and len(others) < len(goal.territories) else others


def _around(board: Board, territories: Collection[int]) -> list[int]:
    """The territories outside these, and not mine, from which they can be attacked."""
    return [
        start
        for start, ends in enumerate(board.map.neighbours)
        if start not in territories and not board.is_mine(start) and any(end in territories for end in ends)
    ]


def _shields(board: Board, goal: Goal) -> set[int]:
    return {start for start, end in board.map.borders if board.is_mine(start) and end in goal.territories}


def threats(board: Board, goal: Goal) -> list[int]:
    """The territories from which the goal can be attacked, at once or through one of mine that shields it."""
    return _around(board, goal.territories | _shields(board, goal))


def enemy_places(board: Board, goal: Goal) -> int:
    """The incomes of the players who threaten the goal, once it is taken, unless a number was typed."""
    if goal.enemy_places is not None:
        return goal.enemy_places
    bordering = {board.holdings[each].owner for each in threats(board, goal)}
    for territory in () if goal.any_one else goal.territories:
        board = board.with_holding(territory, board.holdings[territory]._replace(owner=board.turn))
    return sum(income_of(board, player.id).total for player in board.playing if player.id in bordering)


def _nearest_first(board: Board, territories: Iterable[int]) -> list[int]:
    """These, then all others by how many borders lie between. Borders count in both directions."""
    near = [set(ends) for ends in board.map.neighbours]
    for start, end in board.map.borders:
        near[end].add(start)
    found = dict.fromkeys(sorted(territories))
    waiting = deque(found)
    while waiting:
        for territory in sorted(near[waiting.popleft()].difference(found)):
            found[territory] = None
            waiting.append(territory)
    return list(found)


def _ways_in(board: Board, targets: Collection[int]) -> set[int]:
    """For each target, a way to it from a stack of mine with as few unknown counts as can be."""
    stacks = [each for each in board.territories_of(board.turn) if board.to_place or board.holdings[each].armies != 1]
    came_from: dict[int, int | None] = {}
    waiting = deque[tuple[int, int | None]]((each, None) for each in stacks or board.territories_of(board.turn))
    while waiting:
        territory, before = waiting.popleft()
        if territory not in came_from:
            came_from[territory] = before
            for near in board.map.neighbours[territory]:
                if not board.is_mine(near):
                    is_free = near in targets or board.holdings[near].armies is not None
                    waiting.insert(0 if is_free else len(waiting), (near, territory))
    on_the_way: set[int] = set()
    for target in targets:
        step: int | None = target
        while step in came_from and step is not None and step not in on_the_way:
            on_the_way.add(step)
            step = came_from[step]
    return on_the_way


def position_of(board: Board, goal: Goal) -> Position:
    """An unknown count stands as one army. On a large board, what is furthest from the goal is left out."""
    if not board.territories_of(board.turn):
        raise InputError(_("No territory is yours yet."), _("Tap one, and mark it as yours."))
    targets, edition, to_place = wanted(board, goal), board.edition, referee.armies_to_place(board)
    needed = {*goal.territories, *_ways_in(board, targets)}
    if goal.and_hold:
        needed |= _shields(board, goal) | {each for each in threats(board, goal) if board.holdings[each].owner}
    mine = frozenset(board.territories_of(board.turn))
    tied = [
        planner.Tied(mine.intersection(board.map.continents[each].territories), armies) for each, armies in board.tied
    ]
    needed |= {min(tie.territories) for tie in tied if tie.territories}
    theirs = enemy_places(board, goal) if goal.and_hold else 0
    armies = {each: board.holdings[each].armies or 1 for each in sorted(needed)}
    total = sum(armies.values()) + to_place + theirs
    for territory in _nearest_first(board, goal.territories):
        count = board.holdings[territory].armies
        if count and territory not in armies and len(armies) < MOST_MARKS and total + count <= MOST_ARMIES:
            armies[territory] = count
            total += count

    def mark(territory: int) -> Mark:
        role = Role.MINE if board.is_mine(territory) else Role.WANTED if territory in targets else Role.IN_THE_WAY
        return Mark(territory, role, armies[territory], edition.among(board.holdings[territory].modifiers))

    return Position(
        board.map,
        tuple(map(mark, sorted(armies))),
        edition,
        to_place,
        planner.Goal.ANY if goal.any_one else planner.Goal.ALL,
        edition.among(board.modifiers),
        planner.Holding(goal.territories & mine, theirs) if goal.and_hold else None,
        board.rules.fortify if goal.and_hold and not board.fortified else None,
        tuple(tie for tie in tied if tie.territories),
    )


def uncertain(board: Board, territories: Iterable[int]) -> tuple[list[int], list[int]]:
    """Those of them whose counts are unknown, and those whose counts are in doubt."""
    listed = dict.fromkeys(territories)
    return [each for each in listed if board.holdings[each].armies is None], list(filter(board.is_doubtful, listed))
