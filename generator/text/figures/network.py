"""The model's graph: a node for each variable, and an arrow to each line that uses it."""

from functools import lru_cache

from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.solver import SOLVER
from generator.solver.graph import arrows
from generator.solver.model import Model
from generator.solver.queries.scopes import variable_names
from generator.text.figures.canvas import MIDDLE, PLAIN, Canvas, polyline, px, tint
from generator.text.figures.graph_layout import RADIUS, Layout, lay_out
from generator.text.figures.lettering import shortened, width
from generator.text.page import PAGE, Page, Printed
from generator.text.wording import listing, say

_MOST_NODES = 10
_HEAD = 7


def network(
    scope: Scope, given: Expression | None = None, mark: Expression | None = None
) -> Printed:
    page: Page = scope[PAGE]
    shaded, marked = (frozenset(variable_names(scope, nodes)) for nodes in (given, mark))
    return page.figure(*_drawn(scope[SOLVER].model, shaded, marked))


def _label(name: str) -> str:
    return name.replace("_", " ").strip() or name


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...], links: tuple[tuple[str, str], ...]) -> Layout:
    if len(names) > _MOST_NODES:
        raise limits.LimitError(f"A network figure has room for {_MOST_NODES} variables at most.")
    widths = [width(shortened(_label(name), 130)) for name in names]
    half_lines = [wide // 2 - 6 if wide > 18 else 0 for wide in widths]
    return lay_out(half_lines, [(names.index(a), names.index(b)) for a, b in links])


@lru_cache(maxsize=1024)
def _drawn(model: Model, shaded: frozenset[str], marked: frozenset[str]) -> tuple[str, str]:
    names, links = tuple(model.variables), tuple(arrows(model))
    layout, canvas = _layout(names, links), Canvas()
    canvas.hold(*layout.box())
    for name, (centre, half_line) in zip(names, layout.nodes, strict=True):
        x, y = int(centre.real), int(centre.imag)
        turn = f"a{RADIUS} {RADIUS} 0 0 0 0 "
        side = f"h{2 * half_line}" if half_line else ""
        outline = f"M{x - half_line} {y - RADIUS}{turn}{2 * RADIUS}{side}{turn}-{2 * RADIUS}z"
        if name in shaded:
            canvas.path(tint(".25"), outline)
        canvas.path('stroke-width="2.4"' if name in marked else PLAIN, outline)
        canvas.text(x, y, shortened(_label(name), 130), MIDDLE)
    for start, pull, tip in layout.curves:
        back = (pull - tip) / abs(pull - tip) * _HEAD
        end = tip + back * 0.8
        bend = "L" if abs(start + tip - 2 * pull) < 0.01 else f"Q{_xy(pull)} "
        canvas.path(PLAIN, f"M{_xy(start)}{bend}{_xy(end)}")
        corners = (tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j))
        canvas.path(
            'fill="currentColor" stroke="none"', polyline((c.real, c.imag) for c in corners)
        )

    routes = listing(say("alt.arrow", parent=_label(a), child=_label(b)) for a, b in links)
    nodes = listing(map(_label, names))
    alt = say("alt.network" if links else "alt.empty_network", nodes=nodes, arrows=routes)
    for key, chosen in (("alt.shaded_nodes", shaded), ("alt.marked_nodes", marked)):
        if chosen:
            alt += " " + say(key, nodes=listing(_label(name) for name in names if name in chosen))
    return canvas.svg(), alt


def _xy(point: complex) -> str:
    return f"{px(point.real)} {px(point.imag)}"
