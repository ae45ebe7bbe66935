"""LaTeX to Typst maths, by walking its MathML.

Every leaf becomes an escape, a number or a string literal, so a formula cannot hold Typst code.
Atoms are joined without spaces, which Typst would sometimes print.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from generator.base.errors import TemplateError, shorten
from generator.export.pdf.typst_lines import Atom, Role, folded, joined
from generator.export.pdf.typst_literal import literal, text_width
from generator.text.latex.mathml import LARGE, OPERATORS, RELATIONS, ems, to_mathml


class _Unprintable(Exception):
    pass


_DEEPEST = 48
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\u2061\u2062\u2063\u2064\ufe00\ufe01"))
_OPENING, _CLOSING = frozenset("([{⟨⌊⌈"), frozenset(")]}⟩⌋⌉")
_FENCES = _OPENING | _CLOSING | frozenset("|‖\u2063")
_UNSPACED = ("", ".", "…", "⋯")
_OVER = {"\u0332": "overline", "‾": "overline", "⏞": "overbrace", "⎴": "overbracket"}
_UNDER = {"\u0332": "underline", "⏟": "underbrace", "⎵": "underbracket"}
_COMBINING = "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6"
_ACCENTS = dict(zip("ˆ¯˜˙¨ˇ˘´`˚→←", _COMBINING, strict=True))
_TEXT_STYLES = {"b": "bold", "i": "italic", "code": "mono"}


@lru_cache(maxsize=4096)
def atoms(latex: str, display: bool = False) -> tuple[Atom, ...]:
    """A formula's outermost pieces, between which a line might break."""
    try:
        root = fromstring(to_mathml(latex, display))
        if display and len(root) == 1 and _is_aligned(root[0]):
            rows, width, height = _grid(root[0], 0)
            code = " \\ ".join("&".join(cell.code for cell in row) for row in rows)
            return (Atom(code, width, height),)
        return tuple(_row(root, 0))
    except (_Unprintable, ParseError) as error:
        message = f"The formula ${shorten(latex, 120)}$ cannot be printed: {error}"
        raise TemplateError(message) from None


def _walk(node: Element, depth: int) -> list[Atom]:
    if depth > _DEEPEST:
        raise _Unprintable("it is nested too deeply")
    depth, text = depth + 1, node.text or ""
    match node.tag:
        case "mi":
            return [_name(text, node.get("mathvariant") == "normal")]
        case "mn":
            return [Atom(text if _NUMBER.fullmatch(text) else literal(text), text_width(text))]
        case "mo":
            return _operator(node)
        case "mrow":
            return _group(node, depth)
        case "mtext":
            return [_text(node)]
        case "mspace" | "mprescripts":
            return _gap(ems(node.get("width") or node.get("style")))
        case "mfrac":
            form = "vec(delim:#none,{},{})" if node.get("linethickness") == "0" else "frac({},{})"
            return [_styled(node, _stacked(form, node, depth, 0.3))]
        case "msqrt" | "mroot":
            return [_root(node, depth)]
        case "msub" | "msup" | "msubsup":
            return [_scripts(node, depth)]
        case "mmultiscripts":
            return [_prescripts(node, depth)]
        case "munder" | "mover" | "munderover":
            return [_limits(node, depth)]
        case "menclose" | "mphantom":
            return [_wrapped(node, depth)]
        case "mpadded":
            gap = _gap(ems(node.get("style")))
            return [joined([*gap, *_row(node, depth), *gap])]
        case "mtable":
            return [_table(node, depth)]
    raise _Unprintable(f"the MathML element <{node.tag}> is not supported")


def _row(nodes: Iterable[Element], depth: int) -> list[Atom]:
    return [atom for node in nodes for atom in _walk(node, depth)]


def _arguments(node: Element, depth: int) -> list[Atom]:
    return [folded(_walk(child, depth)) for child in node]


def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(character):x}}}" for character in text)


@lru_cache(maxsize=1024)
def _name(text: str, upright: bool) -> Atom:
    text = text.translate(_INVISIBLE)
    if len(text) != 1:
        return Atom(literal(text), 1.1 * text_width(text))
    code = _escaped(text)
    return Atom(f"upright({code})" if upright else code, text_width(text) + 0.1)


def _text(node: Element) -> Atom:
    text = "".join(node.itertext())
    code = literal(text)
    for tag, style in _TEXT_STYLES.items():
        if node.find(f".//{tag}") is not None:
            code = f"{style}({code})"
    return Atom(code, 1.2 * text_width(text))


