"""Small templates for the tests of marking."""

from fractions import Fraction

import yaml

import generator


def part(ask="P(A)", answer="chance", wrong=(), **more):
    mistakes = [{"value": value, "why": f"Slip {at}."} for at, value in enumerate(wrong)]
    return {"prompt": "Find it.", "ask": ask, "answer": answer, "mistakes": mistakes, **more}


def template(*parts, params, model=None, steps=None, **more):
    printed = ", ".join(rf"\var{{{name}}}" for name in params)
    keys = {
        "title": "A test",
        "params": params,
        "model": model or {"A": "bernoulli(p)"},
        "steps": steps or {"chance": "p"},
        "question": f"Given {printed}.",
        "parts": list(parts),
        "solution": "Done.",
    }
    return yaml.safe_dump(keys | more, sort_keys=False, width=1000)


def set_from(folder, versions=1, **options):
    return generator.generate(
        templates="mine/it", libraries=folder, versions=versions, seed=1, **options
    )


def accepts(made, value):
    low, high = map(Fraction, made.accept)
    return low <= Fraction(value) <= high
