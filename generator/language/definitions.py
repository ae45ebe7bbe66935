"""What a template's definitions rest on. They are given by name, in working order."""

import ast
from collections.abc import Iterable, Mapping

from generator.language.expression import Expression
from generator.language.operations import Value


def behind(names: Iterable[str], definitions: Mapping[str, Expression]) -> set[str]:
    """These names, and all that their definitions rest on."""
    found = set(names)
    for name in reversed(list(definitions)):
        if name in found:
            found |= definitions[name].names
    return found


def resting_on(names: Iterable[str], definitions: Mapping[str, Expression]) -> set[str]:
    """These names, and those whose definitions rest on them."""
    found = set(names)
    for name, definition in definitions.items():
        if not found.isdisjoint(definition.names):
            found.add(name)
    return found


def literals(expressions: Iterable[Expression]) -> list[Value]:
    """The numbers and words that are written out in them."""
    nodes = (node for each in expressions for node in ast.walk(each.node))
    return [node.value for node in nodes if isinstance(node, ast.Constant)]
