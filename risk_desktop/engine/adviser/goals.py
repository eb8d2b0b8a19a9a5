"""What a turn can be for, and the plans that are worth a look."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from risk_desktop.engine.adviser.plans import GIVING_UP, Attack, Move, Placing, Plan, front_line, plan_for
from risk_desktop.engine.adviser.position import ME, NOBODY, Position, Setting
from risk_desktop.engine.adviser.routes import Routes

_LIKELY = 0.85  # a single battle with such a chance needs no help from a second stack
_RAMBLES = (2, 3, 5, 9, 16)  # the lengths of the runs of conquests that the largest stack is tried on
_MOVERS = 6  # the stacks that are tried in a fortifying move
_PLACES = 9  # the territories that are tried for armies to be placed on or moved to


class Kind(StrEnum):
    """From the most that a turn can do to the least. The values are in the JSON of `risk-odds advise`."""

    WIN = "win"
    ELIMINATE = "eliminate"
    CONTINENT = "continent"
    BREAK = "break"
    CARD = "card"
    EXPAND = "expand"
    STAY = "stay"


class Aim(NamedTuple):
    kind: Kind
    subject: int = -1  # the player to eliminate, or the continent to take or to break


class Goals:
    """The goals that are open in one position."""

    def __init__(self, setting: Setting, position: Position) -> None:
        self._setting, self._position = setting, position
        self._routes = Routes(setting, position)
        owners = position.owners
        continents = [(index, each) for index, each in enumerate(setting.map.continents) if each.bonus > 0]
        continents.sort(key=lambda each: -each[1].bonus)
        rivals = sorted(set(owners) - {ME, NOBODY}, key=lambda rival: -position.cards[rival])
        self._wanted: dict[Aim, frozenset[int]] = {}  # all of these must be taken; to break a continent, any one
        if setting.all_owners_known:
            land = {rival: frozenset(t for t, owner in enumerate(owners) if owner == rival) for rival in rivals}
            self._wanted[Aim(Kind.WIN)] = frozenset().union(*land.values())
            self._wanted |= {Aim(Kind.ELIMINATE, rival): land[rival] for rival in rivals if len(rivals) > 1}
        for index, continent in continents:
            if missing := frozenset(each for each in continent.territories if owners[each] != ME):
                self._wanted[Aim(Kind.CONTINENT, index)] = missing
        for index, continent in continents:
            if position.holder(continent.territories) > ME:
                self._wanted[Aim(Kind.BREAK, index)] = frozenset(continent.territories)

    def aim_of(self, plan: Plan) -> Aim:
        """The most that the plan does."""
        take = set(plan.take)
        if not take:
            return Aim(Kind.STAY)
        for aim, wanted in self._wanted.items():
            if not wanted.isdisjoint(take) if aim.kind is Kind.BREAK else wanted and wanted <= take:
                return aim
        return Aim(Kind.CARD if len(take) == self._position.conquests_to_card else Kind.EXPAND)

    def is_open(self, aim: Aim) -> bool:
        return bool(self._wanted.get(aim))

    def eliminations(self) -> Iterator[Plan]:
        for aim in self._wanted:
            if aim.kind is Kind.ELIMINATE:
                yield from self.plans_for(aim)

    def lesser_plans(self) -> Iterator[Plan]:
        """Every plan with a battle that is worth a look, but for those that set out to win."""
        for aim, wanted in self._wanted.items():
            if aim.kind is Kind.BREAK:
                yield from self._made(self._routes.reaching(wanted))
            elif aim.kind is not Kind.WIN:
                yield from self.plans_for(aim)
        yield from self._made(self._single_battles(self._routes.costs.keys()))
        for stack in list(self._routes.stacks)[:1]:
            attacks = self._routes.rambling(stack)
            yield from self._made(attacks[:length] for length in _RAMBLES if length <= len(attacks))

    def plans_for(self, aim: Aim) -> Iterator[Plan]:
        """To win, eliminate a player, or take or break a continent."""
        wanted = self._wanted.get(aim, frozenset())
        if aim.kind is Kind.BREAK:
            yield from self._made([*self._single_battles(wanted), *self._routes.reaching(wanted)])
            return
        guards = self._guards(aim.subject) if aim.kind is Kind.CONTINENT and wanted else {}
        for attacks in self._routes.covering(wanted, is_vital=aim.kind is not Kind.CONTINENT):
            yield plan_for(self._setting, self._position, attacks)
            if len(guards) > 1:
                yield plan_for(self._setting, self._position, attacks, guards)

    def plans_taking(self, wanted: Collection[int]) -> Iterator[Plan]:
        singles = self._single_battles(wanted) if len(wanted) == 1 else ()
        return self._made([*singles, *self._routes.covering(frozenset(wanted))])

    def _made(self, routes: Iterable[list[Attack]]) -> Iterator[Plan]:
        return (plan_for(self._setting, self._position, attacks) for attacks in routes)

    def _single_battles(self, wanted: Collection[int]) -> Iterator[list[Attack]]:
        routes, armies = self._routes, self._position.armies
        for stack, attackers in routes.stacks.items():
            for target in routes.targets[stack]:
                if target in wanted:
                    chance = self._setting.battles(stack, target).fight(attackers, 0.0, armies[target]).chance
                    if chance > GIVING_UP:
                        yield [Attack(stack, target)]
                    if chance < _LIKELY and (helped := routes.helped([Attack(stack, target)])):
                        yield helped

    def _guards(self, continent: int) -> dict[int, float]:
        """The continent's territories that will border an enemy, each with a measure of its threat."""
        game_map, (owners, armies, *_) = self._setting.map, self._position
        inside = game_map.continents[continent].territories
        threats = {
            territory: [
                armies[near] for near in game_map.neighbours[territory] if owners[near] != ME and near not in inside
            ]
            for territory in inside
        }
        return {territory: 3 + max(each) for territory, each in threats.items() if each}

    def places(self, among: Sequence[int]) -> list[int]:
        """Where armies may be of use: on the front, the largest stacks and my continents' borders first."""
        front = [each for each in among if self._position.is_exposed(self._setting.map, each)]
        if len(front) > _PLACES:
            held = self._held()
            front.sort(key=lambda each: (each not in held, -self._position.armies[each]))
        return front[:_PLACES]

    def reserves(self, among: Sequence[int]) -> list[int]:
        """Where armies may go that an attack can do without: to the main stack, or to guard a continent."""
        held, main = self._held(), front_line(self._setting, self._position, among)
        guards = held.union(*(self._setting.map.neighbours[territory] for territory in held))
        return [each for each in self.places(among) if each in guards or each == main]

    def _held(self) -> set[int]:
        continents = (each.territories for each in self._setting.map.continents if each.bonus > 0)
        return {territory for each in continents if self._position.holder(each) == ME for territory in each}

    def stays(self) -> Iterator[Plan]:
        """Every plan without a battle. Armies are shared out if there are any, and else one stack may move."""
        setting, position = self._setting, self._position
        if not position.pools:
            yield Plan()
            yield from (Plan(move=move) for move in self._moves())
            return
        usual = [front_line(setting, position, pool.among) for pool in position.pools]
        among = sorted({territory for pool in position.pools for territory in pool.among})
        for place in self.places(among) or among[:1]:
            spots = [place if place in pool.among else other for pool, other in zip(position.pools, usual, strict=True)]
            yield Plan(tuple(Placing(index, spot, position.pools[index].armies) for index, spot in enumerate(spots)))

    def _moves(self) -> Iterator[Move]:
        game_map, (owners, armies, *_) = self._setting.map, self._position
        rules, mine = self._setting.edition.rules, self._position.mine()
        exposed = {each for each in mine if self._position.is_exposed(game_map, each)}
        moved = dict(self._setting.moved)
        free = {each: armies[each] - moved.get(each, 0) for each in mine if armies[each] >= 2}
        stacks = sorted((each for each in free if free[each] >= 1), key=lambda t: -free[t] * (1 if t in exposed else 3))
        for source in stacks[:_MOVERS]:
            most = min(rules.may_leave(int(armies[source]), exposed=source in exposed), int(free[source]))
            reached = [near for near in game_map.neighbours[source] if owners[near] == ME and near != source]
            if self._setting.rules.fortify == "connected":
                for territory in reached:
                    reached += [
                        n
                        for n in game_map.neighbours[territory]
                        if owners[n] == ME and n != source and n not in reached
                    ]
                reached = self.places(reached)
            for target in reached:
                amounts = {most, most // 2, most // 4} if {source, target} <= exposed else {most}
                yield from (Move(source, target, amount) for amount in sorted(amounts) if amount)
