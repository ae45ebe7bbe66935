"""Slips in what a part asks for, and asks that verify less than they seem to."""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal

from generator.answers.agreement import agree
from generator.answers.number import NumberPart
from generator.authoring.percent import is_percentage, proportion_in
from generator.base.numbers import NUMBERS
from generator.check.lint.traced import MARK, Sample, Slip, find
from generator.language.definitions import literals
from generator.language.expression import Expression
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import called
from generator.solver.queries import ASK_FUNCTIONS, QUERIES
from generator.text.latex.typeset import names_in
from generator.text.model_syntax import arguments_of, redrawn_by, source, taken
from generator.text.page import Printed
from generator.text.wording import listing

_ASKING = r"\b(?:what|which|find|give|compute|calculate|estimate|determine|state|work out)\b"
_PERCENTAGE = (
    rf"{_ASKING}(?: is| was| will be| would be)?(?: the| an?)?(?: \w+)? (?:per ?cent(?:age)?\b|%)"
    r"(?! points?)|\b(?:as an?|in) (?:per ?cent(?:age)?\b|\\?%)(?! points?)"
)
_QUANTITIES = {
    "var": "variance",
    "sd": "standard deviation|standard error",
    "cov": "covariance",
    "corr": "correlation",
}


def percentages(sample: Sample) -> Iterator[Slip]:
    for spec, part, prompt in sample.parts:
        if not isinstance(part, NumberPart) or part.unit:
            continue
        asked = next(prompt.find(_PERCENTAGE), None)
        ask = taken(spec.ask.node, sample.scope)
        is_chance = part.is_probability or (
            0 < part.value < 1 and {"P"} == spec.ask.calls and not is_percentage(ask)
        )
        if asked and is_chance:
            yield Slip(
                f"The prompt asks for a percentage, but the key is the proportion {part.shown}.",
                prompt.place_of(asked[0]),
                'Add `unit: percent` to the part, or ask for a "proportion".',
            )
        elif (inner := proportion_in(ask)) and called(inner) == "P":
            says = next(prompt.find(rf"{_ASKING}[^.?]*?(probability|proportion|fraction)"), None)
            wording = prompt.marked + sample.question.marked
            if says and not re.search(r"per ?cent|\bin \\?%|\(\\?%\)", wording, re.IGNORECASE):
                yield Slip(
                    f"The prompt asks for a {says[1]}, but the key is the percentage {part.shown}.",
                    prompt.place_of(says[1]),
                    "Drop the factor of 100, or ask for a percentage and add `unit: percent`.",
                )


def unscaled_mistakes(sample: Sample) -> Iterator[Slip]:
    """Nothing verifies a mistake, so one left as a proportion beside a percentage goes unseen."""
    for spec, part, _ in sample.parts:
        for mistake in spec.mistakes if part.unit and abs(float(part.value)) > 1 else ():
            own = mistake.value
            values = (variant.work_out(own) for variant in (sample.variant, *sample.siblings[:8]))
            if not is_percentage(own.node, sample.case.steps) and all(0 < v < 1 for v in values):
                message = "The answer is a percentage, but this mistake looks like a proportion."
                yield Slip(message, own.place, "Write 100 * (...) round it.")


def other_quantity(sample: Sample) -> Iterator[Slip]:
    """The prompt names one query, and the ask is another."""
    for spec, _, prompt in sample.parts:
        ask = taken(spec.ask.node, sample.scope)
        named = {
            query: found[1]
            for query, words in _QUANTITIES.items()
            for found in prompt.find(rf"{_ASKING}(?: is)? (?:the|its|their) ({words})\b")
        }
        if called(ask) in _QUANTITIES and named and called(ask) not in named:
            said = next(iter(named.values()))
            message = f"The prompt asks for the {said}, but the ask is {source(ask)}."
            yield Slip(message, prompt.place_of(said), "Change one to match the other.")


def answer_not_shown(sample: Sample) -> Iterator[Slip]:
    solution = sample.solution
    values = [item for shown in solution.shown for item in flatten(shown.value)]
    tables = [value.text for value in values if isinstance(value, Printed)]
    typed = re.findall(r"\d+(?:\.\d+)?", " ".join([re.sub(MARK, " ", solution.marked), *tables]))
    for spec, part, _ in sample.parts:
        if not isinstance(part, NumberPart) and not spec.in_symbols:
            continue
        answer = sample.variant.work_out(spec.answer)
        if any(_is_like(value, answer) for value in values):
            continue
        if not isinstance(part, NumberPart) or abs(part.rounded.decimal) not in map(Decimal, typed):
            node = (part.unit and proportion_in(spec.answer.node)) or spec.answer.node
            name = node.id if isinstance(node, ast.Name) else None
            how = "formula" if spec.in_symbols else "work"
            fix = rf"Print it: \var{{{name or 'name'} | {how}}}."
            yield Slip(
                f"The solution never shows the answer, `{source(node)}`.",
                spec.answer.place,
                fix if name else f"Make it a step. {fix}",
            )


def _is_like(value: Value, answer: Value) -> bool:
    """The words round a value may carry its sign, and `pct` a factor of 100."""
    return type(value) in NUMBERS and any(
        agree(abs(value) * factor, abs(answer), None) for factor in (1, 100)
    )


