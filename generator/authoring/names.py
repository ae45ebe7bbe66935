"""What each name in a template is, and which parts of the template may see it."""

import keyword
import unicodedata
from collections.abc import Mapping

from generator.authoring.template import Case, Story
from generator.authoring.yaml_file import Node
from generator.base.errors import Place, TemplateError, suggest
from generator.language.expression import CONSTANTS, Expression
from generator.solver.queries import QUERIES

_RESERVED = frozenset({"story", "case", "loop", "none", *CONSTANTS})


def check_name(name: str, node: Node) -> None:
    # Python would read a look-alike, such as the micro sign, as another letter.
    if not name.isidentifier() or name[0] == "_" or not unicodedata.is_normalized("NFKC", name):
        fix = "Use letters, digits and _, starting with a letter. In { }, quote text with a comma."
        raise TemplateError(f"`{name}` cannot be a name.", node.key_place, fix)
    if keyword.iskeyword(name) or name in _RESERVED:
        raise TemplateError(f"`{name}` is a reserved word.", node.key_place, "Choose another name.")


class Names:
    def __init__(self, stories: tuple[Story, ...]) -> None:
        self.stories = stories
        self.kinds = dict.fromkeys(stories[0].words, "story word")
        """What each name defined so far is."""

    def define(self, name: str, kind: str, node: Node) -> None:
        check_name(name, node)
        if name in self.kinds:
            message = f"`{name}` is already a {self.kinds[name]}."
            raise TemplateError(message, node.key_place, "Choose another name.")
        self.kinds[name] = kind

    def of(self, *kinds: str) -> set[str]:
        return {name for name, kind in self.kinds.items() if kind in (*kinds, "story word")}

    def check_order(self, case: Case) -> None:
        for story in self.stories:
            params = {name: story.params.get(name, own) for name, own in case.params.items()}
            self._in_order(params, self.of(), "A param sees only the params above it.")
        lines = {name: line.expression for name, line in case.model.variables.items()}
        rule = "The model sees only params and the variables above."
        self._in_order(lines, self.of("param"), rule)
        self._in_order(case.steps, self.of("param"), "A step sees only params and the steps above.")
        visible = self.of("param", "variable of the model")
        self._in_order(case.yields, visible, "A yield sees params and the model, not steps.")
        for value in case.yields.values():
            if value.calls.isdisjoint(QUERIES):
                raise TemplateError("A yield with no query is unchecked arithmetic.", value.place)

    def _in_order(self, lines: Mapping[str, Expression], visible: set[str], rule: str) -> None:
        for name, expression in lines.items():
            self.check_expression(expression, visible, rule)
            visible.add(name)

    def check_texts(self, case: Case) -> None:
        visible = self.of("param", "variable of the model")
        for text in (*case.question_texts, *case.symbols.values()):
            self.check_uses(text.uses, visible, "A question prints givens; it cannot see steps.")
        visible |= {*case.verified_steps, *case.yields}
        rule = "It feeds no answer, so nothing checks it. Verify it under `checks` to print it."
        for text in case.solution_texts:
            self.check_uses(text.uses, visible, rule)

    def check_expression(self, expression: Expression, visible: set[str], rule: str) -> None:
        self.check_uses(dict.fromkeys(sorted(expression.names), expression.place), visible, rule)

    def check_uses(self, uses: Mapping[str, Place | None], visible: set[str], rule: str) -> None:
        for name, place in uses.items():
            if name in visible:
                continue
            if name in self.kinds:
                message = f"`{name}` is a {self.kinds[name]} that cannot be used here."
                raise TemplateError(message, place, rule)
            raise TemplateError(f"Unknown name `{name}`.", place, suggest(name, sorted(visible)))
