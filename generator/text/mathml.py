"""LaTeX to MathML, which is also how a formula is found to be well formed."""

from functools import lru_cache

from math_core import LatexError, LatexToMathML

from generator.base.errors import TemplateError, shorten

_CONVERTER = LatexToMathML(fancy_error=False)


@lru_cache(maxsize=4096)
def to_mathml(latex: str, display: bool = False) -> str:
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        message = f"The formula ${shorten(latex, 120)}$ is not valid LaTeX: {error}"
        raise TemplateError(message) from None
