"""Writing LaTeX from expressions, and reading it back.

A *typesetter* turns an expression into a *term*: its LaTeX, its *binding* (how tightly it holds
together, which decides brackets) and the value that a calculator gives for it as printed. `typeset`
puts in numbers, or the template's symbols; `letters` writes a general rule, and `densities` a
variable's density. `working` makes a line of a solution from these, and adds digits until the
printed numbers give the printed result.

`tokens` cuts LaTeX up, and knows what nests and what is a relation. With it, `approximation` turns
= into ≈ beside a rounded value, and `wrapping` finds where a long formula may break. `mathml`
converts a formula, which is also the test that it is well formed.
"""
