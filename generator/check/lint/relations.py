"""Words such as "at least" and "more than", against the comparisons in the ask."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from generator.base.numbers import NUMBERS, from_text, is_whole
from generator.check.lint.traced import MARK, Sample, Slip, Text
from generator.language.operations import Value
from generator.solver.distributions.base import DISTRIBUTIONS
from generator.text.latex.typeset import OPPOSITE, names_in
from generator.text.model_syntax import source, taken
from generator.text.phrases import MIRRORED, Phrases, Relation

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(_NUMBERS)} | {"once": 1, "twice": 2}
_LIMIT = (
    rf"(?:\\\$|[\s$€£])*({MARK}|(?<![\d.])\d{{1,9}}(?:\.\d{{1,9}})?|\b(?:{'|'.join(_COUNTS)})\b)"
)
_WORDS: dict[Relation, tuple[str, str]] = {
    ast.GtE: (r"at least|not? (?:less|fewer) than|\\geq?|≥", r"or (?:more|over|above|longer)"),
    ast.LtE: (r"at most|not? more than|\\leq?|≤", r"or (?:fewer|less|under|below)"),
    ast.Gt: (r"\b(?:(?:more|greater|longer|higher) than|exceeds?|above|over)|>", "(?!)"),
    ast.Lt: (r"\b(?:(?:less|fewer|shorter|lower) than|below|under)|<", "(?!)"),
    ast.Eq: (r"exactly", "(?!)"),
}
"""What stands before the limit, and what after it."""
_CHANCE = r"probab|chance|proportion|percentage|likely|P\("
_CONTINUOUS = {name for name, own in DISTRIBUTIONS.items() if own.is_continuous}
_DRAWN_COUNTS = {
    name for name, own in DISTRIBUTIONS.items() if own.textbook and own.textbook.is_count
}
_TURNING = r"\b(?:not?|none|never|neither|nor|nobody|cannot|without|false|unless|if|when)\b|n't"


class _Mention(NamedTuple):
    relation: Relation
    limit: Value
    name: str
    """Empty for a typed number."""
    words: str
    is_the_event: bool
    """False where the part may as well ask for its opposite."""


class _Bound(NamedTuple):
    """A comparison in an ask, with the random side on the left."""

    quantity: ast.expr
    relation: Relation
    limit: ast.expr


def other_relation(sample: Sample) -> Iterator[Slip]:
    for spec, _, prompt in sample.parts:
        bounds = list(_bounds(sample, spec.ask.node, negated=False, in_event=False))
        mentions = [(prompt, own) for own in _mentions(prompt)]
        if not mentions and len(sample.parts) == 1:
            mentions = [(sample.question, own) for own in _mentions(sample.question)]
        for text, mention in mentions:
            if not mention.name and (len(bounds), len(mentions)) != (1, 1):
                continue
            about = [bound for bound in bounds if _is_about(sample, mention, bound)]
            twins = [other for _, other in mentions if other.limit == mention.limit]
            if about and not any(_agrees(sample, said, b) for b in about for said in twins):
                meant = ast.Compare(about[0].quantity, [about[0].relation()], [about[0].limit])
                words = text.printed(mention.words).replace("$", "").strip()
                yield Slip(
                    f'The text says "{words}", but the ask means that '
                    f"{Phrases(sample.scope).event(meant)}.",
                    text.place_of(mention.words),
                    "Change the words, or the comparison in the ask and the steps.",
                )


def _mentions(text: Text) -> Iterator[_Mention]:
    patterns = (
        rf"(?:{lead}){_LIMIT}|{_LIMIT}\$?(?: \w+)? {tail}\b" for lead, tail in _WORDS.values()
    )
    for match in text.find("|".join(patterns)):
        assert match.lastindex
        word, relation = match[match.lastindex].lower(), list(_WORDS)[(match.lastindex - 1) // 2]
        if re.fullmatch(MARK, word):
            limit, name = text.at(word).value, text.at(word).name
        else:
            limit, name = _COUNTS[word] if word in _COUNTS else from_text(word), ""
        before = re.split(r"[.?!;:] ", text.marked[: match.start()])[-1]
        after = re.split(r"[.?!;:] ", text.marked[match.end() :])[0]
        is_asked = re.search(_CHANCE, before, re.IGNORECASE)
        is_the_event = bool(is_asked) and not re.search(_TURNING, before + after, re.IGNORECASE)
        if type(limit) in NUMBERS:
            yield _Mention(relation, limit, name, match[0], is_the_event)


def _bounds(sample: Sample, node: ast.expr, *, negated: bool, in_event: bool) -> Iterator[_Bound]:
    match node := taken(node, sample.scope):
        case ast.Compare(left, ops, others) if in_event:
            for (a, b), op in zip(pairwise([left, *others]), ops, strict=True):
                if (relation := type(op)) not in MIRRORED:
                    continue
                if sample.known(a) is not None:
                    a, relation, b = b, MIRRORED[relation], a
                if type(sample.known(b)) in NUMBERS and sample.known(a) is None:
                    yield _Bound(a, OPPOSITE[relation] if negated else relation, b)
        case ast.UnaryOp(ast.Not(), inner) | ast.BinOp(ast.Constant(1), ast.Sub(), inner):
            yield from _bounds(sample, inner, negated=not negated, in_event=in_event)
        case ast.Call(ast.Name("P" | "E" | "var" | "sd"), arguments, keywords):
            for event in arguments:
                yield from _bounds(sample, event, negated=negated, in_event=True)
            for given in keywords:
                yield from _bounds(sample, given.value, negated=False, in_event=True)
        case ast.BinOp(op=ast.Add() | ast.Sub()) if not in_event:
            return  # Probabilities that are added or taken away make up some other event.
        case ast.BoolOp(ast.Or(), events) if len({source(e).split()[0] for e in events}) == 1:
            return  # So do the alternatives for one variable.
        case _:
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.expr):
                    yield from _bounds(sample, child, negated=negated, in_event=in_event)


def _is_continuous(sample: Sample, quantity: ast.expr) -> bool:
    model, names = sample.case.model, set(names_in(quantity))
    if names.isdisjoint(model.variables):
        names = set(model.variables)  # The item of a loop may be any of them.
    for line in reversed(model.lines):
        if names.intersection(line.names):
            if line.expression.calls & _CONTINUOUS:
                return True
            if line.expression.calls.isdisjoint(_DRAWN_COUNTS):
                names |= line.expression.names
    return False


def _is_about(sample: Sample, mention: _Mention, bound: _Bound) -> bool:
    if not mention.name:
        return isinstance(bound.limit, ast.Constant) and bound.limit.value == mention.limit
    nearby = [] if _is_continuous(sample, bound.quantity) else [" + 1", " - 1"]
    return any(source(bound.limit) == mention.name + shift for shift in ["", *nearby])


def _agrees(sample: Sample, mention: _Mention, bound: _Bound) -> bool:
    limit = sample.known(bound.limit)
    is_count = is_whole(limit) and not _is_continuous(sample, bound.quantity)

    def inclusive(relation: Relation, end: Value) -> tuple[Relation, Value]:
        if relation is ast.Gt:
            return ast.GtE, end + is_count
        return (ast.LtE, end - is_count) if relation is ast.Lt else (relation, end)

    readings = [mention.relation, *([] if mention.is_the_event else [OPPOSITE[mention.relation]])]
    return inclusive(bound.relation, limit) in [inclusive(own, mention.limit) for own in readings]
