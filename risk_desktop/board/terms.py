"""What a battle is fought under: its rules and modifiers, its stop rule, and how many dice each side throws."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from risk_desktop.board.actions import Attack
from risk_desktop.board.board import Board
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.rules.rules import Edition, Rules
from risk_desktop.engine.rules.stop_rules import NEVER, StopRule

Pair = tuple[int, int]  # the attacker's, then the defender's
MostDice = tuple[int | None, int | None]  # None for a side that throws all that it may

ALL_DICE: MostDice = (None, None)


@lru_cache(maxsize=64)
def with_most_dice(rules: Rules, most: MostDice) -> Rules:
    """The rules of a war in which each side throws at most so many dice."""
    defence = min(rules.defence.dice, most[1] or rules.defence.dice)
    wanted = max(most[0] or rules.attack.dice, defence if rules.attacker_must_match else 1)
    return replace(
        rules,
        attack=replace(rules.attack, dice=min(rules.attack.dice, wanted)),
        defence=replace(rules.defence, dice=defence),
        defender_throws="most" if rules.look_first and defence == 1 else rules.defender_throws,
    )


@dataclass(frozen=True)
class Terms:
    edition: Edition
    modifiers: tuple[str, ...] = ()
    stop: StopRule = NEVER
    most_dice: MostDice = ALL_DICE
    pause_at_defenders: int = 0  # a plan's wish to stop, beside the stop rule, once so many defenders or fewer are left

    @staticmethod
    def of(
        edition: Edition, modifiers: Iterable[str] = (), stop: StopRule = NEVER, most_dice: MostDice = ALL_DICE
    ) -> "Terms":
        """Raises InputError where the modifiers do not go together. A stop rule that they forbid is dropped."""
        names = tuple(each.name for each in sorted(map(edition.modifier, modifiers), key=edition.modifiers.index))
        return Terms(edition, names, stop if edition.rules_with(names).allows(stop.kind) else NEVER, most_dice)

    @staticmethod
    def at_best(edition: Edition, modifiers: Iterable[str]) -> "Terms":
        """With no modifiers, where these do not go together."""
        try:
            return Terms.of(edition, modifiers)
        except InputError:
            return Terms(edition)

    @staticmethod
    def between(board: Board, source: int, target: int) -> "Terms":
        here, there = board.holdings[source].modifiers, board.holdings[target].modifiers
        return Terms.at_best(board.edition, board.edition.in_battle(board.modifiers, here, there))

    @cached_property
    def rules(self) -> Rules:
        return self.edition.rules_with(self.modifiers)

    @cached_property
    def played(self) -> Rules:
        """The rules with no more dice than the sides have chosen to throw."""
        return with_most_dice(self.rules, self.most_dice)

    @property
    def title(self) -> str:
        """For a file, and so in English."""
        return ", ".join([self.edition.title, *(self.edition.modifier(name).title for name in self.modifiers)])

    @property
    def modifier_titles(self) -> list[str]:
        return [self.edition.modifier(name).shown_title for name in self.modifiers]

    @property
    def attackers_modifiers(self) -> tuple[str, ...]:
        return tuple(name for name in self.modifiers if self.edition.modifier(name).side == "attacker")

    @property
    def carried(self) -> tuple[str, ...]:
        """The modifiers that go along into a conquest."""
        return tuple(name for name in self.attackers_modifiers if not self.edition.modifier(name).balanced_blitz)

    @property
    def staying(self) -> tuple[str, ...]:
        """The modifiers of the defender's territory."""
        return tuple(name for name in self.modifiers if name not in self.attackers_modifiers)

    def is_under(self, edition: Edition) -> bool:
        """Whether it has that edition's dice. Its rules for a turn are nothing to a battle."""
        own = self.edition
        return (own.name, own.rules, own.modifiers) == (edition.name, edition.rules, edition.modifiers)

    def with_modifiers(self, modifiers: Iterable[str]) -> "Terms":
        changed = Terms.of(self.edition, modifiers, self.stop, self.most_dice)
        return replace(changed, pause_at_defenders=self.pause_at_defenders)

    def for_attack(self, attack: Attack) -> "Terms":
        """With its dice and its stops."""
        return Terms(self.edition, self.modifiers, attack.stop, (attack.dice, None), attack.until_defenders)

    def with_choices_of(self, other: "Terms") -> "Terms":
        """With its numbers of dice, and its stops where these rules allow them."""
        chosen = replace(self, most_dice=other.most_dice)
        return chosen.with_stops(*other.stops) if self.rules.allows(other.stop.kind) else chosen

    @property
    def stops(self) -> tuple[StopRule, int]:
        """All that can stop a battle which could go on."""
        return self.stop, self.pause_at_defenders

    def with_stops(self, stop: StopRule, pause_at_defenders: int = 0) -> "Terms":
        return replace(self, stop=stop, pause_at_defenders=pause_at_defenders)