def repeats_the_steps(sample: Sample) -> Iterator[Slip]:
    """Arithmetic on queries that only hand back the givens: the solver then works nothing out."""
    for spec, part, _ in sample.parts:
        ask = taken(spec.ask.node, sample.scope)
        ask = proportion_in(ask) or ask
        queries = list(_outer_queries(sample, ask))
        if not isinstance(part, NumberPart) or queries == [ask] or _is_a_definition(ask):
            continue
        if queries and all(_reads_a_given(sample, query) for query in queries):
            yield Slip(
                "This ask only repeats the steps: its queries hand back numbers that are given, "
                "so nothing checks its arithmetic.",
                spec.ask.place,
                "Ask for the event or quantity itself, as in P(A or B), P(not A) or sd(X + Y).",
            )


def _outer_queries(sample: Sample, node: ast.expr) -> Iterator[ast.expr]:
    node = taken(node, sample.scope)
    if called(node) in QUERIES or called(node) == "at":
        yield node
    elif not isinstance(node, ast.ListComp | ast.GeneratorExp):
        for child in ast.iter_child_nodes(node):
            yield from _outer_queries(sample, child) if isinstance(child, ast.expr) else ()


def _is_a_definition(ask: ast.expr) -> bool:
    """Odds, a likelihood ratio and a z-score have no query of their own."""
    match ask:
        case ast.BinOp(ast.BinOp(_, ast.Sub(), centre), ast.Div(), spread):
            return (called(centre), called(spread)) == ("E", "sd")
        case ast.BinOp(top, ast.Div(), bottom) if called(top) == called(bottom) == "P":
            return names_in(top) == names_in(bottom)
    return False


def _reads_a_given(sample: Sample, query: ast.expr) -> bool:
    """Whether the query's value is, in several variants, a param or next to one."""
    if called(query) not in ("P", "E", "sd", "var"):
        return False
    expression = Expression(query, ASK_FUNCTIONS)
    constants = literals(line.expression for line in sample.case.model.lines)
    for variant in sample.several:
        value = expression.evaluate(variant.solver.scope)
        numbers = (*flatten(tuple(variant.params.values())), *constants)
        givens = [number for number in numbers if type(number) in NUMBERS]
        if called(query) == "P":
            givens += [1 - number for number in givens] + [number / 100 for number in givens]
        elif called(query) == "var":
            givens += [number * number for number in givens]
        if not any(agree(value, number, None) for number in givens):
            return False
    return True


def combines_by_hand(sample: Sample) -> Iterator[Slip]:
    """A sum of chances that overlap, or a product of dependent ones, asked as a probability."""
    for spec, _, prompt in sample.parts:
        match ask := taken(spec.ask.node, sample.scope):
            case ast.BinOp(
                ast.Call(ast.Name("P") as chance, [a], []),
                ast.Add() | ast.Mult() as sign,
                ast.Call(ast.Name("P"), [b], []),
            ) if any(prompt.find(rf"{_ASKING}(?: is)? the (?:probability|chance)")):
                link = ast.Or() if isinstance(sign, ast.Add) else ast.And()
                whole = ast.Call(chance, [ast.BoolOp(link, [a, b])], [])
                found = Expression(whole, ASK_FUNCTIONS).evaluate(sample.scope)
                if not agree(found, sample.variant.work_out(spec.answer), None):
                    message = f"In this model, {source(ask)} is not {source(whole)}."
                    yield Slip(message, spec.ask.place, f"Ask for {source(whole)}.")


def copies_with_parents(sample: Sample) -> Iterator[Slip]:
    """A chance that is itself drawn: once for all the copies, or again for each?"""
    model = sample.case.model
    if any(find(sample.asking, r"\b(anew|afresh)\b")):
        return
    for line in model.lines:
        for node in sample.walk(line.expression.node):
            if called(node) not in ("sum_of", "mean_of"):
                continue
            copied = arguments_of(node)["x"]
            drawn = [
                name
                for own in model.ancestry(names_in(copied).intersection(model.variables))
                for parent in model.ancestry(own.parents)
                for name in parent.names
                if own.is_random and parent.is_random
            ]
            if drawn and redrawn_by(copied, model):
                parents = listing(f"`{name}`" for name in dict.fromkeys(drawn))
                yield Slip(
                    f"Each copy of `{source(copied)}` draws its own {parents} anew.",
                    line.expression.place,
                    f"If all the copies share one, write the distribution itself inside "
                    f'{called(node)}(...). If they do not, say "anew" or "afresh" in the question.',
                )


def one_draw_repeated(sample: Sample) -> Iterator[Slip]:
    """A variable is drawn once, however often a list holds it."""
    model = sample.case.model
    for line in model.lines:
        for node in ast.walk(line.expression.node):
            match node:
                case ast.Call(ast.Name("repeat"), [ast.Name(name), _]) | ast.ListComp(
                    ast.Name(name)
                ):
                    if name in model.variables and model.variables[name].is_random:
                        yield Slip(
                            f"This holds one draw of `{name}` each time, not independent draws.",
                            line.expression.place,
                            f"Repeat the distribution itself, or write sum_of({name}, n).",
                        )


def numbers_as_events(sample: Sample) -> Iterator[Slip]:
    for spec, _, _ in sample.parts:
        links = (node for node in ast.walk(spec.ask.node) if isinstance(node, ast.BoolOp))
        sides = (side for link in links for side in link.values)
        if any(isinstance(side, ast.Constant) and type(side.value) is int for side in sides):
            message = "A bare number beside `and` or `or` only counts as true or false."
            yield Slip(message, spec.ask.place, "Write X == 0 or X == 1, or X in [0, 1].")
