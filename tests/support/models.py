"""Asks the solver directly, without a template."""

from generator.language import limits
from generator.language.expression import Expression
from generator.solver.model import MODEL_FUNCTIONS, Model
from generator.solver.queries import ASK_FUNCTIONS
from generator.solver.solver import Solver


@limits.budget()
def solve(model, ask, **params):
    """`model` is `name: expression` lines, separated by semicolons."""
    lines = [line.split(":", 1) for line in model.split(";")]
    compiled = Model(
        (tuple(name.strip() for name in names.split(",")), Expression(text, MODEL_FUNCTIONS))
        for names, text in lines
    )
    solver = Solver(compiled, params)
    value, _ = solver.answer(Expression(ask, ASK_FUNCTIONS))
    solver.validate()
    return value
