"""A document's elements as calls to the layouts in print.typ. Sizes are in ems."""

from collections.abc import Iterator
from functools import cache
from typing import assert_never

from generator.base.records import Paper
from generator.export import document as doc
from generator.export.pdf import press
from generator.export.pdf.typst_literal import literal, text_width, wrappable
from generator.export.pdf.typst_text import (
    LINE,
    ROOM,
    Passage,
    Phrase,
    inline,
    plain,
    prose,
    stacked,
    surely_fits,
)
from generator.export.table_layout import share_out

_SHEET_PAGE, _KEY_PAGE = 58.0, 64.0
"""The heights that are sure to fit on the shorter paper."""
_MOST_SPACE = 36.0
_FOOTER_ROOM = 29.0
_LONG_KEY = 30
_TABLE_ROOM = 54.5
_WIDEST_ANSWER = 12.0
_PADDING = 0.9


def source(document: doc.Document, paper: Paper) -> str:
    body, own_leaves = [], str(document.own_leaves).lower()
    for index, (footer, opening, entries) in enumerate(document.pages):
        pieces = [_stack(entry).code for entry in entries]
        if document.is_key and len(pieces) >= _LONG_KEY:
            # Typst lays out the two sides of a page break on different cores, which saves a third.
            pieces.insert(len(pieces) // 2, "#pagebreak(weak:true)")
        content = "\n\n".join([_stack(opening).code, *pieces])
        body.append(f"#pages({index},{own_leaves},{_footer(footer)})[{content}]\n")
    return press.document(document.title, paper, 10 if document.is_key else 11, body)


def _footer(footer: doc.Footer) -> str:
    name = footer.name[:200]
    while text_width(name) > _FOOTER_ROOM:
        name = name[:-2] + "…"
    return ",".join(map(literal, (name, footer.codes, footer.page_of, footer.blank_page)))


def _stack(elements: doc.Elements) -> Passage:
    return stacked(map(_element, elements))


def _element(element: doc.Element) -> Passage:
    """Heights decide whether a question is kept whole, so one that stands outside any gives 0."""
    match element:
        case doc.Prose(markdown, figures):
            return prose(markdown, figures)
        case doc.Prompt():
            return _part(element)
        case doc.Text(text, "body"):
            return Passage(plain(text).code, 2)
        case doc.Text(text, "subheading"):
            return Passage(f"#block(sticky:true,above:1.3em,label-text({_caps(text)}))", 2)
        case doc.Text(text, style):
            return Passage(f"#{style}({wrappable(text)})", 2)
        case doc.Masthead(title, badge):
            return Passage(f"#masthead({wrappable(title)},{wrappable(badge)})", 0)
        case doc.NameLine():
            fields = (f"({_caps(f[0])},{wrappable(f[1])})" if f else "none" for f in element)
            return Passage(f"#name-line({','.join(fields)})", 0)
        case doc.Facts(line, warning):
            return Passage(f"#facts[{plain(line).code} #h(1em)#aside({literal(warning)})]", 0)
        case doc.Exercise(heading, body):
            return _numbered(heading, _stack(body), _SHEET_PAGE)
        case doc.Example(label, title, body):
            code, height = _stack(body)
            arguments = f"{surely_fits(height + 5)},{_caps(label)},{wrappable(title)}"
            return Passage(f"#example({arguments})[{code}]", height + 5)
        case doc.Solution(heading, title, restated, answers, working):
            name, (code, height) = plain(title), _stack(restated)
            asked = Passage(f"#restated([{name.code}])[{code}]", height + name.height())
            return _numbered(heading, stacked([asked, _stack((answers, *working))]), _KEY_PAGE)
        case doc.Answers():
            return _answers(element)
        case doc.WrongAnswers():
            return _wrong_answers(element)
        case doc.AnswerTable():
            return stacked(_answer_tables(element))
        case doc.NormalTable():
            return Passage(_normal_table(element), 0)
        case _:
            assert_never(element)


def _caps(label: str, part: str = "") -> str:
    return literal(f"{label.upper()} {part}".rstrip())


def _numbered(heading: doc.Heading, body: Passage, page: float) -> Passage:
    arguments = f'{surely_fits(body.height + 1, page)},"{heading.number}",{literal(heading.points)}'
    return Passage(f"#question({arguments})[{body.code}]", body.height + 1)


def _part(part: doc.Prompt) -> Passage:
    prompt = prose(*part.prompt)
    if part.instruction:
        note = plain(part.instruction)
        # In a box, a note that does not fit beside the prompt moves to the next line whole.
        prompt = Passage(f"{prompt.code} #box(aside[{note.code}])", prompt.height + note.height())
    code, height = stacked([prompt, _reply(part)])
    return Passage(f"#part({literal(part.label)})[{code}]" if part.label else code, height)


def _reply(part: doc.Prompt) -> Passage:
    """Room to work in, and somewhere to put the answer."""
    scale, level, parts = part.room
    space = min((3 + 1.5 * level + 2.5 * (parts - 1)) * scale, _MOST_SPACE) / parts
    match part.reply:
        case None:
            return Passage("", 0)
        case doc.YesOrNo(yes, no):
            return Passage(f"#yes-or-no({space:.1f}em,{literal(yes)},{literal(no)})", space + 2.5)
        case doc.AnswerLine(label, is_wide):
            width = 60 if is_wide else 36
            return Passage(f"#answer-line({space:.1f}em,{_caps(label)},{width}mm)", space + 2.5)
        case doc.Options(choices):
            texts = {letter: inline(markdown, ROOM - 3) for letter, markdown in choices}
            widest = max(text.width for text in texts.values()) + 3.5
            across = (len(texts), 2 if len(texts) == 4 else 3, 2)
            columns = next((count for count in across if count * widest <= ROOM), 1)
            pairs = ",".join(f"({literal(letter)},[{text.code}])" for letter, text in texts.items())
            height = sum(text.height(ROOM - 3) + 0.3 for text in texts.values()) / columns + LINE
            return Passage(f"#options({space:.1f}em,{columns},{pairs})", space + height)
        case _:
            assert_never(part.reply)


def _answers(answers: doc.Answers) -> Passage:
    rows, height = [], 1.0
    for part, markdown, note in answers.rows:
        value = inline(markdown, 0.7 * ROOM)
        rows.append(f"({_caps(answers.label, part)},[{value.code}],{wrappable(note)})")
        height += 1.15 * value.height(ROOM / 2) + 0.3
    return Passage(f"#answers({','.join(rows)})", height)


def _wrong_answers(wrong: doc.WrongAnswers) -> Passage:
    lines = []
    for part, shown, why in wrong.rows:
        value, reason = inline(shown), prose(*why)
        prefix = part and plain(f"{part} ").code
        code = f"{prefix}#strong[{value.code}]#h(0.7em){reason.code}"
        lines.append(Passage(code, reason.height + value.height() - 0.7))
    code, height = stacked(lines)
    return Passage(f"#wrong-answers({_caps(wrong.title)})[{code}]", height + 2)


def _answer_tables(table: doc.AnswerTable) -> Iterator[Passage]:
    """As many tables as it takes to fit the columns to the page."""
    names = [[plain(title), *(plain(" ".join(c)) for c in cells)] for title, cells in table.names]
    columns = [[plain(title), *map(_cell, cells)] for title, cells in table.answers]
    fixed, widths = list(map(_width, names)), list(map(_width, columns))
    for group in share_out(widths, _TABLE_ROOM - sum(fixed)) if columns else []:
        chosen = [widths[i] for i in group]
        spare = min(3, (_TABLE_ROOM - sum(fixed) - sum(chosen)) / len(chosen))
        sizes = "".join(f"{size:.2f}em," for size in fixed + [width + spare for width in chosen])
        rows = list(zip(*names, *(columns[i] for i in group), strict=True))
        height = sum(max(cell.height(_WIDEST_ANSWER) for cell in row) + 0.3 for row in rows)
        cells = ",".join(f"[{cell.code}]" for row in rows for cell in row)
        # A table longer than a page starts where it is and runs on, repeating its header.
        whole = "none" if height > _KEY_PAGE else "true"
        yield Passage(f"#answer-table({whole},({sizes}),{str(bool(names)).lower()},{cells})", 0)


def _width(column: list[Phrase]) -> float:
    return min(_WIDEST_ANSWER, max(2, *(cell.width for cell in column))) + _PADDING


def _cell(answers: doc.BriefAnswers) -> Phrase:
    lines, width, height = [], 0.0, 0.0
    for label, markdown in answers:
        value = inline(markdown, _WIDEST_ANSWER - 1.5)
        lines.append((label and plain(label).code) + value.code)
        width = max(width, value.width + text_width(label))
        height += value.height(_WIDEST_ANSWER)
    return Phrase("\\ ".join(lines), width, height - 1)


@cache
def _normal_table(table: doc.NormalTable) -> str:
    header, *rows = table.rows
    arguments = [
        literal(table.title),
        f"[{inline(table.note).code}]",
        f"({','.join(map(literal, header))})",
        *(f"({literal(z)},{literal(' '.join(entries))})" for z, *entries in rows),
    ]
    return f"#normal-table({','.join(arguments)})"
