"""Formulas typed by hand, tried on numbers against the step or the density beside them."""

import ast
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise, product

from generator.base.errors import TemplateError
from generator.base.numbers import NUMBERS
from generator.check.lint.latex import Arithmetic, Unreadable
from generator.check.lint.traced import MARK, Sample, Shown, Slip, Text
from generator.language import limits
from generator.language.expression import Expression
from generator.language.functions import flatten
from generator.language.syntax import called
from generator.text import markup_scan
from generator.text.latex import tokens
from generator.text.latex.densities import VARIABLE, Density
from generator.text.latex.letters import plain_letter, usual_symbol
from generator.text.model_syntax import known, source, taken

_MOST_READINGS = 3_000
_TOLERANCE = 5e-3
"""Wide enough for a typed constant such as 1.96."""
_LINKING_WORDS = r"\\text\{\s*(?:for|if|on|when|where|and|so)\b[^{}]*\}"


def _equations(text: Text) -> Iterator[list[str]]:
    """The sides of each chain of equations."""
    for start, end, width in markup_scan.formulas(text.marked):
        latex = re.sub(r"P\([^()]*\)", _without_signs, text.marked[start + width : end - width])
        sides = [""]
        for token in [*tokens.split(latex, _LINKING_WORDS, r"\{[,;]"), ";"]:
            if token in tokens.SEPARATORS or token.startswith(r"\text{"):
                yield [side.strip(" .&") for side in sides]
                sides = [""]
            elif token in tokens.EQUALITIES:
                sides.append("")
            else:
                sides[-1] += token


def _without_signs(event: re.Match[str]) -> str:
    return re.sub("[=,]", ":", event[0])


def _value(formula: Arithmetic, letters: Mapping[str, float]) -> float:
    limits.spend(20)
    try:
        return formula.evaluate(letters)
    except (ArithmeticError, ValueError):
        return math.nan


def typed_working(sample: Sample) -> Iterator[Slip]:
    """A formula is let through if any reading of its letters gives the value that it equals."""
    for text in sample.texts.values():
        for sides in _equations(text):
            ends = [at for at, side in enumerate(sides) if re.fullmatch(MARK, side)]
            result = text.at(sides[ends[-1]]) if ends else None
            if not result or type(result.value) not in NUMBERS or "formula" in result.filters:
                continue
            for at, side in enumerate(sides[: ends[-1]]):
                with suppress(Unreadable, OverflowError):
                    if at not in ends and _differs(sample, text, side, result, is_first=not at):
                        yield Slip(
                            f"The typed ${text.quoted(side)}$ does not give `{result.name}`.",
                            result.place,
                            rf"Print the rule from the step itself: \var{{{result.name} | rule}}.",
                        )


def _differs(sample: Sample, text: Text, side: str, result: Shown, *, is_first: bool) -> bool:
    formula = Arithmetic(side)
    step = sample.case.steps.get(result.name)
    values = {}
    for mark in re.findall(MARK, side):
        shown = text.at(mark)
        if type(shown.value) not in NUMBERS or shown.filters - {"round", "frac", "pct"}:
            return False
        values[mark] = float(shown.value)
    letters = [letter for letter in dict.fromkeys(formula.letters) if letter not in values]
    # What stands first, or alone, may be the name of the result.
    if letters and (is_first or not step or plain_letter(side) in letters):
        return False
    if step and any(letter.startswith("P(") for letter in letters):
        node = taken(step.node, sample.variant.values)
        nodes = list(ast.walk(node))
        leaves = sum(isinstance(x, ast.Name) for x in nodes)
        is_plain = not any(isinstance(x, ast.Call | ast.Pow | ast.Constant) for x in nodes)
        if leaves != len(formula.letters) or not is_plain:
            return False  # The step may spell out one of these probabilities.
    named, pool = _meanings(sample, step) if step else ({}, set())
    values |= {letter: named[letter] for letter in letters if letter in named}
    free = [letter for letter in letters if letter not in values]
    if step and free and len(letters) < len(_inputs(step, side)):
        return False  # One letter may stand for several of them together.
    choices = [_readings(letter, pool) for letter in free]
    if math.prod(map(len, choices)) > _MOST_READINGS:
        return False
    wanted = [float(result.value) * factor for factor in (1, 100)[: 1 + ("pct" in result.filters)]]
    return not any(
        math.isclose(found, target, rel_tol=_TOLERANCE, abs_tol=1e-12)
        for reading in product(*choices)
        for found in [_value(formula, values | dict(zip(free, reading, strict=True)))]
        for target in wanted
    )


