"""What each name in a template is, and which parts of the template may see it."""

import keyword
import unicodedata
from collections.abc import Iterable, Mapping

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
            params = [((name,), story.params.get(name, own)) for name, own in case.params.items()]
            self._check_sequence(params, self.of(), "A param sees only the params above it.")
        lines = [(line.names, line.expression) for line in case.model.lines]
        rule = "The model sees only params and the variables above."
        self._check_sequence(lines, self.of("param"), rule)
        steps = [((name,), step) for name, step in case.steps.items()]
        self._check_sequence(
            steps, self.of("param"), "A step sees only params and the steps above."
        )
        yields = [((name,), value) for name, value in case.yields.items()]
        visible = self.of("param", "variable of the model")
        self._check_sequence(yields, visible, "A yield sees params and the model, not steps.")
        for _, value in yields:
            if value.calls.isdisjoint(QUERIES):
                raise TemplateError("A yield with no query is unchecked arithmetic.", value.place)

    def _check_sequence(
        self, lines: Iterable[tuple[tuple[str, ...], Expression]], visible: set[str], rule: str
    ) -> None:
        for names, expression in lines:
            self.check_expression(expression, visible, rule)
            visible.update(names)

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
            if name in self.kinds and name not in visible:
                message = f"`{name}` is a {self.kinds[name]} that cannot be used here."
                raise TemplateError(message, place, rule)
            if name not in visible:
                raise TemplateError(
                    f"Unknown name `{name}`.", place, suggest(name, sorted(visible))
                )
