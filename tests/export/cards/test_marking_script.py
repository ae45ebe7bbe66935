"""How the marking script reads and marks typed numbers, in Chromium."""

import random
from fractions import Fraction

import pytest

from generator.base.numbers import fixed
from generator.export.cards import card
from tests.support.browser import chromium  # noqa: F401

POSTERIOR = {
    "accept": ["0.160", "0.162"],
    "shown": "0.161",
    "isProbability": True,
    "mistakes": ["0.950", "0.010", "0.011", "1.200"],
}
MEAN = {"accept": ["-12.51", "-12.49"], "shown": "-12.50", "mistakes": ["12.50"]}
COUNT = {"accept": ["1234", "1234"], "shown": "1234", "mistakes": []}
MILLION = {"accept": ["1234567", "1234567"], "shown": "1234567", "mistakes": []}


@pytest.fixture(scope="module")
def mark(chromium):  # noqa: F811
    page = chromium.new_page()
    page.add_script_tag(content=card.assets("marking.js"))
    return lambda key, *entries: page.evaluate(
        "([key, entries]) => entries.map((entry) => markNumber(entry, key))", [key, entries]
    )


@pytest.mark.parametrize(
    ("key", "verdict", "entries"),
    [
        (POSTERIOR, "right", "0.161|.161|0,161|,161|16.1%|16,1 %|19/118|19 / 118|+0.161|= 0.161"),
        (POSTERIOR, "right", "0.16|0.162|4/25|16.2%|1.61e-1|0.0095/0.059|０．１６１|19⁄118|≈.161"),
        (POSTERIOR, "wrong", "0.1599999999999999999|0.1620000000000000001|-0.161|0.161%|118/19|0"),
        (POSTERIOR, "unread", "abc|0.1.61|1/2/3|1/0|%|.|-|1 1/2|0.161x|1e9999|1½|10²|0x10|--1|/2"),
        (POSTERIOR, "unread", "16.1|1,610|1,000/6211|0.16 1|0,161,000|<b>1</b>"),
        (MEAN, "right", "-12.5|−12.5|–12,5|- 12.5|-25/2|25/-2|−12.51"),
        (MEAN, "unread", "-12.5%|-12,500"),
        (COUNT, "right", "1234|1234.|1 234|1\u202f234|1,234.0|1.234,0|1234,000|1.234e3"),
        (COUNT, "wrong", "1233|1235|1.234|1234.1"),
        (COUNT, "unread", "1,234|12 34|1,23.4"),
        (MILLION, "right", "1,234,567|1.234.567|1 234 567"),
        (MILLION, "unread", "1,234,56|1,234 567"),
    ],
)
def test_entries_read_as_meant(mark, key, verdict, entries):
    entries = entries.split("|")
    verdicts = [result["verdict"] for result in mark(key, *entries)]
    assert dict(zip(entries, verdicts, strict=True)) == dict.fromkeys(entries, verdict)


def test_a_card_that_holds_only_rounded_mistakes_matches_those(mark):
    entries = {"0.95": 0, "95%": 0, "19/20": 0, "0.949": None, "0.01": 1, "0.011": 2, "1.2": 3}
    assert [result.get("mistake") for result in mark(POSTERIOR, *entries)] == [*entries.values()]


def test_notes_say_what_to_change(mark):
    results = mark(POSTERIOR, "1,234", "16.1", "1.5", "0.2", "0.3")
    assert [result.get("note") for result in results] == [
        "1,234 could mean 1234 or 1.234. Type one of those.",
        "If that is a percentage, it needs its % sign.",
        "A probability lies between 0 and 1.",
        "Close, but give 3 decimal places.",
        None,
    ]


def test_marking_agrees_with_exact_arithmetic(mark):
    draw = random.Random(5)
    for _ in range(25):
        places = draw.randrange(6)
        unit = Fraction(1, 10**places)
        answer = draw.randrange(-3000, 3000) * unit
        low, high = answer - unit, answer + draw.randrange(1, 4) * unit
        key = {
            "accept": [fixed(low, places), fixed(high, places)],
            "shown": fixed(answer, places),
            "mistakes": [],
        }
        values = [answer + step * unit / 10 for step in range(-15, 35)]
        expected = [low <= value <= high for value in values]
        for write in (
            str,
            lambda v: fixed(v, 8).replace(".", ","),
            lambda v: fixed(100 * v, 6) + "%",
        ):
            results = mark(key, *map(write, values))
            assert [result["verdict"] == "right" for result in results] == expected
