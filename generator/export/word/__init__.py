"""The worksheet and its key as Word documents, for teachers who want to edit them.

A .docx is a zip of XML files, which are written here directly. `layout` turns the elements of
`export.document` into *blocks* (paragraphs and tables), `body` does the same for Markdown, and
`package` zips them with styles.xml, which holds the look. A *run* is Word's name for a stretch of
text in one style, and a *section* is pages that share a footer and are numbered together.

Text enters only through `body.run`, which escapes it. Pandoc sees nothing but formulas, which
`equations` has it turn into Word's own.
"""