def _gap(width: float) -> list[Atom]:
    gap = Atom(f"#h({width:.3f}em)", max(width, 0), role="gap" if width >= 1 else "")
    return [gap] if width else []


def _operator(node: Element) -> list[Atom]:
    text = (node.text or "").translate(_INVISIBLE)
    left, right = node.get("lspace"), node.get("rspace")
    if text in _UNSPACED or text[0].isalpha():
        name = [_name(text, text.isalpha())] if text else []
        return [*_gap(ems(left)), *name, *_gap(ems(right))]
    return [_symbol(text, right == "0" and (left == "0" or text == ","), node.get("minsize"))]


@lru_cache(maxsize=1024)
def _symbol(text: str, tight: bool, size: str | None) -> Atom:
    """Typst spaces symbols as TeX does, so only the exceptions need saying."""
    code = _escaped(text)
    if size:
        return Atom(f"stretch({code},size:#{ems(size):.3f}em)", 1.0, ems(size))
    if text in _FENCES:
        role: Role = "open" if text in _OPENING else "close" if text in _CLOSING else ""
        return Atom(code, 0.45, role=role)
    if text in LARGE:
        return Atom(code, 1.8, 2.4)
    if tight:
        role = "tight" if text in "+×⋅" else ""
        return Atom(f'class("normal",{code})', text_width(text) + 0.2, role=role)
    if text in ",;":
        return Atom(code, 0.5, role="comma")
    if text in RELATIONS:
        return Atom(code, {"∣": 0.9, "⟹": 2.1, "⟺": 2.2}.get(text, 1.45), role="relation")
    if text in OPERATORS:
        return Atom(code, 1.25, role="operator")
    return Atom(code, 2.0 * len(text))


def _is_fence(node: Element) -> bool:
    plain = node.get("stretchy") == "false" or node.get("minsize")
    return node.tag == "mo" and node.text in _FENCES and not plain


def _styled(node: Element, atom: Atom) -> Atom:
    style = {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    style = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""), style)
    return atom._replace(code=f"{style}({atom.code})") if style else atom


def _group(node: Element, depth: int) -> list[Atom]:
    if len(node) < 2 or not (_is_fence(node[0]) and _is_fence(node[-1])):
        return [_styled(node, atom) if node.attrib else atom for atom in _row(node, depth)]
    if len(node) == 3 and node[0].text == "(" and node[1].get("linethickness") == "0":
        return [_styled(node[1], _stacked("binom({},{})", node[1], depth, 1.6))]
    parts = []
    for child in node[1:-1]:
        walked = _walk(child, depth)
        if child.tag == "mo" and child.get("stretchy") == "true" and _is_fence(child):
            walked = [Atom(f"mid({joined(walked).code})", 1.2)]
        parts += walked
    inner = joined([*_walk(node[0], depth), folded(parts), *_walk(node[-1], depth)])
    return [Atom(f"lr({inner.code})", inner.width + 0.8, inner.height + 0.2)]


def _stacked(pattern: str, node: Element, depth: int, margin: float) -> Atom:
    top, bottom = _arguments(node, depth)
    code = pattern.format(top.code, bottom.code)
    return Atom(code, max(top.width, bottom.width) + margin, top.height + bottom.height + 0.2)


def _root(node: Element, depth: int) -> Atom:
    if node.tag == "msqrt":
        inner = folded(_row(node, depth))
        return Atom(f"sqrt({inner.code})", inner.width + 1.1, inner.height + 0.4)
    inner, index = _arguments(node, depth)
    whole = joined([inner, index])
    return Atom(f"root({index.code},{inner.code})", whole.width + 1.1, whole.height + 0.8)


def _attached(base: Atom, places: Iterable[str], scripts: list[Atom]) -> Atom:
    named = "".join(f",{place}:{part.code}" for place, part in zip(places, scripts, strict=False))
    width = base.width + 0.85 * max((part.width for part in scripts), default=0) + 0.1
    height = base.height + sum(part.height - 0.7 for part in scripts)
    return Atom(f"attach({base.code}{named})", width, height)


def _scripts(node: Element, depth: int) -> Atom:
    base, *scripts = _arguments(node, depth)
    places = {"msub": ["br"], "msup": ["tr"], "msubsup": ["br", "tr"]}[node.tag]
    closes = node[0].text in _CLOSING
    return _attached(base, places, scripts)._replace(role="close" if closes else "")


