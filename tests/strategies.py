"""Rules for property tests, and the yardstick for thrown dice."""

from dataclasses import replace
from math import sqrt

from hypothesis import strategies as st

from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.rules import Rules, Side
from risk_desktop.engine.rules.stop_rules import StopKind, StopRule

# Every edition, bare and with each of its modifiers that keeps the dice.
SHIPPED = {
    f"{edition.name} {' '.join(names)}".strip(): edition.rules_with(names)
    for edition in editions()
    for names in [(), *((modifier.name,) for modifier in edition.modifiers if not modifier.balanced_blitz)]
}


@st.composite
def house_rules(draw, most_dice=4, throws=("most", "matched", "look-first"), rare_dice=False):
    """`rare_dice` adds the bonus of the lowest die, bonus dice, rerolled 1s and the spare army."""

    def side(dice):
        bonus = st.sampled_from([0, 0, 0, 1, -1, 2, -3, 5])
        special = tuple(sorted(draw(st.lists(st.integers(2, 9), max_size=2)), reverse=True))
        faces = draw(st.integers(2, 12 if dice < 3 else 6))
        plain = Side(dice, faces, draw(bonus), draw(bonus), special)
        if not rare_dice or draw(st.integers(0, 3)) == 0:
            return plain
        return replace(
            plain,
            lowest_bonus=draw(bonus),
            bonus_dice=draw(st.integers(0, 2 if dice < 3 and faces < 7 else 1 if dice < 4 else 0)),
            rerolls_ones=draw(st.booleans()),
            needs_spare_army=draw(st.booleans()),
        )

    way = draw(st.sampled_from(throws))
    looks = way == "look-first"
    return Rules(
        attack=side(draw(st.integers(1, most_dice))),
        defence=side(2 if looks else draw(st.integers(1, most_dice))),
        ties=draw(st.sampled_from(["defender", "attacker"])),
        defender_throws=way,
        attacker_must_match=not looks and draw(st.sampled_from([False, False, True])),
        keep_within_faces=draw(st.booleans()),
    )


stops = st.one_of(
    st.tuples(st.sampled_from(["retreat", "keep"]), st.sampled_from([0, 1, 2, 3, 6, 30])),
    st.just(("outnumbered", None)),
    st.tuples(st.just("below"), st.sampled_from([0.013, 0.37, 0.61, 0.93])),
)


def stop_rule(stop):
    """The engine's form of a twin's stop rule."""
    kind, figure = stop
    return StopRule(StopKind(kind), figure, figure)


def agrees(counts, chances):
    """Whether each count is within five standard deviations of its exact chance, and none is impossible."""
    times = sum(counts.values())
    if any(count and not chances.get(key) for key, count in counts.items()):
        return False
    return all(
        abs(counts.get(key, 0) - times * p) <= 5 * sqrt(times * p * max(1 - p, 0)) + 4 for key, p in chances.items()
    )
