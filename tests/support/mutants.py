"""Wrong versions of a template's steps and answers.

`python -m tests.support.mutants` prints the count.
"""

import ast
import copy
from collections import Counter
from dataclasses import replace
from itertools import combinations

from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError, UnfitVariant
from generator.base.numbers import fixed
from generator.check.sweep import Failed, Sweep
from generator.language import limits
from generator.language.expression import Expression
from generator.sets.question import make_question
from generator.sets.variant import Variant

WITNESSES = 12
"""Released variants of each case, on which a mutant's answers are compared with the original's."""

SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.Lt: ast.GtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
OTHER_FUNCTIONS = {"min": "max", "max": "min", "sum": "prod", "prod": "sum", "mean": "median"}
OTHER_FUNCTIONS |= {"median": "mean", "all": "any", "any": "all", "ceil": "floor", "sqrt": "abs"}
OTHER_FUNCTIONS |= {"exp": "abs", "log": "abs"}


def rewritten(tree, replacements):
    """A copy of the tree, with other nodes in the place of some."""
    return copy.deepcopy(tree, {id(old): new for old, new in replacements})


def called(tree):
    return {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}


def mutated_trees(tree):
    for node in ast.walk(tree):
        others = []
        if isinstance(node, ast.BinOp) and type(node.op) in SWAPS:
            others.append(("operator", ast.BinOp(node.left, SWAPS[type(node.op)](), node.right)))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div):
            kept = [node.left, node.right] if isinstance(node.op, ast.Mult) else [node.left]
            others += [("factor", side) for side in kept]
        if isinstance(node, ast.BoolOp):
            others.append(("operator", ast.BoolOp(SWAPS[type(node.op)](), node.values)))
        if isinstance(node, ast.Compare):
            ops = [SWAPS[type(node.ops[0])](), *node.ops[1:]]
            others.append(("operator", ast.Compare(node.left, ops, node.comparators)))
        if isinstance(node, ast.Name) and node.id in OTHER_FUNCTIONS and id(node) in called(tree):
            others.append(("function", ast.Name(OTHER_FUNCTIONS[node.id])))
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            others.append(("truth", ast.Constant(not node.value)))
        for kind, other in others:
            yield kind, rewritten(tree, [(node, other)])


def exchanged(tree, first, second):
    other = {first: second, second: first}
    names = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and id(n) not in called(tree)]
    return rewritten(tree, [(n, ast.Name(other[n.id])) for n in names if n.id in other])


def working(case):
    answers = [part.answer for part in case.parts]
    return [*(case.steps[name] for name in case.verified_steps), *answers]


def with_working(case, changes):
    steps = {name: changes.get(own, own) for name, own in case.steps.items()}
    parts = tuple(
        replace(part, answer=changes.get(part.answer, part.answer)) for part in case.parts
    )
    return replace(case, steps=steps, parts=parts, _needs={})


def mutants(case):
    """(kind, case) for each slip: one change to one expression, or two params exchanged."""
    for own in working(case):
        for kind, tree in mutated_trees(own.node):
            yield kind, with_working(case, {own: Expression(tree, place=own.place)})
    used = [name for name in case.params if any(name in own.names for own in working(case))]
    for pair in combinations(used, 2):
        changes = {
            own: Expression(exchanged(own.node, *pair), place=own.place)
            for own in working(case)
            if own.names.intersection(pair)
        }
        yield "params", with_working(case, changes)


@limits.budget(WITNESSES * limits.WORK)
def witnesses(template, number):
    """(params, answers, decimals) of variants that the original releases. No sweep is involved."""
    stream, found = Stream("witnesses", template.id, number), []
    while len(found) < WITNESSES:
        variant = Variant(template, stream, {"case": number})
        try:
            places = [part.decimals for part in make_question(variant).parts]
        except UnfitVariant:
            continue
        found.append((variant.params, answers_of(variant.case, variant.params, places), places))
    return found


@limits.budget()
def answers_of(case, params, places):
    """From the steps alone, as shown. None where `require` would draw these numbers again."""
    values = dict(params)

    def work_out(expression):
        for name in case.needs(expression):
            if name not in values:
                values[name] = case.steps[name].evaluate(values)
        return expression.evaluate(values)

    def shown(value, decimals):
        if decimals is not None:
            return fixed(value, decimals)
        return f"{value:.4g}" if isinstance(value, float) else value

    if not all(work_out(condition) for condition in case.require):
        return None
    return [shown(work_out(part.answer), p) for part, p in zip(case.parts, places, strict=True)]


def changes_an_answer(case, originals):
    """On numbers that pass its `require`. One that cannot be evaluated is too easy to count."""
    try:
        found = [(answers_of(case, params, places), own) for params, own, places in originals]
    except (OddsmithError, ArithmeticError, AttributeError):
        return False
    return any(answers is not None and answers != own for answers, own in found)


def is_caught(template):
    try:
        Sweep(template).run()
    except Failed as failed:
        return failed.finding.fails
    return False


def mutation_test(template):
    """How many mutants of each kind change an answer, and the working of those not caught."""
    tally, survivors = Counter(), []
    for at, case in enumerate(template.cases):
        originals = witnesses(template, at + 1)
        for kind, mutant in mutants(case):
            if not changes_an_answer(mutant, originals):
                tally["harmless or broken"] += 1
                continue
            tally[kind] += 1
            cases = (*template.cases[:at], mutant, *template.cases[at + 1 :])
            if not is_caught(replace(template, cases=cases)):
                pairs = zip(working(mutant), working(case), strict=False)
                survivors.append([ast.unparse(new.node) for new, old in pairs if new is not old])
    return tally, survivors


def built_in_templates():
    return [compile_template(entry.source) for entry in Catalog().select(["all"])]


if __name__ == "__main__":
    total, missed, templates = Counter(), 0, built_in_templates()
    for template in templates:
        tally, survivors = mutation_test(template)
        total, missed = total + tally, missed + len(survivors)
        for survivor in survivors:
            print("Not caught:", template.id, survivor)
    idle = total.pop("harmless or broken")
    print(
        f"{len(templates)} templates, {total.total()} mutants that change an answer {dict(total)}"
    )
    print(f"{total.total() - missed} caught. {idle} others change none, or cannot be evaluated.")
