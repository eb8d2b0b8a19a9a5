"""The board: a map with what is known of its owners and armies, the players, and how far the turn has got."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import Cards, Fortify, TurnRules
from risk_desktop.game.players import Player


class Holding(NamedTuple):
    """What is known of one territory. None is unknown."""

    owner: str | None = None
    armies: int | None = None
    doubtful: bool = False  # armies may have been placed here that were never entered
    modifiers: tuple[str, ...] = ()


UNKNOWN = Holding()


class MovingIn(NamedTuple):
    """A conquest that is the attacker's already, and has no armies on it yet."""

    source: int
    target: int
    least: int


class Tied(NamedTuple):
    """Armies that must be placed within one continent."""

    continent: int
    armies: int


@dataclass(frozen=True)
class Board:
    map: Map
    holdings: tuple[Holding, ...]  # one for each territory of the map
    players: tuple[Player, ...] = ()  # in the order of play
    turn: str = ""  # the name of the player in turn
    round: int = 0  # from 1, or 0 where it is not known
    to_place: int = 0
    tied: tuple[Tied, ...] = ()  # they are among those to place
    conquests: int = 0  # in this turn
    fortified: int = 0  # the fortifying moves of this turn
    moving_in: MovingIn | None = None
    sets_traded: int = 0
    cards: Cards | None = None  # None follows the edition
    fortify: Fortify | None = None
    modifiers: tuple[str, ...] = ()  # of every battle, as Balanced Blitz is
    named_winner: str = ""

    @staticmethod
    def empty(game_map: Map, players: tuple[Player, ...] = ()) -> "Board":
        return Board(game_map, (UNKNOWN,) * len(game_map.territories), players, players[0].name if players else "")

    def rules(self, edition: Edition) -> TurnRules:
        """The edition's rules for a turn, with this game's own choice of cards and fortifying."""
        turn = edition.turn
        return replace(turn, cards=self.cards or turn.cards, fortify=self.fortify or turn.fortify)

    def under(self, edition: Edition) -> "Board":
        """Without the modifiers of other editions, which a game keeps in case it goes back to one."""
        holdings = (each._replace(modifiers=edition.among(each.modifiers)) for each in self.holdings)
        has_any = self.modifiers or any(each.modifiers for each in self.holdings)
        return replace(self, holdings=tuple(holdings), modifiers=edition.among(self.modifiers)) if has_any else self

    def with_holding(self, territory: int, holding: Holding) -> "Board":
        return replace(self, holdings=(*self.holdings[:territory], holding, *self.holdings[territory + 1 :]))

    # Territories

    @property
    def is_blank(self) -> bool:
        return all(holding == UNKNOWN for holding in self.holdings)

    @cached_property
    def all_owners_known(self) -> bool:
        return all(holding.owner for holding in self.holdings)

    @property
    def is_whole(self) -> bool:
        """Whether every owner and every count is known."""
        return self.all_owners_known and all(holding.armies is not None for holding in self.holdings)

    def is_mine(self, territory: int) -> bool:
        """Whether it belongs to the player in turn."""
        return self.holdings[territory].owner == self.turn

    def borders_an_enemy(self, territory: int) -> bool:
        """A neighbour whose owner is unknown counts as an enemy."""
        owner = self.holdings[territory].owner
        return any(self.holdings[near].owner != owner for near in self.map.neighbours[territory])

    def can_reach(self, source: int, fortify: Fortify) -> list[int]:
        """Where a fortifying move from this territory may go."""
        owner, reached = self.holdings[source].owner, [source]
        for territory in reached:
            neighbours = self.map.neighbours[territory]
            reached += [near for near in neighbours if self.holdings[near].owner == owner and near not in reached]
            if fortify == "adjacent":
                break
        return reached[1:]

    # Players

    def player(self, name: str | None) -> Player | None:
        return next((player for player in self.players if player.name == name), None)

    def with_player(self, changed: Player) -> "Board":
        return replace(self, players=tuple(changed if each.name == changed.name else each for each in self.players))

    def territories_of(self, name: str) -> list[int]:
        return [territory for territory, holding in enumerate(self.holdings) if holding.owner == name]

    def armies_of(self, name: str) -> int:
        """A count that is unknown adds the one army that must be there."""
        return sum(1 if each.armies is None else each.armies for each in self.holdings if each.owner == name)

    def continents_of(self, name: str) -> list[int]:
        return [
            index
            for index, continent in enumerate(self.map.continents)
            if continent.territories and all(self.holdings[each].owner == name for each in continent.territories)
        ]

    def is_out(self, name: str) -> bool:
        """While any owner is unknown, that territory may be this player's."""
        return self.all_owners_known and all(holding.owner != name for holding in self.holdings)

    @cached_property
    def playing(self) -> tuple[Player, ...]:
        """Those who still get a turn."""
        return tuple(player for player in self.players if not player.neutral and not self.is_out(player.name))

    @property
    def winner(self) -> str:
        """The one who was named, or else the last of several. Empty while the game goes on."""
        is_last = len(self.playing) == 1 < sum(not player.neutral for player in self.players)
        return self.named_winner or (self.playing[0].name if is_last else "")
