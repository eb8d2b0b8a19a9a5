"""The players at the table, and their names."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from itertools import count

from risk_desktop.engine.limits import InputError, quoted
from risk_desktop.engine.maps.names import name_key, spellings
from risk_desktop.engine.rules.missions import Mission
from risk_desktop.language import N_, _

PlayerId = int  # it stays the same through a game, whatever the player is called
Names = tuple[str, str]  # the attacker's, then the defender's

NOBODY: PlayerId = 0
UNNAMED: Names = (N_("Attacker"), N_("Defender"))  # what stands for a side that has no player
NEUTRAL = N_("Neutral")
LONGEST_NAME = 30


class Colour(StrEnum):
    """The values are stored in the log of games, so they never change."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"
    BLACK = "black"
    PURPLE = "purple"
    ORANGE = "orange"
    PINK = "pink"


MOST_PLAYERS = len(Colour)


class Symbol(StrEnum):
    """On a card."""

    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    ARTILLERY = "artillery"
    WILD = "wild"


class Seat(StrEnum):
    """How a player's turns reach the app. The values are in board files."""

    HERE = "here"  # they use it
    ACROSS = "across"  # the table: only their results are entered
    COMPUTER = "computer"


class Level(StrEnum):
    """How well a computer plays. The values are in board files, and on the command line."""

    EASY = "easy"
    FAIR = "fair"
    STRONG = "strong"


@dataclass(frozen=True)
class Player:
    name: str
    colour: Colour
    cards: int = 0
    sets: int = 0  # that this player has traded
    neutral: bool = False  # holds territories, and never gets a turn
    hand: tuple[Symbol, ...] = ()  # the symbols on those of the cards that are known
    id: PlayerId = NOBODY  # until `with_ids` gives one
    seat: Seat = Seat.HERE
    in_doubt: bool = False  # a turn of theirs was passed with nothing entered, and nothing of theirs has been since
    mission: Mission | None = None  # as it was given, where it is known
    capital: int | None = None
    truce: tuple[PlayerId, ...] = ()  # those whom this player's advice does not attack
    out_by: PlayerId = field(default=NOBODY, compare=False)  # who eliminated them. A board file does not say
    level: Level = Level.FAIR  # where the seat is the computer's

    @property
    def title(self) -> str:
        return shown(self.name)

    def for_another_game(self) -> "Player":
        return Player(self.name, self.colour, seat=self.seat, level=self.level)


# A player who has one of these names is stored under it in every language, and shown in the player's own.
_TRANSLATED = (
    *(N_("Red"), N_("Blue"), N_("Green"), N_("Yellow"), N_("Black"), N_("Purple"), N_("Orange"), N_("Pink")),
    *(NEUTRAL, *UNNAMED),
)


def name_of(colour: Colour) -> str:
    """The name of a player who is known by this colour alone."""
    return colour.value.capitalize()


def shown(name: str) -> str:
    """A name as the player reads it."""
    return _(name) if name in _TRANSLATED else name


def as_stored(typed: str) -> str:
    """The name that `shown` gives this text for."""
    return next((name for name in _TRANSLATED if _(name) == tidy(typed)), tidy(typed))


def colour_named(typed: str) -> Colour | None:
    """In the player's language, or in English."""
    return next((each for each in Colour if identity(typed) == each or is_spelt(shown(name_of(each)), typed)), None)


def is_spelt(name: str, typed: str) -> bool:
    """Whether that is the name, with or without its accents."""
    return name_key(typed) in map(name_key, spellings(name))


@lru_cache(maxsize=256)  # a board names its players once for each territory
def tidy(name: str) -> str:
    """A name as it is kept: composed letters, single spaces, and no control characters."""
    words = unicodedata.normalize("NFC", name.encode(errors="replace").decode()).split()
    return "".join(letter for letter in " ".join(words) if unicodedata.category(letter) != "Cc")  # not shown


def identity(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def free_colour(name: str, taken: Iterable[Colour]) -> Colour:
    """The colour that the name spells, if it is free; otherwise the first that is. Past eight, colours repeat."""
    used = Counter(taken)
    free = [colour for colour in Colour if used[colour] == min(used[each] for each in Colour)]
    return next((colour for colour in free if colour == identity(name)), free[0])


def players_named(names: Iterable[str]) -> tuple[Player, ...]:
    """Players with a colour each. A player called Green gets green, wherever they sit."""
    colours: dict[str, Colour] = {}
    seated = list(names)
    for name in sorted(seated, key=lambda name: identity(name) not in tuple(Colour)):
        colours[name] = free_colour(name, colours.values())
    return with_ids([Player(name, colours[name]) for name in seated])


def with_ids(
    players: Sequence[Player], known: Sequence[Player] = (), renamed: Mapping[str, str] | None = None
) -> tuple[Player, ...]:
    """Each gets the id of the first known player who has that name, or is renamed to it. The others get new ids."""
    ids = {identity((renamed or {}).get(each.name, each.name)): each.id for each in reversed(known)}
    unused = count(1 + max([NOBODY, *(each.id for each in known)]))
    return tuple(replace(each, id=ids.get(identity(each.name)) or next(unused)) for each in players)


def player_called(players: Iterable[Player], name: str) -> PlayerId:
    """As a file names them."""
    if found := next((each for each in players if identity(each.name) == identity(name)), None):
        return found.id
    raise InputError(_("There is no player called {name}.", name=quoted(name)), _("Add them to players."))


def check_players(players: Sequence[Player], most: int = MOST_PLAYERS) -> None:
    if len(players) > most:
        raise InputError(_("There are {count} players.", count=len(players)), _("Keep at most {most}.", most=most))
    seen = set()
    for player in players:
        name = quoted(player.title)
        if not 1 <= len(player.name) <= LONGEST_NAME:
            fix = _("Use 1 to {most} characters.", most=LONGEST_NAME)
            raise InputError(_("{name} cannot be a name.", name=name), fix)
        if identity(player.name) in map(identity, UNNAMED):
            raise InputError(_("{name} stands for a side that has no player.", name=name), _("Choose another name."))
        if identity(player.name) in seen:
            raise InputError(_("{name} is in the list twice.", name=name), _("Give each player a name of their own."))
        seen.add(identity(player.name))
