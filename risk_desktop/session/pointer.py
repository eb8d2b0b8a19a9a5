"""What a tap on the Board means. A tap only selects or proposes; painting owners is the one exception."""

from collections.abc import Sequence
from dataclasses import replace

from risk_desktop.board import referee
from risk_desktop.board.actions import Attack, EndTurn, Play
from risk_desktop.board.board import UNKNOWN, Board
from risk_desktop.board.players import NOBODY, PlayerId
from risk_desktop.game.game import Recorded, SetGoal
from risk_desktop.game.move import Move
from risk_desktop.search.goal import Goal
from risk_desktop.session import marking
from risk_desktop.session.focus import Aim, Ask, Fight, Focus, Paint, Seat, Shift, Spot
from risk_desktop.session.table import Option, Table


class Pointer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.focus = Seat()

    @property
    def focus(self) -> Focus:
        """It does not outlast its map."""
        return self._focus if self._map == self._board.map else Seat()

    @focus.setter
    def focus(self, focus: Focus) -> None:
        self._focus, self._map = focus, self._board.map

    @property
    def _board(self) -> Board:
        return self._table.board

    @property
    def selected(self) -> int | None:
        """The territory from which the next tap would attack or move."""
        match self.focus:
            case Spot(territory, before):
                return before[0] if before else territory
            case Shift(_source, target):
                return target
            case Fight():
                return self._table.battle.places(self._board)[self._table.battle.conquered]
        return None

    # Following the game

    def start_afresh(self) -> None:
        """For a game that was played on elsewhere."""
        game, battle = self._table.game, self._table.battle
        if battle.on_board and (not battle.ended or game.battle_is_latest):
            self.focus = Fight()
        elif waiting := self._board.moving_in:
            self.focus = Shift(waiting.source, waiting.target)
        else:
            self.focus = Aim() if game.goal else Seat()

    def check(self) -> None:
        """Let go of whatever a change has done away with."""
        board, game = self._board, self._table.game
        match self.focus:
            case Seat(player) | Paint(player) if player and not board.player(player):
                self.focus = Seat()
            case Fight() if not game.battle.on_board:
                self.focus = Aim() if game.goal else Seat()
            case Aim() if not game.goal:
                self.focus = Seat()
            case Shift(source, target) if not self._can_shift(source, target):
                self.focus = Spot(target)
            case Spot(territory, (source, target)) if board.holdings[source].owner == board.holdings[target].owner:
                self.focus = Spot(territory)

    def show_step(self, actions: Sequence[Recorded]) -> None:
        """Show what has been taken back, or brought back."""
        kinds, goal = set(map(type, actions)), self._table.game.goal
        if SetGoal in kinds and goal:
            self.focus = Aim()
        elif Move in kinds or self._table.fresh_conquest:
            self.start_afresh()
        elif EndTurn in kinds or not isinstance(self.focus, Spot | Paint | Aim):
            self.focus = Aim() if goal else Seat()

    def _can_shift(self, source: int, target: int) -> bool:
        here, there = self._board.holdings[source], self._board.holdings[target]
        return here.owner is not None and here.owner == there.owner and (here.armies or 0) > 1

    # Pointing

    def point_at(self, focus: Focus, goal: Goal | None = None) -> None:
        """Whatever was proposed before is dropped."""
        self._table.require(Option.SET_UP)
        self._table.end_edit()
        was_painting, self.focus = isinstance(self.focus, Paint), focus
        with self._table.together():
            if was_painting and not isinstance(focus, Paint):
                marking.begin_first_turn(self._table)
            self._table.drop_proposal()
            self._table.aim_at(goal)

    def let_go(self) -> None:
        """Back to the plan that is being followed, or else to nothing."""
        goal = self._table.game.goal
        self.point_at(*((Aim(), goal) if goal and self.focus != Aim() else (Seat(), None)))

    def tap(self, territory: int) -> None:
        board, source, focus = self._board, self.selected, self.focus
        if isinstance(focus, Paint):
            owner = None if board.holdings[territory].owner == focus.player else focus.player
            marking.give(self._table, [territory], owner)
        elif isinstance(focus, Aim) and (goal := self._table.game.goal):
            self._change_goal(goal, territory)
        elif focus == Spot(territory):
            self.point_at(Seat())
        elif source is None or source == territory or not board.is_mine(source) or self._is_in_view(territory):
            self.point_at(Spot(territory))
        elif board.is_mine(territory):
            self._tap_mine(source, territory)
        else:
            self._tap_enemy(source, territory)

    def _is_in_view(self, territory: int) -> bool:
        """Whether it is the one being attacked, on which a tap is for correcting it."""
        if isinstance(self.focus, Fight) and not self._table.battle.conquered:
            return territory == self._table.battle.places(self._board)[1]
        return isinstance(self.focus, Spot) and self.focus.territory == territory

    def _tap_mine(self, source: int, territory: int) -> None:
        battle = self._table.fresh_conquest
        if battle and battle.on_board and battle.places(self._board) == (source, territory):
            self.point_at(Fight())  # those who moved in can still be changed
            return
        sources = [source]
        if isinstance(self.focus, Shift):  # another target for the same armies, or the last tap chose the source
            sources.insert(int(self.focus.after_battle), self.focus.source)
        able = [each for each in sources if each != territory and self._can_shift(each, territory)]
        able.sort(key=lambda each: territory not in referee.reach(self._board, each))
        if able and not self._board.to_place:
            self.point_at(Shift(able[0], territory, isinstance(self.focus, Fight)))
        else:
            self.point_at(Spot(territory))

    def _tap_enemy(self, source: int, territory: int) -> None:
        board = self._board
        if territory in board.map.neighbours[source] and board.holdings[source].armies != 1:
            self.attack(source, territory)
        elif board.holdings[territory] == UNKNOWN or territory in board.map.neighbours[source]:
            self.point_at(Spot(territory))
        else:
            self.point_at(Aim(), Goal(frozenset({territory})))

    def _change_goal(self, goal: Goal, territory: int) -> None:
        territories = goal.territories ^ {territory}
        if not territories or (self._board.is_mine(territory) and not goal.and_hold) or goal.advised:
            self.point_at(Spot(territory))
        else:
            self.point_at(Aim(), replace(goal, territories=territories, player=NOBODY))

    def tap_sea(self) -> None:
        """It does not end painting, as it is most likely a miss."""
        if not isinstance(self.focus, Paint):
            self.let_go()

    def next_turn(self) -> None:
        if isinstance(self.focus, Paint):
            self.point_at(Seat())
        self._table.next_turn()
        self.focus = Seat()

    def tap_continent(self, continent: int) -> None:
        territories = self._board.map.continents[continent].territories
        goal = Goal(frozenset(territories), and_hold=all(map(self._board.is_mine, territories)))
        if isinstance(self.focus, Paint):
            marking.give(self._table, territories, self.focus.player)
        else:
            self.point_at(Aim(), goal)

    def tap_player(self, player: PlayerId) -> None:
        board = self._board
        theirs = frozenset(board.territories_of(player))
        if isinstance(self.focus, Paint):
            self.point_at(Paint(player))
        elif player != board.turn and theirs and board.territories_of(board.turn):
            self.point_at(Aim(), Goal(theirs, player=player))
        else:
            self.point_at(Seat(NOBODY if player == board.turn else player))

    def attack(self, source: int, target: int, *, asked: bool = False) -> None:
        """Propose the battle, once its counts are known. The defender's name is `asked` for once."""
        board, goal = self._board, self._table.game.goal if asked else None
        unknown = [each for each in (source, target) if board.holdings[each].armies is None]
        if not asked and board.holdings[target].owner is None and len(board.players) > 1:
            unknown.append(target)
        if unknown:
            self.point_at(Spot(unknown[0], (source, target)), goal)
        else:
            with self._table.together():
                self.point_at(Fight(), goal)
                self._table.propose(Attack(source, target))

    def ask(self) -> None:
        self.point_at(Ask())

    def take(self, step: Play | Spot | Ask) -> None:
        """What a plan would have the player do, or look at. An attack is set up, for the caller to throw."""
        goal = self._table.game.goal
        with self._table.together():
            match step:
                case Spot():
                    self.point_at(step, goal)
                case Ask():
                    self.ask()
                case Attack():
                    self._table.propose(step)
                    self.focus = Fight()
                case EndTurn():
                    self.next_turn()
                case _:
                    self.point_at(Aim() if goal else Ask() if self.focus == Ask() else Seat(), goal)
                    self._table.record(step)
