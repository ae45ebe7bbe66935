"""Scores ways to guess at multiple choice: python benchmarks/guessing.py [--seed S] [--versions N]

A guesser sees the options and the numbers in the question, and does no working. Each clue gives
every option a score, and makes two strategies: pick the highest, and pick the lowest. Ties are
shared, so chance is 25%.
"""

import argparse
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np

import generator
from generator.text.wording import say


@dataclass
class View:
    """What a guesser sees of one part. Percentages are read as proportions."""

    texts: list[str]
    values: list[float]
    unit: float
    elsewhere: list[tuple[float, float]]
    """The other parts' options, each with its unit."""
    printed: list[float]
    is_probability: bool

    def others(self, at):
        return self.values[:at] + self.values[at + 1 :]


def maps_to(function, x, x_unit, y, y_unit):
    """Whether some number that rounds to x gives one that rounds to y."""
    try:
        ends = function(x - x_unit / 2), function(x + x_unit / 2)
    except ZeroDivisionError:
        return False
    return min(ends) - y_unit * 0.49 <= y <= max(ends) + y_unit * 0.49


def source(function):
    return lambda view, at: any(
        maps_to(function, view.values[at], view.unit, y, view.unit) for y in view.others(at)
    )


def image(function):
    return lambda view, at: any(
        maps_to(function, y, view.unit, view.values[at], view.unit) for y in view.others(at)
    )


def across(*functions):
    return lambda view, at: any(
        maps_to(function, view.values[at], view.unit, *other)
        or maps_to(function, *other, view.values[at], view.unit)
        for function in functions
        for other in view.elsewhere
    )


def distances(view, at, relative=False):
    x = view.values[at]
    return [abs(x - y) / (abs(x) + abs(y) if relative else 1) for y in view.others(at)]


def rank(view, at):
    return sum(y < view.values[at] for y in view.others(at))


def roundness(view, at):
    digits = view.texts[at].replace(".", "")
    return len(digits) - len(digits.rstrip("0")) + digits.rstrip("0").endswith("5") / 2


def made_of_two(combine):
    return lambda view, at: any(
        abs(combine(y, z) - view.values[at]) < 1.1 * view.unit
        for y, z in combinations(view.others(at), 2)
    )


def whole_ratio(view, at):
    sizes = [sorted([abs(view.values[at]), abs(y)]) for y in view.others(at)]
    return any(
        low > 20 * view.unit
        and 1.5 < high / low < 12
        and abs(high / round(high / low) - low) < view.unit * 0.7
        for low, high in sizes
    )


NAMED = {
    "complement": lambda x: 1 - x,
    "negative": lambda x: -x,
    "reciprocal": lambda x: 1 / x,
    "square": lambda x: x * x,
}
FACTORS = {f"{factor} times": lambda x, factor=factor: factor * x for factor in (2, 10, 100)}
ONE_WAY = {"square": NAMED["square"], **FACTORS}
CLUES = {
    **{f"its {name} is offered": source(f) for name, f in (NAMED | FACTORS).items()},
    **{f"is another's {name}": image(f) for name, f in ONE_WAY.items()},
    "in a whole ratio": whole_ratio,
    "is a sum": made_of_two(lambda y, z: y + z),
    "is a difference": made_of_two(lambda y, z: abs(y - z)),
    "is a midpoint": made_of_two(lambda y, z: (y + z) / 2),
    "is a product": made_of_two(lambda y, z: y * z),
    "repeated in another part": across(lambda x: x),
    "related to another part": across(*NAMED.values()),
    "closest pair": lambda view, at: -min(distances(view, at)),
    "closest pair by ratio": lambda view, at: -min(distances(view, at, True)),
    "nearest the mean": lambda view, at: -abs(view.values[at] - fmean(view.values)),
    "central by ratio": lambda view, at: -sum(distances(view, at, True)),
    "largest": rank,
    "second smallest": lambda view, at: rank(view, at) == 1,
    "second largest": lambda view, at: rank(view, at) == 2,
    "middle two": lambda view, at: rank(view, at) in (1, 2),
    "nearest a half": lambda view, at: -abs(view.values[at] - 0.5),
    "roundest": roundness,
    "most digits": lambda view, at: len(view.texts[at].replace(".", "").lstrip("-0")),
    "usual length": lambda view, at: sum(len(text) == len(view.texts[at]) for text in view.texts),
    "positive": lambda view, at: view.values[at] > 0,
    "printed in the question": lambda view, at: any(
        abs(view.values[at] - x) < view.unit / 2 for x in view.printed
    ),
    "possible probability": lambda view, at: not view.is_probability or 0 < view.values[at] < 1,
}


