"""The inequalities that a question states of its symbols, as in $0 < c < b$."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from generator.authoring.template import Case
from generator.base.errors import TemplateError
from generator.language.expression import Expression

_REWRITES = (
    (r"\\le(q|qslant)?(?![a-z])|≤", "<="),
    (r"\\ge(q|qslant)?(?![a-z])|≥", ">="),
    (r"\\lt(?![a-z])", "<"),
    (r"\\gt(?![a-z])", ">"),
    (r"\\(cdot|times)(?![a-z])", "*"),
    (r"_\{(\w)\}", r"_\1"),
    (r"\\var\{\s*(\w+)\s*\}", r"`\1`"),
    (r"\\[dt]?frac\s*(\d)(\d)", r"(\1/\2)"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\(left|right|[,;! ])|\s|\.$", ""),
)
_WITHIN = r"([(\[][^,]*,[^,]*[)\]]\s*|[^,]*?)\\(?:in|subset(?:eq)?)\s*([(\[])([^,]*),([^,]*)([)\]])"
_OPERAND = r"`\w+`|\d*\.?\d+|\\infty"


def stated_limits(case: Case) -> list[Expression]:
    """Those made of symbols, numbers and arithmetic. Any other is passed over."""
    names = {_plain(text.source.strip("$")): name for name, text in case.symbols.items()}
    prompts = (part.prompt for part in case.parts if part.in_symbols)
    found = []
    for text in (case.question, *prompts):
        for maths in re.findall(r"\$+([^$]+)\$+", text.source):
            maths = re.sub(_WITHIN, _as_inequality, re.sub(r"\\(left|right)", "", maths))
            for clause in map(_plain, re.split(r"(?<!\\)[,;]|\\q?quad|\\text\{[^}]*\}", maths)):
                if "<" in clause or ">" in clause:
                    with suppress(TemplateError):
                        found.append(Expression(" ".join(_words(clause, names))))
    return [limit for limit in found if not limit.names.isdisjoint(case.symbols)]


def _as_inequality(within: re.Match[str]) -> str:
    """c in (a, b] as a < c <= b; and [c, d] within (a, b) as a < c <= d < b."""
    inner, opening, low, high, closing = within.groups()
    inner = re.sub(r"^\s*[(\[](.*),(.*)[)\]]\s*$", r"\1<=\2", inner)
    return f"{low}{'<' if opening == '(' else '<='}{inner}{'<' if closing == ')' else '<='}{high}"


def _plain(latex: str) -> str:
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex.strip())
    return latex


def _words(clause: str, names: Mapping[str, str]) -> Iterator[str]:
    symbols = map(re.escape, sorted(names, key=len, reverse=True))
    follows_operand = False
    for word in re.findall("|".join((*symbols, _OPERAND, "[<>]=?|.")), clause):
        is_operand = word in names or bool(re.fullmatch(_OPERAND, word))
        if not is_operand and not re.fullmatch(r"[<>]=?|[-+*/^()]", word):
            raise TemplateError("This is about more than the symbols.")
        if follows_operand and (is_operand or word == "("):
            yield "*"
        yield {"^": "**", r"\infty": "inf", **names}.get(word, word.strip("`"))
        follows_operand = is_operand or word == ")"
