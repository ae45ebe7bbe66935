"""The kinds of answer: how each is made, shown, offered and marked.

A question has parts, and each part has one kind of answer: a number, yes or no, a choice, or a
formula. A kind is a subclass of `Kind` in a module of its own, listed in `kinds.py`. It turns a
`Draft`, which is a verified value with its mistakes and words, into the finished `Part`.

No format knows the kinds by name. It asks a part for its `reply` (a typed number, yes or no, an
option, or writing that a person marks), and for its `picks` or `alternatives`. What a typed number
earns is decided by `NumberPart.spans`: Moodle and Canvas are given those ranges, and the cards'
script follows `NumberPart.mark`. One file of test vectors holds all four to the same marks.
"""