def _prescripts(node: Element, depth: int) -> Atom:
    base, *scripts = _arguments(node, depth)
    split = next((i for i, child in enumerate(node[1:]) if child.tag == "mprescripts"), len(node))
    after = _attached(base, ["br", "tr"], scripts[:split])
    return _attached(after, ["bl", "tl"], scripts[split + 1 :])


def _limits(node: Element, depth: int) -> Atom:
    base, *scripts = _arguments(node, depth)
    mark = (node[1].text or "") if node[1].tag == "mo" and len(node) == 2 else ""
    if line := (_OVER if node.tag == "mover" else _UNDER).get(mark):
        return Atom(f"{line}({base.code})", base.width + 0.2, base.height + 0.6)
    if len(mark) == 1 and "true" in (node.get("accent"), node.get("accentunder")):
        code = f"accent({base.code},{literal(_ACCENTS.get(mark, mark))})"
        return Atom(code, base.width + 0.1, base.height + 0.3)
    if node[0].text in ("→", "←") and node[1].find("mspace") is not None:
        # An arrow that grows to fit its label, which comes propped open by a spacer.
        base = base._replace(code=f"stretch({base.code})")
        scripts = [joined(_walk(child[0] if len(child) else child, depth)) for child in node[1:]]
    if node[0].text not in LARGE or node[0].get("movablelimits") or node[0].text in "∫∬∭∮":
        base = base._replace(code=f"limits({base.code})")
    places = {"munder": "b", "mover": "t", "munderover": "bt"}[node.tag]
    atom = _attached(base, places, scripts)
    role = "relation" if node[0].text in RELATIONS else atom.role
    return atom._replace(height=atom.height + 0.6 * len(scripts), role=role)


def _wrapped(node: Element, depth: int) -> Atom:
    inner = joined(_row(node, depth))
    notation = node.get("notation", "")
    if node.tag == "mphantom":
        code = f"phantom({inner.code})"
    elif notation == "box":
        code = f"boxed({inner.code})"
    elif "diagonalstrike" in notation:
        code = f"cancel({inner.code})"
    else:
        raise _Unprintable(f"the enclosure '{notation}' is not supported")
    return Atom(code, inner.width + 0.8, inner.height + 0.8)


def _cells(table: Element) -> list[list[Element]]:
    """Rows of cells, without the margins that hold equation numbers."""
    return [[cell for cell in row if "width: 50%" not in cell.get("style", "")] for row in table]


def _is_aligned(node: Element) -> bool:
    return node.tag == "mtable" and node.get("displaystyle") == "true"


def _grid(table: Element, depth: int) -> tuple[list[list[Atom]], float, float]:
    rows = [[joined(_row(cell, depth)) for cell in row] for row in _cells(table)]
    count = max(map(len, rows), default=0) or 1
    rows = [row + [joined([])] * (count - len(row)) for row in rows or [[]]]
    width = sum(max(cell.width for cell in column) + 1 for column in zip(*rows, strict=True))
    return rows, width, sum(max(cell.height for cell in row) + 0.7 for row in rows)


def _table(node: Element, depth: int) -> Atom:
    rows, width, height = _grid(node, depth)
    if _is_aligned(node):
        body = ";".join("&".join(f"display({cell.code})" for cell in row) for row in rows)
        return Atom(f"mat(delim:#none,row-gap:#0.6em,{body})", width, height)
    styles = [[cell.get("style", "") for cell in row] for row in _cells(node) or [[]]]
    patterns = ["inline({})"] * len(rows[0])
    fullest = max(styles, key=len)
    for index, style in enumerate(fullest):
        if "text-align" in style:
            patterns[index] = "&inline({})" if "text-align: left" in style else "inline({})&"
    body = ";".join(",".join(map(str.format, patterns, (c.code for c in row))) for row in rows)
    across = "".join(f"{i}," for i, row in enumerate(styles) if row and "border-top" in row[0])
    down = "".join(f"{i}," for i, style in enumerate(styles[0], 1) if "border-right" in style)
    rules = f"augment:#(hline:({across}),vline:({down}))," if across or down else ""
    return Atom(f"mat(delim:#none,column-gap:#1em,row-gap:#0.35em,{rules}{body})", width, height)
