"""One offline page to practise on, for people without Anki."""

import jinja2

from generator.base.records import QuestionSet
from generator.export import ExportOptions, Output, html_writer
from generator.export.cards import card
from generator.text.latex.mathml import to_mathml
from generator.text.latex.wrapping import wrapping
from generator.text.wording import say

_MARKUP = html_writer.HtmlWriter(wrapping(to_mathml), html_writer.inline_svg)


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    pools = card.pools(question_set)
    cards = []
    for done, pool in enumerate(pools, 1):
        cards.append(
            {
                "skill": pool[0].template,
                "needs_table": any(question.needs_normal_table for question in pool),
                "fronts": card.templates(card.front(question, _MARKUP) for question in pool),
                "backs": card.templates(card.back(question, _MARKUP) for question in pool),
            }
        )
        if options.progress:
            options.progress(done, len(pools))
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    layout = environment.from_string(card.assets("page.html.jinja"))
    page = layout.render(
        say=say,
        title=html_writer.escape(question_set.title),
        cards=cards,
        normal_table=card.normal_table(_MARKUP) if any(c["needs_table"] for c in cards) else "",
        style=card.assets("card.css", "page.css"),
        script=card.hosted("page.js"),
    )
    summary = card.summary("practice page", "question", [len(pool) for pool in pools])
    return [Output(".html", page.encode(), summary, has_answers=True)]