def strategies(clues):
    """Each strategy's scores, from each clue's: arrays of parts by options."""
    paired = [f"its {name} is offered" for name in NAMED] + ["is another's square"]
    related = np.max([clues[name] for name in paired], axis=0)
    scaled = np.max([clue for name, clue in clues.items() if "times" in name], axis=0)
    repeated, closest = clues["repeated in another part"], best(clues["closest pair"]) > 0
    plausible = clues["possible probability"] - clues["printed in the question"]
    scores = clues | {
        "related": related,
        "related or scaled": np.maximum(related, scaled),
        "related, then repeated, then closest": 4 * related + 2 * repeated + closest,
        "votes of related, repeated and closest": related + repeated + closest,
        "plausible, then least round": 100 * plausible - clues["roundest"],
        "plausible, then related, then closest": 4 * plausible + 2 * related + closest,
    }
    return scores | {f"NOT {name}": -score for name, score in scores.items()}


def best(scores):
    """The chance of picking each option."""
    top = scores >= scores.max(axis=1, keepdims=True) - 1e-12
    return top / top.sum(axis=1, keepdims=True)


def views(question):
    """Each number part with its place in the question, and what a guesser sees of it."""
    numbers = {at: part for at, part in enumerate(question.parts) if part.kind == "number"}
    read = {}
    for at, part in numbers.items():
        whole = 100 if part.unit == "percent" else 1
        unit = 10 ** -len(part.options[0].text.partition(".")[2]) / whole
        read[at] = [(float(option.text) / whole, unit) for option in part.options]
    for at, part in numbers.items():
        found = re.findall(r"(\d+(?:\.\d+)?)(\\?%)?", f"{question.question} {part.prompt}")
        view = View(
            [option.text for option in part.options],
            [value for value, _ in read[at]],
            read[at][0][1],
            [option for other in read if other != at for option in read[other]],
            [float(digits) / (100 if percent else 1) for digits, percent in found],
            part.is_probability,
        )
        yield at, part, view


class Sample:
    """The number parts of some multiple-choice questions, as each strategy scores them."""

    def __init__(self, questions):
        found = [(question, *seen) for question in questions for seen in views(question)]
        self.parts = [part for _, _, part, _ in found]
        self.topics = [question.topic for question, *_ in found]
        self.names = [f"{question.template} ({'abcdefgh'[at]})" for question, at, *_ in found]
        self.right = np.array([[option.correct for option in part.options] for part in self.parts])
        self.scores = strategies(
            {
                name: np.array([[clue(view, at) for at in range(4)] for *_, view in found], float)
                for name, clue in CLUES.items()
            }
        )

    def results(self, scores):
        """The share won on the course, and the best topic and part for the guesser."""
        wins = (best(scores) * self.right).sum(axis=1)
        return wins.mean(), highest(wins, self.topics), highest(wins, self.names)

    def first_mistake_share(self):
        return fmean(
            any(option.text == part.mistakes[0].shown for option in part.options)
            for part in self.parts
            if part.mistakes
        )

    def real_mistake_share(self):
        wrong = [option for part in self.parts for option in part.options if not option.correct]
        return fmean(option.why != say("answer.no_known_mistake") for option in wrong)

    def features(self):
        return np.stack([best(scores) for scores in self.scores.values()], axis=2)


def highest(wins, groups):
    grouped = defaultdict(list)
    for win, group in zip(wins, groups, strict=True):
        grouped[group].append(win)
    return max((fmean(wins), group) for group, wins in grouped.items())


def learn(sample):
    """Weights for all the strategies at once, by multinomial logistic regression."""
    features = sample.features()
    weights = np.zeros(features.shape[2])
    for _ in range(300):
        chances = np.exp(features @ weights)
        errors = sample.right - chances / chances.sum(axis=1, keepdims=True)
        weights += np.tensordot(errors, features, 2) / len(errors) - weights / 1000
    return weights


def course(seed, versions):
    made = generator.generate("all", versions=versions, seed=seed, multiple_choice=True)
    return Sample([question for version in made.versions for question in version.questions])


def report(sample, training):
    learned = sample.features() @ learn(training)
    scores = sample.scores | {"learned from another seed": learned}
    rows = sorted(((sample.results(score), name) for name, score in scores.items()), reverse=True)
    print(f"{'strategy':44}course  {'worst topic':31}worst part")
    for (overall, topic, part), name in rows:
        print(f"{name:44}{overall:6.1%}  {topic[0]:.1%} {topic[1]:25}{part[0]:.0%} {part[1]}")
    count = len(sample.parts)
    print(f"\n{count:,} parts; a course score's standard error is {math.sqrt(3 / 16 / count):.1%}")
    print(f"Parts that offer their first mistake: {sample.first_mistake_share():.1%}")
    print(f"Wrong options that are listed mistakes: {sample.real_mistake_share():.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="guessing")
    parser.add_argument("--versions", type=int, default=200)
    arguments = parser.parse_args()
    seeds = arguments.seed, f"{arguments.seed}, training"
    report(*(course(seed, arguments.versions) for seed in seeds))
