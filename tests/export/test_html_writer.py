from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.export import html_writer
from generator.export.html_writer import HtmlWriter
from generator.text.latex.mathml import to_mathml

MATHJAX = HtmlWriter(html_writer.mathjax, html_writer.inline_svg, html_writer.escape_beside_mathjax)
MATHML = HtmlWriter(
    to_mathml, lambda figure: f'<img src="files/{figure.name}" alt="{figure.alt}"/>'
)
FIGURES = {"f.svg": '<svg width="9" height="9"></svg>'}


def as_xml(html):
    return ElementTree.fromstring(f"<div>{html}</div>")


def test_maths_is_written_the_callers_way():
    assert MATHJAX.document("So $a<b$:\n$$c$$") == (
        '<p>So \\(a&lt;b\\):</p>\n<p class="equation">\\[c\\]</p>'
    )
    inline, display = as_xml(MATHML.document("So $a<b$:\n$$c$$")).iter("math")
    assert "".join(inline.itertext()) == "a<b"
    assert (inline.get("display"), display.get("display")) == (None, "block")


def test_figures_are_written_the_callers_way():
    text = '![A "tree"](f.svg)'
    assert as_xml(MATHJAX.document(text, FIGURES)).find("p/span/svg").get("width") == "9"
    image = as_xml(MATHML.document(text, FIGURES)).find("p/img")
    assert image.attrib == {"src": "files/f.svg", "alt": "A “tree”"}


def test_tables_keep_their_header_and_alignment():
    table = as_xml(MATHML.document("| a | b |\n|---|--:|\n| 1 | 2 |")).find("div/table")
    assert [cell.text for cell in table.iterfind("thead/tr/th")] == ["a", "b"]
    assert [(cell.text, cell.get("style")) for cell in table.iterfind("tbody/tr/td")] == [
        ("1", "text-align:left;"),
        ("2", "text-align:right;"),
    ]


def test_lists_and_styles():
    assert MATHML.document("3. *a*\n4. `b`") == (
        '<ol start="3"><li><p><em>a</em></p></li><li><p><code>b</code></p></li></ol>'
    )
    assert MATHML.phrase("- **2**") == "- <strong>2</strong>"


def test_html_in_text_stays_text():
    text = "A <script>alert(1)</script> & <img src=x>"
    (paragraph,) = as_xml(MATHJAX.document(text))
    assert (paragraph.text, len(paragraph)) == (text, 0)


def test_text_cannot_open_a_mathjax_formula():
    text = r"\(a\) \[b\] $$c$$ \begin{x}"
    root = as_xml(html_writer.escape_beside_mathjax(text))
    assert "".join(root.itertext()) == text
    for piece in root.itertext():
        assert not any(opening in piece for opening in (r"\(", r"\[", "$$", r"\begin"))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("ab <>&\"'$\\*`|-[]()!#1.\n\x1f\x0b"))
def test_any_text_gives_well_formed_xml_of_known_elements(text):
    known = "div p span em strong code ul ol li table thead tbody tr th td"
    assert {node.tag for node in as_xml(MATHJAX.document(text)).iter()} <= set(known.split())
