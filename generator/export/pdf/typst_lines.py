"""Where a long formula breaks into lines. Sizes are in ems."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

Role: TypeAlias = Literal["", "relation", "operator", "tight", "comma", "gap", "open", "close"]

_BREAK_AFTER = {"gap": 0, "comma": 3}
_BREAK_BEFORE = {"relation": 1, "operator": 2, "tight": 3}
_SPACING = {"relation": "#h(0.278em)", "operator": "#h(0.222em)"}
_NO_JOINT = 999
_INDENT = 2
_WIDEST_INSIDE = 35.0


class Atom(NamedTuple):
    """A piece of Typst maths that no line breaks, with generous estimates of its size."""

    code: str
    width: float
    height: float = 1.2
    role: Role = ""


def joined(parts: Iterable[Atom]) -> Atom:
    code, width, height = "", 0.0, 1.2
    for part in parts:
        code += part.code
        width += part.width
        if part.height > height:
            height = part.height
    return Atom(code or '""', width, height)


def runs(parts: Iterable[Atom], roles: tuple[str, ...]) -> Iterator[list[Atom]]:
    """Split after each atom that has one of the roles."""
    run: list[Atom] = []
    for atom in parts:
        run.append(atom)
        if atom.role in roles:
            yield run
            run = []
    if run:
        yield run


def unbroken_width(parts: Sequence[Atom]) -> float:
    stretches = runs(parts, ("relation", "operator", "comma", "gap"))
    return max((sum(atom.width for atom in run) for run in stretches), default=0.0)


def glued(parts: Sequence[Atom]) -> Iterator[Atom]:
    """Take away the places inside brackets where a line of text could break."""
    for atom, depth in zip(parts, _depths(parts), strict=True):
        if depth and atom.role in _SPACING:
            gap = _SPACING[atom.role]
            atom = atom._replace(code=f'{gap}class("normal",{atom.code}){gap}')
        yield atom._replace(role="") if depth else atom


def folded(parts: Sequence[Atom]) -> Atom:
    """What goes inside a fraction, a root or brackets: stacked in lines, if it is too long."""
    whole = joined(parts)
    if whole.width <= _WIDEST_INSIDE:
        return whole
    costs = _costs(parts)
    split = _lines(parts, costs, _WIDEST_INSIDE)
    if len(split) == 1 or any(costs[i] >= _NO_JOINT for i in accumulate(map(len, split[:-1]))):
        return whole
    lines = [_continued(line) for line in split]
    rows = ",".join(f"inline({line.code})" for line in lines)
    width, height = max(line.width for line in lines), sum(line.height + 0.4 for line in lines)
    return Atom(f"vec(delim:#none,gap:#0.4em,{rows})", width, height)


def aligned(parts: Sequence[Atom], room: float) -> list[Atom]:
    """The lines of a displayed equation, lined up on its first '=' where there is room for that."""
    costs = _costs(parts)
    opening, *others = _lines(parts, costs, room)
    rest = [_continued(line) for line in others]
    sign = costs.index(1) if 1 in costs[: len(opening)] and 0 not in costs else 0
    head, first = joined(parts[:sign]), joined(opening)
    if sign and all(head.width + line.width <= room for line in rest):
        code, indent = f"{head.code}&{joined(opening[sign:]).code}", "&"
    else:
        code, indent = f"&{first.code}", f"&#h({_INDENT}em)"
    return [first._replace(code=code), *(line._replace(code=indent + line.code) for line in rest)]


def _continued(line: Sequence[Atom]) -> Atom:
    """With nothing before it, a leading '+' or '−' would be set as a sign."""
    return joined([Atom('""', 0), *line] if line[0].role == "operator" else line)


def _depths(parts: Iterable[Atom]) -> Iterator[int]:
    """How many brackets are open before each atom."""
    depth = 0
    for atom in parts:
        yield depth
        depth = max(0, depth + (atom.role == "open") - (atom.role == "close"))


def _costs(parts: Sequence[Atom]) -> list[int]:
    """How bad a break before each atom would be."""
    costs = []
    for before, atom, depth in zip([Atom("", 0), *parts], parts, _depths(parts), strict=False):
        between = 3 if (before.role, atom.role) == ("close", "open") else _NO_JOINT
        cost = min(_BREAK_AFTER.get(before.role, between), _BREAK_BEFORE.get(atom.role, between))
        costs.append(cost + 4 * depth)
    return costs


def _lines(parts: Sequence[Atom], costs: list[int], room: float) -> list[Sequence[Atom]]:
    lines: list[Sequence[Atom]] = []
    start = 0
    while start < len(parts):
        end, width = start + 1, parts[start].width + _INDENT * bool(lines)
        # A sign is not left alone on a line because what follows it is too wide anyway.
        if parts[start].role in _BREAK_BEFORE and end < len(parts):
            end, width = end + 1, width + parts[end].width
        least = end
        while end < len(parts) and (width := width + parts[end].width) <= room:
            end += 1
        if end < len(parts):
            end = min(range(end, least - 1 + (end - least) // 4, -1), key=costs.__getitem__)
        lines.append(parts[start:end])
        start = end
    return lines
