"""Proves that a template's steps give its model's answers for every value of its params.

The template is compiled again (`case`) so that each drawn number is a symbol (`draws`), and both
the steps and the solver run on those symbols. Each thing to be shown is a *duty*. The `prover`
takes one over a *region*, a set of values of the params, which it *splits* wherever the work would
go different ways. Where algebra fails it seeks a *witness*: a real variant that is wrong.

A template ends *proved*, *refuted* by a witness, or only *swept*: checked variant by variant.
"""
