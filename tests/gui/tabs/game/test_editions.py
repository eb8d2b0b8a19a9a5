"""Each edition's own game in the window, against figures written out from its rulebook."""

from random import Random
from typing import NamedTuple

import pytest

from risk_desktop.board.actions import SetCards
from risk_desktop.board.deal import deal
from risk_desktop.board.effects import apply
from risk_desktop.board.players import players_named
from risk_desktop.board.turns import end_turn
from risk_desktop.gui.tabs.game.pages import start
from tests.gui.player import KEY


class Rulebook(NamedTuple):
    board: str
    starting_armies: object  # of three players, for so many territories
    income: object  # for so many territories, in that round
    bonus_is_tied: bool
    sets: list  # what Red, Blue, Red and Blue get, in that order
    moving_in: object  # the fewest and the most, for so many attackers left after a last roll of 3 dice
    several_moves: bool


RULEBOOKS = {
    "teg": Rulebook(
        "teg",
        lambda held: held + 8,
        lambda held, round_: max(held // 2, 3) * (round_ > 1),
        True,
        [4, 4, 7, 7],
        lambda left: (1, 3),
        True,
    ),
    "war-brazil": Rulebook(
        "war-brazil",
        lambda held: held + held // 2,
        lambda held, round_: max(held // 2, 3),
        True,
        [4, 6, 8, 10],
        lambda left: (1, 3),
        True,
    ),
    "risiko": Rulebook(
        "risiko", lambda held: 35, lambda held, round_: held // 3, False, [10] * 4, lambda left: (3, left), False
    ),
}


def said(board):
    return f"{board.message} {board.note}".strip()


def place_all(board, book, stack):
    """A tied bonus goes into its continent first."""
    names = board.board.map.territories
    for continent, armies in board.board.tied:
        outside = next(
            each for each in board.board.territories_of(board.board.turn) if not inside(board, continent, each)
        )
        board.press(KEY.Key_Escape)
        board.tap(names[outside])
        assert board.button.startswith(f"Place {board.board.to_place - armies} ")
        board.line(f"{names[board.board.map.continents[continent].territories[0]]} +{armies}")
    if board.board.to_place:
        board.press(KEY.Key_Escape)
        board.tap(stack)
        board.do_it()
    assert (board.board.to_place, said(board)) == (0, "")


def inside(board, continent, territory):
    return territory in board.board.map.continents[continent].territories


def front(board):
    """A territory of the player in turn, and a neighbour that is another's and no part of a continent that is held."""
    now = board.board
    held = {
        each
        for player in now.players
        for at in now.continents_of(player.id)
        for each in now.map.continents[at].territories
    }
    pairs = ((a, b) for a, b in now.map.borders if now.is_mine(a) and not now.is_mine(b) and b not in held)
    return [now.map.territories[each] for each in next(pairs)]


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_game_is_dealt_and_played_for_two_rounds_by_its_own_rules(board, monkeypatch, rules):
    book = RULEBOOKS[rules]
    monkeypatch.setattr(start, "SystemRandom", lambda: Random(3))
    board.choose(rules)
    board.switch(board.page.players, 3)
    board.deal()
    game_map, players = board.board.map, [player.name for player in board.board.players]
    assert (game_map.name, len(players)) == (book.board, 3)
    for each in board.board.players:
        assert board.board.armies_of(each.id) == book.starting_armies(len(board.board.territories_of(each.id)))
    small = min(game_map.continents, key=lambda continent: len(continent.territories))
    sets = []
    for round_, name in [(round_, name) for round_ in (1, 2) for name in players]:
        now = board.board
        income = book.income(len(now.territories_of(now.turn)), round_)
        bonus = small.bonus if name == "Blue" and income else 0
        assert (board.turn, now.round, now.to_place) == (name, round_, income + bonus)
        assert sum(each.armies for each in now.tied) == bonus * book.bonus_is_tied
        if name in players[:2]:
            board.fill(board.page.row.cards, 3)
            board.do_it()
            sets.append(board.board.to_place - now.to_place)
        if (round_, name) == (1, "Red"):
            board.correct("blue " + ", ".join(game_map.territories[each] for each in small.territories))
        source, target = front(board)
        board.correct(f"{name} {source} 30, {now.name_of(board.board.holdings[board.index(target)].owner)} {target} 2")
        place_all(board, book, source)
        board.press(KEY.Key_Escape)
        board.tap(source, target)
        board.do_it()
        fewest, most = book.moving_in(board.table.battle.armies[0])
        assert board[target] == (name, most)
        board.click(board.page.view.fewest)
        assert board[target] == (name, fewest)
        for move in (1, 2):
            board.line(f"{source} > {target}")
            assert ("one fortifying move" in board.page.result.text()) == (move == 2 and not book.several_moves)
            board.tap_number(2)
            board.do_it()
        assert board[target] == (name, fewest + 4)
        cards = board.player(name).cards
        board.click(board.tab.next_turn_button)
        assert board.player(name).cards == cards + 1
    assert sets == book.sets


def test_a_new_game_asks_for_a_map_after_a_game_on_another_editions_board(board):
    board.choose("teg")
    board.deal()
    board.choose("lotr", answer="New game")
    assert (board.board.map.name, board.button) == ("classic", "Open a map file\u2026")


def test_the_battle_that_brings_eight_cards_says_so_and_its_button_trades_them(board):
    board.line("red, blue, green", "blue north america, blue south america, blue europe, blue africa, blue asia")
    board.line("blue australia", "red brazil 30, green peru 1")
    board.table.record(*(SetCards(board.player(name).id, 4) for name in ("Red", "Green")))
    board.line("brazil > peru", "")
    assert ("With 8 cards, trade sets now" in board.page.view.prompt.text(), board.button) == (
        True,
        "Trade a set for 4",
    )
    board.press(KEY.Key_Return)
    assert ("With 5 cards, trade sets now" in board.page.about.text(), board.button) == (True, "Trade a set for 6")
    board.press(KEY.Key_Return)
    assert (board.player("Red").cards, board.board.to_place, "Trade" in board.button) == (2, 10, False)


def test_enter_trades_the_set_that_the_advice_says_to_trade(board, monkeypatch):
    monkeypatch.setattr(start, "SystemRandom", lambda: Random(3))
    board.choose("risiko")
    board.deal()
    board.fill(board.page.row.cards, 4)
    board.click(board.tab.board_view.ask_button)
    board.do_it()  # which shows the mission
    assert board.button == "Trade a set for 10"
    board.press(KEY.Key_Return)
    assert (board.player("Red").cards, board.button) == (1, "Follow the best")


@pytest.mark.parametrize(("rules", "players"), [("teg", 3), ("global-domination", 4), ("classic", 2)])
def test_a_copied_deal_begins_as_a_dealt_one_does(board, rules, players):
    board.choose(rules)
    real = deal(board.board, players_named(["Red", "Blue", "Green", "Yellow"][:players]), Random(2))
    board.switch(board.page.players, players)
    board.do_it()
    for player in real.players:
        if player.id != real.turn:
            board.tap_player(player.name)
        for territory in real.territories_of(player.id):
            board.tab.board_view.map.territory_chosen.emit(territory)
    board.do_it()
    assert [("+" in chip.figures[0]) for chip in board.tab.players.chips] == [not each.neutral for each in real.players]
    for _ in range(players + 1):
        seen, dealt = ([(each.name, each.neutral, each.cards) for each in one.players] for one in (board.board, real))
        assert (seen, board.board.round, board.board.to_place) == (dealt, real.round, real.to_place)
        board.next_turn()
        real = apply(real, end_turn(real))


def test_at_the_tournaments_limits_no_empty_trade_is_offered_and_the_card_that_is_not_drawn_is_told(board, monkeypatch):
    monkeypatch.setattr(start, "SystemRandom", lambda: Random(3))
    board.choose("risiko-tournament")
    board.deal()
    source, target = front(board)
    board.correct(f"red {source} 125, {board[target][0]} {target} 1")
    board.fill(board.page.row.cards, 7)
    assert ("130 armies" in board.page.about.text(), board.tab.board_view.panel.offers) == (True, (None, None))
    board.line(f"{source} > {target}", "")
    board.next_turn()
    assert board.message == "Red draws no card, as a hand may hold 7."
