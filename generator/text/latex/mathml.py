"""LaTeX to MathML, which is also how a formula is found to be well formed."""

import re
from functools import lru_cache
from html import unescape

from math_core import LatexError, LatexToMathML

from generator.base.errors import TemplateError, shorten

RELATIONS = frozenset("=≈≠<>≤≥∼≃≡∝⇒⇔⟹⟺→∈∉⊂⊆∣⟂⫫≔:")
OPERATORS = frozenset("+−±∓×⋅÷∩∪∧∨∖")
LARGE = frozenset("∑∏∐⋃⋂⋁⋀⨁⨂∫∬∭∮")

_CONVERTER = LatexToMathML(fancy_error=False, macros={"dots": "…", "ldots": "…"})
_DEFINITION = re.compile(r"\\(?:[egx]?def|let|(?:re)?new\w+|provide\w+|Declare\w+)(?![A-Za-z])")
_LENGTH = re.compile(r"(-?[0-9.]+)r?em")
_HTML_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)\w+;")


@lru_cache(maxsize=4096)
def to_mathml(latex: str, display: bool = False) -> str:
    if definition := _DEFINITION.search(latex):
        # On a card, a definition would reach other formulas after they were checked.
        raise TemplateError(f"A formula cannot define commands, as {definition[0]} does.")
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        cause = str(error).lstrip("0123456789: ")
        message = f"The formula ${shorten(latex, 120)}$ is not valid LaTeX: {cause}"
        raise TemplateError(message) from None
    # math-core writes some characters as HTML entities, which XML does not know.
    return _HTML_ENTITY.sub(lambda entity: unescape(entity[0]), mathml)


def ems(length: str | None) -> float:
    """A length in an attribute, kept within what a page can hold."""
    match = _LENGTH.search(length or "")
    return max(-1.0, min(20.0, float(match[1]))) if match else 0.0
