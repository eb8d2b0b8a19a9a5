"""What the rules give at the end and the start of a turn: a card, the next player, and that player's income."""

from dataclasses import dataclass

from risk_desktop.engine.rules.turn_rules import TurnRules
from risk_desktop.game.board import Board, Tied
from risk_desktop.game.events import TurnPassed, round_of


@dataclass(frozen=True)
class Income:
    held: int  # territories
    for_territories: int
    continents: tuple[tuple[int, int], ...] = ()  # each that is held, with its bonus
    for_seat: int = 0  # in the first round, for playing late
    room: int | None = None  # where the armies on the board are limited: how many more may be there

    @property
    def total(self) -> int:
        """Never negative, though a map may give a continent a negative bonus."""
        total = self.for_territories + sum(bonus for _, bonus in self.continents) + self.for_seat
        return max(total if self.room is None else min(total, self.room), 0)

    def tied(self, rules: TurnRules) -> tuple[Tied, ...]:
        bonuses = tuple(Tied(*each) for each in self.continents if each[1] > 0)
        return bonuses if rules.bonus_stays_in_continent and sum(each.armies for each in bonuses) <= self.total else ()


def income_of(board: Board, rules: TurnRules, name: str, *, first_round: bool = False) -> Income:
    """From the territories that are known to be that player's."""
    held = len(board.territories_of(name))
    if not held or (first_round and not rules.first_round_income):
        return Income(held, 0)
    seats = [player.name for player in board.players if not player.neutral]
    return Income(
        held,
        rules.territory_income(held),
        tuple((each, board.map.continents[each].bonus) for each in board.continents_of(name)),
        rules.first_turn_bonus(len(seats), seats.index(name)) if first_round and name in seats else 0,
        rules.most_armies - board.armies_of(name) if rules.most_armies else None,
    )


def next_player(board: Board) -> str:
    """Those who are out are skipped."""
    order = [player.name for player in board.players]
    after = order.index(board.turn) + 1 if board.turn in order else 0
    playing = {player.name for player in board.playing}
    return next((name for name in order[after:] + order[:after] if name in playing), board.turn)


def has_earned_a_card(board: Board, rules: TurnRules) -> bool:
    player = board.player(board.turn)
    return player is not None and board.conquests >= rules.conquests_for_a_card(player.sets)


def next_set_value(board: Board, rules: TurnRules) -> int:
    player = board.player(board.turn)
    return rules.set_value(board.sets_traded, player.sets if player else 0)


def passing(board: Board, rules: TurnRules) -> TurnPassed:
    following = next_player(board)
    income = income_of(board, rules, following, first_round=round_of(board, following) == 1)
    return TurnPassed(following, income.total, income.tied(rules), has_earned_a_card(board, rules))
