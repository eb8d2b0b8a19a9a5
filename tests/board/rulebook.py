"""The referee's plain twin: each edition's turn written out from its rulebook, reading none of the edition's data.

It follows a game action by action, and keeps its own account of the turn.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from risk_desktop.board.actions import Attack, Discard, EndTurn, Fortify, Fought, MoveIn, Place, Trade


class Book(NamedTuple):
    income: object = lambda held, round_: max(held // 3, 3)
    late_seats: bool = False
    bonus_is_tied: bool = False
    growing_sets: tuple = (4, 6, 8, 10, 12, 15)  # and then 5 more each
    alike: tuple = ()  # what three infantry, cavalry or artillery are worth, where sets are fixed
    own_count_of_sets: bool = False
    forced: str = "at the start"
    after_an_elimination: object = "trade"  # or the cards that are kept
    most_cards: int = 99
    most_armies: int = 10**9
    along_a_chain: bool = False
    several_moves: bool = False
    on_a_border: int = 1
    most_moving_in: int = 10**9
    must_match: bool = False


def _half(held, _round):
    return max(held // 2, 3)


_RISIKO = Book(lambda held, _: held // 3, alike=(6, 8, 4), forced="never", after_an_elimination=99)
_SOUTHERN = Book(_half, bonus_is_tied=True, several_moves=True, most_moving_in=3)
BOOKS = {
    **dict.fromkeys(("classic", "matched", "look-first", "2210", "lotr", "legacy"), Book()),
    "global-domination": Book(late_seats=True, along_a_chain=True),
    "risiko": _RISIKO,
    "risiko-tournament": _RISIKO._replace(
        alike=(8, 8, 8), after_an_elimination=7, most_cards=7, most_armies=130, on_a_border=2, must_match=True
    ),
    "teg": _SOUTHERN._replace(
        income=lambda held, round_: _half(held, round_) if round_ > 1 else None,
        growing_sets=(4, 7, 10, 15),
        own_count_of_sets=True,
        forced="before a sixth",
        after_an_elimination=99,
    ),
    "war-brazil": _SOUTHERN._replace(after_an_elimination=5),
}
_SYMBOLS = ("infantry", "cavalry", "artillery")


class Rulebook:
    def __init__(self, board):
        self.book, self.round, self.sets = BOOKS[board.edition.name], 1, Counter()
        self.cards = {player.id: player.cards for player in board.players}
        self._begin_turn(board.to_place, board.tied)

    def _begin_turn(self, to_place, tied):
        self.to_place, self.tied, self.moved, self.conquests = to_place, dict(tied), Counter(), 0
        self.attacked = self.fortified = self.must_trade_down = self.traded_for_the_card = False
        self.moving_in = range(0)

    def _room(self, board, player):
        standing = sum(each.armies for each in board.holdings if each.owner == player)
        return max(self.book.most_armies - standing, 0)

    def _worth(self, board):
        """Of the best set in the hand of the player in turn. None if there is none."""
        book, values = self.book, []
        traded = self.sets[board.turn] if book.own_count_of_sets else self.sets.total()
        growing = [*book.growing_sets, *(book.growing_sets[-1] + 5 * (more + 1) for more in range(traded))][traded]
        for three in combinations(board.player(board.turn).hand, 3):
            kinds, wild = set(three) - {"wild"}, three.count("wild")
            if not book.alike:
                values += [growing] * (wild > 0 or len(kinds) != 2)
            elif wild:
                values += [12] * (wild == len(kinds) == 1)
            elif len(kinds) != 2:
                values.append(10 if len(kinds) == 3 else book.alike[_SYMBOLS.index(three[0])])
        return max(values, default=None)

    def _has_earned_a_card(self, board):
        return self.conquests >= (2 if self.book.own_count_of_sets and self.sets[board.turn] >= 3 else 1)

    def _ending(self, board):
        book, owners = self.book, [each.owner for each in board.holdings]
        seats = [player.id for player in board.players if not player.neutral]
        seat = seats.index(board.turn)
        following = next(each for each in seats[seat + 1 :] + seats if each in owners)
        round_ = self.round + (seats.index(following) <= seat)
        card = self._has_earned_a_card(board) and self.cards[board.turn] < book.most_cards
        if (income := book.income(owners.count(following), round_)) is None:
            return EndTurn(following, card=card), round_
        bonuses = tuple(
            (index, continent.bonus)
            for index, continent in enumerate(board.map.continents)
            if {owners[each] for each in continent.territories} == {following}
        )
        if book.late_seats and round_ == 1:
            income += int(seats.index(following) == 2) if len(seats) == 3 else max(seats.index(following) - 2, 0)
        income = min(income + sum(bonus for _, bonus in bonuses), self._room(board, following))
        return EndTurn(following, income, bonuses * book.bonus_is_tied, card), round_

    def allows(self, board, action):
        """The board shows the hand of the player in turn."""
        book, is_full = self.book, self.cards[board.turn] >= 5
        assert len(board.player(board.turn).hand) == self.cards[board.turn]
        if self.moving_in or isinstance(action, MoveIn):
            return isinstance(action, MoveIn) and action.armies in self.moving_in
        has_begun, room = self.attacked or self.fortified, self._room(board, board.turn)
        now = is_full and (self.must_trade_down or (book.forced == "at the start" and not has_begun))
        before_the_card = is_full and book.forced == "before a sixth" and self._has_earned_a_card(board)
        if isinstance(action, Trade):
            worth, is_time = self._worth(board), now or before_the_card or not has_begun
            return is_time and worth is not None and action.armies == min(worth, max(room - self.to_place, 0))
        if isinstance(action, Place):
            return not now and self._allows_placing(board, action, room)
        if now or min(self.to_place, room):
            return False
        if isinstance(action, EndTurn):
            return not before_the_card and action == self._ending(board)[0]
        if board.holdings[action.source].owner != board.turn:
            return False
        return self._allows_attack(board, action) if isinstance(action, Attack) else self._allows_move(board, action)

    def _allows_placing(self, board, place, room):
        total = sum(armies for _, armies in place.armies)
        owed = sum(self._tied_after(board, place).values())
        is_mine = all(board.holdings[each].owner == board.turn and armies > 0 for each, armies in place.armies)
        return is_mine and total + owed <= min(self.to_place, room)

    def _tied_after(self, board, place):
        return {
            index: max(owed - sum(n for each, n in place.armies if each in board.map.continents[index].territories), 0)
            for index, owed in self.tied.items()
        }

    def _allows_attack(self, board, attack):
        here, there = board.holdings[attack.source], board.holdings[attack.target]
        fewest = min(there.armies, 3) if self.book.must_match else 1
        is_front = attack.target in board.map.neighbours[attack.source] and there.owner != board.turn
        return is_front and here.armies > fewest and not (self.fortified or self.traded_for_the_card)

    def _allows_move(self, board, move):
        book, near = self.book, board.map.neighbours
        mine = {territory for territory, each in enumerate(board.holdings) if each.owner == board.turn}
        reached = mine & set(near[move.source])
        for _ in mine if book.along_a_chain else ():
            reached |= mine & {each for territory in reached for each in near[territory]}
        staying = max(1 if mine >= set(near[move.source]) else book.on_a_border, self.moved[move.source])
        may_move = move.target in reached - {move.source} and (book.several_moves or not self.fortified)
        return may_move and 0 < move.armies <= board.holdings[move.source].armies - staying

    def follow(self, before, action, after):
        book, player = self.book, before.turn
        match action:
            case Trade(armies):
                self.to_place, self.cards[player] = self.to_place + armies, self.cards[player] - 3
                self.sets[player] += 1
                self.traded_for_the_card = self.attacked and book.forced == "before a sixth"
            case Place(placings):
                self.to_place -= sum(armies for _, armies in placings)
                self.tied = self._tied_after(before, action)
            case Fought():
                self._fought(before, action, after)
            case MoveIn():
                self.moving_in = range(0)
            case Fortify(_, target, armies):
                self.fortified = True
                self.moved[target] += armies
            case EndTurn(_, income, tied, card):
                self.round = self._ending(before)[1]
                self.cards[player] += card
                self._begin_turn(income, tied)
        if not isinstance(action, Fought):  # a hand is cut by the action after it
            assert {each.id: each.cards for each in after.players} == self.cards
        assert self.moving_in or not isinstance(action, Discard)
        assert after.armies_of(player) <= book.most_armies

    def _fought(self, before, result, after):
        book, player, loser = self.book, before.turn, before.holdings[result.target].owner
        self.attacked, self.to_place = True, 0
        assert 1 <= result.on_source <= before.holdings[result.source].armies
        assert 0 <= result.on_target <= before.holdings[result.target].armies
        if result.on_target:
            return
        least, most = result.may_move_in
        is_border = any(after.holdings[each].owner != player for each in after.map.neighbours[result.source])
        spare = result.on_source - (book.on_a_border if is_border else 1)
        assert 1 <= least <= min(most, 3)
        assert most <= min(max(spare, least), result.on_source - 1, book.most_moving_in)
        self.conquests, self.moving_in = self.conquests + 1, range(least, most + 1)
        if all(each.owner != loser for each in after.holdings):
            together, self.cards[loser] = self.cards[player] + self.cards[loser], 0
            is_traded = book.after_an_elimination == "trade"
            self.cards[player] = together if is_traded else min(together, book.after_an_elimination)
            self.must_trade_down = is_traded and together >= 6
        else:
            self.must_trade_down = False
