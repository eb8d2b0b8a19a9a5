"""Routes, armies needed and the odds map, under classic rules."""

from itertools import product

from risk_desktop.engine import Territory, route_odds, war_odds
from risk_desktop.engine.plans.needed import attackers_needed
from risk_desktop.engine.plans.odds_map import odds_map
from risk_desktop.engine.rules.rules import USUAL
from risk_desktop.engine.work import finish
from tests import twins
from tests.benchmarks.measuring import Row, ms, seconds

ROUTE = tuple(map(Territory, (9, 4, 12, 7, 3, 15, 8, 10, 6, 14)))


def rows():
    route, plain = seconds(lambda: route_odds(100, ROUTE), 20), seconds(lambda: twins.route(100, ROUTE), 2)
    work = "a route of 10 territories, 100 attackers"
    yield Row(
        work, ms(route), f"a war for each stack, in plain Python: {ms(plain)}", plain / route, "16 ms", route <= 0.016
    )
    needed = seconds(lambda: finish(attackers_needed(ROUTE, 0.8)), 10)
    yield Row(
        "needed for it", ms(needed), f"the route: {ms(route)}", needed / route, "at most 10x", needed <= 10 * route
    )
    short, long = (seconds(lambda times=times: route_odds(1_000, ROUTE * times), 10) for times in (1, 10))
    work = "100 territories, 1,000 attackers"
    yield Row(work, ms(long), f"10 territories: {ms(short)}", long / short, "about 10x", long <= 12 * short)
    table = seconds(lambda: finish(odds_map(USUAL, 30)), 20)
    wars = seconds(lambda: [war_odds(a, d) for a, d in product(range(1, 31), repeat=2)])
    yield Row("a 30 x 30 odds map", ms(table), f"900 wars: {ms(wars)}", wars / table, "50 ms", table <= 0.05)
