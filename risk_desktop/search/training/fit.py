"""Fits the judge by self-play, with temporal differences: TD(lambda).

The games of several tables go on side by side. After each stretch of play, every position is labelled with a mean of
the judge's own chances on the positions that followed it, and of the winner where the game was won. The weights then
take some steps towards the labels of recent play. Two further labels, which are plain facts, teach the first layers
sooner: who was eliminated by whom in the coming round, and which continents were kept.
"""

import time
from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from numpy.random import Generator

from risk_desktop.engine.arrays import Singles
from risk_desktop.engine.maps.map import built_in_map
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.turn_rules import Cards
from risk_desktop.search.geography import geography
from risk_desktop.search.judge.features import Features
from risk_desktop.search.judge.network import WEIGHTS_FILE, Weights, all_features, chances_of, layer, verdict
from risk_desktop.search.positions import Batch, Positions, Setting
from risk_desktop.search.training.games import TASTES, Games, dealt


class Table(NamedTuple):
    edition: str
    cards: Cards | None
    players: int
    games: int  # side by side. Fewer are slower for each
    turns: int  # how often it plays, beside the others


TABLES = (
    Table("classic", "progressive", 4, 1024, 5), Table("classic", "fixed", 4, 768, 4),
    Table("classic", "progressive", 6, 640, 3), Table("classic", "progressive", 3, 512, 1),
    Table("classic", "fixed", 5, 384, 1), Table("classic", "fixed", 2, 384, 1), Table("teg", None, 4, 384, 1),
    Table("risiko", None, 4, 384, 1), Table("war-brazil", None, 5, 384, 1),
)  # fmt: skip
ROUNDS = 60  # after which a game is left to the judge
STRETCH = 20  # routes that each game plays between two fits
LOOKING_ON = 0.8  # lambda, for one route
KEPT_STRETCHES, PASSES, BATCH = 45, 2, 512
FIRST_RATE, LAST_RATE, DECAY = 2e-3, 1e-4, 0.01
WIDTHS = {"hunts": 20, "continents": 8, "players": 64, "own": 32}
USUAL_TRAITS = np.full((len(TASTES) + 1, 1, 1), 0.15, np.float32)  # that the saved judge takes every player to have


@dataclass(frozen=True, eq=False)
class Lessons(Batch):
    """Positions with their labels. A label of -1 is not known."""

    features: Features
    traits: Singles  # [trait, player, position]
    chances: Singles
    eliminations: Singles
    keeps: Singles


def setting_of(table: Table) -> Setting:
    edition = next(each for each in editions() if each.name == table.edition)
    game_map, rules = built_in_map(edition.board), replace(edition.turn, cards=table.cards or edition.turn.cards)
    return Setting.plain(geography(game_map.neighbours, game_map.continents), rules, edition.rules)


def first_weights(random: Generator) -> dict[str, Any]:
    """Small random numbers, and chances that grow as the square of a player's worth."""
    setting = setting_of(TABLES[0])
    found = all_features(setting, dealt(setting, 2, 1, random))
    hunts, continents, players, own = WIDTHS.values()
    shapes = {
        "hunts": (hunts, len(found.hunts)), "continents": (continents, len(found.continents)),
        "players": (players, len(found.players)), "held": (players, continents), "as hunter": (players, hunts),
        "as prey": (players, hunts), "own": (own, players), "table": (own, players), "score": (1, own),
        "elimination": (1, hunts), "keep": (1, continents),
    }  # fmt: skip
    weights = {name: random.normal(0, shape[1] ** -0.5, shape) for name, shape in shapes.items()}
    for name in ("as hunter", "as prey", "score"):
        weights[name] *= 0.05
    weights["plain score"] = 2 * np.eye(1, len(found.players))
    weights |= {"hunts bias": np.zeros((hunts, 1, 1, 1)), "elimination bias": np.full(1, -3), "keep bias": np.zeros(1)}
    weights |= {f"{name} bias": np.zeros((WIDTHS[name], 1, 1)) for name in ("continents", "players", "own")}
    weights["traits"] = np.zeros((players, len(USUAL_TRAITS)))
    return {name: each.astype(np.float32) for name, each in weights.items()}


def knowing(weights: Weights, traits: Any) -> Weights:
    """The judge, told how each seat plays. While it learns it must be, or it would blame a position for a style."""
    told = weights["players bias"] + layer(weights["traits"], traits)
    return {name: each for name, each in weights.items() if name != "traits"} | {"players bias": told}


