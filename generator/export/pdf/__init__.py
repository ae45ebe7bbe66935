"""The worksheet and its key as PDFs, typeset by Typst.

`layout` writes the elements of `export.document` as Typst source: calls to the functions in
print.typ, which hold the look and none of the words. `press` compiles that source, and `files`
shares a large set among several compilations and merges their pages.

Content reaches Typst inside that source, so the boundary is escaping. Text enters only through
`typst_literal.literal`, as a quoted string in which nothing is read as code. Maths is rewritten
from LaTeX by `typst_math`, which refuses commands that it does not know. A *passage* is a block of
source with an estimate of its height, and a *phrase* is inline source with its width. The
estimates spare Typst from measuring whatever is sure to fit.
"""
