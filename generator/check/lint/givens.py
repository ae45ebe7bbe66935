"""Slips in how a text presents its numbers."""

import ast
import re
from collections.abc import Iterator

from generator.authoring.draws import is_derived
from generator.base.numbers import NUMBERS, from_text
from generator.check.lint.traced import MARK, Sample, Slip, find
from generator.language.definitions import behind, literals
from generator.language.functions import flatten
from generator.language.operations import Value
from generator.language.syntax import called
from generator.text.latex.typeset import names_in
from generator.text.markup_scan import IMAGE_FIX
from generator.text.model_syntax import arguments_of, source, taken

_PERCENT = r"[\s$]*(?:\\[, ])?(?:\\?%|per ?cent\b)"
_ROLE_NAMES = {
    "variance": r"variance|\\sigma\^\{?2\}?",
    "standard deviation": r"standard deviation|\bs\.?d\b\.?|(?<!/)\\sigma",
    "mean": r"mean|average|\\mu",
    "rate": r"\brate",
}
_LINK = (
    r"(?:[\s$=:]|\b(?:of|is|equal to|known to be)\b|\\(?:sigma|mu|lambda)(?:\^\{?2\}?)?[\s$]*=)*"
)
_SQUARED = r"(?:\^|²|squared)"
_PER_UNIT = r"[^.,;]{0,40}?(?:\b(?:per|an?|each|every)\b|/)"
_NUMBER_AND_NOUN = rf"(?<![\w.^_{{/])(\d{{1,9}}(?:\.\d{{1,9}})?)({_PERCENT})?(?:\$? (\w+))?"
_IMAGE_OUTSIDE_CODE = r"`[^`]+`|\$[^$]+\$|((?<!\\)!\[[^\]]*\][(\[]|<(?:img|svg|picture)\b)"
_CONVENTIONAL = r"\s*(?:confidence|credible|interval|level|significance|of the time)"


def only_printed(sample: Sample) -> Iterator[Slip]:
    """A derived number that the learner is given, though neither side of the check uses it."""
    definitions = sample.variant.definitions
    used = behind((name for own in sample.arithmetic for name in own.names), definitions)
    shown = [own for text in (*sample.asking, sample.solution) for own in text.shown]
    printed = {name for own in shown for name in names_in(own.node)}
    for name, definition in definitions.items():
        uses = [own for own in shown if name in names_in(own.node)]
        is_number = all(type(item) in NUMBERS for item in flatten(sample.scope[name]))
        if name in used or not uses or not is_number or not is_derived(definition):
            continue
        if any(called(own.node) not in ("", "data_table") for own in uses):
            continue  # A table, a figure or a query is made with it.
        if all(own.in_math for own in uses) and definition.names <= printed:
            continue  # A piece of a formula, such as an exponent, beside what it comes from.
        yield Slip(
            f"`{name}` is only printed: neither the model nor the steps use it, so nothing checks "
            "that it is the number the sentence needs.",
            definition.place,
            f"Use `{name}` in the model and the steps, or print the params that they do use.",
        )


def percent_signs(sample: Sample) -> Iterator[Slip]:
    for text, match in find(sample.texts.values(), f"({MARK})({_PERCENT})?"):
        shown, has_sign = text.at(match[1]), bool(match[2])
        if type(shown.value) not in NUMBERS:
            continue
        fix = rf"Write \var{{{shown.name} | pct}}, with no % after it."
        if has_sign and "pct" in shown.filters:
            yield Slip("`pct` prints a % sign, and another follows it.", shown.place, fix)
        elif has_sign and 0 < shown.value < 1 and not _is_in_percent(sample, shown.node):
            message = f"`{shown.name}` is a proportion, so this prints {text.printed(match[0])}"
            yield Slip(f"{message}, a hundred times too small.", shown.place, fix)
        elif "pct" in shown.filters and shown.value > 1 and _is_in_percent(sample, shown.node):
            message = f"`{shown.name}` is already a percentage, so this prints {shown.text}."
            yield Slip(message, shown.place, rf"Write \var{{{shown.name}}}%.")


def _is_in_percent(sample: Sample, node: ast.expr) -> bool:
    """Whether it was multiplied by 100, or is later divided by 100, or feeds no answer at all."""
    own = {**sample.variant.definitions, **sample.case.steps, **sample.case.yields}
    names = behind(names_in(node), own)
    sources = [own[name] for name in names & own.keys()]
    users = [e for e in (*sample.arithmetic, *own.values()) if e.names & names]
    return (
        any(re.search(r"\b100 \*|\* 100\b", source(e.node)) for e in sources)
        or any(re.search(r"/ 100\b|\b0\.01 \*|\* 0\.01\b", source(e.node)) for e in users)
        or (bool(names) and not users)
    )


