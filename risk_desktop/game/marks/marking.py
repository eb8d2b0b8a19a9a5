"""Marking a turn on the map, with undo."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.planner.position import ENEMIES, STACKS, Goal, Mark, Role
from risk_desktop.game.marks.turn import Fight, Stance, Turn

MOST_MARKS = STACKS.most + ENEMIES.most
_MOST_UNDONE = _MOST_FIGHTS = 200


class Marking:
    """The one owner of the turn. A run of changes to one number is one step for Undo."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.selected: int | None = None  # always a marked territory
        self.watchers: list[Callable[[], None]] = []  # each is called after every change, of the selection too
        self._history: deque[tuple[Turn, int | None]] = deque(maxlen=_MOST_UNDONE)
        self._editing = ""  # the number that the last change was to

    @property
    def mark(self) -> Mark | None:
        """The selected one."""
        return self.turn.mark(self.selected)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def pick(self, territory: int) -> None:
        """Select a territory, and mark it if it is not marked: as mine if none is, and otherwise as wanted."""
        role = Role.WANTED if self.turn.territories(Role.MINE) else Role.MINE
        self._change(self._with_new([territory], role), territory)

    def pick_continent(self, index: int) -> None:
        """Want all of it that is not mine; or, to hold it, mark as mine the territories that border the rest."""
        turn = self.turn
        within = turn.map.continents[index].territories
        if turn.stance is Stance.HOLD:
            exposed = {end for start, end in turn.map.borders if start not in within}
            chosen = [t for t in within if t in exposed and t not in turn.territories(Role.WANTED, Role.IN_THE_WAY)]
            turn = self._with_new(chosen, Role.MINE)
        else:
            chosen = [territory for territory in within if territory not in turn.territories(Role.MINE)]
            turn = self._with_new(chosen, Role.WANTED)
            turn = turn.with_marks(replace(mark, role=Role.WANTED) for mark in turn.marks if mark.territory in chosen)
        self._change(turn, chosen[0] if chosen else self.selected)

    def select_next(self, step: int = 1) -> None:
        """The next mark in the order in which they were made, or with -1 the one before."""
        if marked := [mark.territory for mark in self.turn.marks]:
            place = marked.index(self.selected) + step if self.selected in marked else min(step, 0)
            self._change(self.turn, marked[place % len(marked)])

    def deselect(self) -> None:
        self._change(self.turn, None)

    def set_role(self, role: Role) -> None:
        if self.mark:
            self._change(self.turn.with_marks([replace(self.mark, role=role)]), self.selected)

    def set_armies(self, armies: int) -> None:
        if self.mark:
            self._change(self.turn.with_marks([replace(self.mark, armies=armies)]), self.selected, editing="armies")

    def set_modifiers(self, own: tuple[str, ...], of_the_turn: tuple[str, ...] = ()) -> None:
        if self.mark:
            turn = self.turn.with_marks([replace(self.mark, modifiers=own)])
            self._change(replace(turn, modifiers=of_the_turn), self.selected)

    def remove(self) -> None:
        self._change(replace(self.turn, marks=tuple(mark for mark in self.turn.marks if mark != self.mark)), None)

    def set_reinforcements(self, armies: int) -> None:
        self._change(replace(self.turn, reinforcements=armies), self.selected, editing="reinforcements")

    def set_enemy_reinforcements(self, armies: int) -> None:
        self._change(replace(self.turn, enemy_reinforcements=armies), self.selected, editing="enemy reinforcements")

    def set_stance(self, stance: Stance) -> None:
        self._change(replace(self.turn, stance=stance), self.selected)

    def set_goal(self, goal: Goal) -> None:
        self._change(replace(self.turn, goal=goal), self.selected)

    def clear(self, board: Map | None = None) -> None:
        """Begin again, on the same map or on another."""
        self._change(Turn(board or self.turn.map, stance=self.turn.stance, modifiers=self.turn.modifiers), None)

    def undo(self) -> None:
        if self._history:
            turn, selected = self._history.pop()
            fights = self.turn.fights if turn.map == self.turn.map and self.turn.fights else turn.fights
            self._show(replace(turn, fights=fights), selected)

    def reset(self, turn: Turn) -> None:
        """Take a turn that was stored, or that the table has changed. Only the table can undo a battle."""
        self._history.clear()
        self._show(turn, self.selected if turn.mark(self.selected) else None)

    def expect(self, fight: Fight) -> None:
        """A battle is going to the table. It takes the place of any that never had a roll."""
        fights = (*(each for each in self.turn.fights if each.outcome), fight)[-_MOST_FIGHTS:]
        self._show(replace(self.turn, fights=fights), self.selected)

    def _with_new(self, territories: Sequence[int], role: Role) -> Turn:
        turn = self.turn.with_marks(Mark(each, role, 1) for each in territories if not self.turn.mark(each))
        if len(turn.marks) > MOST_MARKS:
            raise InputError(f"That would mark {len(turn.marks):,} territories: mark at most {MOST_MARKS}.")
        return turn

    def _change(self, turn: Turn, selected: int | None, editing: str = "") -> None:
        if turn == self.turn and selected == self.selected and editing:
            return
        if turn != self.turn and not (editing and editing == self._editing):
            self._history.append((self.turn, self.selected))
        self._show(turn, selected, editing)

    def _show(self, turn: Turn, selected: int | None, editing: str = "") -> None:
        self.turn, self.selected, self._editing = turn, selected, editing
        for watcher in self.watchers:
            watcher()
