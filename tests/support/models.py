"""Asks the solver directly, without a template."""

from generator.language import limits
from generator.language.expression import Expression
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS
from generator.solver.solver import Solver


def model_of(text):
    """From `name: expression` lines, separated by semicolons."""
    lines = [line.split(":", 1) for line in text.split(";")]
    return Model(
        (tuple(name.strip() for name in names.split(",")), Expression(own, MODEL_FUNCTIONS))
        for names, own in lines
    )


@limits.budget()
def solve(model, ask, **params):
    solver = Solver(model_of(model), params)
    value, _ = solver.answer(Expression(ask, ASK_FUNCTIONS))
    solver.validate()
    return value
