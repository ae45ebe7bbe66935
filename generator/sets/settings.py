"""Reads the values that a teacher sets for one question."""

import re
from collections.abc import Mapping

from generator.answers.agreement import written
from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import InputError, TemplateError, suggest
from generator.base.messages import shell_command
from generator.base.numbers import is_whole
from generator.language import limits
from generator.language.expression import Expression, Scope
from generator.language.operations import Value
from generator.sets.variant import Variant


@limits.budget(charged=True)
def read_settings(template: Template, values: Mapping[str, object]) -> Scope:
    """Each value is a number, a list, or text as typed after --set."""
    words = template.stories[0].words
    counts = {"story": len(template.stories), "case": len(template.cases)}
    params = dict.fromkeys(name for case in template.cases for name in case.params)
    known = [*params, *words, *counts]
    chosen: Scope = {}
    for name, value in values.items():
        if name not in known:
            raise InputError(f"{template.id} has no param `{name}`.", fix=suggest(name, known))
        chosen[name] = str(value) if isinstance(words.get(name), str) else _read(name, value)
        if name in counts and not (is_whole(chosen[name]) and 1 <= chosen[name] <= counts[name]):
            raise InputError(f"`{name}` must be a whole number from 1 to {counts[name]}.")
    usual = Variant(template, Stream("kinds")).params
    for name in chosen.keys() & usual.keys():
        if _kind(chosen[name]) != _kind(usual[name]):
            fix = f"For example: --set {shell_command([f'{name}={written(usual[name])}'])}"
            raise InputError(f"`{name}` must be {_kind(usual[name])}.", fix=fix)
    return chosen | {name: int(chosen[name]) for name in counts if name in chosen}


def _kind(value: Value) -> str:
    return (
        "text" if isinstance(value, str) else "a list" if isinstance(value, tuple) else "a number"
    )


def _read(name: str, value: object) -> Value:
    if isinstance(value, list | tuple):
        return tuple(_read(name, item) for item in value)
    text = str(value).strip()
    if re.fullmatch(r"[^\W\d][\w -]*", text) and text.lower() not in ("true", "false", "pi"):
        return text
    try:
        return Expression(text).evaluate({})
    except TemplateError as error:
        raise InputError(f"{name}={text}: {error.message}", fix=error.fix) from None
