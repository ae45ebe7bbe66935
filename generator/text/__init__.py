r"""From values to Markdown, and from Markdown to the tree that every format prints.

An author's text is *prose*: Markdown with `$LaTeX$`, `\var{...}` for a value and `\block{...}` for
a choice or a loop. It is compiled once, and *filled* for each variant. `vocabulary` lists what it
may call: filters, tables, figures and lines of working. The texts of one question share a *page*,
which decides how many digits each number gets, so that a value reads the same wherever it stands.
A given is never rounded; anything else that is rounded says so, with ≈ or "about".

Filled text is plain Markdown. `tree` parses it to the few kinds of node that exporters walk, and
`plain` prints those in a terminal. `phrases` and `model_words` put the model itself into words.
"""
