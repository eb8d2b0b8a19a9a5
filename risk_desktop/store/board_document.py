"""A board as JSON, format 1, which docs/board.md describes. Board files and the log of games both hold it."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError, Limit, quoted
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.maps.names import find_territory, name_key
from risk_desktop.engine.rules.turn_rules import Cards, Fortify
from risk_desktop.game.board import UNKNOWN, Board, Holding, MovingIn, Tied
from risk_desktop.game.players import Colour, Player, check_players, free_colour, identity, tidy
from risk_desktop.language import _

FORMAT = 1
MOST_COUNT = limits.ARMIES + 1
_MOST_SEATS = 1_000  # the window seats eight, but a game of an earlier version may have more
_KEYS = (
    *("format", "map", "rules", "cards", "fortify", "players", "turn", "to_place", "conquered", "sets_traded"),
    *("territories", "moving_in", "round", "conquests", "fortified", "tied", "doubtful", "modifiers", "with", "winner"),
)
_PLAYER_KEYS = ("name", "cards", "colour", "sets", "neutral")

Document = dict[str, Any]


def player_document(player: Player) -> Document:
    extras = {"sets": player.sets, "neutral": player.neutral}
    document = {"name": player.name, "cards": player.cards, "colour": player.colour.value}
    return document | {key: value for key, value in extras.items() if value}


def board_document(board: Board) -> Document:
    """Without its rules. Optional keys that say nothing are left out."""
    names = board.map.territories
    known = [(names[territory], each) for territory, each in enumerate(board.holdings) if each != UNKNOWN]
    waiting = board.moving_in
    optional = {
        "cards": board.cards,
        "fortify": board.fortify,
        "moving_in": waiting and {"from": names[waiting.source], "to": names[waiting.target], "least": waiting.least},
        "round": board.round,
        "conquests": board.conquests > 1 and board.conquests,
        "fortified": board.fortified,
        "tied": {board.map.continents[continent].name: armies for continent, armies in board.tied},
        "doubtful": [name for name, each in known if each.doubtful],
        "modifiers": {name: list(each.modifiers) for name, each in known if each.modifiers},
        "with": list(board.modifiers),
        "winner": board.named_winner,
    }
    return {
        "format": FORMAT,
        "map": board.map.name,
        "players": [player_document(player) for player in board.players],
        "turn": board.turn or None,
        "to_place": board.to_place,
        "conquered": board.conquests > 0,
        "sets_traded": board.sets_traded,
        "territories": {name: [each.owner, each.armies] for name, each in known if each.owner or each.armies},
        **{key: value for key, value in optional.items() if value},
    }


def whole_number(value: object, what: str, least: int = 0, most: int = MOST_COUNT) -> int:
    """It may be in quotes, or written as 12.0."""
    if (isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,12}\s*", value)) or (
        isinstance(value, float) and value.is_integer()
    ):
        value = int(value)
    return Limit(what, least, most).check(value)


class Fields:
    """One JSON object. A key that is null counts as missing, and every refusal names its key."""

    def __init__(self, document: object, name: str, known: Sequence[str]) -> None:
        if not isinstance(document, dict):
            raise _wrong(name, document, _("Write it as keys and values between curly brackets."))
        self._values: Document = {}
        for written, value in document.items():
            key = re.sub(r"[\s-]", "_", written.strip().casefold()).replace("color", "colour")
            if key not in known:
                near = difflib.get_close_matches(key[:40], known, n=1)
                fix = _("Did you mean {key}?", key=near[0]) if near else _("Use one of {keys}.", keys=", ".join(known))
                raise InputError(_("{key} is not a known key.", key=quoted(written)), fix)
            if key in self._values:
                raise given_twice(written)
            self._values[key] = value

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def number(self, key: str, least: int = 0) -> int:
        return least if self.get(key) is None else whole_number(self.get(key), key, least)

    def text(self, key: str) -> str:
        return _text(self.get(key), key)

    def flag(self, key: str) -> bool:
        value = self.get(key)
        if value is not None and (value := str(value).strip().casefold()) not in ("true", "false", "0", "1"):
            raise _wrong(key, self.get(key), _("Use true or false."))
        return value in ("true", "1")

    def word(self, key: str, words: Sequence[Any]) -> Any:
        word = self.text(key).casefold()
        if word and word not in words:
            raise _wrong(key, self.get(key), _("Use one of {keys}.", keys=", ".join(words)))
        return word or None

    def items(self, key: str) -> list[Any]:
        return _items(self.get(key), key)

    def table(self, key: str) -> dict[str, Any]:
        value = self.get(key)
        if value is not None and not isinstance(value, dict):
            raise _wrong(key, value, _("Write it as keys and values between curly brackets."))
        return value or {}


def given_twice(key: str) -> InputError:
    return InputError(_("{key} is given twice.", key=quoted(key)), _("Give it once."))


def _wrong(key: str, value: object, fix: str) -> InputError:
    return InputError(_("{what} cannot be {value}.", what=key, value=quoted(value)), fix)


def _text(value: object, key: str) -> str:
    if value is not None and not isinstance(value, str):
        raise _wrong(key, value, _("Write it as text in double quotes."))
    return tidy(value or "")


def _items(value: object, key: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise _wrong(key, value, _("Write it as a list between square brackets."))
    return value or []


def top_fields(document: object) -> Fields:
    """The format is looked at first, as a newer one may have keys that this version does not know."""
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is int and version > FORMAT:
        cause = _("Its format is {found}, and this version reads up to {known}.", found=quoted(version), known=FORMAT)
        raise InputError(cause, _("Update Risk Desktop."))
    top = Fields(document, _("A board"), _KEYS)
    for key in ("format", "territories"):
        if top.get(key) is None:
            raise InputError(_("{key} is missing.", key=key), _("A board needs its format and its territories."))
    whole_number(top.get("format"), "format", FORMAT, FORMAT)
    return top


def players_from(documents: Iterable[object]) -> tuple[Player, ...]:
    """One who has no colour gets the colour that their name spells, or else a free one."""
    seats = [Fields({"name": each} if isinstance(each, str) else each, "players", _PLAYER_KEYS) for each in documents]
    check_players([Player(seat.text("name"), Colour.RED) for seat in seats], _MOST_SEATS)
    colours = {seat: Colour(word) for seat in seats if (word := seat.word("colour", tuple(Colour)))}
    for seat in sorted(seats, key=lambda seat: identity(seat.text("name")) not in tuple(Colour)):
        colours[seat] = colours.get(seat) or free_colour(seat.text("name"), colours.values())
    return tuple(
        Player(seat.text("name"), colours[seat], seat.number("cards"), seat.number("sets"), seat.flag("neutral"))
        for seat in seats
    )


def _by_territory(game_map: Map, table: Mapping[str, Any]) -> dict[int, Any]:
    found = {}
    for name, value in table.items():
        if (territory := find_territory(game_map, name.strip())) in found:
            raise given_twice(game_map.territories[territory])
        found[territory] = value
    return found


def _pair(game_map: Map, territory: int, pair: object, least: int) -> tuple[str, int | None]:
    name = game_map.territories[territory]
    if not isinstance(pair, list) or len(pair) != 2:
        raise _wrong(name, pair, _('Write its owner and its armies, as in ["Red", 12], with null for what is unknown.'))
    return _text(pair[0], name), None if pair[1] is None else whole_number(pair[1], name, least)


def _moving_in(game_map: Map, top: Fields) -> MovingIn | None:
    if top.get("moving_in") is None:
        return None
    fields = Fields(top.get("moving_in"), "moving_in", ("from", "to", "least"))
    source, target = (find_territory(game_map, fields.text(key)) for key in ("from", "to"))
    if target not in game_map.neighbours[source]:
        names = {"source": game_map.title_of(source), "target": game_map.title_of(target)}
        raise InputError(_("{source} does not border {target}.", **names), _("Correct moving_in, or leave it out."))
    return MovingIn(source, target, fields.number("least", 1))


def _check_moving_in(board: Board, waiting: MovingIn) -> None:
    source, target = board.holdings[waiting.source], board.holdings[waiting.target]
    if not (source.owner == target.owner == board.turn and target.armies == 0 and (source.armies or 0) > waiting.least):
        raise InputError(
            _("That move into {target} cannot be made.", target=board.map.title_of(waiting.target)),
            _("Give both territories to the player in turn, with 0 armies on the conquest and enough on the other."),
        )


def _tied(game_map: Map, top: Fields) -> tuple[Tied, ...]:
    continents = {name_key(continent.name): index for index, continent in enumerate(game_map.continents)}
    tied = []
    for name, armies in top.table("tied").items():
        if name_key(name) not in continents:
            raise InputError(
                _("There is no continent called {name}.", name=quoted(name)), _("Check it against the map.")
            )
        tied.append(Tied(continents[name_key(name)], whole_number(armies, name, 1)))
    if sum(each.armies for each in tied) > top.number("to_place"):
        raise InputError(
            _("More armies are tied to continents than there are to place."), _("Correct tied or to_place.")
        )
    return tuple(tied)


def board_from(top: Fields, game_map: Map) -> Board:
    waiting = _moving_in(game_map, top)
    pairs = {
        territory: _pair(game_map, territory, pair, least=0 if waiting and territory == waiting.target else 1)
        for territory, pair in _by_territory(game_map, top.table("territories")).items()
    }
    owners = {identity(owner): owner for owner, _armies in reversed(pairs.values()) if owner}
    in_order = dict.fromkeys(owners[identity(owner)] for owner, _armies in pairs.values() if owner)
    players = players_from(in_order if top.get("players") is None else top.items("players"))
    spelling = {identity(player.name): player.name for player in players}

    def seated(name: str) -> str:
        if name and identity(name) not in spelling:
            raise InputError(_("There is no player called {name}.", name=quoted(name)), _("Add them to players."))
        return name and spelling[identity(name)]

    holdings = [UNKNOWN] * len(game_map.territories)
    for territory, (owner, armies) in pairs.items():
        holdings[territory] = Holding(seated(owner) or None, armies)
    for territory in _by_territory(game_map, {_text(name, "doubtful"): None for name in top.items("doubtful")}):
        holdings[territory] = holdings[territory]._replace(doubtful=holdings[territory].armies is not None)
    for territory, names in _by_territory(game_map, top.table("modifiers")).items():
        modifiers = tuple(_text(name, "modifiers") for name in _items(names, "modifiers"))
        holdings[territory] = holdings[territory]._replace(modifiers=modifiers)
    board = replace(
        Board(game_map, tuple(holdings), players, seated(top.text("turn"))),
        round=top.number("round"),
        to_place=top.number("to_place"),
        tied=_tied(game_map, top),
        conquests=max(top.number("conquests"), int(top.flag("conquered") or waiting is not None)),
        fortified=top.number("fortified"),
        moving_in=waiting,
        sets_traded=top.number("sets_traded"),
        cards=top.word("cards", get_args(Cards)),
        fortify=top.word("fortify", get_args(Fortify)),
        modifiers=tuple(_text(name, "with") for name in top.items("with")),
        named_winner=seated(top.text("winner")),
    )
    if waiting:
        _check_moving_in(board, waiting)
    return board
