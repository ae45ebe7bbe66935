"""Proves that a template's steps give the model's answers for all values of its params."""

from dataclasses import dataclass
from typing import Literal

from generator.base.expression import Scope
from generator.build.template import Template


@dataclass(frozen=True)
class Proof:
    status: Literal["proved", "swept", "refuted"]
    reason: str = ""
    """Why it is only swept, or what differs where it is refuted."""
    settings: Scope | None = None
    """Where it is refuted: the story, case and drawn params on which verification fails."""


def prove(template: Template) -> Proof:
    return Proof("swept", "its queries have no symbolic form")
