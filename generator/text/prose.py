"""An author's text, compiled once and then filled in with each variant's values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TypeAlias

from jinja2 import nodes

from generator.base.errors import OddsmithError, Place, TemplateError
from generator.language import limits
from generator.language.expression import Expression, Scope, bind, target_names
from generator.language.functions import as_list
from generator.text import jinja_syntax, markup_scan
from generator.text.latex.approximation import ROUNDED, ROUNDED_WORKING, mark_rounding
from generator.text.latex.mathml import to_mathml
from generator.text.markup_scan import VALUE
from generator.text.page import PAGE, Page
from generator.text.vocabulary import TEXT_FUNCTIONS

_BLOCK = "\ue002"
_MARKS = re.compile(rf"(?P<value>[{VALUE}{_BLOCK}])|(?P<bar>\\?\|)|(?P<percent>%)|\\.")
_HEDGED = re.compile(r"(about|roughly|approximately|nearly|around|≈)[\s*]*$", re.IGNORECASE)
_AFTER_OPERATOR = re.compile(r"(?:[\w})]\s*[-+]|" + VALUE + r"\s*[-+]|\\times|\\cdot|\\pm|-)\s*$")
_AS_ARGUMENT = re.compile(r"(?:[\^_]\s*|\\[A-Za-z]+|\\(?:sqrt|bar|hat)\s+)$")


class Output:
    """The text so far, and where its open formula starts."""

    def __init__(self) -> None:
        self.chunks: list[str] = []
        self.formula_start = 0
        self.size = 0


Piece: TypeAlias = str | Callable[[Scope, Output], str | None]
"""Text, or a function that returns some or changes what has been written."""


def _open_formula(scope: Scope, out: Output) -> None:
    out.formula_start = len(out.chunks)


def _close_formula(delimiter: str, hedged: bool, scope: Scope, out: Output) -> None:
    latex = "".join(out.chunks[out.formula_start :])
    if ROUNDED in latex or ROUNDED_WORKING in latex:
        latex = mark_rounding(latex, hedged=hedged)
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


def _joined(pieces: list[Piece]) -> list[Piece]:
    """The same pieces with neighbouring text joined, so that filling them takes fewer turns."""
    result: list[Piece] = []
    for is_text, group in groupby(filter(None, pieces), lambda piece: isinstance(piece, str)):
        run = list(group)
        result += ["".join(map(str, run))] if is_text else run
    return result


def _value_in_prose(value: Expression, hedged: bool, scope: Scope, out: Output) -> str:
    page: Page = scope[PAGE]
    page.in_math = False
    found = scope[value.name] if value.name in scope else value.evaluate(scope)
    if type(found) is str and "$" not in found:
        return found
    text, is_math, rounded = page.show(found)
    return f"${text}$" if is_math else "about " + text if rounded and not hedged else text


def _value_in_math(value: Expression, before: str, after: str) -> Piece:
    """Brackets keep `x^\\var{n}` and `\\var{x}^2` right for every value."""
    is_base = after.lstrip().startswith(("^", "!"))
    follows_operator = bool(_AFTER_OPERATOR.search(before))
    is_argument = bool(_AS_ARGUMENT.search(before))

    def write(scope: Scope, out: Output) -> str:
        page: Page = scope[PAGE]
        page.in_math = True
        text, _, rounded = page.show(value.evaluate(scope))
        if (is_base or follows_operator) and text.startswith("-") and "=" not in text:
            text = rf"\left({text}\right)" if "frac" in text else f"({text})"
        elif is_base and text.startswith(r"\frac"):
            text = rf"\left({text}\right)"
        if rounded:
            text = (
                ROUNDED_WORKING if value.calls & {"| work", "| rule"} and " " in text else ROUNDED
            ) + text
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


def _outline(body: Sequence[nodes.Node]) -> Iterator[str]:
    """The text with a one-character stand-in for each value and each edge of a block."""
    for node in body:
        if isinstance(node, nodes.Output):
            for child in node.nodes:
                is_literal = isinstance(child, nodes.TemplateData)
                yield re.sub(f"[{VALUE}{_BLOCK}]", "", child.data) if is_literal else VALUE  # type: ignore[attr-defined]
        else:
            for _, branch in _branches(node):
                yield _BLOCK
                yield from _outline(branch)
            yield _BLOCK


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
        self._filled: dict[tuple[object, ...], str] = {}
        try:
            body = jinja_syntax.parse(source, place)
            self._outline = "".join(_outline(body))
            self._stretches = self._scan()
            self._pieces = self._compile(body, [], 0)
        except RecursionError:
            raise limits.LimitError("This text is nested too deeply.", place) from None
        except OddsmithError as error:
            error.place = error.place or place
            raise

    def fill(self, page: Page) -> str:
        """A text that prints nothing but a story's words is filled once for each story."""
        words = None if self.calls else tuple([page.scope.get(name) for name in self.uses])
        if words is None or not all(type(word) is str for word in words):
            return self._fill(page)
        if words not in self._filled:
            self._filled[words] = self._fill(page)
        return self._filled[words]

    def _fill(self, page: Page) -> str:
        out = Output()
        try:
            _run(self._pieces, page.scope, out)
        except OddsmithError as error:
            error.place = error.place or self.place
            raise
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
                        lead, write = next(self._stretches)
                        pieces += [*lead, self._value(self._expression(child, bound), write)]
                continue
            pieces += next(self._stretches)[0]
            names = []
            if isinstance(node, nodes.For):
                names = [*target_names(jinja_syntax.translate(node.target))]
            inner = [*bound, *names, *(jinja_syntax.LOOP_NAMES if names else ())]
            branches = [
                (
                    self._expression(test, bound) if test else None,
                    self._compile(branch, inner, depth + 1),
                )
                for test, branch in _branches(node)
            ]
            test, body_pieces = branches[0]
            repeat = partial(_loop, names, test, body_pieces) if test and names else None
            pieces.append(repeat or partial(_choose, branches))
        return _joined(pieces + next(self._stretches)[0])

    def _value(self, expression: Expression, write: Callable[[Expression], Piece]) -> Piece:
        return write(expression)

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

    def _scan(self) -> Iterator[tuple[list[Piece], Callable[[Expression], Piece]]]:
        """For each stand-in and for the end: the pieces before it, and how to write a value."""
        text, pieces, position = self._outline, list[Piece](), 0
        for start, end, width in [*markup_scan.formulas(text), (len(text), len(text), 0)]:
            self._refuse_slips(position, start, in_math=False)
            for match in re.finditer(
                f"[{VALUE}{_BLOCK}]|[^{VALUE}{_BLOCK}]+", text[position:start]
            ):
                if match[0] not in (VALUE, _BLOCK):
                    pieces.append(re.sub(r"(?<!\\)\$", r"\\$", match[0]))
                    continue
                at = position + match.start()
                hedged = bool(_HEDGED.search(text[max(0, at - 20) : at]))
                yield pieces, lambda value, hedged=hedged: partial(_value_in_prose, value, hedged)  # type: ignore[misc]
                pieces = []
            formula = list(self._formula(start + width, end - width)) if width else []
            if formula and not any(isinstance(piece, tuple) for piece in formula):
                pieces.append(_delimited("".join(map(str, formula)), "$" * width))
            elif formula:
                pieces.append(_open_formula)
                for piece in formula:
                    if isinstance(piece, tuple):
                        yield pieces, partial(_value_in_math, before=piece[0], after=piece[1])
                        pieces = []
                    else:
                        pieces.append(piece)
                hedged = bool(_HEDGED.search(text[max(0, start - 20) : start]))
                pieces.append(partial(_close_formula, "$" * width, hedged))
            position = end
        yield pieces, str

    def _formula(self, start: int, end: int) -> Iterator[Piece | tuple[str, str]]:
        """A formula's pieces, with (text before, text after) at each stand-in."""
        self._refuse_slips(start, end, in_math=True)
        latex, position = self._outline[start:end], 0
        in_table = self._outline[self._outline.rfind("\n", 0, start) + 1 :].lstrip(_BLOCK)[0] == "|"
        if _BLOCK not in latex:
            try:
                to_mathml(re.sub(r"(?<!\\)%", r"\\%", latex).replace(VALUE, "{…}"))
            except TemplateError as error:
                error.place = self._place_of(start)
                raise
        for mark in _MARKS.finditer(latex):
            kind = mark.lastgroup
            if kind == "value":
                replacement: Piece | tuple[str, str] = (
                    latex[max(0, mark.start() - 30) : mark.start()],
                    latex[mark.end() : mark.end() + 5],
                )
            elif kind == "percent":
                replacement = r"\%"
            elif kind == "bar" and in_table:
                replacement = r"\vert " if mark[0] == "|" else r"\Vert "
            else:
                continue
            yield latex[position : mark.start()]
            yield replacement
            position = mark.end()
        yield latex[position:]

    def _refuse_slips(self, start: int, end: int, *, in_math: bool) -> None:
        if found := markup_scan.slip(self._outline[start:end], in_math):
            offset, message, fix = found
            raise TemplateError(message, self._place_of(start + offset), fix)

    def _place_of(self, position: int) -> Place:
        """The source line of a position in the outline, from which Jinja trimmed some lines."""
        line = self._outline.count("\n", 0, position) + 1
        snippet = re.match(f"[^{VALUE}{_BLOCK}\n]*", self._outline[position:])
        later = self.source.split("\n")[line - 1 :]
        found = (at for at, text in enumerate(later) if snippet and snippet[0] in text)
        return jinja_syntax.place_in(self.source, self.place, line + next(found, 0))
