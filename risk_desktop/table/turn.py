"""Making the next move of a battle. Nothing here changes the game, so it can run on any thread."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from risk_desktop.engine.arrays import Ints
from risk_desktop.engine.exact.fixed_dice import Chances
from risk_desktop.engine.exact.look_first import MOVES, BestDefence
from risk_desktop.engine.exact.roll import loss_chances
from risk_desktop.engine.exact.war import War, solve_war
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.judge import Die, counted, losses, paired_dice
from risk_desktop.engine.rules.rules import MOST_DICE, Rules
from risk_desktop.engine.simulate.balanced_blitz import draw_endings
from risk_desktop.engine.simulate.wars import defence_for
from risk_desktop.engine.work import Progress, Work
from risk_desktop.table import real_dice
from risk_desktop.table.game_dice import GameDice
from risk_desktop.table.move import ALL_DICE, Cost, Kind, Move, Pair, record_width

_ROLLS_A_STEP = 20_000


@dataclass(frozen=True)
class Sighting:
    """An attack on the table that a look-first defender has yet to answer."""

    attack: tuple[Die, ...]
    best: int


@dataclass(frozen=True)
class Turn:
    """Where a battle stands, with all that its next move depends on."""

    battle: int
    armies: Pair
    rules: Rules
    rules_title: str
    retreat_at: int
    tape: GameDice
    position: int
    undone: tuple[Move, ...]  # those whose throws are still to come back
    seen: int | None  # the attack dice that lie unanswered

    @property
    def war(self) -> War:
        """The rest of the battle. Whoever fights on from the retreat limit has given that limit up."""
        retreat_at = self.retreat_at if self.retreat_at < self.armies[0] else 0
        return War(*self.armies, self.rules, stop_rules.retreat_at(retreat_at))

    def bound_dice(self, position: int) -> Pair | None:
        """The dice that an undone roll was thrown with. It comes back with the same, or one could fish."""
        return next((move.asked for move in self.undone if 0 <= position - move.position < move.tape_used), None)

    def dice(self, asked: Pair, armies: Pair | None = None) -> Pair:
        """The dice that are thrown when each side wants at most so many."""
        most = self.rules.dice_for(*(armies or self.armies))
        if most is None:
            raise InputError("The attacker may not throw fewer dice than the defender: the battle is over.")
        attack, defence = min(most[0], asked[0]), min(most[1], asked[1])
        if self.rules.defender_throws == "matched":
            defence = min(defence, attack)
        return max(attack, defence) if self.rules.attacker_must_match else attack, defence

    @property
    def must_look_first(self) -> bool:
        """Whether the next roll stops halfway, for the defender to choose."""
        choice = self.rules.look_first and self.armies[1] > 1
        return choice and self.seen is None and self.bound_dice(self.position) is None

    def sighting(self) -> Work[Sighting]:
        assert self.seen is not None
        faces, _ = self.tape.faces(self.rules, self.position, 1, self.dice((self.seen, 1)))
        defence = yield from defence_for(self.war)
        attack = paired_dice(self.rules, self.rules.attack, faces[0].tolist())
        return Sighting(
            attack, defence.best_dice(*self.armies, [die.counts for die in attack]) if defence else MOST_DICE
        )

    def roll(self, asked: Pair) -> Work[Move]:
        """One roll. A look-first defender who asks for all dice gets the best answer."""
        self.rules.require_rolls("single rolls")
        rolls = _Rolls(self, (yield from defence_for(self.war)))
        return rolls.move("roll", rolls.throw(asked, 1))

    def real_roll(self, typed: str, asked: Pair) -> Work[Move]:
        self.rules.require_rolls("single rolls")
        attack, defence = real_dice.read(typed, self.rules, self.dice(asked))
        rolls = _Rolls(self, (yield from defence_for(self.war)))
        rolls.add(np.array([attack]), np.array([defence]))
        return rolls.move("real", (len(attack), len(defence)))

    def blitz(self) -> Work[Move]:
        """All the dice, roll after roll, to the end or the retreat limit."""
        war = self.war
        if self.rules.balanced_blitz:
            ending = draw_endings((yield from solve_war(war)).endings, self.tape.stream_at(self.position), 1)
            return self._without_dice("blitz", (ending[0].item(), ending[1].item()))
        rolls = _Rolls(self, (yield from defence_for(war)))
        edges = max(self.rules.attack.dice, war.retreat_at + 1), self.rules.defence.dice
        while rolls.armies[0] > war.retreat_at and (dice := self.rules.dice_for(*rolls.armies)):
            spare = min(armies - edge for armies, edge in zip(rolls.armies, edges, strict=True))
            rolls.throw(ALL_DICE, min(1 + max(0, spare) // min(dice), _ROLLS_A_STEP))
            yield Progress(min(1.0, rolls.count / war.usual_rolls))
        return rolls.move("blitz", ALL_DICE)

    def retreat(self) -> Move:
        return self._without_dice("retreat", self.armies)

    def _without_dice(self, kind: Kind, after: Pair) -> Move:
        return Move(self.battle, kind, self.rules, self.rules_title, self.armies, after, self.position)


class _Rolls:
    """The rolls of a move that is being made."""

    def __init__(self, turn: Turn, defence: BestDefence | None) -> None:
        self.armies, self.count = turn.armies, 0
        self._turn, self._rules, self._defence = turn, turn.rules, defence
        self._records: list[bytes] = []
        self._costs: Counter[tuple[Chances, Chances]] = Counter()

    def throw(self, asked: Pair, most_rolls: int) -> Pair:
        """Read rolls with like dice off the tape, and give the dice that were asked for in the end."""
        turn, position = self._turn, self._turn.position + self.count
        if turn.seen is not None and not self.count:
            asked, most_rolls = (turn.seen, asked[1]), 1
        changes = (edge - position for move in turn.undone for edge in (move.position, move.position + move.tape_used))
        rolls = 1 if self._defence else min([most_rolls, *(ahead for ahead in changes if ahead > 0)])
        asked = turn.bound_dice(position) or asked
        attack, defence = turn.tape.faces(self._rules, position, rolls, turn.dice(asked, self.armies))
        if self._defence and asked[1] == MOST_DICE:
            seen = counted(self._rules, self._rules.attack, attack)[0].tolist()
            defence = defence[:, : self._defence.best_dice(*self.armies, seen)]
        self.add(attack, defence)
        return asked

    def _cost(self, attack_dice: int, defence_dice: int) -> tuple[Chances, Chances]:
        if not self._defence:
            chances = loss_chances(self._rules, attack_dice, defence_dice)
            return chances, chances[::-1]
        # The defence dice depend on the attack, so a roll is measured against the best defence.
        moves = self._defence.moves(np.array(self.armies[:1]), np.array(self.armies[1:]), attack_dice)[:, 0]
        attacker, defender = (tuple(np.bincount(lost, moves).round(14).tolist()) for lost in np.transpose(MOVES))
        return attacker, defender

    def add(self, attack: Ints, defence: Ints) -> None:
        lost = losses(self._rules, attack, defence)
        record = np.zeros((len(attack), 2, record_width(self._rules)), dtype=np.uint8)
        for side, faces in enumerate((attack, defence)):
            record[:, side, 0], record[:, side, 1 : 1 + faces.shape[1]] = lost[side], faces
        self._records.append(record.tobytes())
        self._costs[self._cost(attack.shape[1], defence.shape[1])] += len(attack)
        self.armies = self.armies[0] - int(lost[0].sum()), self.armies[1] - int(lost[1].sum())
        self.count += len(attack)

    def move(self, kind: Kind, asked: Pair) -> Move:
        turn, costs = self._turn, tuple(Cost(*chances, rolls) for chances, rolls in self._costs.items())
        story = (turn.battle, kind, turn.rules, turn.rules_title, turn.armies, self.armies, turn.position)
        return Move(*story, asked, costs, b"".join(self._records))
