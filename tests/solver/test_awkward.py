"""The solver against scipy where numerical methods go wrong: it may refuse, but never err."""

import pytest

from tests.support.awkward import KINDS, verdicts


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_no_value_is_wrong_and_hardly_any_is_refused(kind):
    results = [result for seed in range(3) for result in verdicts(kind, seed)]
    assert [story for verdict, story in results if verdict == "wrong"] == []
    refused = [story for verdict, story in results if verdict == "refused"]
    assert len(refused) <= len(results) // 20, refused
