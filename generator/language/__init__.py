"""The expression language in which a template is written: a small, safe subset of Python.

An `Expression` is compiled once and evaluated in a *scope*, a dict of values by name. Decimals are
exact fractions, and lists are tuples. A `Form` is a function that gets its arguments unevaluated.

All arithmetic goes through `operate`, which hands over to any `Lifted` operand: a value that stands
for a number, as a random quantity, a symbol or an array of draws does. So one expression serves the
solver, the proof and the simulation. Work is counted against a *budget* (see `limits`).
"""
