"""The board, a player's standing on it, and what has happened to it, in words."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.engine.rules.turn_rules import CARDS_IN_A_SET
from risk_desktop.game import events
from risk_desktop.game.advice_standings import set_chance
from risk_desktop.game.board import Board, Holding
from risk_desktop.game.events import Event
from risk_desktop.game.game import Change
from risk_desktop.game.players import shown
from risk_desktop.game.turns import Income, income_of
from risk_desktop.language import _, ngettext
from risk_desktop.report.numbers import short_percent, whole

_MOST_NAMED = 4


def names(game_map: Map, territories: Iterable[int]) -> str:
    """A list, which ends in dots where it would be long."""
    titles = [game_map.title_of(territory) for territory in territories]
    return ", ".join(titles[:_MOST_NAMED] + ["\u2026"] * (len(titles) > _MOST_NAMED))


def token(holding: Holding) -> str:
    """The count as it stands on the map."""
    return "?" if holding.armies is None else whole(holding.armies) + "?" * holding.doubtful


def letter(step: int) -> str:
    """Of a plan's step, from 0. A number on the map would be taken for armies."""
    return ascii_uppercase[step] if step < len(ascii_uppercase) else ""


def income_now(board: Board, edition: Edition, name: str) -> Income:
    """At the start of this turn, or of that player's next."""
    seats = [player.name for player in board.players]
    is_ahead = board.turn in seats and seats.index(name) >= seats.index(board.turn)
    return income_of(board, board.rules(edition), name, first_round=board.round == 1 and is_ahead)


def income(board: Board, counted: Income) -> str:
    """The sum, with a term for each part of it."""
    held, armies = counted.held, counted.for_territories
    terms = [ngettext("{armies} for {count} territory", "{armies} for {count} territories", held, armies=armies)]
    for continent, bonus in counted.continents:
        terms.append(_("{armies} for {continent}", armies=bonus, continent=board.map.continent_title(continent)))
    if counted.for_seat:
        terms.append(_("{armies} for playing late", armies=counted.for_seat))
    total = _("Income: {sum}.", sum=terms[0])
    if len(terms) > 1:
        total = _("Income: {sum} = {armies}.", sum=" + ".join(terms), armies=counted.total)
    is_capped = counted.room is not None and counted.total >= counted.room
    return " ".join([total, *[_("No more armies may be on the board.")] * is_capped])


def cards(board: Board, edition: Edition, name: str) -> str:
    """The chance that a player holds a set, where they can hold one."""
    player = board.player(name)
    if player is None or player.cards < CARDS_IN_A_SET:
        return ""
    chance = short_percent(round(set_chance(board, edition, player.cards), 2))
    return _("The chance that {player} holds a set is {chance}.", player=shown(name), chance=chance)


def standing(board: Board, edition: Edition, name: str) -> tuple[str, str]:
    """A player's territories, armies and income: in words, and as the bare figures for where there is little room."""
    if board.is_out(name):
        return _("out"), _("out")
    held, armies = len(board.territories_of(name)), board.armies_of(name)
    gets = income_of(board, board.rules(edition), name).total
    if not held:
        return "", ""
    # Translators: a player's territories, armies and income, where there is very little room.
    full = _("{territories} terr. {armies} armies +{income}", territories=held, armies=armies, income=gets)
    return full, f"{whole(held)} \u00b7 {whole(armies)} \u00b7 +{whole(gets)}"


def summary(board: Board, edition: Edition) -> Iterator[str]:
    if board.winner:
        yield _("{player} has won.", player=shown(board.winner))
    elif board.turn:
        yield _("It is {player}'s turn, with {armies} to place.", player=shown(board.turn), armies=board.to_place)
    for player in board.players:
        cards = ngettext("{count} card", "{count} cards", player.cards)
        yield f"    {shown(player.name)}: {', '.join(filter(None, [standing(board, edition, player.name)[0], cards]))}"
    if board.is_blank:
        yield _("Nothing is on the board. The Board tab of risk-desktop keeps it.")


def spoken(board: Board) -> str:
    """For a screen reader, which cannot see the map."""
    known = ((index, each) for index, each in enumerate(board.holdings) if each.owner or each.armies)
    return " ".join(f"{board.map.title_of(index)}: {shown(each.owner or '')} {token(each)}." for index, each in known)


def _marked(game_map: Map, event: events.Marked) -> str:
    values = {"territory": game_map.title_of(event.territory), "armies": token(event.holding)}
    if event.holding.owner:
        return _("{territory} is {player}'s, with {armies}.", player=shown(event.holding.owner), **values)
    return _("{territory} has {armies}.", **values)


def happened(game_map: Map, event: Event) -> str:
    match event:
        case events.Laid():
            return _("The board was set up.")
        case events.Seated(players):
            return _("The players are {names}.", names=", ".join(shown(player.name) for player in players) or "-")
        case events.Marked():
            return _marked(game_map, event)
        case events.Placed(territory, armies):
            return _("Placed {armies} on {territory}.", armies=armies, territory=game_map.title_of(territory))
        case events.Moved(source, target, armies):
            places = {"source": game_map.title_of(source), "target": game_map.title_of(target)}
            return _("Moved {armies} from {source} to {target}.", armies=armies, **places)
        case events.Traded(armies):
            return _("Traded a set for {armies}.", armies=armies)
        case events.TurnPassed(player, armies, card=True):
            return _(
                "A card was drawn, and {player}'s turn began with {armies} to place.",
                player=shown(player),
                armies=armies,
            )
        case events.TurnPassed(player, armies):
            return _("{player}'s turn began, with {armies} to place.", player=shown(player), armies=armies)
        case events.TurnGiven(player):
            return _("The turn was given to {player}.", player=shown(player))
        case events.CardsCounted(player, cards):
            return ngettext("{player} has {count} card.", "{player} has {count} cards.", cards, player=shown(player))
        case events.PlacingCounted(armies):
            return _("The armies to place were set to {armies}.", armies=armies)
        case events.Agreed():
            return _("The rules of this game were changed.")
        case events.Won(player):
            return _("{player} has won.", player=shown(player)) if player else _("The game goes on.")
        case events.Respelled():
            return _("A battle's players were corrected.")
        case events.Fought():
            return ""


def change(game_map: Map, made: Change) -> str:
    return " ".join(dict.fromkeys(happened(game_map, event) for event in made.events))


def undone(board: Board, made: Change) -> str:
    """Of a corrected territory, what stands there again: the count that was taken back would read as its count."""
    match made.events:
        case (events.Marked(territory),):
            return _("Undone. {now}", now=_marked(board.map, events.Marked(territory, board.holdings[territory])))
    return _("Undone: {action}", action=change(board.map, made))
