"""Reviews in Chromium, of cards as Anki's own back end renders them."""

# ruff: noqa: F811
from datetime import UTC, datetime, timedelta

import pytest
from anki.collection import Collection

from tests.support.browser import REVIEWER_URL, chromium, overflows, page  # noqa: F401
from tests.support.browser_samples import (
    EVERY_KIND,
    WIDE,
    cards_of,
    import_deck,
    pool,
    question_set,
)

NOON = datetime(2026, 3, 27, 12, tzinfo=UTC)  # London's clocks change two days later.
# As the desktop reviewer does: one page, whose content is replaced and its scripts run.
SWAP = """(html) => {
  const holder = document.getElementById("qa");
  holder.textContent = "";
  holder.append(document.createRange().createContextualFragment(html));
}"""
FORBID_STORAGE = """Object.defineProperty(window, "sessionStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
})"""


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    """The front and back of cards, by name."""
    pools = {count: pool(count, template=f"a/{count}") for count in (1, 2, 6, 10)}
    pools["kinds"] = pool(2, template="a/kinds", parts=EVERY_KIND)
    pools["wide"] = pool(1, question=WIDE, solution=WIDE, needs_normal_table=True)
    folder = tmp_path_factory.mktemp("cards")
    collection = Collection(str(folder / "collection.anki2"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", "1700000000")
        import_deck(collection, folder, question_set(*((p * 10)[:10] for p in pools.values())))
    rendered = [(card.question(), card.answer()) for card in cards_of(collection)]
    collection.close()
    return dict(zip(pools, rendered, strict=True))


class Reviewer:
    def __init__(self, page, folder, card, reloads=False):
        self.page, self.path, self.card, self.reloads = page, folder / "card.html", card, reloads
        page.route(REVIEWER_URL, lambda route: route.fulfill(path=self.path))
        self.load("")

    def load(self, html):
        start = '<!DOCTYPE html><meta charset="utf-8"><body class="card"><div id="qa">'
        self.path.write_text(f"{start}{html}</div>", encoding="utf-8")
        self.page.goto(REVIEWER_URL)

    def show(self, side):
        """Show a side, and return the number of its story."""
        if self.reloads:
            self.load(self.card[side])
        else:
            self.page.evaluate(SWAP, self.card[side])
        return int(self.page.inner_text(".story").strip("Story.\n"))

    def review(self):
        number = self.show(0)
        assert self.show(1) == number
        assert self.page.inner_text(".solution p") == f"Working {number}."
        return number

    def answer(self, entry):
        self.show(0)
        self.page.fill("input", entry)
        self.show(1)
        return self.page.inner_text(".result")


@pytest.mark.parametrize(("count", "reloads"), [(1, False), (2, True), (6, True), (10, False)])
def test_a_sitting_shows_every_variant_before_any_repeats(page, tmp_path, sides, count, reloads):
    page.clock.set_fixed_time(NOON)
    reviewer = Reviewer(page, tmp_path, sides[count], reloads)
    seen = [reviewer.review() for _ in range(count + 1)]
    assert sorted(seen[:count]) == list(range(1, count + 1))
    assert seen[-1] == seen[0]


@pytest.mark.parametrize("has_storage", [True, False])
def test_consecutive_days_show_every_variant(page, tmp_path, sides, has_storage):
    if not has_storage:
        page.add_init_script(FORBID_STORAGE)
    reviewer = Reviewer(page, tmp_path, sides[6], reloads=True)
    seen = []
    for day in range(6):
        page.clock.set_fixed_time(NOON + timedelta(days=day))
        seen.append(reviewer.review())
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]


def test_the_sides_agree_when_storage_keeps_only_an_earlier_day(page, tmp_path, sides):
    reviewer = Reviewer(page, tmp_path, sides[6], reloads=True)
    page.clock.set_fixed_time(NOON)
    reviewer.answer("0.161")
    yesterday = reviewer.show(1)
    page.add_init_script("Storage.prototype.setItem = () => {}")
    page.clock.set_fixed_time(NOON + timedelta(days=1))
    assert reviewer.review() != yesterday
    assert "You typed" not in page.inner_text(".result")


def test_a_front_left_open_overnight_keeps_its_back(page, tmp_path, sides):
    reviewer = Reviewer(page, tmp_path, sides[6], reloads=True)
    page.clock.set_fixed_time(NOON)
    front = reviewer.show(0)
    page.clock.set_fixed_time(NOON + timedelta(days=1))
    assert reviewer.show(1) == front
    assert reviewer.show(1) == front


def test_the_sides_agree_and_the_sitting_goes_on_as_the_day_turns(page, tmp_path, sides):
    reviewer = Reviewer(page, tmp_path, sides[2], reloads=True)
    page.clock.set_fixed_time(NOON.replace(hour=3, minute=58))
    first, second = reviewer.review(), reviewer.show(0)
    page.clock.set_fixed_time(NOON.replace(hour=4, minute=1))
    assert reviewer.show(1) == second != first
    assert reviewer.review() == first


def test_one_page_needs_no_storage(page, tmp_path, sides):
    page.add_init_script(FORBID_STORAGE)
    reviewer = Reviewer(page, tmp_path, sides[2])
    assert {reviewer.review(), reviewer.review()} == {1, 2}
    assert "Right" in reviewer.answer("0.161")


def test_without_javascript_both_sides_show_the_first_variant(chromium, tmp_path, sides):
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        assert Reviewer(page, tmp_path, sides["kinds"], reloads=True).review() == 1
        assert page.locator(".answer strong").all_inner_texts()[:3] == ["0.161", "No", "Urn B"]
        assert "Story 2" not in page.inner_text("body")


@pytest.mark.parametrize("reloads", [False, True])
def test_typed_entries_are_marked(page, tmp_path, sides, reloads):
    answer = Reviewer(page, tmp_path, sides[6], reloads).answer
    assert "✓ Right You typed 16,1%" in answer("16,1%")

    wrong = answer("0.5")
    assert "✗ Wrong" in wrong and "0.161" in wrong and "reverse" not in wrong

    diagnosed = answer("0.95")
    assert "✗ Wrong" in diagnosed and "reverse" in diagnosed and "joint" not in diagnosed
    top = [page.locator(name).bounding_box()["y"] for name in (".diagnosis", ".solution")]
    assert top[0] < top[1]

    unread = answer("<img src=x>")
    assert "Not marked You typed <img src=x>" in unread and "Wrong" not in unread
    assert page.locator("img").count() == 0

    assert answer("").startswith("Answer 0.161")


def test_each_part_is_marked_by_itself(page, tmp_path, sides):
    reviewer = Reviewer(page, tmp_path, sides["kinds"], reloads=True)
    reviewer.show(0)
    page.fill("input", "19/118")
    for name in ("Yes", "Urn A", "Urn B"):
        page.get_by_role("button", name=name).click()
    reviewer.show(1)
    number, boolean, choice, formula = page.locator(".part .result").all_inner_texts()
    assert "Right" in number and "Right" in choice
    assert "Wrong" in boolean and "The product differs." in boolean
    assert formula.startswith("Answer")
    assert page.locator("button.right").all_inner_texts() == ["No", "Urn B"]
    assert page.locator("button.wrong").all_inner_texts() == ["Yes"]


def test_enter_and_space_turn_the_card_unless_the_entry_is_unreadable(page, tmp_path, sides):
    reviewer = Reviewer(page, tmp_path, sides[1])
    page.evaluate("() => { window.sent = []; window.pycmd = (command) => sent.push(command); }")
    reviewer.show(0)
    page.keyboard.type(" 1,234\n")
    assert page.evaluate("sent") == ["ans"]
    assert "could mean 1234 or 1.234" in page.inner_text(".warning")
    page.keyboard.type("5\n")
    assert page.evaluate("sent") == ["ans", "ans"]
    assert page.inner_text(".warning") == ""


def test_wide_content_fits_a_phone_and_night_mode_is_dark(page, tmp_path, sides):
    Reviewer(page, tmp_path, sides["wide"]).load(sides["wide"][1])
    page.click(".reference summary")
    assert not overflows(page)
    assert page.eval_on_selector(".table", "table => table.scrollWidth > table.clientWidth")

    def brightness(name):
        colour = page.evaluate("name => getComputedStyle(document.body)[name]", name)
        return sum(map(int, colour.strip("rgb()").split(","))) / 3

    assert brightness("color") < 60 and brightness("backgroundColor") > 220
    page.evaluate("document.body.classList.add('nightMode')")
    assert brightness("color") > 220 and brightness("backgroundColor") < 60
