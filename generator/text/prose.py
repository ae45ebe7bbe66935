"""An author's text, compiled once and then filled in with each variant's values.

Jinja finds the values and blocks, but a formula may run across them. So formulas are found in the
text's outline, which has a stand-in for each, and the two readings are merged into pieces.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from jinja2 import nodes

from generator.base.errors import OddsmithError, Place, TemplateError
from generator.language import limits
from generator.language.expression import Expression, Scope, bind, target_names
from generator.language.functions import as_list
from generator.text import jinja_syntax, markup_scan
from generator.text.latex import tokens
from generator.text.latex.approximation import Rounded, mark_rounding
from generator.text.latex.mathml import to_mathml
from generator.text.markup_scan import BLOCK, VALUE
from generator.text.page import PAGE, Page
from generator.text.vocabulary import TEXT_FUNCTIONS
from generator.text.wording import say

_RUN = re.compile(f"(?P<stand_in>[{VALUE}{BLOCK}])|[^{VALUE}{BLOCK}]+")
_ESCAPES = {"%": r"\%"}
_ESCAPES_IN_TABLE = _ESCAPES | {"|": r"\vert ", r"\|": r"\Vert "}
_HEDGED = re.compile(rf"({say('value.hedges')}|≈)[\s*]*$", re.IGNORECASE)
_AFTER_OPERATOR = re.compile(r"(?:[\w})]\s*[-+]|" + VALUE + r"\s*[-+]|\\times|\\cdot|\\pm|-)\s*$")
_AS_ARGUMENT = re.compile(r"(?:[\^_]\s*|\\[A-Za-z]+|\\(?:sqrt|bar|hat)\s+)$")


class Output:
    """The text so far, and what is known of its open formula."""

    def __init__(self) -> None:
        self.chunks: list[str] = []
        self.formula_start = 0
        self.size = 0
        self.rounded: dict[int, Rounded] = {}
        """Its rounded values, by how much text comes before each."""


class Slot(NamedTuple):
    """What surrounds a stand-in."""

    before: str = ""
    after: str = ""
    in_math: bool = False


Writer: TypeAlias = Callable[[Scope, Output], str | None]
"""Returns some text, or changes what has been written."""
Piece: TypeAlias = str | Writer


def _open_formula(scope: Scope, out: Output) -> None:
    out.formula_start = len(out.chunks)


def _close_formula(delimiter: str, hedged: bool, scope: Scope, out: Output) -> None:
    latex = "".join(out.chunks[out.formula_start :])
    if out.rounded:
        start = out.size - len(latex)
        rounded = {at - start: out.rounded.pop(at) for at in [*out.rounded] if at >= start}
        latex = mark_rounding(latex, rounded, hedged=hedged)
    out.chunks[out.formula_start :] = [_delimited(latex, delimiter)]


def _delimited(latex: str, delimiter: str) -> str:
    """On one line, and with no space just inside the delimiters, as Markdown needs."""
    return delimiter + " ".join(latex.split()) + delimiter if latex.strip() else ""


def _run(pieces: Sequence[Piece], scope: Scope, out: Output) -> None:
    for piece in pieces:
        text = piece if type(piece) is str else piece(scope, out)  # type: ignore[operator]
        if text:
            out.chunks.append(text)
            out.size += len(text)
            if out.size > limits.TEXT_CHARACTERS:
                raise limits.LimitError(f"A text grows past {limits.TEXT_CHARACTERS:,} characters.")


def _value_in_prose(value: Expression, hedged: bool, scope: Scope, out: Output) -> str:
    page: Page = scope[PAGE]
    page.in_math = False
    found = scope[value.name] if value.name in scope else value.evaluate(scope)
    if type(found) is str and "$" not in found:
        return found
    text, is_math, rounded = page.show(found)
    if is_math:
        return f"${text}$"
    return say("value.about", number=text) if rounded and not hedged else text


def _value_in_math(value: Expression, slot: Slot) -> Writer:
    """Brackets keep `x^\\var{n}` and `\\var{x}^2` right for every value."""
    is_base = slot.after.lstrip().startswith(("^", "!"))
    follows_operator = bool(_AFTER_OPERATOR.search(slot.before))
    is_argument = bool(_AS_ARGUMENT.search(slot.before))

    def write(scope: Scope, out: Output) -> str:
        page: Page = scope[PAGE]
        page.in_math = True
        text, _, rounded = page.show(value.evaluate(scope))
        if (is_base or follows_operator) and text.startswith("-") and "=" not in text:
            text = rf"\left({text}\right)" if "frac" in text else f"({text})"
        elif is_base and text.startswith(r"\frac"):
            text = rf"\left({text}\right)"
        if rounded:
            is_working = value.calls & {"| work", "| rule"} and " " in text
            out.rounded[out.size + is_argument] = "working" if is_working else "value"
        return f"{{{text}}}" if is_argument else text

    return write


def _choose(
    branches: list[tuple[Expression | None, list[Piece]]], scope: Scope, out: Output
) -> None:
    for test, body in branches:
        if test is None or test.evaluate(scope):
            _run(body, scope, out)
            return


def _loop(
    names: list[str], listed: Expression, body: list[Piece], scope: Scope, out: Output
) -> None:
    items, inner = as_list(listed.evaluate(scope)), dict(scope)
    for at, item in enumerate(items):
        limits.spend(10 + len(body))
        bind(names, item, inner)
        states = (at + 1, at, at == 0, at == len(items) - 1)
        inner.update(zip(jinja_syntax.LOOP_NAMES, states, strict=True))
        _run(body, inner, out)


def _escaped(latex: str, escapes: dict[str, str]) -> str:
    return "".join([escapes.get(token, token) for token in tokens.split(latex)])


def _outline(body: Sequence[nodes.Node]) -> Iterator[str]:
    for node in body:
        if isinstance(node, nodes.Output):
            yield from (x.data if isinstance(x, nodes.TemplateData) else VALUE for x in node.nodes)
        else:
            for _, branch in _branches(node):
                yield BLOCK
                yield from _outline(branch)
            yield BLOCK


def _branches(node: nodes.Node) -> list[tuple[nodes.Node | None, list[nodes.Node]]]:
    if isinstance(node, nodes.If):
        return [*((case.test, case.body) for case in (node, *node.elif_)), (None, node.else_)]
    if isinstance(node, nodes.For) and not (node.test or node.else_ or node.recursive):
        return [(node.iter, node.body)]
    raise TemplateError(r"Only \block{if ...} and \block{for ... in ...} are allowed in text.")


class Prose:
    """Markdown with `$LaTeX$`, `\\var{...}` and `\\block{...}`."""

    def __init__(self, source: str, place: Place) -> None:
        self.source = source
        self.place = place
        self.uses: dict[str, Place] = {}
        """Each name that it reads, and where it first does."""
        self.calls: set[str] = set()
        if VALUE in source or BLOCK in source:
            message = "This text holds U+FDD0 or U+FDD1, which are not characters."
            raise TemplateError(message, place, "Delete it. An editor may show it as an empty box.")
        try:
            body = jinja_syntax.parse(source, place)
            self._outline = "".join(_outline(body))
            self._scanned = self._scan()
            self._pieces = self._compile(body, [], 0)
        except RecursionError:
            raise limits.LimitError("This text is nested too deeply.", place) from None
        except OddsmithError as error:
            error.place = error.place or place
            raise

    def fill(self, page: Page) -> str:
        out = Output()
        try:
            _run(self._pieces, page.scope, out)
        except OddsmithError as error:
            error.place = error.place or self.place
            raise
        if out.rounded:
            raise TemplateError("A formula ends inside a block that is left out.", self.place)
        text = "".join(out.chunks).strip()
        return re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text

    def _compile(self, body: Sequence[nodes.Node], bound: list[str], depth: int) -> list[Piece]:
        if depth > 10:
            raise RecursionError
        pieces: list[Piece] = []
        for node in body:
            if isinstance(node, nodes.Output):
                for child in node.nodes:
                    if not isinstance(child, nodes.TemplateData):
                        slot = self._advance(pieces)
                        pieces.append(self._value(self._expression(child, bound), slot))
                continue
            self._advance(pieces)
            if isinstance(node, nodes.For):
                names = target_names(jinja_syntax.translate(node.target))
                inner = [*bound, *names, *jinja_syntax.LOOP_NAMES]
                listed = self._expression(node.iter, bound)
                turn = self._compile(node.body, inner, depth + 1)
                pieces.append(partial(_loop, names, listed, turn))
                continue
            branches = [
                (self._expression(x, bound) if x else None, self._compile(branch, bound, depth + 1))
                for x, branch in _branches(node)
            ]
            pieces.append(partial(_choose, branches))
        self._advance(pieces)
        return pieces

    def _advance(self, pieces: list[Piece]) -> Slot:
        """Add the outline's pieces to these, up to its next stand-in or its end."""
        for found in self._scanned:
            if isinstance(found, Slot):
                return found
            if isinstance(found, str) and pieces and isinstance(pieces[-1], str):
                pieces[-1] += found  # Filling then takes fewer turns.
            else:
                pieces.append(found)
        return Slot()

    def _value(self, expression: Expression, slot: Slot) -> Writer:
        if slot.in_math:
            return _value_in_math(expression, slot)
        return partial(_value_in_prose, expression, bool(_HEDGED.search(slot.before)))

    def _expression(self, node: nodes.Node, bound: list[str]) -> Expression:
        place = jinja_syntax.place_in(self.source, self.place, node.lineno)
        try:
            expression = Expression(jinja_syntax.translate(node), TEXT_FUNCTIONS, place)
        except OddsmithError as error:
            error.place = place
            raise
        for name in sorted(expression.names.difference(bound)):
            self.uses.setdefault(name, place)
        self.calls |= expression.calls
        return expression

    def _scan(self) -> Iterator[Piece | Slot]:
        position = 0
        for start, end, width in markup_scan.formulas(self._outline):
            yield from self._words(position, start)
            yield from self._formula(start + width, end - width, "$" * width)
            position = end
        yield from self._words(position, len(self._outline))

    def _words(self, start: int, end: int) -> Iterator[Piece | Slot]:
        self._refuse_slips(start, end, in_math=False)
        # Escaped whole, because a code span may run across a value.
        escaped = _RUN.finditer(markup_scan.escape_stray_dollars(self._outline[start:end]))
        for run, words in zip(_RUN.finditer(self._outline, start, end), escaped, strict=True):
            yield self._slot(run.start()) if run.lastgroup else words[0]

    def _formula(self, start: int, end: int, delimiter: str) -> Iterator[Piece | Slot]:
        self._refuse_slips(start, end, in_math=True)
        latex = self._outline[start:end]
        line = self._outline[self._outline.rfind("\n", 0, start) + 1 : start]
        escapes = _ESCAPES_IN_TABLE if line.lstrip(BLOCK).startswith("|") else _ESCAPES
        if BLOCK not in latex:
            try:
                to_mathml(_escaped(latex, _ESCAPES).replace(VALUE, "{…}"))
            except TemplateError as error:
                error.place = self._place_of(start)
                raise
            if VALUE not in latex:
                yield _delimited(_escaped(latex, escapes), delimiter)
                return
        yield _open_formula
        for run in _RUN.finditer(self._outline, start, end):
            yield self._slot(run.start(), True) if run.lastgroup else _escaped(run[0], escapes)
        hedged = bool(_HEDGED.search(self._slot(start - len(delimiter)).before))
        yield partial(_close_formula, delimiter, hedged)

    def _slot(self, at: int, in_math: bool = False) -> Slot:
        return Slot(self._outline[max(0, at - 30) : at], self._outline[at + 1 : at + 6], in_math)

    def _refuse_slips(self, start: int, end: int, *, in_math: bool) -> None:
        if found := markup_scan.slip(self._outline[start:end], in_math):
            offset, message, fix = found
            raise TemplateError(message, self._place_of(start + offset), fix)

    def _place_of(self, position: int) -> Place:
        """The source line of a position in the outline, from which Jinja trimmed some lines."""
        line = self._outline.count("\n", 0, position) + 1
        words = re.split(f"[{VALUE}{BLOCK}\n]", self._outline[position:], maxsplit=1)[0]
        return jinja_syntax.place_in(self.source, self.place, line, words)