def misnamed_roles(sample: Sample) -> Iterator[Slip]:
    """A number that the words call a variance, say, and the model takes as something else."""
    roles: dict[str, list[str]] = {}
    for name, role in _roles(sample):
        roles.setdefault(name, []).append(role)
    names = "|".join(f"({pattern})" for pattern in _ROLE_NAMES.values())
    for text, match in find(sample.asking, rf"(?:{names}){_LINK}({MARK})(?![\s$]*{_SQUARED})"):
        *words, mark = match.groups()
        said = next(role for role, word in zip(_ROLE_NAMES, words, strict=True) if word)
        shown, after = text.at(mark), text.marked[match.end() :]
        actual = roles.get(shown.name, [said])
        is_rate = said == "mean" and "rate" in actual and re.match(_PER_UNIT, after)
        if said not in actual and not is_rate:
            yield Slip(
                f"The text calls `{shown.name}` the {said}, but the model uses it as the "
                f"{actual[0]}.",
                shown.place,
                f'Say "{actual[0]}", or change the model: it takes normal(mean, sd) and '
                "exponential(rate).",
            )


def _roles(sample: Sample) -> Iterator[tuple[str, str]]:
    for line in sample.case.model.lines:
        for node in sample.walk(line.expression.node):
            if called(node) == "normal":
                arguments = arguments_of(node)
                yield from _traced_back(sample, arguments["mean"], "mean")
                yield from _traced_back(sample, arguments["sd"], "standard deviation")
            elif called(node) == "exponential":
                yield from _traced_back(sample, arguments_of(node)["rate"], "rate")


def _traced_back(sample: Sample, node: ast.expr, role: str) -> Iterator[tuple[str, str]]:
    """The role of an argument, and so of the params that it is a simple function of."""
    yield source(node := taken(node, sample.scope)), role
    match node, role:
        case ast.Name(name), _ if name in sample.variant.definitions:
            yield from _traced_back(sample, sample.variant.definitions[name].node, role)
        case ast.IfExp(_, body, orelse), _:
            yield from (*_traced_back(sample, body, role), *_traced_back(sample, orelse, role))
        case ast.Call(ast.Name("sqrt"), [inner]), "standard deviation":
            yield from _traced_back(sample, inner, "variance")
        case ast.BinOp(inner, ast.Pow(), power), "standard deviation" if sample.known(power) == 0.5:
            yield from _traced_back(sample, inner, "variance")
        case ast.BinOp(ast.Constant(1), ast.Div(), inner), "rate":
            yield from _traced_back(sample, inner, "mean")
            yield source(inner), "standard deviation"


def typed_numbers(sample: Sample) -> Iterator[Slip]:
    """A number typed in words that are otherwise about a param, as if that never varied."""
    constants = set(literals(sample.arithmetic))
    ranges = {name: _values(sample, name) for name in sample.variant.definitions}
    constants |= {value for values in ranges.values() if len(values) == 1 for value in values}
    constants |= {1 - value for value in constants if type(value) in NUMBERS}
    nouns = {
        (text.at(match[1]).name, match[2].lower())
        for text, match in find(sample.asking, f"({MARK})\\$? ([a-z]{{3,}}s)\\b")
    }
    for text, match in find([*sample.asking, sample.solution], _NUMBER_AND_NOUN):
        number = from_text(match[1]) / (100 if match[2] else 1)
        is_usual = re.match(_CONVENTIONAL, text.marked[match.end(2 if match[2] else 1) :])
        if number in constants or number in (0, 1, 2, 0.5) or is_usual:
            continue
        for name, values in ranges.items():
            is_its_noun = (name, (match[3] or "").lower()) in nouns
            is_telling = number.denominator > 1 and text is not sample.solution
            if number in values and (is_its_noun or is_telling) and name in sample.case.givens:
                yield Slip(
                    f'"{match[0]}" is typed, but it looks like `{name}`, which varies.',
                    text.place_of(match[0]),
                    rf"Print it: \var{{{name}{' | pct' * bool(match[2])}}}.",
                )
                break


def _values(sample: Sample, name: str) -> set[Value]:
    values = (variant.params[name] for variant in sample.siblings)
    return {value for value in values if type(value) in NUMBERS}


def images(sample: Sample) -> Iterator[Slip]:
    for text, match in find(sample.texts.values(), _IMAGE_OUTSIDE_CODE):
        if match[1]:
            message = "This image is left out of every format, so a learner never sees it."
            yield Slip(message, text.place_of(match[1]), IMAGE_FIX)
