"""When to stop: what each retreat limit costs in chance and saves in armies."""

from dataclasses import dataclass, replace

import numpy as np

from risk_desktop.engine.exact.war import War, solve_war
from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.work import Work, share

_MOST_LIMITS = 100
_LOOK_FIRST_STATES = 12_000_000  # each limit needs a look-first table of its own


@dataclass(frozen=True)
class Retreat:
    limit: int
    conquest: float
    attackers_left: float
    chance_lost: float  # against never retreating
    armies_saved: float


def retreats(war: War) -> Work[list[Retreat]]:
    """Every limit that allows a roll, from 0 up; in a large war, an even spread of them."""
    war.rules.require_rolls("retreat")
    war.rules.army_limit("Attackers", plan=True).check(war.attackers)
    war.rules.army_limit("Defenders", plan=True).check(war.defenders)
    count = _MOST_LIMITS
    if war.rules.look_first:
        count = min(count, max(8, _LOOK_FIRST_STATES // (war.attackers * war.defenders)))
    chosen: list[int] = np.unique(np.linspace(0, war.attackers - 1, count).round().astype(int)).tolist()
    rows: list[Retreat] = []
    for index, limit in enumerate(chosen):
        odds = yield from share(solve_war(replace(war, stop=stop_rules.retreat_at(limit))), index, len(chosen))
        chance, left = odds.conquest, odds.attackers_left
        cost, saved = (rows[0].conquest - chance, left - rows[0].attackers_left) if rows else (0.0, 0.0)
        rows.append(Retreat(limit, chance, left, max(cost, 0.0), saved))
    return rows
