"""What a query declares is what the proof and the simulation do with it."""

import inspect
from string import Formatter

import pytest

from generator.check.proof.queries import OWN
from generator.check.simulation.audit import ESTIMATORS
from generator.solver.queries import QUERIES


def test_the_checks_hold_code_for_just_the_queries_that_declare_it():
    assert OWN.keys() == {name for name, query in QUERIES.items() if query.proof == "own"}
    assert ESTIMATORS.keys() == {name for name, own in QUERIES.items() if own.simulation == "own"}


@pytest.mark.parametrize("name", QUERIES)
def test_its_words_and_its_proof_use_its_own_arguments(name):
    query = QUERIES[name]
    arguments = list(inspect.signature(query.function).parameters)
    assert {field for _, field, *_ in Formatter().parse(query.words) if field} <= {*arguments}
    if query.proof == "own":
        assert list(inspect.signature(OWN[name]).parameters) == arguments
    if query.simulation == "at its result":
        assert query.varies in arguments
