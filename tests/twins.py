"""Plain, slow versions of every clever algorithm. They share nothing with the engine but the Rules value."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product


def sizes(side, dice):
    """Of every die that is thrown when so many count."""
    own = [side.special_dice[i] if i < min(len(side.special_dice), side.dice) else side.faces for i in range(dice)]
    return own + [side.faces] * side.bonus_dice


def counted(rules, side, faces):
    dice = len(faces) - side.bonus_dice
    values = [face + side.every_bonus for face in sorted(faces, reverse=True)[:dice]]
    values[0] += side.highest_bonus
    values[-1] += side.lowest_bonus
    if rules.keep_within_faces:
        values = [min(max(value, 1), max(sizes(side, dice))) for value in values]
    return tuple(sorted(values, reverse=True))


@cache
def throws(rules, side, dice):
    every = product(*(range(1, size + 1) for size in sizes(side, dice)))
    return Counter(counted(rules, side, faces) for faces in every if not (side.rerolls_ones and 1 in faces))


def most_dice(side, armies):
    return min(side.dice, armies, max(1, armies - side.needs_spare_army))


def judge(rules, attack, defence):
    lost = [a < d or (a == d and rules.ties == "defender") for a, d in zip(attack, defence, strict=False)]
    return sum(lost), len(lost) - sum(lost)


def losses(rules, attack_faces, defence_faces):
    return judge(rules, counted(rules, rules.attack, attack_faces), counted(rules, rules.defence, defence_faces))


@cache
def against(rules, attack, defence_dice):
    """The counts of each split of losses, once the attack has been thrown."""
    counts = Counter()
    for defence, ways in throws(rules, rules.defence, defence_dice).items():
        counts[judge(rules, attack, defence)] += ways
    return counts


def thumb_says_one(rules, attack):
    return len(attack) > 1 and attack[1] > rules.defence.faces // 2 + rules.defence.every_bonus


def roll_counts(rules, attack_dice, defence_dice):
    counts, total = Counter(), sum(throws(rules, rules.defence, defence_dice).values())
    for attack, ways in throws(rules, rules.attack, attack_dice).items():
        answer = against(rules, attack, 1 if rules.look_first and thumb_says_one(rules, attack) else defence_dice)
        for split, count in answer.items():
            counts[split] += ways * count * total // sum(answer.values())
    return counts


def shares(counts):
    total = sum(counts.values())
    return {key: count / total for key, count in counts.items()}


def dice(rules, attackers, defenders, stop=0):
    """A `stop` is a retreat limit, or a pair: ("keep", attackers), ("outnumbered", None) or ("below", chance)."""
    kind, figure = stop if isinstance(stop, tuple) else ("retreat", stop)
    if kind == "keep":
        attackers -= figure
    if (
        attackers < 1
        or (kind == "retreat" and attackers <= figure)
        or (kind == "outnumbered" and attackers < defenders)
        or (kind == "below" and chances(rules, attackers, defenders, 0)[0] < figure - 1e-13)
    ):
        return None
    attack, defence = most_dice(rules.attack, attackers), most_dice(rules.defence, defenders)
    if rules.defender_throws == "matched":
        defence = min(defence, attack)
    stops = not defenders or (rules.attacker_must_match and attack < defence)
    return None if stops else (attack, defence)


@cache
def fixed_moves(rules, attack_dice, defence_dice):
    return shares(roll_counts(rules, attack_dice, defence_dice))


@cache
def chances(rules, attackers, defenders, stop):
    """To conquer, and to hold."""
    if not dice(rules, attackers, defenders, stop):
        return (0.0, 1.0) if defenders else (1.0, 0.0)
    return after(rules, attackers, defenders, stop, moves(rules, attackers, defenders, stop))


def after(rules, attackers, defenders, stop, splits):
    nexts = [(p, chances(rules, attackers - a, defenders - d, stop)) for (a, d), p in splits.items()]
    return sum(p * won for p, (won, _) in nexts), sum(p * held for p, (_, held) in nexts)


def best_dice(rules, attackers, defenders, stop, attack):
    if most_dice(rules.defence, defenders) == 1:
        return 1
    one, two = (after(rules, attackers, defenders, stop, shares(against(rules, attack, n))) for n in (1, 2))
    one, two = (one[0], two[0]) if one[0] < 0.5 else (-one[1], -two[1])
    if abs(one - two) <= 1e-12 * abs(one + two):
        return 1 if thumb_says_one(rules, attack) else 2
    return 1 if one < two else 2


@cache
def moves(rules, attackers, defenders, stop):
    attack_dice, defence_dice = dice(rules, attackers, defenders, stop)
    if not rules.look_first:
        return fixed_moves(rules, attack_dice, defence_dice)
    splits = defaultdict(float)
    for attack, seen in shares(throws(rules, rules.attack, attack_dice)).items():
        answer = against(rules, attack, best_dice(rules, attackers, defenders, stop, attack))
        for split, chance in shares(answer).items():
            splits[split] += seen * chance
    return splits


def step(rules, states, stop=0):
    """All wars one roll later."""
    later = defaultdict(float)
    for (a, d), chance in states.items():
        splits = moves(rules, a, d, stop) if dice(rules, a, d, stop) else {(0, 0): 1.0}
        for (lost, won), likelihood in splits.items():
            later[a - lost, d - won] += chance * likelihood
    return later


def war(rules, attackers, defenders, stop=0):
    """The chance of each ending."""
    states, endings = {(attackers, defenders): 1.0}, defaultdict(float)
    while states:
        for state in [state for state in states if not dice(rules, *state, stop)]:
            endings[state] += states.pop(state)
        states = step(rules, states, stop)
    return blitzed(endings) if rules.balanced_blitz else dict(endings)


def blitzed(endings):
    def conquest(chances):
        return sum(p for (_, d), p in chances.items() if not d)

    def fitted(chances, wanted):
        won, lost = conquest(chances), sum(p for (_, d), p in chances.items() if d)
        return {(a, d): p and (p * (1 - wanted) / lost if d else p * wanted / won) for (a, d), p in chances.items()}

    w = conquest(endings)
    w = 0 if w <= 0.05 else 1 if w >= 0.95 else w
    endings = fitted(endings, w**1.3 / (w**1.3 + (1 - w) ** 1.3))
    order = sorted(endings, key=lambda ending: (ending[0] - ending[1], ending[0]))
    for end in (order, order[::-1]):
        owed = 0.1
        for ending in end:
            taken = min(owed, endings[ending])
            endings[ending] -= taken
            owed -= taken
    return fitted({ending: p**1.8 for ending, p in endings.items()}, conquest(endings) / 0.8)


def route(attackers, territories, stop=0):
    """The chance to take each territory, and the mean attackers on it."""
    stacks, taken, means = {attackers: 1.0}, [], []
    for index, territory in enumerate(territories):
        left = defaultdict(float)
        for stack, chance in stacks.items():
            for (a, d), p in war(territory.rules, stack, territory.defenders, stop).items():
                if not d:
                    left[a] += chance * p
        taken.append(sum(left.values()))
        means.append(sum(a * p for a, p in left.items()))
        stacks = defaultdict(float)
        by_rule = territories[index - 1].leave is None if index else any(each.leave is None for each in territories)
        rules, stay = territory.rules, territory.rules.leave_on_border if by_rule else 1
        for a, p in left.items():
            dice = min(rules.attack.dice, max(a - rules.attack.needs_spare_army, 1))
            must = dice if rules.move_in == "dice-or-more" else 1
            most = {"dice-or-more": a, "one-to-three": 3, "one-to-dice": dice}[rules.move_in]
            if (marching := max(must, min(most, a + 1 - stay)) - (territory.leave or 1)) > 0:
                stacks[marching] += p
    return taken, means
