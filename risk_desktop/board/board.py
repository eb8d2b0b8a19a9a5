"""The board: a map with what is known of its owners and armies, the players, the rules, and the turn so far."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from risk_desktop.board import winning
from risk_desktop.board.players import NOBODY, Player, PlayerId, Seat, identity, shown, with_ids
from risk_desktop.board.winning import Winning
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import Cards, Reach, TurnRules


class Holding(NamedTuple):
    """What is known of one territory. None is unknown."""

    owner: PlayerId | None = None
    armies: int | None = None
    modifiers: tuple[str, ...] = ()


UNKNOWN = Holding()


class MovingIn(NamedTuple):
    """A conquest that is the attacker's already and has no armies on it yet, and how many may move in."""

    source: int
    target: int
    least: int
    most: int


class Tied(NamedTuple):
    """Armies that must be placed within one continent."""

    continent: int
    armies: int


@dataclass(frozen=True)
class Board:
    map: Map
    edition: Edition  # this game's own copy
    holdings: tuple[Holding, ...]  # one for each territory of the map
    players: tuple[Player, ...] = ()  # in the order of play
    turn: PlayerId = NOBODY
    round: int = 0  # from 1, or 0 where it is not known
    sets_traded: int = 0
    cards: Cards | None = None  # None follows the edition
    fortify: Reach | None = None
    modifiers: tuple[str, ...] = ()  # of every battle, as Balanced Blitz is
    named_winner: PlayerId = NOBODY
    former: tuple[Player, ...] = ()  # those who have left the table. Earlier battles still name them
    win: Winning | None = None  # None follows the edition

    # This turn
    to_place: int = 0
    tied: tuple[Tied, ...] = ()  # they are among those to place
    attacked: bool = False
    conquests: int = 0
    traded: bool = False  # a set, since the last attack
    moving_in: MovingIn | None = None
    fortified: int = 0  # how many fortifying moves have been made
    moved: tuple[tuple[int, int], ...] = ()  # (territory, armies) that those moves have brought there

    # How this turn has been entered. A board file has none of it
    entered: bool = field(default=False, compare=False)  # any armies at all
    surplus: int = field(default=0, compare=False)  # armies that income and trades do not explain; below 0 after losses
    cards_owed: int = field(default=0, compare=False)  # traded before the elimination that brought them was entered

    @staticmethod
    def empty(game_map: Map, edition: Edition, players: tuple[Player, ...] = ()) -> "Board":
        holdings = (UNKNOWN,) * len(game_map.territories)
        return Board(game_map, edition, holdings, players, players[0].id if players else NOBODY)

    @cached_property
    def rules(self) -> TurnRules:
        """The edition's rules for a turn, with this game's own choice of cards and fortifying."""
        turn = self.edition.turn
        if self.cards or self.fortify:
            return replace(turn, cards=self.cards or turn.cards, fortify=self.fortify or turn.fortify)
        return turn

    @cached_property
    def winning(self) -> Winning:
        """How this game is won."""
        return self.win or winning.usual(self)

    def with_turn(self, player: PlayerId) -> "Board":
        """At the start of that player's turn, with nothing to place."""
        lasting = self.round, self.sets_traded, self.cards, self.fortify, self.modifiers, self.named_winner, self.former
        return Board(self.map, self.edition, self.holdings, self.players, player, *lasting, self.win)

    # Territories

    def with_holding(self, territory: int, holding: Holding) -> "Board":
        return replace(self, holdings=(*self.holdings[:territory], holding, *self.holdings[territory + 1 :]))

    @property
    def is_blank(self) -> bool:
        return all(holding == UNKNOWN for holding in self.holdings)

    @cached_property
    def owners(self) -> frozenset[PlayerId | None]:
        return frozenset(holding.owner for holding in self.holdings)

    @property
    def all_owners_known(self) -> bool:
        return None not in self.owners

    @property
    def is_whole(self) -> bool:
        """Whether every owner and every count is known."""
        return self.all_owners_known and all(holding.armies is not None for holding in self.holdings)

    def is_mine(self, territory: int) -> bool:
        """Whether it belongs to the player in turn."""
        return self.holdings[territory].owner == self.turn

    def is_doubtful(self, territory: int) -> bool:
        """Whether it has a count, and an owner whose counts are in doubt."""
        owner = self.player(self.holdings[territory].owner)
        return owner is not None and owner.in_doubt and self.holdings[territory].armies is not None

    def borders_an_enemy(self, territory: int, *, besides: int | None = None) -> bool:
        """A neighbour whose owner is unknown counts as an enemy."""
        owner = self.holdings[territory].owner
        return any(self.holdings[near].owner != owner for near in self.map.neighbours[territory] if near != besides)

    # Players

    def player(self, wanted: PlayerId | None) -> Player | None:
        """Among those at the table."""
        return next((player for player in self.players if player.id == wanted), None)

    @property
    def is_turn_here(self) -> bool:
        """Whether the player in turn uses the app."""
        return (player := self.player(self.turn)) is None or player.seat is Seat.HERE

    @property
    def is_playable(self) -> bool:
        """Whether all of it is known, the game goes on, and the player in turn is still in it."""
        return self.is_whole and self.player(self.turn) in self.playing and len(self.playing) > 1 and not self.winner

    @property
    def is_computers_turn(self) -> bool:
        """Whether a computer is in turn, and can play."""
        return (player := self.player(self.turn)) is not None and player.seat is Seat.COMPUTER and self.is_playable

    @property
    def everybody(self) -> tuple[Player, ...]:
        """Who is at the table, or has been."""
        return self.players + self.former

    def name_of(self, player: PlayerId | None) -> str:
        """As it is stored. Empty for nobody."""
        return next((each.name for each in self.everybody if each.id == player), "")

    def title_of(self, player: PlayerId | None) -> str:
        """The name as it is read."""
        return shown(self.name_of(player))

    def with_player(self, changed: Player) -> "Board":
        return replace(self, players=tuple(changed if each.id == changed.id else each for each in self.players))

    def with_ids_of(self, other: "Board") -> "Board":
        """A player who has a namesake on the other board becomes that player."""
        players = with_ids(self.players, other.everybody)
        ids = {old.id: new.id for old, new in zip(self.players, players, strict=True)} | {NOBODY: NOBODY}
        holdings = tuple(each._replace(owner=each.owner and ids[each.owner]) for each in self.holdings)
        players = tuple(
            replace(
                each,
                mission=each.mission and replace(each.mission, eliminate=ids[each.mission.eliminate]),
                truce=tuple(ids[partner] for partner in each.truce),
            )
            for each in players
        )
        turn, winner = ids[self.turn], ids[self.named_winner]
        return replace(self, holdings=holdings, players=players, turn=turn, named_winner=winner)

    def with_names_of(self, later: "Board") -> "Board":
        """The players are called what they are on a later board of the game, unless two would then be called alike."""
        players = tuple(replace(each, name=later.name_of(each.id) or each.name) for each in self.players)
        return (
            replace(self, players=players) if len({identity(each.name) for each in players}) == len(players) else self
        )

    def territories_of(self, player: PlayerId) -> list[int]:
        return [territory for territory, holding in enumerate(self.holdings) if holding.owner == player]

    def armies_of(self, player: PlayerId) -> int:
        """A count that is unknown adds the one army that must be there."""
        return sum(1 if each.armies is None else each.armies for each in self.holdings if each.owner == player)

    def continents_of(self, player: PlayerId) -> list[int]:
        return [
            index
            for index, continent in enumerate(self.map.continents)
            if continent.territories and all(self.holdings[each].owner == player for each in continent.territories)
        ]

    def is_out(self, player: PlayerId) -> bool:
        """While any owner is unknown, that territory may be this player's."""
        return self.all_owners_known and player not in self.owners

    @cached_property
    def playing(self) -> tuple[Player, ...]:
        """Those who still get a turn."""
        return tuple(player for player in self.players if not player.neutral and not self.is_out(player.id))

    @cached_property
    def winner(self) -> PlayerId:
        """Nobody while the game goes on."""
        return winning.winner(self)
