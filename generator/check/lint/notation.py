"""Notation such as P(A | B) or E[X], put to the solver where it names the model's variables."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from generator.base.errors import TemplateError
from generator.base.numbers import NUMBERS
from generator.check.lint.traced import MARK, Sample, Slip, Text, find
from generator.language.expression import Expression
from generator.language.operations import Value
from generator.solver.queries import ASK_FUNCTIONS
from generator.text.phrases import spelled

_QUERY = (
    r"(?<![\w\\{^_])(P|E|\\operatorname\{Var\}|\\(?:mathrm|text)\{Var\})[(\[]([^()\[\]$]*)[)\]]"
)
_STATED = rf"(?-i:\$\s*{_QUERY})\s*=\s*({MARK})[.,]?\$"
_AS_AN_ASK = (
    (r"\\mid\b|\|", "), given=("),
    (r"\\cap\b|(?<!\)),|\\text\{\s*and\s*\}", " and "),
    (r"\\cup\b|\\text\{\s*or\s*\}", " or "),
    (r"\\text\{\s*not\s*\}|\\neg\b", " not "),
    (r"(\w+)\^(?:c|\{c\})", r" not \1"),
    (r"\^", "**"),
    (r"(?<!given)=", "=="),
    (r"\\leq?\b", "<="),
    (r"\\geq?\b", ">="),
)
_SUPPOSING = r"\b(?:if|would|were|suppose|assum\w+|given|among|within|once|when|under|for)\b"
_TOLERANCE = 1e-6


def _solved(sample: Sample, text: Text, query: str, inside: str) -> Value:
    """None where the notation may mean something that the model does not hold."""
    model, scope = sample.case.model, dict(sample.scope)
    if model.observed or any("normal_approx" in line.expression.calls for line in model.lines):
        return None
    for pattern, replacement in _AS_AN_ASK:
        inside = re.sub(pattern, replacement, inside)
    names = set(re.findall(r"[^\W\d]\w*", inside)) - {"and", "or", "not", "given"}
    if not names or not names <= model.variables.keys():
        return None
    for at, mark in enumerate(re.findall(MARK, inside)):
        inside, scope[f"_{at}"] = inside.replace(mark, f" _{at} "), text.at(mark).value
    with suppress(TemplateError):
        source = f"{query if len(query) == 1 else 'var'}(({inside}))"
        return Expression(source, ASK_FUNCTIONS).evaluate(scope)
    return None


def _differ(found: Value, stated: Value) -> bool:
    if type(found) not in NUMBERS or type(stated) not in NUMBERS:
        return False
    return not math.isclose(found, stated, rel_tol=_TOLERANCE, abs_tol=1e-12)


def misstated(sample: Sample) -> Iterator[Slip]:
    for text, match in find([*sample.asking, sample.solution], _STATED):
        sentence = re.split(r"[.?!] |(?<=\S)\$\$ ", text.marked[: match.start()])[-1]
        if re.search(_SUPPOSING, sentence, re.IGNORECASE):
            continue
        shown, found = text.at(match[3]), _solved(sample, text, match[1], match[2])
        if _differ(found, shown.value):
            yield Slip(
                f"The text gives {text.printed(match[0].rpartition('=')[0]).strip('$ ')} as "
                f"`{shown.name}`, which is {spelled(shown.value)}, but the model makes it "
                f"{spelled(found)}.",
                shown.place,
                "Print the value that belongs there, or mend the notation.",
            )


def misasked(sample: Sample) -> Iterator[Slip]:
    for spec, part, prompt in sample.parts:
        for match in prompt.find(rf"\b(?:find|compute|calculate|what is) \$(?-i:{_QUERY})\$[.?]"):
            found = _solved(sample, prompt, match[1], match[2])
            answer = sample.variant.work_out(spec.answer)
            is_alone = match.start() == 0 or not any(prompt.find(_SUPPOSING + "|learn|know"))
            if is_alone and not part.unit and _differ(found, answer):
                yield Slip(
                    f"The model answers this prompt with {spelled(found)}, but the ask gives "
                    f"{spelled(answer)}.",
                    prompt.place_of(match[0]),
                    "Change the prompt or the ask, so that both mean the same.",
                )
