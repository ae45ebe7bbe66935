"""A slip in any built-in template's working, if it changes an answer, fails the sweep."""

import pytest

from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from tests.support.mutants import is_caught, mutation_test

CATALOG = Catalog()


@pytest.mark.parametrize("id", CATALOG.entries)
def test_every_mutant_that_changes_an_answer_is_caught(id, record_property):
    tally, survivors = mutation_test(compile_template(CATALOG.entry(id).source))
    del tally["harmless or broken"]
    record_property("mutants", tally.total())
    assert tally.total() > 0
    assert survivors == []


def test_the_original_is_not_caught():
    assert not is_caught(compile_template(CATALOG.entry("bayes/positive-test").source))
