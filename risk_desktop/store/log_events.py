"""The JSON that the log keeps for a game's board: its map, its events and its goal.

An event is a list: its kind, then its values. They are spelled out here, so that a change to the classes cannot change
what is stored. Territories go by name.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import BUILT_IN, Continent, Map, built_in_map
from risk_desktop.engine.rules.turn_rules import Cards, Fortify
from risk_desktop.game import events
from risk_desktop.game.board import Board, Holding, Tied
from risk_desktop.game.events import Event
from risk_desktop.game.goal import Goal
from risk_desktop.store.board_document import board_document, board_from, player_document, players_from, top_fields
from risk_desktop.store.log_documents import BadRowError, require


@contextmanager
def _checked(what: str) -> Iterator[None]:
    """Around the reading of stored JSON, where a value of the wrong shape is damage."""
    try:
        yield
    except (InputError, ValueError, TypeError, LookupError, RecursionError) as error:
        raise BadRowError(what) from error


def _counts(*values: object) -> bool:
    return all(type(value) is int and 0 <= value < 1 << 40 for value in values)


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, values))


def map_text(game_map: Map) -> str:
    """A built-in map's name; or a copy of any other, so that forgetting that map cannot harm the game."""
    if game_map.built_in:
        return json.dumps(game_map.name)
    return json.dumps(
        {
            "name": game_map.name,
            "territories": game_map.territories,
            "continents": [[each.name, each.bonus, each.territories] for each in game_map.continents],
            "neighbours": game_map.neighbours,
            "points": game_map.points,
            "picture": game_map.picture,
            "wraps": game_map.wraps,
        }
    )


def map_from(text: str) -> Map:
    with _checked("map"):
        copy = json.loads(text)
        if isinstance(copy, str):
            require(copy in BUILT_IN, "map")
            return built_in_map(copy)
        found = Map(
            str(copy["name"]),
            _texts(copy["territories"]),
            tuple(Continent(str(name), int(bonus), tuple(within)) for name, bonus, within in copy["continents"]),
            tuple(map(tuple, copy["neighbours"])),
            tuple((int(x), int(y)) for x, y in copy["points"]),
            str(copy["picture"]),
            bool(copy["wraps"]),
        )
        size = len(found.territories)
        listed = [
            each for some in (*found.neighbours, *(each.territories for each in found.continents)) for each in some
        ]
        require(_counts(*listed) and max(listed, default=0) < size == len(found.neighbours), "map")
        require(len(found.points) in (0, size), "map")
        return found


def board_text(board: Board) -> str:
    return json.dumps(board_document(board))


def board_from_text(text: str, game_map: Map) -> Board:
    with _checked("start"):
        return board_from(top_fields(json.loads(text)), game_map)


def _event_list(event: Event, names: Sequence[str]) -> list[object]:
    match event:
        case events.Laid(board):
            return ["laid", board_document(board)]
        case events.Seated(players, renamed):
            return ["seated", list(map(player_document, players)), renamed]
        case events.Respelled(battle, (attacker, defender)):
            return ["respelled", battle, attacker, defender]
        case events.Marked(territory, holding):
            return ["set", names[territory], holding.owner, holding.armies, holding.doubtful, holding.modifiers]
        case events.Placed(territory, armies):
            return ["placed", names[territory], armies]
        case events.Moved(source, target, armies):
            return ["moved", names[source], names[target], armies]
        case events.Traded(armies):
            return ["traded", armies]
        case events.TurnPassed(player, income, tied, card):
            return ["turn passed", player, income, tied, card]
        case events.TurnGiven(player):
            return ["turn given", player]
        case events.CardsCounted(player, cards):
            return ["cards", player, cards]
        case events.PlacingCounted(armies):
            return ["to place", armies]
        case events.Agreed(cards, fortify, modifiers):
            return ["agreed", cards, fortify, modifiers]
        case events.Won(player):
            return ["won", player]
    raise ValueError("a battle's events are stored as its moves")


def events_text(happened: Iterable[Event], game_map: Map) -> str:
    return json.dumps([_event_list(event, game_map.territories) for event in happened])


def _event(values: Any, game_map: Map, battles: int) -> Event:
    place = game_map.territories.index
    match values:
        case ["laid", document]:
            return events.Laid(board_from(top_fields(document), game_map))
        case ["seated", list(players), list(renamed)]:
            return events.Seated(players_from(players), tuple((str(old), str(new)) for old, new in renamed))
        case ["respelled", battle, str(attacker), str(defender)] if _counts(battle) and battle < battles:
            return events.Respelled(battle, (attacker, defender))
        case ["set", name, str() | None as owner, armies, bool(doubtful), list(modifiers)] if _counts(armies or 0):
            return events.Marked(place(name), Holding(owner, armies, doubtful, _texts(modifiers)))
        case ["placed", name, armies] if _counts(armies):
            return events.Placed(place(name), armies)
        case ["moved", source, target, armies] if _counts(armies):
            return events.Moved(place(source), place(target), armies)
        case ["traded", armies] if _counts(armies):
            return events.Traded(armies)
        case ["turn passed", str(player), income, list(pairs), bool(card)] if _counts(income):
            tied = tuple(Tied(*pair) for pair in pairs)
            require(all(_counts(*each) and each.continent < len(game_map.continents) for each in tied), "events")
            return events.TurnPassed(player, income, tied, card)
        case ["turn given", str(player)]:
            return events.TurnGiven(player)
        case ["cards", str(player), cards] if _counts(cards):
            return events.CardsCounted(player, cards)
        case ["to place", armies] if _counts(armies):
            return events.PlacingCounted(armies)
        case ["agreed", cards, fortify, list(modifiers)]:
            require(cards in (None, *get_args(Cards)) and fortify in (None, *get_args(Fortify)), "events")
            return events.Agreed(cards, fortify, _texts(modifiers))
        case ["won", str(player)]:
            return events.Won(player)
    raise BadRowError("events")


def events_from(text: str, game_map: Map, battles: int) -> tuple[Event, ...]:
    with _checked("events"):
        return tuple(_event(values, game_map, battles) for values in json.loads(text))


def goal_text(goal: Goal | None, game_map: Map) -> str | None:
    if goal is None:
        return None
    return json.dumps(
        {
            "territories": [game_map.territories[each] for each in sorted(goal.territories)],
            "any": goal.any_one,
            "and_hold": goal.and_hold,
            "player": goal.player,
            "advised": goal.advised,
            "enemy_places": goal.enemy_places,
        }
    )


def goal_from(text: str | None, game_map: Map) -> Goal | None:
    if text is None:
        return None
    with _checked("goal"):
        goal = json.loads(text)
        require(_counts(goal["enemy_places"] or 0), "goal")
        territories = frozenset(map(game_map.territories.index, goal["territories"]))
        kind = bool(goal["any"]), bool(goal["and_hold"]), str(goal["player"]), str(goal["advised"])
        return Goal(territories, *kind, goal["enemy_places"])