def _inputs(step: Expression, side: str) -> set[str]:
    """The step's names, and those of its numbers that the typed formula leaves out."""
    numbers = {source(x) for x in ast.walk(step.node) if isinstance(x, ast.Constant)}
    return step.names | (numbers - {"1", "2", *re.findall(r"[\d.]+", side)})


def _meanings(sample: Sample, step: Expression) -> tuple[dict[str, float], set[float]]:
    """The values of the symbols that a step rests on, and all that another letter could mean."""
    case, values = sample.case, sample.variant.values
    behind = [step, *(case.steps[name] for name in case.needs(step))]
    names = {name for own in behind for name in own.names}
    definitions = sample.variant.definitions
    names |= {name for name, own in definitions.items() if own.names & names}
    names |= {inner for name in names & definitions.keys() for inner in definitions[name].names}
    named = {
        plain_letter(sample.page.symbols.get(name) or usual_symbol(name)): float(values[name])
        for name in step.names
        if type(values[name]) in NUMBERS
    }
    items = [x for name in names for x in flatten(values[name])]
    items += [len(values[name]) for name in names if isinstance(values[name], tuple)]
    for x in (x for own in behind for x in ast.walk(own.node) if x is not step.node):
        if isinstance(x, ast.Constant | ast.Call | ast.BinOp) and called(x) != "sqrt":
            items.append(known(x, values))
    return named, {float(item) for item in items if type(item) in NUMBERS}


def _readings(letter: str, pool: set[float]) -> set[float]:
    """A spread may be given as a variance, a rate as a mean, and a chance as its complement."""
    if re.match(r"\\sigma|\\tau|s", letter):
        return pool | {math.sqrt(number) for number in pool if number > 0}
    if letter.startswith(r"\lambda"):
        return pool | {1 / number for number in pool if number}
    return pool | {1 - number for number in pool if 0 < number < 1}


def typed_density(sample: Sample) -> Iterator[Slip]:
    has_custom = any("custom" in line.expression.calls for line in sample.case.model.lines)
    for text in sample.asking:
        if not has_custom and not any(text.find(r"density|\bp[dm]f\b|mass function")):
            continue
        for sides in _equations(text):
            for left, right in pairwise(sides):
                match = re.fullmatch(r"[fp](?:_\{?\w\}?)?\(([a-z])\)", left)
                if not match or right == "0":
                    continue
                with suppress(Unreadable):
                    formula = Arithmetic(text.printed(right).replace("{,}", ""))
                    verdicts = dict(_comparisons(sample, formula, match[1]))
                    if verdicts and not any(verdicts.values()):
                        name = next(iter(verdicts))
                        yield Slip(
                            f"The typed density is not the one that the model gives `{name}`.",
                            text.place_of(right),
                            rf"Print the model's own: $f(x) = \var{{density_formula({name})}}$ for "
                            rf"$\var{{density_range({name})}}$.",
                        )


def _comparisons(sample: Sample, formula: Arithmetic, x: str) -> Iterator[tuple[str, bool]]:
    """For each variable with a density, whether the formula is that density somewhere inside."""
    model = sample.case.model
    for name, line in model.variables.items():
        others = sorted(line.expression.names & model.variables.keys())
        symbols = [plain_letter(usual_symbol(other)) for other in others]
        free = [letter for letter in dict.fromkeys(formula.letters) if letter != x]
        if len(free) == len(others) == 1 and line.is_observed:
            symbols = free
        if line.is_unknown or not set(free) <= set(symbols):
            continue
        with suppress(TemplateError):
            density = Density(sample.page.scope, Expression(name), None, None)
            scope = sample.page.scope | dict.fromkeys(others, 0.7)
            own, *ends = map(density.expression, density.shape[:3])
            low, high = (float(end.evaluate(scope)) for end in ends)
            points = _inside(low, high, density.shape.is_count)
            letters = dict.fromkeys(symbols, 0.7)
            same = [
                math.isclose(
                    _value(formula, letters | {x: point}),
                    own.evaluate(scope | {VARIABLE: point}),
                    rel_tol=_TOLERANCE,
                )
                for point in points
            ]
            is_piecewise = any(isinstance(node, ast.IfExp) for node in ast.walk(own.node))
            yield name, any(same) if is_piecewise else all(same)


def _inside(low: float, high: float, is_count: bool) -> list[float]:
    if is_count:
        return [int(min(low + step, high)) for step in range(3)]
    start = low if math.isfinite(low) else min(high, 1) - 2
    width = high - start if math.isfinite(high) else 2
    return [start + width * share / 13 for share in range(1, 13)]
