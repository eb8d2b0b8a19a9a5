"""Fighting a plan at the table: its moves become battles, and their outcomes come back to the map.

The table is not asked what happened. Each battle's armies are compared with those that the map last took from it, so
Undo, a corrected count and a restart all need nothing of their own.
"""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.planner.advice import best_move_in, next_move
from risk_desktop.engine.planner.moves import Move
from risk_desktop.engine.planner.plan import Plan
from risk_desktop.engine.planner.position import Position
from risk_desktop.game.battle import Battle
from risk_desktop.game.guide import Setup
from risk_desktop.game.marks.marking import Marking
from risk_desktop.game.marks.turn import Fight, Outcome, Stance
from risk_desktop.game.table import Table
from risk_desktop.game.terms import ALL_DICE, Terms


class PlanGuide:
    def __init__(self, marking: Marking, table: Table) -> None:
        self._marking, self._table = marking, table
        self.plan: Plan | None = None  # the best so far for the marks as they are now
        self.in_hand: Plan | None = None  # the latest, though battles may have been fought since
        self.searching = False
        self._ended_with: Battle | None = None  # the player has been told that the plan has no more after it

    def take(self, plan: Plan | None, *, searching: bool) -> None:
        self.plan, self.searching = plan, searching
        if plan or not self._marking.turn.fights:  # a plan can be large, so it is kept only while it is being fought
            self.in_hand = plan

    @property
    def attacks(self) -> list[tuple[int, int]]:
        """Every (from, to) that can be fought, once the plan's reinforcements are placed."""
        if not self.plan:
            return []
        position = self.plan.position.placed(self.plan.placement)
        return [
            (stack.territory, enemy.territory)
            for stack in position.mine
            for enemy in position.enemies
            if enemy.territory in position.map.neighbours[stack.territory]
            and position.rules_between(stack.territory, enemy.territory).dice_for(stack.armies - 1, enemy.armies)
        ]

    def set_up(self, plan: Plan, attack: tuple[int, int] | None = None) -> Setup | None:
        """The plan's next move as a battle, or another attack that the player prefers. Reinforcements go first."""
        move = plan.next
        if move and attack in (None, (move.source, move.target)):
            return self._battle(plan.position, plan.placement, move.source, move.target, move)
        return self._battle(plan.position, plan.placement, *attack) if attack and attack in self.attacks else None

    def _battle(
        self, position: Position, placement: Mapping[int, int], source: int, target: int, move: Move | None = None
    ) -> Setup:
        position, marks = position.placed(placement), {mark.territory: mark for mark in self._marking.turn.marks}
        armies = position.armies(source) - 1, position.armies(target)
        terms = Terms.of(position.edition, position.modifiers_between(source, target))
        if move:
            terms = replace(terms, stop=move.war.stop, most_dice=(move.dice, None) if move.fewer_dice else ALL_DICE)
        conquest = position.after(source, target, armies[0], 0, 1).mark(target)
        assert conquest
        placed = tuple((marks[territory], added) for territory, added in placement.items())
        fight = Fight(secrets.token_hex(8), marks[source], marks[target], placed, conquest.modifiers)
        self._marking.expect(fight)
        names = position.name(source), position.name(target)
        return Setup(armies, terms, names, fight.tag, pause_at_defenders=move.look_again_at if move else 0)

    def follow(self, battles: Sequence[Battle]) -> None:
        turn = self._marking.turn
        fights = {fight.tag: fight for fight in turn.fights}
        for battle in battles:
            if fight := fights.get(battle.tag):
                if moving_in := self._best_move_in(fight, battle):
                    self._table.suggest_move_in(moving_in)
                    return  # that was a change too, and has been followed
                outcome = Outcome(*battle.on_the_board, battle.conquered) if battle.moves else None
                turn = turn if outcome == fight.outcome else turn.with_outcome(fight, outcome)
        if turn is not self._marking.turn:
            self._marking.reset(turn)

    def _best_move_in(self, fight: Fight, battle: Battle) -> int | None:
        """For a conquest that has only just been made."""
        fresh = battle.conquered and battle.suggested_move_in is None and not fight.conquered
        if fresh and battle is self._table.battle and (plan := self.in_hand):
            before = self._marking.turn.with_outcome(fight, Outcome(battle.start[0] + 1, battle.start[1], False))
            with suppress(InputError):  # the marks have been changed since, to more than can be planned for
                position = before.position(plan.position.edition)
                source, target = fight.source.territory, fight.target.territory
                return best_move_in(plan, position, source, target, battle.armies[0], battle.may_move_in)
        return None

    def next_battle(self) -> Setup | None:
        """Without waiting for the search: until it has a plan, the plan in hand goes on."""
        battle, turn = self._table.battle, self._marking.turn
        if turn.stance is Stance.HOLD or all(fight.tag != battle.tag for fight in turn.fights):
            return None
        if self.plan and self.plan.next:
            return self.set_up(self.plan)
        if self.searching and self.in_hand and not turn.reinforcements:
            position = turn.position(self.in_hand.position.edition)
            if move := next_move(self.in_hand, position):
                return self._battle(position, {}, move.source, move.target, move)
        if self.searching:
            raise InputError("The next move is still being worked out: try again in a moment.")
        if self._ended_with is battle:
            return None
        self._ended_with = battle
        raise InputError("The plan is done: you have what you wanted." if turn.won else "The plan has no further move.")
