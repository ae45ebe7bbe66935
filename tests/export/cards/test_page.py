"""The practice page, in Chromium."""

# ruff: noqa: F811
import pytest

from generator.export import ExportOptions
from generator.export.cards import page as html
from tests.support.browser import chromium, overflows, page  # noqa: F401
from tests.support.browser_samples import (
    CHOICE,
    EVERY_KIND,
    FORMULA,
    WIDE,
    pool,
    question,
    question_set,
)


@pytest.fixture
def visit(page, tmp_path):
    def visit(*pools, **title):
        (output,) = html.render(question_set(*pools, **title), ExportOptions())
        path = tmp_path / f"page{output.suffix}"
        path.write_bytes(output.data)
        page.goto(path.as_uri())

    return visit


def tally(page):
    return [row.split("\t") for row in page.locator("#tally tbody tr").all_inner_texts()]


def test_the_page_says_that_it_holds_answers_and_hides_the_seed():
    (output,) = html.render(question_set(pool(3), pool(3)), ExportOptions())
    assert (output.summary, output.has_answers) == ("practice page, 2 questions, 6 variants", True)
    assert b"secret-seed" not in output.data


def test_a_whole_session_by_keyboard(page, visit):
    visit(pool(2), pool(2, 7, template="map/urns", parts=(CHOICE,)))
    assert "Method of" not in page.inner_text("body")
    assert page.locator(".prompt math").is_visible()

    page.keyboard.type("0.95\n")
    assert "reverse" in page.inner_text(".verdict.wrong")
    assert page.inner_text(".solution p") == "Working 1."
    page.keyboard.press("Tab")
    page.keyboard.type("\n19/118\n")
    assert page.inner_text(".story") == "Story 2."
    assert "Right" in page.inner_text(".verdict")

    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#place") == "Question 2 of 2"
    assert tally(page) == [
        ["Method of bayes/positive-test", "1", "1"],
        ["Method of map/urns", "1", "0"],
    ]


def test_an_unreadable_entry_can_be_put_right_and_a_second_try_does_not_count(page, visit):
    visit(pool(1))
    page.fill("input", "1,234")
    page.click("#check")
    assert "could mean" in page.inner_text(".warning")
    assert (page.inner_text(".back"), tally(page)) == ("", [])
    page.fill("input", "0.5")
    page.click("#check")
    page.click("#tally button")
    page.keyboard.type("0.161\n")
    assert "Right" in page.inner_text(".verdict")
    assert tally(page) == [["Method of bayes/positive-test", "0", "1"]]
    assert not page.is_visible("#another")


def test_with_one_version_another_like_this_is_the_next_of_its_skill(page, visit):
    visit([question(1)], [question(2, template="mle/a")], [question(3)])
    stories = []
    for button in ("#another", "#another", "#previous", "#previous"):
        page.click(button)
        stories.append(page.inner_text(".story"))
    assert stories == ["Story 3.", "Story 1.", "Story 3.", "Story 2."]


def test_a_formula_is_self_marked(page, visit):
    visit(pool(1, parts=(FORMULA,)))
    page.click("#check")
    for name, counts in (("I had this", ["1", "0"]), ("I did not", ["0", "1"])):
        page.get_by_role("button", name=name).click()
        assert tally(page)[0][1:] == counts


def test_users_text_stays_text(page, visit):
    text = "</title></template><b>é</b> &amp; {{ 7 * 7 }}"
    visit(pool(1, title=text, template=f'a/">{text}', question="A </template> b"), title=text)
    page.click("#check")
    assert page.title() == page.inner_text("h1") == page.inner_text(".solution h2") == text
    assert (page.inner_text(".story"), tally(page)[0][0]) == ("A </template> b", text)


def test_wide_content_fits_a_phone(page, visit):
    page.emulate_media(color_scheme="dark")
    visit(pool(2, parts=EVERY_KIND, question=WIDE, solution=WIDE, needs_normal_table=True))
    page.click("#check")
    page.click(".reference summary")
    assert not overflows(page)
    assert "nightMode" in page.get_attribute("body", "class")