def _facts(states: Sequence[Positions], found: Sequence[Features], is_last: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """For each state, from the last to the first: the coming eliminations, and the continents that are kept."""
    players, games = found[0].alive.shape
    eliminations, keeps = np.full((players, players, games), -1.0), np.full(found[0].holders.shape, -1.0)
    for place in reversed(range(len(states))):
        now, is_over = states[place], is_last[place]
        if place + 1 < len(states):
            out, is_next = found[place].alive > found[place + 1].alive, states[place + 1].in_turn
            is_arrival = is_next & states[place + 1].has_begun & ~now.has_begun
            this_turn = np.maximum(out, eliminations * states[place + 1].has_begun)
            eliminations = np.where(now.in_turn[:, None] & now.has_begun, this_turn, eliminations)
            keeps = np.where((is_arrival | out)[:, None], 1, keeps)
            keeps = np.where(keeps < 0, -1, keeps * found[place + 1].holders)
        eliminations, keeps = np.where(is_over, -1, eliminations), np.where(is_over, -1, keeps)
        holders = found[place].holders
        yield eliminations, np.where(holders.any(axis=0), (keeps * holders).sum(axis=0), -1)


def stretch(games: Games, judges: Sequence[Weights], weights: Weights) -> Lessons:
    """Plays on, and labels the positions before and after each route."""
    states, is_last, traits = [], [], []
    for _ in range(STRETCH):
        traits += [games.styles.traits] * 2
        step = games.step(judges)
        states += [step.begun, step.after]
        is_last += [np.zeros_like(step.is_over), step.is_over]
    found = [all_features(games.setting, state) for state in states]
    own = [chances_of(verdict(knowing(weights, r), f).scores) for f, r in zip(found, traits, strict=True)]
    labels = [own[-1]]
    for place in reversed(range(len(states) - 1)):
        onward = own[place + 1] + LOOKING_ON**0.5 * (labels[-1] - own[place + 1])
        labels.append(np.where(is_last[place], own[place], onward))
    facts: Any = zip(*_facts(states, found, is_last), strict=True)
    columns = (np.concatenate(each[::-1], axis=-1, dtype=np.float32) for each in (traits[::-1], labels, *facts))
    is_labelled = ~np.concatenate([*is_last[:-1], np.ones_like(is_last[-1])])
    return Lessons(Features.joined(found), *columns).only(is_labelled.nonzero()[0])


def _surprise(odds: Any, happened: Singles) -> Any:
    return ((anp.logaddexp(np.float32(0), odds) - happened * odds) * (happened >= 0)).sum()


def loss(weights: Weights, lessons: Lessons) -> Any:
    scores, eliminations, keeps = verdict(knowing(weights, lessons.traits), lessons.features)
    scores = scores - anp.max(scores, axis=0)
    winning = (anp.log(anp.exp(scores).sum(axis=0)) - (lessons.chances * scores).sum(axis=0)).sum()
    alive = lessons.features.alive
    is_hunt = alive[:, None] * alive * (1 - np.eye(len(alive)))[:, :, None] > 0
    facts = _surprise(eliminations, np.where(is_hunt, lessons.eliminations, -1)) + _surprise(keeps, lessons.keeps)
    return (winning + 0.1 * facts) / alive.shape[1]


class Adam:
    """Kingma and Ba's method, with weight decay, and a running mean of the weights, which is the steadier judge."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self.weights, self.mean, self._steps = weights, dict(weights), 0
        self._slope, self._square = ({name: 0 * each for name, each in weights.items()} for _ in range(2))

    def step(self, slopes: Weights, rate: float) -> None:
        self._steps += 1
        for name, slope in slopes.items():
            self._slope[name] += 0.1 * (slope - self._slope[name])
            self._square[name] += max(0.002, 1 / self._steps) * (slope**2 - self._square[name])
            change = self._slope[name] / (np.sqrt(self._square[name]) + 1e-8) + DECAY * self.weights[name]
            self.weights[name] = self.weights[name] - rate * change
            self.mean[name] = self.mean[name] + 0.005 * (self.weights[name] - self.mean[name])


def generations(count: int, random: Generator, tables: Sequence[Table] = TABLES) -> Iterator[Weights]:
    """The judge after each stretch of play."""
    adam, slopes = Adam(first_weights(random)), grad(loss)
    playing = [Games(setting_of(table), table.players, table.games, ROUNDS, random) for table in tables]
    selves, recent = [knowing(adam.mean, USUAL_TRAITS)], deque[Lessons](maxlen=KEPT_STRETCHES)
    evenly = sorted(((turn + 0.5) / table.turns, at) for at, table in enumerate(tables) for turn in range(table.turns))
    for generation, (_, table) in zip(range(count), cycle(evenly)):
        judges = [selves[-1], selves[len(selves) * 2 // 3], selves[0]]
        recent.append(stretch(playing[table], judges, adam.mean))
        sizes = np.array([lessons.chances.shape[1] for lessons in recent])
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - generation / count) ** 2
        for which in random.choice(len(recent), PASSES * sizes[-1] // BATCH, p=sizes / sizes.sum()):
            adam.step(slopes(adam.weights, recent[which].only(random.integers(sizes[which], size=BATCH))), rate)
        selves.append(knowing(adam.mean, USUAL_TRAITS))
        yield {**selves[-1], "traits": adam.mean["traits"]}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options, start = parser.parse_args(), time.monotonic()
    for generation, weights in enumerate(generations(options.generations, np.random.default_rng(options.seed)), 1):
        np.savez(options.output, allow_pickle=False, **weights)
        print(f"Generation {generation} is saved, after {time.monotonic() - start:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
