"""Reads an expression's text, and says what to write where it is not what was meant."""

import ast
import re
import warnings

from generator.base.errors import TemplateError
from generator.base.numbers import Fraction, from_text
from generator.language import limits

_COMMA_FIX = "Write decimals with a point (0.5), and no separator in thousands (1000)."
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_INNERMOST = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ALWAYS_WRONG = (
    (r"\^", "`^` is not a power here.", "Write ** for a power: x**2."),
    (r"%", "`%` is not part of a number.", "Write 0.05 for 5%, and mod(a, b) for a remainder."),
    (r"\d,0\d", "A comma is not part of a number.", _COMMA_FIX),
    (r"\blambda\b", "`lambda` is a reserved word.", "Call it `rate` or `lam`."),
    (r"[×·÷−–≤≥≠]", "Only keyboard symbols work here.", "Write * / - <= >= or !=."),
    (r"\|", "`|` is not used here.", "Write P(A, given=B) for a condition, abs(x) for a size."),
    (r"[&~]|!(?!=)", "That symbol is not used here.", "Write `and`, `not` or factorial(n)."),
    (r"\\|\$", "LaTeX belongs in text, not here.", "Write names and arithmetic plainly: a / b."),
    (r"\.\w+\(|__", "Attributes and methods are not available.", "Write sqrt(x), sum(xs)."),
)
_LIKELY_CAUSES = (
    (r"\d,\d", _COMMA_FIX),
    (r"\d (to|or) \d|\.\.", "To draw a value, write between(3, 6) or one_of(3, 4, 6)."),
    (r"\b\d+\.?\d*\s*(?!(?:if|else|and|or|for|in|e\d)\b)[A-Za-z(]", "Write * to multiply: 2 * x."),
    (r"(?<![=<>!])=(?!=)", "Write == to compare two values."),
    (r"\bif\b(?!.*\belse\b)", "Write a choice as: x if condition else y."),
)


def parse(source: str) -> ast.expr:
    """Parse to a tree whose number constants are exact."""
    text = " ".join(source.split())
    if not text:
        raise TemplateError("An expression is missing.")
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise limits.LimitError(
            f"An expression is longer than {limits.EXPRESSION_CHARACTERS:,} characters."
        )
    bare = _QUOTED.sub("''", text)
    for pattern, message, fix in _ALWAYS_WRONG:
        if re.search(pattern, bare):
            raise TemplateError(message, fix=fix)
    _refuse_mixed_commas(bare)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise TemplateError("This cannot be read as an expression.", fix=hint(bare)) from None
    if isinstance(tree, ast.Tuple):
        fix = hint(bare) or "Put a list in square brackets."
        raise TemplateError("A comma splits this into several values.", fix=fix)
    encoded = text.encode()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            node.value = exact_decimal(encoded[node.col_offset : node.end_col_offset].decode())  # type: ignore[assignment]
    return tree


def called(node: ast.AST) -> str:
    """The function's name, where the node is a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def calls_in(node: ast.AST) -> set[str]:
    return set(filter(None, map(called, ast.walk(node))))


def comparisons_in(node: ast.AST) -> list[ast.Compare]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Compare)]


def exact_decimal(literal: str) -> Fraction:
    if abs(int(literal.lower().partition("e")[2] or 0)) > 300:
        raise limits.LimitError(f"The exponent of {literal} is past the limit of 300.")
    return from_text(literal.replace("_", ""))


def hint(text: str) -> str:
    """The likeliest fix for an expression that failed."""
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "Check that every bracket is closed."
    return next((fix for pattern, fix in _LIKELY_CAUSES if re.search(pattern, text)), "")


def _refuse_mixed_commas(text: str) -> None:
    """one_of(0,5, 0,25) would silently be four values."""
    while groups := _INNERMOST.findall(text):
        if any(re.search(r"\d,\d", group) and re.search(r"\d, [\d-]", group) for group in groups):
            raise TemplateError(
                "It is unclear whether a comma here separates values or decimals.",
                fix=_COMMA_FIX + " Put a space after each comma between values.",
            )
        text = _INNERMOST.sub(" x ", text)
